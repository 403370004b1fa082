"""Doubts by their place in a file: in the closing report, and as a table."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.core.guard import Guard
from tarjam.documents.doubts import SIGNS
from tarjam.segment import Concern, Doubt

_COLUMNS = ("file", "line", "source", "translation", "reason")
_SHOWN = 10
_KINDS = {Concern.MEANING: "may say something else", Concern.GARBLED: "probably garbled"}


class PlacedDoubt(NamedTuple):
    file: str
    line: int  # on which its paragraph begins
    doubt: Doubt

    def __str__(self) -> str:
        return f"{SIGNS[self.doubt.kind]} {self.file}, line {self.line}: {self.doubt.reason}"


def summary(doubts: Sequence[PlacedDoubt]) -> list[str]:
    """Count both kinds, and list the first of those that could mislead."""
    if not doubts:
        return []
    counts = Counter(placed.doubt.kind for placed in doubts)
    kinds = ", ".join(f"{counts[kind]:,} {words}" for kind, words in _KINDS.items() if counts[kind])
    grave = [placed for placed in doubts if placed.doubt.kind is Concern.MEANING]
    heading = f"Sentences in doubt: {kinds}. --doubts FILE lists them, and --review marks them."
    return [heading, *map(str, grave[:_SHOWN])]


def check_table(path: Path) -> None:
    """Only an earlier table may be replaced. If it was edited, a copy stays."""
    if path.is_dir() or any(parent.is_file() for parent in path.parents):
        raise InputError(path, None, "a file cannot be written here. Give --doubts another name.")
    lines = files.read_bytes(path).splitlines() if path.is_file() else []
    if lines and lines[0] != "\t".join(_COLUMNS).encode():
        raise InputError(path, None, "this is not a table of doubts. Give --doubts a new name.")


def write_table(path: Path, doubts: Iterable[PlacedDoubt]) -> None:
    check_table(path)
    table = io.StringIO()
    writer = csv.writer(table, delimiter="\t", lineterminator="\n")
    writer.writerow(_COLUMNS)
    for file, line, doubt in doubts:
        texts = doubt.source, doubt.translation, doubt.reason
        writer.writerow([_as_text(file), line, *map(_as_text, texts)])
    Guard(force=True, option="--doubts").write(path, table.getvalue().encode())


def _as_text(cell: str) -> str:
    return files.as_cell(" ".join(cell.split()))
