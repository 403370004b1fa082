"""From glyphs to lines of print."""

import re
from bisect import bisect_left, bisect_right, insort
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tarjam.documents.pdf.pages import Box, Glyph, around

TEXT_FACES = ("roman", "italic", "bold", "code")
LINE_OF_PROSE = 18  # letters
SPACE = 0.14  # these are in ems
_SPACE_AFTER_HOOK = 0.02  # the hook of an f reaches over most of a tight space
_WIDEST_SPACE = 0.75
_AXIS = 0.28
_REACH = 0.62  # from a line's axis to the middle of a sign on it
_INDEX_REACH = 0.85


@dataclass(eq=False)
class Row:
    """A line, or a run of glyphs within one. A picture is a row without glyphs."""

    glyphs: list[Glyph]
    box: Box
    page: int
    left: float = 0  # the margins of its column
    right: float = 0
    column: int = 0
    is_aside: bool = False  # set at an angle to its page

    @classmethod
    def of(cls, glyphs: list[Glyph], page: int) -> "Row":
        return cls(glyphs, around(glyph.box for glyph in glyphs), page)

    @cached_property
    def size(self) -> float:
        """Indices and small capitals do not count."""
        sizes = Counter(round(glyph.size, 1) for glyph in self.glyphs)
        usual = (size for size, count in sizes.items() if count >= len(self.glyphs) / 8)
        return max(usual, default=max(sizes, default=0))

    @cached_property
    def baseline(self) -> float:
        heights = Counter(
            round(glyph.baseline, 1)
            for glyph in self.glyphs
            if glyph.size > 0.9 * self.size and glyph.face != "extension"
        )
        return max(heights, key=heights.__getitem__, default=self.box.middle - _AXIS * self.size)

    @cached_property
    def words(self) -> list[list[Glyph]]:
        words: list[list[Glyph]] = []
        reach = float("-inf")
        for glyph in self.glyphs:
            is_hooked = words and _is_hooked(words[-1][-1]) and glyph.text[0] not in ".,;:!?)]’”-"
            if glyph.box.left - reach > (_SPACE_AFTER_HOOK if is_hooked else SPACE) * self.size:
                words.append([])
            words[-1].append(glyph)
            reach = max(reach, glyph.box.right)
        return words

    @cached_property
    def text(self) -> str:
        return " ".join(map(text_of, self.words))

    @cached_property
    def letters(self) -> int:
        """Count the letters of the words of its prose."""
        plain = (
            "".join(glyph.text if glyph.face in TEXT_FACES else " " for glyph in word)
            for word in self.words
        )
        return sum(map(len, re.findall(r"[^\W\d_]{2,}", " ".join(plain))))

    @property
    def indent(self) -> float:
        return (self.box.left - self.left) / self.size

    @property
    def slack(self) -> float:
        return (self.right - self.box.right) / self.size

    @cached_property
    def gaps(self) -> list[float]:
        """The spaces between its words, in ems."""
        return [
            (later[0].box.left - max(glyph.box.right for glyph in earlier)) / self.size
            for earlier, later in zip(self.words, self.words[1:], strict=False)
        ]

    @cached_property
    def wide_gaps(self) -> list[tuple[float, float]]:
        """Where each gap begins and ends that could part the cells of a table."""
        pairs = zip((word[0].box.left for word in self.words[1:]), self.gaps, strict=True)
        return [(start - gap * self.size, start) for start, gap in pairs if gap > 1.1][:20]

    def shared_gaps(self, other: "Row") -> list[tuple[float, float]]:
        """Return the wide gaps that run down through both rows."""
        shared = (
            (max(ours[0], theirs[0]), min(ours[1], theirs[1]))
            for ours in self.wide_gaps
            for theirs in other.wide_gaps
        )
        return [(start, end) for start, end in shared if end - start > 0.8 * other.size]

    def is_in(self, face: str) -> bool:
        letters = [g for g in self.glyphs if g.text.isalpha() and g.face in TEXT_FACES]
        return bool(letters) and all(glyph.face == face for glyph in letters)


def _is_hooked(glyph: Glyph) -> bool:
    return glyph.overhangs and glyph.text[-1] == "f" and glyph.face in TEXT_FACES


def text_of(glyphs: Iterable[Glyph]) -> str:
    return "".join(glyph.text for glyph in glyphs)


def runs_of(glyphs: Sequence[Glyph], page: int) -> Iterator[Row]:
    """Yield runs of glyphs that follow each other closely on one baseline."""
    run: list[Glyph] = []
    for glyph in glyphs:
        if run:
            last = run[-1]
            follows = -1 < (glyph.box.left - last.box.right) / last.size < _WIDEST_SPACE
            is_level = abs(glyph.baseline - last.baseline) < 0.1 * last.size
            if not (is_level and (follows or glyph.box.left == last.box.left)):
                yield Row.of(run, page)
                run = []
        run.append(glyph)
    if run:
        yield Row.of(run, page)


def rows_of(runs: Iterable[Row]) -> list[Row]:
    """Gather the runs of one column into lines, from the top down."""
    axes: list[tuple[float, int]] = []
    lines: list[list[Row]] = []
    pictures = []
    # The longest runs fix where the lines are; indices and signs then join the nearest.
    for run in sorted(runs, key=lambda run: -(run.letters + 1) * run.size**4):
        if not run.glyphs:
            pictures.append(run)
            continue
        is_level = run.letters or run.glyphs[0].face in ("variable", "roman")
        axis = run.baseline + _AXIS * run.size if is_level else run.box.middle
        reach = 2 * run.size
        near = axes[bisect_left(axes, (axis - reach,)) : bisect_right(axes, (axis + reach,))]
        distance, nearest = min(((abs(y - axis), n) for y, n in near), default=(0, -1))
        size = lines[nearest][0].size if near else 0
        if distance < size * (_INDEX_REACH if run.size < 0.8 * size else _REACH):
            lines[nearest].append(run)
        else:
            insort(axes, (axis, len(lines)))
            lines.append([run])
    rows = [
        Row.of(
            sorted((g for run in line for g in run.glyphs), key=lambda g: g.box.left), line[0].page
        )
        for line in lines
    ]
    return sorted([*rows, *pictures], key=lambda row: -row.box.middle)
