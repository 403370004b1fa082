"""What stands in the margins and is no part of the text: running heads and numbers."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median, mode

from tarjam.documents.pdf.rows import LINE_OF_PROSE, Row

PAGE_NUMBER = re.compile(
    r"(?i)[-–—\s]*(?:page )?(?:\d{1,5}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–—\s]*"
)
_FEWEST_LINE_NUMBERS = 3
_FEWEST_OVERPRINTED = 8


def line_numbers(pages: Sequence[Sequence[Row]]) -> set[Row]:
    """Find the runs that count lines: numbers under each other, rising evenly, beside the prose."""
    stacks = defaultdict[tuple[int, float, int], list[Row]](list)
    for run in (run for runs in pages for run in runs if re.fullmatch(r"[0-9]{1,5}", run.text)):
        for side in (0, 2):
            stacks[side, run.size, round(run.box[side])].append(run)
    prose = [run for runs in pages for run in runs if run.letters >= LINE_OF_PROSE]
    found: set[Row] = set()
    for stack in stacks.values():
        if prose and _counts_lines(stack):
            # Margins differ between odd and even pages, and where a page is turned.
            numbered = {run.page for run in stack}
            beside = [run for run in prose if run.page in numbered]
            x = median(run.box.centre for run in stack)
            over = sum(run.box.left < x < run.box.right for run in beside)
            size = stack[0].size / median((run.size for run in beside) if beside else [1])
            if over < 0.1 * len(beside) and size < 1.05:
                found.update(stack)
            elif size < 0.7 and len(stack) >= _FEWEST_OVERPRINTED:
                # A narrow gutter puts them over the other column, among its indices.
                for upper, lower in pairwise(stack):
                    if int(lower.text) - int(upper.text) in (1, 5):
                        found.update((upper, lower))
    return found


def _counts_lines(stack: list[Row]) -> bool:
    ordered = sorted(stack, key=lambda run: (run.page, -run.baseline))
    pairs = [(upper, lower) for upper, lower in pairwise(ordered) if upper.page == lower.page]
    if len(pairs) + 1 < _FEWEST_LINE_NUMBERS:
        return False
    steps = [int(lower.text) - int(upper.text) for upper, lower in pairs]
    step, pitch = mode(steps), median(upper.baseline - lower.baseline for upper, lower in pairs)
    return 0 < step <= 10 and steps.count(step) > 0.7 * len(steps) and pitch < 32 * step


def running_heads(pages: list[list[Row]]) -> list[Row]:
    """Find the rows at the edges that are page numbers, or that recur on other pages."""
    apart = (row for rows in pages for row in _set_apart(rows))
    edges = list(dict.fromkeys([*apart, *_on_most_pages(pages)]))
    edges = list(_outside_the_text(edges, pages))
    opening = _letters(" ".join(row.text for rows in pages[:1] for row in rows[:12]))
    texts = Counter((_letters(row.text), round(row.baseline / 4)) for row in edges)
    sizes = Counter(row.size for rows in pages for row in rows)
    body = max(sizes, key=sizes.__getitem__, default=0)

    def is_head(row: Row) -> bool:
        if PAGE_NUMBER.fullmatch(row.text):
            return True
        letters = _letters(row.text)
        if row.size > 1.1 * body or row.letters < 3:
            return False
        ends = [(row.words[0], row.gaps[:1]), (row.words[-1], row.gaps[-1:])]
        has_number = any(
            all(glyph.text.isdigit() for glyph in word) and gap and gap[0] > 2 for word, gap in ends
        )
        repeats_title = row.page > 1 and len(letters) > 8 and letters in opening
        return has_number or repeats_title or texts[letters, round(row.baseline / 4)] > 1

    heights = {round(row.baseline) for row in edges if is_head(row) and row.letters > 2}
    return [
        row
        for row in edges
        if is_head(row) or (round(row.baseline) in heights and row.size <= 1.1 * body)
    ]


def _on_most_pages(pages: list[list[Row]]) -> list[Row]:
    """A slide's banner stands close to its text."""
    ends = [row for rows in pages if len(rows) > 1 for row in (rows[0], rows[-1]) if row.glyphs]
    counts = Counter((row.text, round(row.baseline)) for row in ends)
    return [row for row in ends if counts[row.text, round(row.baseline)] > max(3, len(pages) / 2)]


def _outside_the_text(edges: list[Row], pages: list[list[Row]]) -> Iterator[Row]:
    """A line before a formula is set apart too, but stands where other pages have their text."""
    apart = set(edges)
    inner = [
        [row.baseline for row in rows if row not in apart and row.letters >= LINE_OF_PROSE]
        for rows in pages
    ]
    reaches = [(min(heights) - 2, max(heights) + 2) for heights in inner if heights]
    for row in edges:
        above = sum(row.baseline < top for _, top in reaches)
        below = sum(bottom < row.baseline for bottom, _ in reaches)
        if min(above, below) < max(2, 0.25 * len(reaches)) or row.text == str(row.page):
            yield row


def _set_apart(rows: list[Row]) -> Iterator[Row]:
    """Yield the one or two rows at each end of a page that a blank line parts from the rest."""
    for ordered in (rows, rows[::-1]):
        for count, (row, following) in enumerate(pairwise(ordered[:3]), 1):
            if row.glyphs and not row.box.touches(following.box, math.inf, 0.8 * row.size):
                yield from (edge for edge in ordered[:count] if edge.glyphs)
                break
    # A first page's number may stand close under the text.
    for row in rows[-1:]:
        is_clear = len(rows) > 1 and row.box.top < rows[-2].box.bottom - 0.4 * row.size
        if row.glyphs and (len(rows) == 1 or (is_clear and row.text == str(row.page))):
            yield row


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text.lower())
