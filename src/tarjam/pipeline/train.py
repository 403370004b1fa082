"""Training a system from its config, and summing up what was built."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from tarjam.config import Config, read_config
from tarjam.core.errors import TarjamError
from tarjam.core.progress import progress_bar
from tarjam.core.project import DEFAULT_ENGINE, System
from tarjam.pipeline.corrections import with_corrections
from tarjam.pipeline.recipes import last_stage
from tarjam.pipeline.runner import exclusively, remove_other_stages, run_stages
from tarjam.pipeline.stage import AnyStage, in_order
from tarjam.store.additions import with_additions
from tarjam.store.models import Model, fingerprint, publish


def config_of(system: System) -> Config:
    """Return the config as written, without what `adapt` and post-editing have added."""
    if system.config is None:
        raise TarjamError(f"{system.name} has no config. Give its YAML file with --system.")
    return read_config(system.config)


def plan_model(config: Config, system: System) -> tuple[AnyStage, Model]:
    """Return the last stage of training, and the model that it will hold."""
    for download in config.missing_downloads:
        raise TarjamError(
            f"{system.name} needs {download.url}, and only `train` downloads. "
            f"Run: tarjam train --system {system.config}"
        )
    engine = system.engine or DEFAULT_ENGINE
    stage = last_stage(config, system, engine)
    return stage, Model.trained_by(config, engine, stage.folder)


def download_corpora(system: System) -> None:
    for download in config_of(system).missing_downloads:
        with progress_bar(f"Fetching {download.url}") as bar:
            download.prepare(bar)


class Training:
    """The stages of a system as it now stands, with its additions and corrections."""

    def __init__(self, system: System) -> None:
        self.system, self.config = system, config_of(system)
        config = self.config
        assert system.config is not None
        self._trained_from = fingerprint(
            system.config, [*config.inputs, *config.code_switch, *config.adapt.inputs]
        )
        whole = with_corrections(with_additions(config, system), system)
        self.last, self._model = plan_model(whole, system)
        self.stages = in_order([self.last])

    def publish(self, ran: Sequence[AnyStage], out: Console | None = None) -> None:
        """Put the finished model in use, and sum up its stages."""
        built, out = self._model, out or Console(markup=False, highlight=False)
        publish(
            self.system, Model(built.folder, {**built.manifest, "trained_from": self._trained_from})
        )
        remove_other_stages(self.system, self.stages)
        out.print(summary(self.stages, ran))
        out.print(f"{self.system.name} is in {self.system.models}", soft_wrap=True)


def train(system: System, out: Console) -> None:
    config_of(system)  # a faulty one should leave no folder behind
    with exclusively(system):
        training = Training(system)
        training.publish(run_stages([training.last], training.config), out)


def summary(stages: Sequence[AnyStage], ran: Sequence[AnyStage]) -> Table:
    table = Table("stage", "result", "time", box=None, pad_edge=False)
    table.columns[2].justify = "right"
    folders = {stage.folder for stage in ran}
    for stage in stages:
        time = f"{stage.report['seconds']:.1f} s" if stage.folder in folders else "up to date"
        table.add_row(stage.name, stage.report["summary"], time)
    return table
