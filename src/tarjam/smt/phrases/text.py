"""Moses's text form of the phrase table and the reordering table."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from isal import igzip

from tarjam.core import files
from tarjam.core.arrays import columns, scanning
from tarjam.core.arrays.grouping import Groups, group_runs
from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.printing import (
    HYPHEN,
    NEWLINE,
    NUMBER_WIDTH,
    SPACE,
    Spellings,
    put,
    put_float,
    put_integer,
    put_row,
)
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of, ranges, read_only, row_of
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import InputError
from tarjam.core.parallel import blocks, in_threads
from tarjam.smt.align.links import parse_links, source_of, stray_rows, target_of
from tarjam.smt.phrases.table import (
    LONGEST_PHRASE,
    LOWEST_SCORE,
    ORIENTATIONS,
    Entries,
    Part,
    PhraseTable,
)

SEPARATOR = "|||"
PHRASE_TABLE, REORDERING_TABLE = "phrase-table.gz", "reordering-table.gz"

_BAR = ord("|")
_SMALLEST_LOG = np.float32(-87)  # of a float32
_SOURCE, _TARGET, _SCORES, _LINKS = range(4)


def as_text(
    sources: Ragged, entries: Entries, counts: Array, ours: Spellings, theirs: Spellings
) -> tuple[bytes, bytes]:
    """Return the gzipped lines of each table. The phrase table lists each row of `counts`."""
    ours, theirs = read_only(ours), read_only(theirs)

    def packed(first: int, last: int, detailed: bool) -> bytes:
        phrases, totals = read_only(sources.between(first, last)), read_only(counts[first:last])
        targets, links, scores, reordering = read_only(columns.between(entries, first, last))
        listed = scores if detailed else reordering
        room = ours.room_for(phrases.values) + theirs.room_for(targets.values)
        room += phrases.size * NUMBER_WIDTH * (listed.shape[1] + 6) + 6 * len(links.values)
        out = np.empty(room, np.uint8)
        size = _print(phrases, ours, targets, theirs, listed, links, totals, detailed, out)
        return igzip.compress(out[:size].data, compresslevel=1, mtime=0)

    rows = blocks(sources.size, 1 << 15)
    return b"".join(packed(*b, True) for b in rows), b"".join(packed(*b, False) for b in rows)


def written(parts: Iterable[Part], folder: Path) -> Iterator[Part]:
    """Pass the parts on. After the last, `folder` has both tables."""
    with (
        files.writing(folder / PHRASE_TABLE) as phrases,
        files.writing(folder / REORDERING_TABLE) as reordering,
    ):
        for part in parts:
            phrases.write(part.text[0])
            reordering.write(part.text[1])
            yield part


def write_tables(table: PhraseTable, folder: Path) -> None:
    """Write a table whose counts are not known."""
    ours, theirs = map(Spellings.of, (table.source_words, table.target_words))

    def part(span: tuple[int, int]) -> Part:
        sources, edges = table.sources.between(*span), table.first_entry[span[0] : span[1] + 1]
        entries, sizes = columns.between(table.entries, edges[0], edges[-1]), np.diff(edges)
        repeated = sources.take(np.repeat(np.arange(sources.size), sizes))
        counts = np.empty((repeated.size, 0), np.float32)
        return Part(sources, sizes, entries, as_text(repeated, entries, counts, ours, theirs))

    for _ in written(in_threads(part, blocks(table.sources.size, 1 << 16)), folder):
        pass


@kernel
def _print(
    sources: Ragged,
    source_spellings: Spellings,
    targets: Ragged,
    target_spellings: Spellings,
    scores: Array,
    links: Ragged,
    counts: Array,
    detailed: bool,
    out: Array,
) -> int:
    at = 0
    for row in range(len(scores)):
        at = _put_separator(out, put_row(out, at, source_spellings, sources, row))
        at = _put_separator(out, put_row(out, at, target_spellings, targets, row))
        for score in scores[row]:
            at = put(out, put_float(out, at, math.exp(max(score, _SMALLEST_LOG))), SPACE)
        if detailed:
            at = _put_separator(out, at)
            for link in row_of(links, row):
                at = put(out, put_integer(out, at, source_of(link)), HYPHEN)
                at = put(out, put_integer(out, at, target_of(link)), SPACE)
            at = _put_separator(out, at)
            for count in counts[row]:
                at = put(out, put_float(out, at, count), SPACE)
            at = _put_separator(out, _put_separator(out, at))
        out[at - 1] = NEWLINE
    return at


@inlined
def _put_separator(out: Array, at: int) -> int:
    return put(out, put(out, put(out, put(out, at, _BAR), _BAR), _BAR), SPACE)


class _Fields:
    """The lines of a table, cut at their separators."""

    def __init__(self, path: Path) -> None:
        self.path, self.text = path, scanning.read(path)
        lines = self.text.lines
        self.lines = np.flatnonzero(lines.lengths)
        if not len(self.lines):
            raise InputError(path, None, "this table is empty.")
        bars = np.append(
            np.flatnonzero(lines.values == self.text.number(SEPARATOR)), len(lines.values)
        )
        starts, ends = lines.offsets[self.lines], lines.offsets[self.lines + 1]
        first = np.searchsorted(bars, starts)
        self.spans = []
        for field in range(_LINKS + 1):
            stops = np.minimum(bars[np.minimum(first + field, len(bars) - 1)], ends)
            self.spans.append((starts, stops - starts))
            starts = np.minimum(stops + 1, ends)
        self.require(self.spans[_SCORES][1] > 0, "expected source ||| target ||| scores.")
        sizes = self.spans[_SOURCE][1]
        self.require(
            (sizes > 0) & (sizes <= LONGEST_PHRASE), f"a phrase has 1 to {LONGEST_PHRASE} words."
        )

    def require(self, holds: Array, problem: str) -> None:
        if not holds.all():
            raise InputError(self.path, int(self.lines[holds.argmin()]) + 1, problem)

    def phrases(self, field: int) -> Text:
        return Text(
            Ragged.gather(self.text.lines.values, *self.spans[field]), self.text.words
        ).compacted()

    def pairs(self) -> Text:
        starts, (target_starts, lengths) = self.spans[_SOURCE][0], self.spans[_TARGET]
        runs = Ragged.gather(self.text.lines.values, starts, target_starts + lengths - starts)
        return Text(runs, self.text.words).compacted()

    def scores(self, count: int) -> Array:
        self.require(self.spans[_SCORES][1] == count, f"moses.ini asks for {count} scores a line.")
        values = self.text.floats(ranges(*self.spans[_SCORES]), self.path).reshape(-1, count)
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.fmax(np.log(values), np.float32(LOWEST_SCORE))

    def links(self) -> Ragged:
        starts, lengths = self.spans[_LINKS]
        links = Ragged(
            parse_links(self.text, ranges(starts, lengths), self.path), offsets_of(lengths)
        )
        inside = np.ones(links.size, np.bool_)
        inside[stray_rows(links, self.spans[_SOURCE][1], self.spans[_TARGET][1])] = False
        self.require(inside, "a link points past the end of its phrase.")
        return links


def read_tables(phrases: Path, score_count: int, reordering: Path | None) -> PhraseTable:
    fields = _Fields(phrases)
    sources, targets = fields.phrases(_SOURCE), fields.phrases(_TARGET)
    # A pair that the reordering table lacks scores nothing, as in Moses.
    orientations = np.zeros((sources.lines.size, 2 * ORIENTATIONS), np.float32)
    if reordering:
        other = _Fields(reordering)
        match = _matching_rows(fields.pairs(), other.pairs())
        orientations[match >= 0] = other.scores(2 * ORIENTATIONS)[match[match >= 0]]
    entries = Entries(targets.lines, fields.links(), fields.scores(score_count), orientations)
    groups = _group_rows(sources)
    return PhraseTable.of(
        sources.lines.take(groups.examples),
        groups.of_item[groups.members],
        columns.taken(entries, groups.members),
        sources.words,
        targets.words,
    )


def _group_rows(text: Text) -> Groups:
    return group_runs(
        text.lines.values, text.lines.offsets[:-1], text.lines.lengths, len(text.words)
    )


def _matching_rows(wanted: Text, offered: Text) -> Array:
    if wanted.words == offered.words and all(map(np.array_equal, wanted.lines, offered.lines)):
        return np.arange(wanted.lines.size)
    groups = _group_rows(Text.join([wanted, offered]))
    row_of = np.full(groups.size, -1)
    row_of[groups.of_item[wanted.lines.size :]] = np.arange(offered.lines.size)
    return row_of[groups.of_item[: wanted.lines.size]]
