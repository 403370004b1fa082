"""The verbs of the `tarjam` command, and the stages of training, as doit tasks.

A project's dodo.py imports these.
"""

from collections.abc import Iterator
from types import ModuleType

from doit.reporter import ZeroReporter

from tarjam.cli import parser_for, perform, verbs
from tarjam.tasks.invocation import Invocation, TaskDefinition, or_exit
from tarjam.tasks.stages import TRAIN, training_tasks

DOIT_CONFIG = {
    "default_tasks": [TRAIN],
    "backend": "sqlite3",
    # A stage's folder is named by a digest of what it depends on, so doit need remember nothing.
    "dep_file": ":memory:",
    "reporter": ZeroReporter,
    "verbosity": 2,
}


def task_verbs() -> Iterator[TaskDefinition]:
    # Moses's flags have one dash, which doit would read as a row of one-letter options.
    known = {verb: module for verb, module in verbs().items() if verb != "decode"}
    invocation = Invocation.current(known)
    for verb, module in known.items():
        task = {"basename": verb, "doc": module.__doc__, "params": _params(verb, module)}
        if verb == TRAIN:
            yield task | {"name": None}
            yield from training_tasks(invocation, task["params"])
        else:
            yield task | {
                "actions": [(_perform, [verb, module, invocation])],
                "pos_arg": "files",
                "uptodate": [False],
                "io": {"capture": False},
            }


def _params(verb: str, module: ModuleType) -> list[dict[str, object]]:
    return [
        {
            "name": flag,
            "long" if flag.startswith("--") else "short": flag.lstrip("-"),
            "type": bool if option.nargs == 0 else str,
            "default": None,
            "help": option.help or "",
        }
        for option in parser_for(verb, module)._actions
        for flag in option.option_strings
    ]


def _perform(verb: str, module: ModuleType, invocation: Invocation) -> None:
    or_exit(lambda: perform(module, invocation.arguments(verb)))
