"""What stages that train a network share: a checkpoint that outlives them, and a report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from tarjam.config import Config
from tarjam.core.parallel import Progress
from tarjam.core.project import System
from tarjam.pipeline.neural.sample import Sample
from tarjam.pipeline.stage import AnyStage, Report, Stage

if TYPE_CHECKING:
    from tarjam.engines.neural.fitting import History

_LIMITS = {"minutes", "epochs", "patience"}


def resumable_stage(
    name: str,
    config: Config,
    system: System,
    work: Callable[[Sample, Path, Path, Progress], Report],
    settings: Mapping[str, Any],
    needs: Sequence[AnyStage],
    inputs: Sequence[Path] = (),
) -> AnyStage:
    """Give `work` a sample and a checkpoint's path, which stays the same when limits are raised."""
    checkpoints = system.models / "checkpoints"

    def run(folder: Path, progress: Progress) -> Report:
        sample = Sample.behind(needs, config)
        checkpoint = checkpoints / f"{unlimited.folder.name}-{sample.share}.safetensors"
        for other in set(checkpoints.glob(f"{name}-*")) - {checkpoint}:
            other.unlink()
        if checkpoint.exists() and _has_overrun(checkpoint, config):
            checkpoint.unlink()
        report = work(sample, checkpoint, folder, progress)
        report["summary"] += sample.note
        return report

    facts = {"stage": name, "seed": config.seed, **settings}
    unlimited = Stage(name, system.stages, run, facts, needs, inputs)
    limits = config.neural.model_dump(include=_LIMITS) | {"memory": config.memory}
    return replace(unlimited, settings=facts | limits)


def _has_overrun(checkpoint: Path, config: Config) -> bool:
    """Say whether a limit has been lowered to less than the checkpoint has had."""
    from tarjam.engines.neural.checkpoints import load_tensors
    from tarjam.engines.neural.fitting import History

    return History(**load_tensors(checkpoint)[1]).exceeds(config.neural)


def report_of(history: "History", folder: Path) -> Report:
    """Draw the loss curves, and return them with the rest of the history."""
    from tarjam.engines.neural.plots import LOSS_PLOT, plot_losses

    plot_losses(history.curve, folder / LOSS_PLOT)
    return cast(Report, {**asdict(history), "summary": history.summary})
