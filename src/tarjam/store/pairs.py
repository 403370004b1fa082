"""Pairs that are found by exact match: those that a user gives, and those of a corpus."""

import mmap
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from tarjam.core import files
from tarjam.core.errors import InputError, TarjamError
from tarjam.segment import Mark, Piece, Segment, by_place, from_places, keeps_marks, marks
from tarjam.tex import markup
from tarjam.tex.fitting import fitted, sentence_key

_STAMP = b"\ttranslation memory, format 1\n"  # sorts before every pair


class GivenPairs:
    def __init__(self, pairs: Iterable[tuple[str, str]] = ()) -> None:
        self._translations: dict[str, Counter[str]] = {}
        self._coded: dict[str, Segment] = {}  # the sources that have inline codes
        self.add(pairs)

    def add(self, pairs: Iterable[tuple[str, str]]) -> None:
        """These pairs replace earlier ones. Among them, the most frequent translation wins."""
        added: dict[str, Counter[str]] = defaultdict(Counter)
        for source, target in pairs:
            added[sentence_key((source,))][target] += 1
            if "<" in source:
                read = markup.mark_up((source,))
                self._coded[_without_codes(read)] = read
        self._translations.update(added)

    def find(self, segment: Segment) -> Segment | None:
        if match := self._exact(segment):
            return match
        twin = self._coded.get(_without_codes(segment)) if self._coded else None
        if not twin or len(marks(twin)) != len(marks(segment)) or not (match := self._exact(twin)):
            return None
        match = from_places(by_place(match, twin), segment)
        return match if keeps_marks(segment, match) else None

    def _exact(self, segment: Segment) -> Segment | None:
        known = self._translations.get(sentence_key(segment)) if self._translations else None
        return _first_fit(segment, (text for text, _ in known.most_common())) if known else None


class StoredPairs:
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

        rows = ((f"{sentence_key(pair[:1])}\t", pair[1], count) for pair, count in counted)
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
        return _first_fit(segment, self._translations(sentence_key(segment)))

    def _translations(self, source: str) -> Iterator[str]:
        lines, key = self._lines, f"{source}\t".encode(errors="replace")

        def line_start(place: int) -> bytes:
            start = lines.rfind(b"\n", 0, place) + 1
            return lines[start : start + len(key)]

        start = bisect_left(range(len(lines)), key, len(_STAMP), key=line_start)
        while lines[start : start + len(key)] == key and (end := lines.find(b"\n", start)) > 0:
            yield lines[start + len(key) : end].decode(errors="replace")
            start = end + 1


def _first_fit(segment: Segment, translations: Iterable[str]) -> Segment | None:
    return next(filter(None, (fitted(segment, text) for text in translations)), None)


def _is_code(piece: Piece) -> bool:
    return isinstance(piece, Mark) and piece.source.startswith("<")


def _without_codes(segment: Segment) -> str:
    """Each tool spells an inline code in its own way, so only its place counts."""
    return sentence_key(tuple("\ufffc" if _is_code(piece) else piece for piece in segment))
