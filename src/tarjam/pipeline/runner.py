"""Running stages as doit tasks, with a progress bar for each."""

import io
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock
from doit.control import TaskControl
from doit.dependency import Dependency, SqliteDB
from doit.reporter import ZeroReporter
from doit.runner import Runner
from doit.task import Stream, Task
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from tarjam.config import Config
from tarjam.core.errors import TarjamError
from tarjam.core.project import System
from tarjam.core.resources.budget import using
from tarjam.pipeline.precompiling import compiling_search
from tarjam.pipeline.stage import Stage, in_order
from tarjam.store.additions import additions_folder

_WRITTEN_TO = ("stages", "checkpoints", "model-*")
_SEARCHES = "tune"  # the first stage to use the decoder

# Standard output is for translations and tables.
console = Console(stderr=True, markup=False, highlight=False)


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
def progress_bars() -> Iterator[Callable[[str], Callable[[float], None]]]:
    """Yield a function that starts a bar. Away from a terminal, a bar is one line."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bars:

        def start(description: str) -> Callable[[float], None]:
            if not console.is_terminal:
                console.print(description, soft_wrap=True)
            bar = bars.add_task(description, total=None)
            return lambda share: bars.update(bar, total=1, completed=share)

        yield start


def run_stages(goals: Sequence[Stage], config: Config) -> list[Stage]:
    """Bring the goals up to date in the config's memory, and return the stages that had to run."""
    stages, ran = in_order(goals), list[Stage]()
    failures: list[Exception] = []
    pending = [stage for stage in stages if not stage.is_done]
    with (
        using(config.budget(stages[0].root)),
        progress_bars() as bar,
        compiling_search(any(stage.name == _SEARCHES for stage in pending)) as wait_for_compiler,
    ):

        def perform(stage: Stage) -> bool:
            progress = bar(f"Running {stage.name}")
            if stage.name == _SEARCHES:
                wait_for_compiler()
            try:
                shutil.rmtree(stage.folder, ignore_errors=True)
                stage.run(progress)
            except Exception as failure:  # doit would print it as a traceback
                if isinstance(failure, OSError) and failure.errno and not failure.filename:
                    failure.filename = stage.root  # a failed write does not say where it was
                failures.append(failure)
                return False
            progress(1)
            ran.append(stage)
            return True

        tasks = [
            Task(
                stage.folder.name,
                [(perform, [stage])],
                targets=[stage.target],
                task_dep=[need.folder.name for need in stage.needs],
                uptodate=[stage not in pending],
                io={"capture": False},
            )
            for stage in stages
        ]
        _run(tasks, stages[0].root)
    if failures:
        raise failures[0]
    return ran


def _run(tasks: list[Any], root: Path) -> None:
    root.mkdir(parents=True, exist_ok=True)
    control = TaskControl(tasks)
    control.process(None)
    # doit's records would add nothing to the folders' names, so they are not kept.
    records = Dependency(SqliteDB, ":memory:")
    runner = Runner(records, ZeroReporter(io.StringIO(), {}), stream=Stream(2))
    if runner.run_all(control.task_dispatcher()) > 1:
        raise TarjamError(f"doit could not run the stages in {root}.")


def remove_other_stages(system: System, kept: Sequence[Stage]) -> None:
    folders = {stage.folder for stage in kept}
    for root in {stage.root for stage in kept} | {system.lms}:
        for folder in root.glob("*"):
            if folder.is_dir() and "-" in folder.name and folder not in folders:
                shutil.rmtree(folder, ignore_errors=True)
