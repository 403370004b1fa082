"""Measuring a job, whether it runs in this process or in others."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tarjam.engines.moses.programs import Command, run

TARJAM: Command = [sys.executable, "-m", "tarjam"]


class Cost(NamedTuple):
    cpu: float
    wall: float

    def less(self, other: "Cost") -> "Cost":
        return Cost(self.cpu - other.cpu, self.wall - other.wall)

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s CPU, {self.wall:.2f} s wall"


class Row(NamedTuple):
    job: str
    ours: str
    peer: str = ""
    ratio: str = ""


def _cpu_time() -> float:
    return time.process_time() + os.times().children_user + os.times().children_system


def cost_of(job: Callable[[], object], repeats: int = 1) -> Cost:
    """Return the least of several runs: other load only ever adds time."""
    costs = []
    for _ in range(repeats):
        cpu, wall = _cpu_time(), time.perf_counter()
        job()
        costs.append(Cost(_cpu_time() - cpu, time.perf_counter() - wall))
    return Cost(min(cost.cpu for cost in costs), min(cost.wall for cost in costs))


def cost_of_command(
    command: Command,
    folder: Path,
    stdin: Path | None = None,
    stdout: Path | None = None,
    repeats: int = 1,
) -> Cost:
    return cost_of(lambda: run(command, folder, stdin, stdout), repeats)


def compared(
    job: str, ours: Cost, peer: str, theirs: Cost | None, notes: tuple[str, str] = ("", "")
) -> Row:
    if theirs is None:
        return Row(job, f"{ours}{notes[0]}")
    ratio = f"{theirs.cpu / ours.cpu:.1f}x CPU, {theirs.wall / ours.wall:.1f}x wall"
    return Row(job, f"{ours}{notes[0]}", f"{peer}: {theirs}{notes[1]}", ratio)
