"""A translation memory: strings that have been translated before, found by exact match."""

import mmap
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from tarjam.core import files
from tarjam.core.errors import InputError, TarjamError
from tarjam.segment import Kind, Mark, Segment, as_written, keeps_marks, marks
from tarjam.tex import markup
from tarjam.tex.inline import read_line

_STAMP = b"\ttranslation memory, format 1\n"  # sorts before every pair


class Memory:
    def __init__(self, pairs: Iterable[tuple[str, str]] = ()) -> None:
        self._translations: dict[str, Counter[str]] = {}
        self.add(pairs)

    def add(self, pairs: Iterable[tuple[str, str]]) -> None:
        """These pairs replace earlier ones. Among them, the most frequent translation wins."""
        added: dict[str, Counter[str]] = defaultdict(Counter)
        for source, target in pairs:
            added[source][target] += 1
        self._translations.update(added)

    def find(self, segment: Segment) -> Segment | None:
        known = self._translations.get(_key(segment), Counter())
        return _first_fit(segment, (translation for translation, _ in known.most_common()))


class StoredMemory:
    """Sorted lines of pairs, searched where they lie, so that a large one costs nothing to open."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as stored:
            self._lines = mmap.mmap(stored.fileno(), 0, access=mmap.ACCESS_READ)
        if self._lines[: len(_STAMP)] != _STAMP:
            raise InputError(path, 1, "this is a newer format than 1. Upgrade tarjam.")

    @staticmethod
    def write(path: Path, counted: Iterable[tuple[tuple[str, str], int]]) -> None:
        """Among equally frequent translations, the one that comes last wins."""
        import sqlite3

        rows = ((f"{source}\t", target, count) for (source, target), count in counted)
        # A database without a name is a scratch file, so SQLite sorts more than the memory holds.
        with closing(sqlite3.connect("")) as database:
            try:
                database.execute("CREATE TABLE pairs (source, target, count)")
                database.executemany("INSERT INTO pairs VALUES (?, ?, ?)", rows)
                ranked = database.execute(
                    "SELECT source || target FROM pairs ORDER BY source, count DESC, rowid DESC"
                )
                files.write_chunks(path, chain([_STAMP], files.encoded(row[0] for row in ranked)))
            except sqlite3.OperationalError as error:
                raise TarjamError(
                    f"The translation memory could not be sorted: {error}. Free some space in "
                    "the temporary folder, or name another in TMPDIR."
                ) from None

    def find(self, segment: Segment) -> Segment | None:
        return _first_fit(segment, self._translations(_key(segment)))

    def _translations(self, source: str) -> Iterator[str]:
        lines, key = self._lines, f"{source}\t".encode(errors="replace")

        def line_start(place: int) -> bytes:
            start = lines.rfind(b"\n", 0, place) + 1
            return lines[start : start + len(key)]

        start = bisect_left(range(len(lines)), key, len(_STAMP), key=line_start)
        while lines[start : start + len(key)] == key and (end := lines.find(b"\n", start)) > 0:
            yield lines[start + len(key) : end].decode(errors="replace")
            start = end + 1


def _key(segment: Segment) -> str:
    return " ".join(as_written(segment).split())


def _first_fit(segment: Segment, translations: Iterable[str]) -> Segment | None:
    fits = (
        with_marks_of(segment, pieces)
        for translation in translations
        for pieces in (read_line(translation), markup.mark_up((translation,)))
    )
    return next(filter(None, fits), None)


def with_marks_of(source: Segment, translation: Segment) -> Segment | None:
    """Put the source's own marks into a translation, unless it has lost or gained one."""
    ours: dict[tuple[str, Kind], list[Mark]] = defaultdict(list)
    for name, mark in zip(markup.identities(marks(source)), marks(source), strict=True):
        ours[name, mark.kind].append(mark)
    names = iter(markup.identities(marks(translation)))
    pieces = []
    for piece in translation:
        if isinstance(piece, Mark):
            if not (waiting := ours.get((next(names), piece.kind))):
                return None
            piece = waiting.pop(0)
        pieces.append(piece)
    return tuple(pieces) if keeps_marks(source, tuple(pieces)) else None
