"""From lines in reading order to headings, paragraphs, formulae and figures."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from statistics import median

from tarjam.documents.pdf.figures import CAPTION
from tarjam.documents.pdf.layout import ABSTRACT
from tarjam.documents.pdf.rows import TEXT_FACES, Row

NUMBERED = re.compile(
    r"(\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d+)+|(?:[IVX]+|[A-Z])(?=\.))\.? (?=[^\W\d])"
)
EQUATION_NUMBER = re.compile(r"\((?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?\)")
REFERENCES = re.compile(r"(?i)(?:[\dIVX.]+ )?(?:r ?eferences|b ?ibliography|r ?éférences)\.?")

_ITEM = re.compile(
    r"[•◦▪∙–∗] |\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\) |\d{1,2}\. [A-Z]|\[\w{1,8}\] [A-Z]"
)
_ENDS_SENTENCE = re.compile(r"[.:?!□∎][)”’\]]?\d?$")
_LONGEST_HEADING = 14  # words on a line


class Role(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    DISPLAY = auto()
    PICTURE = auto()  # a figure or a table
    CODE = auto()
    ASIDE = auto()  # a caption or a footnote, which may interrupt a paragraph


@dataclass
class Block:
    role: Role
    rows: list[Row]


@dataclass
class Paper:
    title: list[Row] = field(default_factory=list)
    authors: list[Row] = field(default_factory=list)
    abstract: list[Block] = field(default_factory=list)
    body: list[Block] = field(default_factory=list)


def paper_of(rows: Sequence[Row]) -> Paper:
    layout, paper = _Layout(rows), Paper()
    opening = [row for row in rows[:40] if row.page == rows[0].page]
    abstract = next((row for row in opening if ABSTRACT.match(row.text)), None)
    above = opening[: opening.index(abstract)] if abstract else opening
    paper.title, start = _title(above, layout.size, bool(abstract)), 0
    if paper.title:
        top, end = above.index(paper.title[0]), above.index(paper.title[-1]) + 1
        start = len(above) if abstract else layout.first_of_body(above, end)
        paper.authors = [row for row in above[end:start] if row.glyphs]
        others = [*above[:top], *(row for row in above[end:start] if not row.glyphs)]
        paper.body = [Block(Role.ASIDE if row.glyphs else Role.PICTURE, [row]) for row in others]
    blocks = list(layout.blocks(rows[start:]))
    if blocks and blocks[0].rows[0] is abstract:
        paper.abstract = _abstract(blocks, layout.size)
    paper.body += blocks[len(paper.abstract) :]
    return paper


def _title(rows: list[Row], body_size: float, has_abstract: bool) -> list[Row]:
    """Return the largest print near the top, if anything shows that it is a title."""
    first = max((row for row in rows[:8] if row.letters), key=lambda row: row.size, default=None)
    if first is None or NUMBERED.match(first.text):
        return []
    is_set_off = first.size > 1.15 * body_size or (first.text.isupper() and first.indent > 1)
    title = [first] if has_abstract or is_set_off else []
    for row in rows[rows.index(first) + 1 :] if title else ():
        is_alike = row.size == first.size and row.is_in("bold") == first.is_in("bold")
        if not (is_alike and 0 < _step(title[-1], row) < 2):
            break
        title.append(row)
    return title


def _abstract(blocks: list[Block], body_size: float) -> list[Block]:
    """It goes on to a heading, or to print of another size."""
    end = 2 if ABSTRACT.fullmatch(blocks[0].rows[0].text) and len(blocks[0].rows) == 1 else 1
    if blocks[:end][-1].role not in (Role.PARAGRAPH, Role.HEADING):
        return []
    size = blocks[:end][-1].rows[-1].size
    for block in blocks[end : end + 3]:
        if block.role is not Role.PARAGRAPH or block.rows[0].size != size:
            break
        if size == body_size and block.rows[-1].indent < 0.5:
            break
        end += 1
    return blocks[:end]


class _Layout:
    def __init__(self, rows: Sequence[Row]) -> None:
        sizes: Counter[float] = Counter()
        for row in rows:
            sizes[row.size] += row.letters
        self.size = max(sizes, key=sizes.__getitem__)
        steps = [
            earlier.baseline - later.baseline
            for earlier, later in pairwise(rows)
            if earlier.size == later.size == self.size and min(earlier.letters, later.letters) > 20
        ]
        self.leading = median([step for step in steps if step > 0] or [1.2 * self.size]) / self.size
        self._is_monospaced = sum(row.is_in("code") for row in rows) > len(rows) / 2

    def first_of_body(self, rows: Sequence[Row], start: int) -> int:
        for at, row in enumerate(rows[start : start + 12], start):
            if row.glyphs and (row.indent < 2.5 or NUMBERED.match(row.text)):
                return at
        return start

    def blocks(self, rows: Sequence[Row]) -> Iterator[Block]:
        """An aside waits until the paragraph that it interrupts has ended."""
        current: Block | None = None
        waiting: list[Block] = []
        roles, in_references = self._roles(rows), False
        for row, role in zip(rows, roles, strict=True):
            if role is Role.HEADING:
                in_references = bool(REFERENCES.fullmatch(row.text))
            if waiting and self._continues(waiting[-1], row, role, in_references):
                waiting[-1].rows.append(row)
            elif role in (Role.ASIDE, Role.PICTURE) or CAPTION.match(row.text):
                waiting.append(Block(role if role is Role.PICTURE else Role.ASIDE, [row]))
            elif current and self._continues(current, row, role, in_references):
                current.rows.append(row)
            else:
                yield from filter(None, [current, *waiting])
                current, waiting = Block(role, [row]), []
        yield from filter(None, [current, *waiting])

    def _roles(self, rows: Sequence[Row]) -> list[Role]:
        roles = [self._role(row) for row in rows]
        for at, row in enumerate(rows):
            if at and roles[at] is Role.HEADING and roles[at - 1] is not Role.HEADING:
                is_close = 0 < _step(rows[at - 1], row) < 1.15 * self.leading
                is_plain = row.size < 1.1 * self.size and not REFERENCES.fullmatch(row.text)
                roles[at] = Role.PARAGRAPH if is_close and is_plain else Role.HEADING
        self._unmark_false_headings(rows, roles)
        for at, (earlier, later) in enumerate(pairwise(rows)):
            # The parts of a tall formula overlap, and some look like scraps of prose.
            overlap = earlier.page == later.page and earlier.box.touches(later.box)
            if overlap and Role.DISPLAY in roles[at : at + 2]:
                for place in (at, at + 1):
                    if rows[place].glyphs and rows[place].letters < 20 and rows[place].indent > 2:
                        roles[place] = Role.DISPLAY
        # A table has several rows in a row; a single row with wide gaps is a line like any other.
        tabular = [sum(gap > 1.1 for gap in row.gaps) > (row.letters > 30) for row in rows]
        for at, (earlier, later) in enumerate(pairwise(rows)):
            is_prose = {roles[at], roles[at + 1]} <= {Role.PARAGRAPH, Role.PICTURE, Role.HEADING}
            if is_prose and tabular[at] and tabular[at + 1] and _are_aligned(earlier, later):
                roles[at] = roles[at + 1] = Role.PICTURE
        self._mark_footnotes(rows, roles)
        return roles

    def _role(self, row: Row) -> Role:
        if not row.glyphs:
            return Role.PICTURE
        if row.is_aside:
            return Role.ASIDE
        text = row.text
        if REFERENCES.fullmatch(text) or ABSTRACT.fullmatch(text):
            return Role.HEADING
        if row.is_in("code") and not self._is_monospaced and not text.startswith(("http", "www")):
            return Role.CODE
        has_signs = any(glyph.face not in TEXT_FACES or glyph.text in "=+−" for glyph in row.glyphs)
        is_numbered = bool(
            (EQUATION_NUMBER.fullmatch(text.split()[-1]) and min(row.gaps[-1:] or [9]) > 0.9)
            or (EQUATION_NUMBER.fullmatch(text.split()[0]) and row.gaps[0] > 2)
        )
        is_centred = row.indent > 1 and abs(row.indent - row.slack) < 1
        is_sparse = row.letters < len(row.glyphs) / 2 and not _ITEM.match(text)
        if has_signs and (is_numbered or (is_sparse and (row.indent > 3 or is_centred))):
            return Role.DISPLAY
        if row.letters < 4 and row.indent > 3 and max(row.gaps, default=0) < 1.1:
            return Role.DISPLAY
        is_short = len(row.words) <= _LONGEST_HEADING and row.letters > 2
        stands_out = row.size > 1.12 * self.size or (row.is_in("bold") and row.slack > 1)
        is_plain_heading = (
            NUMBERED.match(text)
            and not _ENDS_SENTENCE.search(text)
            and (is_centred or text.isupper() or (row.is_in("italic") and row.slack > 2))
        )
        is_heading = is_short and (stands_out or is_plain_heading) and not CAPTION.match(text)
        return Role.HEADING if is_heading else Role.PARAGRAPH

    def _unmark_false_headings(self, rows: Sequence[Row], roles: list[Role]) -> None:
        """Large or bold print is prose if it is long, or if a sentence runs into or out of it."""
        start = 0
        while start < len(rows):
            end = start + 1
            if roles[start] is Role.HEADING and not REFERENCES.fullmatch(rows[start].text):
                while end < len(rows) and self._is_next_line(rows[end - 1], rows[end]):
                    if roles[end] is Role.HEADING and NUMBERED.match(rows[end].text):
                        break
                    if roles[end] is not Role.HEADING and rows[end].size < 1.1 * self.size:
                        break
                    end += 1
                if self._is_prose(rows, roles, start, end):
                    for at in range(start, end):
                        roles[at] = Role.PARAGRAPH if roles[at] is Role.HEADING else roles[at]
            start = end

    def _is_next_line(self, earlier: Row, later: Row) -> bool:
        return earlier.size == later.size and 0 < _step(earlier, later) < 1.2 * self.leading

    def _is_prose(self, rows: Sequence[Row], roles: list[Role], start: int, end: int) -> bool:
        first, last = rows[start], rows[end - 1]
        words = sum(len(row.words) for row in rows[start:end])
        if words > 2 * _LONGEST_HEADING or last.text.endswith((",", ";")):
            return True
        if words > 8 and last.text.endswith(".") and not NUMBERED.match(first.text):
            return True
        before = rows[start - 1] if start and roles[start - 1] is Role.PARAGRAPH else None
        if before and before.size == first.size and not _ENDS_SENTENCE.search(before.text):
            is_run_on = first.text[0].islower() and before.slack < 2
            if is_run_on or self._is_next_line(before, first):
                return True
        after = rows[end] if end < len(rows) and roles[end] is Role.PARAGRAPH else None
        return bool(after and self._is_next_line(last, after) and after.text[0].islower())

    def _mark_footnotes(self, rows: Sequence[Row], roles: list[Role]) -> None:
        """Footnotes are the small print that ends a column of the usual size."""
        small: list[int] = []
        follows_body = False
        for at, row in enumerate(rows):
            if row.glyphs and row.size < 0.93 * self.size and roles[at] is Role.PARAGRAPH:
                small.append(at)
            else:
                small, follows_body = [], roles[at] is not Role.HEADING
            if at + 1 == len(rows) or _step(row, rows[at + 1]) < 0:
                for note in small if follows_body else ():
                    roles[note] = Role.ASIDE
                small, follows_body = [], False

    def _continues(self, block: Block, row: Row, role: Role, in_references: bool) -> bool:
        last = block.rows[-1]
        if not (row.glyphs and last.glyphs):
            return False
        step = _step(last, row)
        is_next_line = 0 < step < 1.3 * self.leading
        if block.role is Role.ASIDE:
            is_text = role in (Role.ASIDE, Role.PARAGRAPH) and abs(row.size - last.size) < 0.5
            return is_text and is_next_line and not _begins_note(row)
        if role is not block.role:
            return False
        if role is Role.HEADING:
            return is_next_line and row.size == last.size and not NUMBERED.match(row.text)
        if role is not Role.PARAGRAPH:
            return 0 < step < 2.6 * self.leading
        if abs(row.size - last.size) > 0.5:
            return False
        has_ended = _ENDS_SENTENCE.search(last.text)
        moves_in = row.indent - last.indent if step > 0 else row.indent
        if in_references and (row.text[0] == "[" or moves_in < -0.5):
            return False
        if in_references and moves_in > 0.5:
            return len(block.rows) == 1 or step < 0
        if _ITEM.match(row.text) and (has_ended or last.slack > 2 or moves_in < -0.5):
            return False
        if row.text[0].islower() and not has_ended and step < 2 * self.leading:
            return True
        hangs = len(block.rows) == 1 and _ITEM.match(last.text)
        widest = max(other.box.right for other in [row, *block.rows[-2:]] if _step(other, row) >= 0)
        room = (widest - last.box.right) / last.size if step > 0 else last.slack
        has_room = room > len(row.words[0]) / 2 + 1
        return (is_next_line or step < 0) and not (
            has_room or (moves_in > 0.6 and has_ended and not hangs)
        )


def _step(earlier: Row, later: Row) -> float:
    """Return the distance between baselines in ems, or -1 where a new column begins."""
    if earlier.page != later.page or later.box.middle > earlier.box.middle + 1:
        return -1
    return (earlier.baseline - later.baseline) / (later.size or earlier.size or 10)


def _begins_note(row: Row) -> bool:
    return row.glyphs[0].size < 0.9 * row.size or bool(CAPTION.match(row.text))


def _are_aligned(earlier: Row, later: Row) -> bool:
    """Say whether a wide gap runs down through both rows, as between the columns of a table."""
    is_list = NUMBERED.match(earlier.text) or _ITEM.match(earlier.text)
    return not is_list and 0 < _step(earlier, later) < 2.5 and bool(earlier.shared_gaps(later))
