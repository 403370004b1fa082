"""A stage of training: a folder named by a digest of all that its content depends on.

A stage is done exactly when its folder is whole, so variants of a system share what they have in
common, and an interrupted run resumes where it stopped.
"""

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.core.parallel import Progress
from tarjam.store.inventory import is_whole, read_record, write_record

# Raise this when a change to the code should make every stage run again.
_RECIPE = 4
_REPORT = "report.json"

Report = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Stage:
    name: str
    root: Path
    work: Callable[[Path, Progress], Report]  # fills a folder
    settings: Mapping[str, Any] = field(default_factory=dict)
    needs: Sequence["Stage"] = ()
    inputs: Sequence[Path] = ()

    @cached_property
    def key(self) -> str:
        facts = [
            _RECIPE,
            self.settings,
            [s.key for s in self.needs],
            list(map(digest, self.inputs)),
        ]
        return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:12]

    @property
    def folder(self) -> Path:
        return self.root / f"{self.name}-{self.key}"

    @property
    def target(self) -> Path:
        return self.folder / _REPORT

    @property
    def report(self) -> Report:
        return read_record(self.target, _RECIPE)

    @property
    def is_done(self) -> bool:
        return is_whole(self.target, _RECIPE)

    def run(self, progress: Progress) -> None:
        started = time.perf_counter()
        with files.creating(self.folder) as scratch:
            report = self.work(scratch, progress)
            seconds = time.perf_counter() - started
            write_record(scratch / _REPORT, _RECIPE, {**report, "seconds": seconds})


def in_order(goals: Sequence[Stage]) -> list[Stage]:
    """Return the goals and all that they need, each once and after what it needs."""

    def walk(stages: Sequence[Stage]) -> Iterator[Stage]:
        for stage in stages:
            yield from walk(stage.needs)
            yield stage

    return list({stage.folder: stage for stage in walk(goals)}.values())


def digest(path: Path) -> str:
    if path.is_dir():
        return "".join(digest(inside) for inside in sorted(path.iterdir()))
    try:
        with path.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest()
    except FileNotFoundError:
        raise InputError(path, None, "there is no such file. Check the path.") from None
