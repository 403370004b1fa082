"""Training a system from its config, and summing up what was built."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from tarjam.config import Config, read_config
from tarjam.core.errors import TarjamError
from tarjam.core.project import DEFAULT_ENGINE, System
from tarjam.engines.registry import recipe
from tarjam.pipeline.corrections import with_corrections
from tarjam.pipeline.runner import exclusively, progress_bars, remove_other_stages, run_stages
from tarjam.pipeline.stage import Report, Stage, in_order
from tarjam.store.additions import with_additions
from tarjam.store.models import Model, fingerprint, publish


def config_of(system: System) -> Config:
    """Return the config as written, without what `adapt` and post-editing have added."""
    if system.config is None:
        raise TarjamError(f"{system.name} has no config. Give its YAML file with --system.")
    return read_config(system.config)


def plan_model(config: Config, system: System) -> tuple[Stage, Model]:
    """Return the last stage of training, and the model that it will hold."""
    for download in config.missing_downloads:
        raise TarjamError(
            f"{system.name} needs {download.url}, and only `train` downloads. "
            f"Run: tarjam train --system {system.config}"
        )
    engine = system.engine or DEFAULT_ENGINE
    stage = recipe(engine, config.unit).plan_model(config, system, engine)
    corpora = {"train", "dev", "test", "monolingual", "glossary", "code_switch"}
    return stage, Model(
        stage.folder, {**config.model_dump(mode="json", exclude=corpora), "engine": engine}
    )


def download_corpora(system: System) -> None:
    for download in config_of(system).missing_downloads:
        with progress_bars() as bar:
            download.prepare(bar(f"Fetching {download.url}"))


def train(system: System, out: Console) -> None:
    config = config_of(system)
    assert system.config is not None
    trained_from = fingerprint(
        system.config, [*config.inputs, *config.code_switch, *config.adapt.inputs]
    )
    with exclusively(system):
        stage, model = plan_model(with_corrections(with_additions(config, system), system), system)
        ran = run_stages([stage], config)
        publish(system, Model(model.folder, {**model.manifest, "trained_from": trained_from}))
        remove_other_stages(system, in_order([stage]))
        out.print(summary(in_order([stage]), ran))
    out.print(f"{system.name} is in {system.models}", soft_wrap=True)


def summary(stages: Sequence[Stage], ran: Sequence[Stage]) -> Table:
    table = Table("stage", "result", "time", box=None, pad_edge=False)
    table.columns[2].justify = "right"
    for stage in stages:
        time = (
            f"{stage.report['seconds']:.1f} s"
            if stage.folder in [s.folder for s in ran]
            else "up to date"
        )
        table.add_row(stage.name, _describe(stage.name, stage.report), time)
    return table


def _describe(stage: str, report: Report) -> str:
    if "summary" in report:
        return str(report["summary"])
    match stage:
        case "corpus":
            dropped = [f"{count:,} dropped: {rule}" for rule, count in report["dropped"].items()]
            return "\n".join([f"{report['kept']:,} pairs kept", *dropped])
        case "tokenise":
            return "vocabulary of {:,} source and {:,} target words".format(*report["vocabulary"])
        case "lm" | "classes":
            return f"{report['ngrams']:,} n-grams up to order {report['order']}"
        case "align":
            return f"{report['links']:,} links"
        case "phrases":
            return f"{report['pairs']:,} phrase pairs, each with reordering scores"
        case "tune" if "dev" in report:
            scores = ", ".join(f"{name} {score:.1f}" for name, score in report["dev"].items())
            return f"dev {scores}, perplexity {report['perplexity']:.1f}"
        case "tune":
            return "no dev set, so the usual weights"
    return ""
