"""Finding figures, each with its labels."""

import re
from collections.abc import Iterable, Iterator

from tarjam.documents.pdf.pages import Box, Page, around
from tarjam.documents.pdf.rows import LINE_OF_PROSE, Row, rows_of

CAPTION = re.compile(
    r"(?i)(?:fig\.|f ?igure|t ?able|algorithm) ?(?:[A-Z]\.?)?[\dIVX]+(?:\.\d+)*(?:[.:]| ?[|–—]|$)"
)
_SMALLEST_FIGURE = 24  # points
_FIGURE_GAP = 12
_MOST_FIGURES = 200  # on a page; more are taken as one


def with_figures(page: Page, runs: list[Row]) -> list[Row]:
    """Put a picture in the place of each drawing and its labels, unless it only frames prose."""
    groups = _groups(_drawn(page))
    captioned = list(_captioned(groups, runs))
    for box in captioned:
        runs = _with_labels(box, runs, page)
    for box in filter(_is_large, groups):
        if any(map(box.touches, captioned)):
            continue
        figures = [box]
        if _frames_prose(box, runs, page):
            inner = Box(box.left + 8, box.bottom + 2, box.right - 8, box.top - 2)
            framed = _groups([b for b in page.drawings if around([b, inner]) == inner])
            figures = [b for b in framed if _is_large(b) and not _frames_prose(b, runs, page)]
        for figure in figures:
            runs = _with_labels(figure, runs, page)
    return runs


def with_picture(box: Box, taken: Iterable[Row], runs: list[Row], page: Page) -> list[Row]:
    gone = set(taken)
    picture = Row([], around([box, *(run.box for run in gone)]), page.number)
    return [*(run for run in runs if run not in gone), picture]


def loose_drawings(page: Page, shown: list[Box]) -> list[Box]:
    """Return the drawings that are more than rules, and touch neither a picture nor text."""
    drawn = (box for box in _groups(_drawn(page)) if min(box.width, box.height) > 4)
    return [box for box in drawn if not any(map(box.touches, shown))]


def _is_large(box: Box) -> bool:
    return min(box.width, box.height) > _SMALLEST_FIGURE


def _frames_prose(box: Box, runs: list[Row], page: Page) -> bool:
    inside = [run for run in runs if run.glyphs and run.box.touches(box)]
    area = sum(run.box.width * run.size for run in inside if run.letters > 1.5 * LINE_OF_PROSE)
    # In a wide frame, as around a theorem on a slide, lines begin together at the edge.
    flush = [
        row
        for row in rows_of(inside)
        if 0 <= row.box.left - box.left < 2 * row.size and row.letters > 3 and not row.wide_gaps
    ]
    is_wide = box.width > 0.4 * page.box.width
    is_banner = box.width > 0.95 * page.box.width and box.height < 0.2 * page.box.height
    has_lines = sum(row.letters for row in flush) > (0 if is_banner else LINE_OF_PROSE)
    return area > 0.1 * box.width * box.height or (is_wide and has_lines)


def _with_labels(box: Box, runs: list[Row], page: Page) -> list[Row]:
    prose = [run for run in runs if run.letters >= LINE_OF_PROSE and not run.box.touches(box)]

    def is_label(run: Row) -> bool:
        if CAPTION.match(run.text):
            return False
        if run.box.touches(box):
            return True
        is_near = run.box.touches(box, _FIGURE_GAP, _FIGURE_GAP / 2)
        return is_near and run.letters < LINE_OF_PROSE and not _goes_on(run, prose)

    return with_picture(box, filter(is_label, runs), runs, page)


def _goes_on(run: Row, prose: list[Row]) -> bool:
    """Say whether a short run is part of a line of prose, or the last line of a paragraph."""
    return any(
        run.box.touches(line.box, run.size)
        or (abs(run.box.left - line.box.left) < 1 and 0 < line.baseline - run.baseline < 15)
        for line in prose
    )


def _captioned(groups: list[Box], runs: list[Row]) -> Iterator[Box]:
    """All that is drawn between a figure's caption and the prose above it is one figure."""
    prose = [run for run in runs if run.letters >= LINE_OF_PROSE]
    widths = sorted(run.box.width for run in prose)
    # Lines of the body fill their column, and lie in no drawing.
    body = [
        run
        for run in prose
        if run.box.width > 0.7 * widths[len(widths) * 3 // 4]
        and not any(_is_large(box) and box.touches(run.box) for box in groups)
    ]
    captions = [run for run in runs if CAPTION.match(run.text)]
    for caption in (run for run in captions if run.text[0] in "Ff"):
        line = around(run.box for run in runs if run.box.touches(caption.box, caption.size))
        above = [
            run.box
            for run in (*body, *captions)
            if run.box.bottom > line.top and run.box.touches(line, up=1e4)
        ]
        ceiling = min(above, key=lambda box: box.bottom, default=line._replace(bottom=1e5))
        column = around([line, ceiling])
        band = [box for box in groups if line.top - 2 < box.bottom and box.top < ceiling.bottom + 2]
        others = [run.box for run in (*body, *captions) if run is not caption]
        figure = None
        for box in sorted(band, key=lambda box: (box.bottom // 50, abs(box.centre - line.centre))):
            wider = around([figure or box, box])
            is_over = box.left < column.right and column.left < box.right
            is_near = box.bottom - (figure or line).top < 4 * _FIGURE_GAP
            if is_near and (is_over or figure) and not any(map(wider.touches, others)):
                figure = wider
        if figure and max(figure.width, figure.height) > _SMALLEST_FIGURE:
            # Labels may stand off the drawing, above it or towards its caption.
            top = max(figure.top, min(figure.top + _FIGURE_GAP / 2, ceiling.bottom - 14))
            yield figure._replace(bottom=min(figure.bottom, line.top + 3), top=top)


def _drawn(page: Page) -> list[Box]:
    """What fills the page is a background, or the scan behind recognised text."""
    return [b for b in page.drawings if b.width * b.height < 0.8 * page.box.width * page.box.height]


def _groups(drawings: list[Box]) -> list[Box]:
    """Gather the drawings that touch each other."""
    groups: list[Box] = []
    rules = []
    for box in sorted(drawings, key=lambda box: (box.height <= 2, -box.width * box.height)):
        near = [group for group in groups if group.touches(box, 3, 3)]
        if near or box.height > 2:
            groups = [*(group for group in groups if group not in near), around([box, *near])]
        else:  # a lone rule underlines, or divides a fraction, unless a caption says otherwise
            rules.append(box)
        if len(groups) > _MOST_FIGURES:
            return [around(drawings)]
    return groups + rules[:_MOST_FIGURES]
