"""What was typed after `doit`, read as `tarjam` reads its own arguments.

doit takes options after a file for more files, and `a=b.tex` for a variable. And which stages there
are depends on the system, which must be known before doit has read any task's options.
"""

import argparse
import os
import sys
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import doit

from tarjam.cli import parser_for

TaskDefinition = dict[str, Any]

_VARIABLES = ("system=", "engine=")
# doit's own commands, other than `run`, that look at tasks.
_COMMANDS = ("clean", "forget", "help", "ignore", "info", "list", "reset-dep", "tabcompletion")


@dataclass(frozen=True)
class Invocation:
    verbs: Mapping[str, ModuleType]
    project: Path
    command: str  # doit's
    task: str  # the first that is named, if any
    after_task: list[str]
    variables: list[str]

    @classmethod
    def current(cls, verbs: Mapping[str, ModuleType]) -> "Invocation":
        variables = [f"--{word}" for word in sys.argv if word.startswith(_VARIABLES)]
        words = [word for word in sys.argv[1:] if not word.startswith(_VARIABLES)]
        named = (at for at, word in enumerate(words) if word.partition(":")[0] in verbs)
        at = next(named, len(words))
        command = next((word for word in words[:at] if word in _COMMANDS), "run")
        return cls(
            verbs, Path.cwd(), command, "".join(words[at : at + 1]), words[at + 1 :], variables
        )

    @property
    def verb(self) -> str:
        return self.task.partition(":")[0]

    def arguments(self, verb: str) -> argparse.Namespace:
        """Also go back to the folder that doit was started in, where the user's paths begin."""
        parser = parser_for(verb, self.verbs[verb], "doit")
        parser.set_defaults(workdir=self.project)
        os.chdir(doit.get_initial_workdir())
        own = self.after_task if (self.command, self.verb) == ("run", verb) else []
        own = [word for word in own if not word.startswith(f"{verb}:")]
        return parser.parse_intermixed_args([*self.variables, *own])


def or_exit(work: Callable[[], int]) -> None:
    """doit's quiet reporter would show neither an exception nor the status that `work` returns."""
    try:
        status = work()
    except Exception:
        traceback.print_exc()
        status = 1
    if status:
        sys.exit(status)
