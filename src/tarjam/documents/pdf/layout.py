"""The order in which a page is read, and what of it is left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from tarjam.documents.pdf.figures import loose_drawings, with_figures
from tarjam.documents.pdf.margins import PAGE_NUMBER, line_numbers, running_heads
from tarjam.documents.pdf.pages import Box, Page, around
from tarjam.documents.pdf.rows import LINE_OF_PROSE, Row, rows_of, runs_of
from tarjam.documents.pdf.tables import with_tables

ABSTRACT = re.compile(r"(?i)a ?bstract\b[\s.:—–-]*|r ?ésumé\b[\s.:—–-]*")

_COLUMN_LINES = 3
_SHORTEST_NOTE = 3  # words


class Omitted(StrEnum):
    HEAD = "Running heads and page numbers"
    LINE_NUMBER = "Line numbers"
    SIDEWAYS = "Stamps, watermarks and other words set at an angle"
    DRAWING = "Small drawings"


class Omission(NamedTuple):
    kind: Omitted
    page: int
    text: str = ""


def reading_order(pages: Sequence[Page]) -> tuple[list[Row], list[Omission]]:
    main = [page for page in pages if page.is_main]
    runs = [list(runs_of(page.glyphs, page.number)) for page in main]
    numbers = line_numbers(runs)
    omissions = [Omission(Omitted.LINE_NUMBER, run.page) for run in numbers]
    runs = [
        with_figures(page, with_tables(page, [run for run in found if run not in numbers]))
        for page, found in zip(main, runs, strict=True)
    ]
    heads = defaultdict(list)
    for angle in sorted({page.angle for page in main}):
        alike = [rows_of(runs[page.number - 1]) for page in main if page.angle == angle]
        for head in running_heads(alike):
            heads[head.page].append(head.box._replace(bottom=head.baseline, top=head.baseline + 1))
            omissions.append(Omission(Omitted.HEAD, head.page, head.text))
    read = []
    for page, found in zip(main, runs, strict=True):
        kept = [r for r in found if not (r.glyphs and any(map(r.box.touches, heads[page.number])))]
        read.append(list(_in_columns(kept, page)))
        if loose_drawings(page, [row.box for row in read[-1]]):
            omissions.append(Omission(Omitted.DRAWING, page.number))
    omissions += _add_tilted(read, pages)
    rows = [row for found in read for row in found]
    _set_margins(rows)
    return rows, omissions


def _add_tilted(read: list[list[Row]], pages: Sequence[Page]) -> Iterator[Omission]:
    """Put the prose that is set at an angle among the rows of its page, and yield the rest."""
    tilted = []
    for page in pages[len(read) :]:
        angle = pages[page.origin - 1].angle - page.angle
        pictures = [row for row in read[page.origin - 1] if not row.glyphs]
        free = []
        for run in runs_of(page.glyphs, page.number):
            box = run.box.turned(angle)
            near = (picture for picture in pictures if picture.box.touches(box, 15, 6))
            if (picture := next(near, None)) and run.size < 20:  # a label; a watermark is larger
                picture.box = around([picture.box, box])
            else:
                free.append(run)
        tilted.append((page, angle, rows_of(with_tables(page, free))))
    texts = Counter(row.text for _, _, rows in tilted for row in rows)
    for page, angle, rows in tilted:
        upright, notes = read[page.origin - 1], []
        main = around([row.box for row in upright if not row.is_aside] or [page.box])
        has_prose = any(len(row.words) >= _SHORTEST_NOTE or not row.glyphs for row in rows)
        for row in rows:
            is_stamp = texts[row.text] > 1 or row.text.startswith("arXiv:")
            if row.glyphs and PAGE_NUMBER.fullmatch(row.text):
                yield Omission(Omitted.HEAD, page.origin, row.text)
            elif row.glyphs and (is_stamp or row.size > 20 or not has_prose):
                yield Omission(Omitted.SIDEWAYS, page.origin, row.text)
            else:
                row.is_aside = True
                notes.append(row)
        if notes:
            box = around(row.box for row in notes).turned(angle)
            column = 1 + (box.centre > main.centre)
            before = [
                at
                for at, row in enumerate(upright, 1)
                if not row.is_aside and row.box.middle > box.middle and row.column in (0, column)
            ]
            at = max(before, default=0)
            upright[at:at] = notes


def _in_columns(runs: list[Row], page: Page) -> Iterator[Row]:
    """Read each band of two columns left then right, and what spans both where it stands."""
    gutter = _gutter(runs, page.box)
    if gutter is None:
        yield from rows_of(runs)
        return
    spanning = [run.box for run in runs if run.box.left < gutter < run.box.right]
    if page.number == 1:  # authors stand side by side above the abstract
        tops = (run.box.top for run in runs if ABSTRACT.match(run.text))
        spanning.append(page.box._replace(bottom=max(tops, default=page.box.top) + 6))

    def is_spanning(run: Row) -> bool:
        return any(box.bottom - 2 <= run.box.middle <= box.top + 2 for box in spanning)

    for spans, group in groupby(sorted(runs, key=lambda run: -run.box.middle), is_spanning):
        band = list(group)
        if spans:
            yield from rows_of(band)
            continue
        for column in (1, 2):
            for row in rows_of(run for run in band if (run.box.left > gutter) == (column == 2)):
                row.column = column
                yield row


def _gutter(runs: list[Row], page: Box) -> float | None:
    """A second column shows as lines of prose that begin together near the middle of the page."""
    prose = [run for run in runs if run.letters >= LINE_OF_PROSE]
    central = [run for run in prose if 0.45 < (run.box.left - page.left) / page.width < 0.6]
    starts = Counter(round(run.box.left / 2) * 2 for run in central if _begins_line(run, runs))
    for start, count in sorted(starts.items()):
        if count < min(_COLUMN_LINES, max(starts.values())):
            continue
        gutter = start - 4
        right = [run.box for run in prose if run.box.left > gutter]
        top = around(right).top
        below = [run.box for run in prose if run.box.middle < top]
        beside = sum(box.right < gutter for box in below)
        across = sum(box.left < gutter < box.right for box in below)
        if beside >= _COLUMN_LINES and across < (beside + len(right)) / 2:
            return gutter
    return None


def _begins_line(run: Row, runs: list[Row]) -> bool:
    """Prose that goes on after an index is a new run, but has no gap before it."""
    left = run.box.left
    gap = Box(left - 0.7 * run.size, run.baseline, left - 1, run.baseline + run.size / 2)
    return not any(gap.touches(other.box) for other in runs)


def _set_margins(rows: list[Row]) -> None:
    """A column's margins are where most of its lines of prose begin and end."""
    columns = defaultdict(list)
    for row in rows:
        columns[row.page, row.column].append(row)
    for column in columns.values():
        prose = [row for row in column if row.letters >= LINE_OF_PROSE] or column
        lefts, rights = (sorted(row.box[side] for row in prose) for side in (0, 2))
        for row in column:
            row.left, row.right = lefts[len(prose) // 10], rights[-1 - len(prose) // 10]
