"""A doit task for each stage that `tarjam.pipeline` plans for a system."""

import atexit
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tarjam.cli import prepare_process, status_of
from tarjam.commands import system_of
from tarjam.tasks.invocation import Invocation, TaskDefinition, or_exit

if TYPE_CHECKING:
    from tarjam.pipeline.stage import AnyStage
    from tarjam.pipeline.train import Training

TRAIN, _SELECT, _PUBLISH = "train", "select", "publish"


def training_tasks(invocation: Invocation, params: object) -> Iterator[TaskDefinition]:
    # Planning reads every corpus, which another verb should not wait for.
    if invocation.verb not in (TRAIN, ""):
        return
    tasks: list[TaskDefinition] = []
    status = status_of(lambda: tasks.extend(_planned(invocation)))
    if status and (invocation.command == "run" or invocation.task):
        sys.exit(status)
    names = [task["name"] for task in tasks]
    # doit answers `info` about a task that it lacks with a traceback.
    if invocation.command == "info" and invocation.task not in [TRAIN, *map(_task, names)]:
        sys.exit(f"There is no such task. The stages are {', '.join(map(_task, names))}.")
    for task in tasks:
        yield {"basename": TRAIN, "params": params, "io": {"capture": False}, **task}


def _task(stage: str) -> str:
    return f"{TRAIN}:{stage}"


def _planned(invocation: Invocation) -> list[TaskDefinition]:
    from tarjam.pipeline.runner import exclusively, stage_runner
    from tarjam.pipeline.train import Training, config_of, download_corpora

    system = system_of(invocation.arguments(TRAIN))
    config_of(system)
    until_exit = ExitStack()
    atexit.register(until_exit.close)
    if is_running := invocation.command == "run":
        prepare_process()
        download_corpora(system)
    if is_running or invocation.command == "clean":
        until_exit.enter_context(exclusively(system))
    training = Training(system)
    run = until_exit.enter_context(stage_runner(training.stages, training.config, is_running))
    return list(_tasks(training, run))


def _tasks(training: "Training", run: Callable[["AnyStage"], None]) -> Iterator[TaskDefinition]:
    names, before = _names(training.stages), {stage: _written(stage) for stage in training.stages}
    for stage in training.stages:
        yield {
            "name": names[stage.folder],
            "doc": stage.report["summary"].partition("\n")[0] if stage.is_done else None,
            "actions": [_action(partial(run, stage))],
            "task_dep": [_task(names[need.folder]) for need in stage.needs],
            "targets": [stage.folder],
            "uptodate": [stage.is_done],
            "clean": [partial(_clean, stage)],
            "meta": {"inputs": list(map(str, stage.inputs)), "settings": dict(stage.settings)},
        }
    # A plain name stands for all the variants of its stage.
    for name in sorted({_SELECT, *(stage.name for stage in training.stages)} - {*names.values()}):
        variants = [stage for stage in training.stages if stage.name == name]
        yield {
            "name": name,
            "doc": "each variant"
            if variants
            else "nothing to do: no general corpus to select from",
            "actions": None,
            "task_dep": [_task(names[stage.folder]) for stage in variants],
            "uptodate": [all(stage.is_done for stage in variants)],
        }

    def publish() -> None:
        training.publish([stage for stage in training.stages if _written(stage) != before[stage]])

    yield {
        "name": _PUBLISH,
        "doc": "put the model in use",
        "actions": [_action(publish)],
        "task_dep": [_task(name) for name in names.values()],
        "targets": [training.system.models / "current.json"],
        "uptodate": [False],
    }


def _names(stages: list["AnyStage"]) -> dict[Path, str]:
    names, seen = {}, Counter[str]()
    shared = Counter(stage.name for stage in stages)
    for stage in stages:
        name = stage.name if shared[stage.name] == 1 else f"{stage.name}-{stage.variant or 'plain'}"
        seen[name] += 1
        names[stage.folder] = name if seen[name] == 1 else f"{name}-{seen[name]}"
    return names


def _written(stage: "AnyStage") -> int | None:
    """Tells which stages ran, even in other processes."""
    return stage.target.stat().st_mtime_ns if stage.target.exists() else None


def _action(work: Callable[[], None]) -> Callable[[], None]:
    return lambda: or_exit(partial(status_of, work))


def _clean(stage: "AnyStage", dryrun: bool) -> None:
    if stage.folder.exists():
        print(f"Removing {stage.folder}")
        if not dryrun:
            stage.remove()
