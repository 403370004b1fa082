"""Finding tables before a page is parted into columns, so that none is cut in two."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from tarjam.documents.pdf.figures import CAPTION, with_picture
from tarjam.documents.pdf.pages import Box, Page, around
from tarjam.documents.pdf.rows import LINE_OF_PROSE, Row, rows_of

_NARROWEST = 60  # points
_MOST_RULES = 200


def with_tables(page: Page, runs: list[Row]) -> list[Row]:
    for find in (_ruled, _captioned):
        for box in list(find(page, runs)):
            runs = with_picture(box, _within(box, runs), runs, page)
    return runs


def _within(box: Box, runs: list[Row]) -> list[Row]:
    return [
        run
        for run in runs
        if box.bottom < run.box.middle < box.top and box.left < run.box.centre < box.right
    ]


def _ruled(page: Page, runs: list[Row]) -> Iterator[Box]:
    """Rules of one width, with cells between them."""
    stacks = defaultdict(list)
    for rule in [b for b in page.drawings if b.height < 3 and b.width > _NARROWEST][:_MOST_RULES]:
        stacks[round(rule.left / 3), round(rule.right / 3)].append(rule)
    for stack in stacks.values():
        tables: list[list[Box]] = [[]]
        for upper, lower in pairwise(sorted(stack, key=lambda rule: -rule.top)):
            band = around([upper, lower])
            inside = _within(band, runs)
            if _are_cells(inside, band) if inside else band.height < 6:
                tables[-1].append(band)
            else:
                tables.append([])
        for box in map(around, filter(None, tables)):
            rows = rows_of(_within(box, runs))
            if any(upper.shared_gaps(lower) for upper, lower in pairwise(rows)):
                yield box


def _are_cells(runs: list[Row], band: Box) -> bool:
    """Two columns of prose between the rules of a page's head and foot are no table."""
    if any(not run.glyphs or CAPTION.match(run.text) for run in runs):
        return False
    rows = rows_of(runs)
    lines = [run for run in runs if _is_prose(run, band.width)]
    is_parted = sum(bool(row.wide_gaps) for row in rows) >= len(rows) / 3
    is_filled = band.height < 3 * sum(row.size for row in rows) + 12
    return is_parted and is_filled and len(lines) <= len(rows) / 2


def _is_prose(run: Row, width: float) -> bool:
    return run.letters > 1.5 * LINE_OF_PROSE and run.box.width > 0.4 * width


def _captioned(page: Page, runs: list[Row]) -> Iterator[Box]:
    """Rows of cells over or under a caption that crosses the middle of the page."""
    if not any(CAPTION.match(run.text) for run in runs):
        return
    rows = rows_of(runs)
    width = around(row.box for row in rows).width
    for at, caption in enumerate(rows):
        is_across = caption.box.left < page.box.centre < caption.box.right and not any(
            start < page.box.centre < end for start, end in caption.wide_gaps
        )
        if not (is_across and caption.text[:1] == "T" and CAPTION.match(caption.text)):
            continue
        below = rows[at + 1 :]
        while below and below[0].glyphs and not below[0].wide_gaps:  # the rest of the caption
            if not below[0].box.touches(caption.box, up=0.6 * caption.size):
                break
            caption, *below = below
        for side in (below, rows[:at][::-1]):
            cells, last = list[Row](), caption
            for row in side:
                is_near = row.box.touches(last.box, width, (1.2 if cells else 2.5) * last.size)
                has_prose = any(_is_prose(run, width) for run in _within(row.box, runs))
                if has_prose or not (is_near and row.wide_gaps):
                    break
                cells.append(last := row)
            if any(upper.shared_gaps(lower) for upper, lower in pairwise(cells)):
                yield around(row.box for row in cells)
                break
