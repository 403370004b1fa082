"""A stage of training: a folder named by a digest of all that its content depends on.

A stage is done exactly when its folder is whole, so variants of a system share what they have in
common, and an interrupted run resumes where it stopped.
"""

import hashlib
import json
import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, NotRequired, TypedDict, TypeVar, cast

from tarjam.core import files
from tarjam.core.parallel import Progress
from tarjam.store.inventory import digest, is_whole, read_record, write_record
from tarjam.store.models import link_into

# Raise this when a change to the code should make every stage run again.
_RECIPE = 10
_REPORT = "report.json"


class Report(TypedDict):
    """What a stage says of its result. One that later stages must ask adds keys of its own."""

    summary: str
    seconds: NotRequired[float]  # added when the stage has run
    training_seconds: NotRequired[float]  # of a network, over all the runs that it took


Reported = TypeVar("Reported", bound=Report, covariant=True)
Work = Callable[[Path, Progress], Reported]  # fills a folder


@dataclass(frozen=True, eq=False)
class Stage(Generic[Reported]):
    name: str
    root: Path
    work: Work[Reported]
    settings: Mapping[str, Any] = field(default_factory=dict)
    needs: Sequence["Stage[Report]"] = ()
    inputs: Sequence[Path] = ()
    variant: str = ""  # tells apart the stages that share a name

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
    def report(self) -> Reported:
        return cast(Reported, read_record(self.target, _RECIPE))

    @property
    def is_done(self) -> bool:
        return is_whole(self.target, _RECIPE)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def run(self, progress: Progress) -> None:
        started = time.perf_counter()
        self.remove()
        with files.creating(self.folder) as scratch:
            report = self.work(scratch, progress)
            seconds = time.perf_counter() - started
            write_record(scratch / _REPORT, _RECIPE, {**report, "seconds": seconds})

    def link_into(self, folder: Path) -> None:
        """Give another stage's folder the files of this one that it lacks."""
        ours = (path for path in self.folder.iterdir() if path != self.target)
        link_into(folder, [path for path in ours if not (folder / path.name).exists()])


AnyStage = Stage[Report]


def in_order(goals: Sequence[AnyStage]) -> list[AnyStage]:
    """Return the goals and all that they need, each once and after what it needs."""

    def walk(stages: Sequence[AnyStage]) -> Iterator[AnyStage]:
        for stage in stages:
            yield from walk(stage.needs)
            yield stage

    return list({stage.folder: stage for stage in walk(goals)}.values())
