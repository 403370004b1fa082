"""Running stages under their system's lock, with a progress bar for each."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import filelock

from tarjam.config import Config
from tarjam.core.progress import console, progress_bar
from tarjam.core.project import System
from tarjam.core.resources.budget import using
from tarjam.pipeline.precompiling import compiling_search
from tarjam.pipeline.stage import AnyStage, in_order
from tarjam.pipeline.tune import TUNE
from tarjam.store.additions import additions_folder

_WRITTEN_TO = ("stages", "checkpoints", "model-*")


@contextmanager
def exclusively(system: System) -> Iterator[None]:
    """Hold the system's lock, waiting for another training if there is one."""
    system.models.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(system.models / ".lock", is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        console.print(f"Waiting for another training of {system.name} to finish.")
        lock.acquire()
    try:
        if lock.lock_counter == 1:
            _remove_scratch(system)
        yield
    finally:
        lock.release()


def _remove_scratch(system: System) -> None:
    """Remove what a killed run left half-written, before it can keep this one from fitting."""
    # The other engines' folders lie inside the default one's, and have locks of their own.
    inside = [path for name in _WRITTEN_TO for path in system.models.glob(name)]
    for folder in (system.models, system.lms, additions_folder(system), *inside):
        for scratch in folder.glob(".partial-*"):
            if scratch.is_dir():
                shutil.rmtree(scratch, ignore_errors=True)
            else:
                scratch.unlink()


@contextmanager
def stage_runner(
    stages: Sequence[AnyStage], config: Config, may_compile: bool = True
) -> Iterator[Callable[[AnyStage], None]]:
    """Yield a function that runs one of these stages, in any thread or forked process."""
    will_search = any(stage.name == TUNE and not stage.is_done for stage in stages)
    with compiling_search(may_compile and will_search) as wait_for_compiler:

        def run(stage: AnyStage) -> None:
            stages[0].root.mkdir(parents=True, exist_ok=True)
            with using(config.budget(stages[0].root)), progress_bar(f"Running {stage.name}") as bar:
                if stage.name == TUNE:
                    wait_for_compiler()
                try:
                    stage.run(bar)
                except OSError as failure:
                    if failure.errno and not failure.filename:
                        failure.filename = stage.root  # a failed write does not say where it was
                    raise

        yield run


def run_stages(goals: Sequence[AnyStage], config: Config) -> list[AnyStage]:
    """Bring the goals up to date in the config's memory, and return the stages that had to run."""
    stages = in_order(goals)
    pending = [stage for stage in stages if not stage.is_done]
    with stage_runner(stages, config) as run:
        for stage in pending:
            run(stage)
    return pending


def remove_other_stages(system: System, kept: Sequence[AnyStage]) -> None:
    folders = {stage.folder for stage in kept}
    for root in {stage.root for stage in kept} | {system.lms}:
        for folder in root.glob("*"):
            if folder.is_dir() and "-" in folder.name and folder not in folders:
                shutil.rmtree(folder, ignore_errors=True)
