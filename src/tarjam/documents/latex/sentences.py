"""Gathering text and marks into segments."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from tarjam.segment import Kind, Mark, Piece, Segment
from tarjam.tex import expressions
from tarjam.tex.characters import undo_ligatures

_LETTER = re.compile(r"[^\W\d_]")
# Two letters in a row that are not a Roman numeral, a unit of length or a bit of a name like x2y.
_WORD = re.compile(r"(?<![^\W_])(?!(?:[ivx]+|[IVX]+|pt|mm|cm|em|ex)\b)[^\W\d_]{2}|[\u3040-\u9fff]")
_SPACES = re.compile(r"[ \t\r\n\f\u00a0]+")
# Addresses, and the letters that number parts, which an engine would take for words.
_LITERAL = re.compile(
    r"(?<!\w)\((?:[a-zA-Z]|[ivx]{1,4})\)|"
    r"(?:(?:https?|ftp)://|\bwww\.)[^\s~]*[\w/]|(?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[\w-]+)+"
)
_WORD_START = re.compile(r"[^\W\d_]*")
_READ_ALOUD = frozenset(Kind) - {Kind.OPEN, Kind.CLOSE}
_PREFIXES = (r"\protect", r"\expandafter", r"\noexpand")  # they belong to the next command
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*\s*")
# Where the characters of a text stop matching those of its source one for one.
_UNEVEN = re.compile(r"---?|``|''|[!?]`|[ \t\r\n\f\u00a0~]{2,}")
_BLANKS = " \t\r\n\f\u00a0~"


class Atom(NamedTuple):
    kind: Kind | None  # None for text
    start: int
    end: int
    text: str = ""


class Sentence(NamedTuple):
    start: int
    end: int
    segment: Segment
    extents: list[tuple[int, int]]
    enclosed: bool  # inside a span that is not part of it


class Found(NamedTuple):
    """An expression, by its place in the source."""

    start: int
    end: int
    maths: str
    text: str  # empty if it has become a mark


class Run:
    """What has been read since the last thing that ends a sentence."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.atoms: list[Atom] = []
        self.opened: list[int] = []
        self.expressions: list[Found] = []

    def write(self, start: int, end: int) -> None:
        """Add a stretch that holds no TeX but ligatures."""
        raw = self.source[start:end]
        if any(sign in raw for sign in ("@", "/", "www", ")")):
            for match in _LITERAL.finditer(self.source, start, end):
                self._words(start, match.start())
                self.mark(Kind.LITERAL, *match.span())
                start = match.end()
        self._words(start, end)

    def _words(self, start: int, end: int) -> None:
        raw = self.source[start:end]
        first = end - len(raw.lstrip(_BLANKS))
        last = max(first, start + len(raw.rstrip(_BLANKS)))
        if start < first:
            self.spell(start, first, " ")
        for match in _UNEVEN.finditer(self.source, first, last):
            self._plain(first, match.start())
            text = " " if match[0][0] in _BLANKS else undo_ligatures(match[0])
            self.spell(*match.span(), text)
            first = match.end()
        self._plain(first, last)
        if last < end:
            self.spell(last, end, " ")

    def _plain(self, start: int, end: int) -> None:
        if start < end:
            self.spell(start, end, _SPACES.sub(" ", undo_ligatures(self.source[start:end])))

    def spell(self, start: int, end: int, text: str) -> None:
        self.atoms.append(Atom(None, start, end, text))

    def mark(self, kind: Kind, start: int, end: int) -> None:
        last = self.atoms[-1] if self.atoms else None
        if last and last.end == start and self.source[last.start : start] in _PREFIXES:
            start = self.atoms.pop().start
        self.atoms.append(Atom(kind, start, end))

    def open(self, start: int, end: int) -> None:
        self.mark(Kind.OPEN, start, end)
        self.opened.append(len(self.atoms) - 1)

    def widen_opening(self, end: int) -> bool:
        r"""Make a switch part of the span that it starts, as in {\bf ...}, if it starts one."""
        if not self.opened:
            return False
        index = self.opened[-1]
        if len(self.atoms) - index > 4 or not all(map(_is_blank, self.atoms[index + 1 :])):
            return False
        self.atoms[index:] = [self.atoms[index]._replace(end=end)]
        return True

    def close(self, start: int, end: int, as_code: bool = False) -> None:
        """Close the last span. One without words becomes a single mark."""
        index = self.opened.pop()
        inside = self.atoms[index + 1 :]
        if not as_code and any(_LETTER.search(atom.text) for atom in inside):
            self.mark(Kind.CLOSE, start, end)
            return
        read = [
            atom.kind or (Kind.NUMBER if _NUMBER.fullmatch(atom.text) else Kind.LITERAL)
            for atom in (inside if as_code else self._joined(inside))
            if not _is_blank(atom)
        ]
        kind = read[0] if len(read) == 1 else Kind.LITERAL if read or as_code else Kind.SILENT
        self.atoms[index:] = [Atom(kind, self.atoms[index].start, end)]

    def ends_in_word(self) -> bool:
        last = next((atom for atom in reversed(self.atoms[-4:]) if not _is_blank(atom)), None)
        return last is not None and (last.kind is not None or last.text[-1] not in ".:;!?")

    def finish(self) -> Iterator[Sentence]:
        """Yield the segments, cutting at the spans that are still open."""
        atoms, edges = self.atoms, [-1, *self.opened, len(self.atoms)]
        self.atoms, self.opened = [], []
        for index in range(len(edges) - 1):
            part = self._joined(atoms[edges[index] + 1 : edges[index + 1]])
            spaced = (" " if atom.kind in _READ_ALOUD else atom.text for atom in part)
            if _WORD.search("".join(spaced)):
                yield self._sentence(part)

    def _joined(self, atoms: list[Atom]) -> list[Atom]:
        """Note the expressions among `atoms`, and make one mark of each that holds a mark."""
        text, marks = expressions.flattened(
            tuple(
                Mark(a.kind, 0, self.source[a.start : a.end]) if a.kind else a.text for a in atoms
            )
        )
        if not (found := list(expressions.find(text, marks))):
            return atoms
        offsets = [0, *accumulate(1 if atom.kind else len(atom.text) for atom in atoms)]

        def between(start: int, end: int) -> Iterator[Atom]:
            first = bisect_right(offsets, start) - 1 if start else 0
            for at in range(first, bisect_left(offsets, end) if start < end else 0):
                yield _cut(atoms[at], start - offsets[at], offsets[at + 1] - end)

        joined: list[Atom] = []
        position = 0
        for start, end, kind, maths in found:
            parts = list(between(start, end))
            first, last = parts[0].start, parts[-1].end
            is_plain = all(part.kind is None for part in parts)
            self.expressions.append(Found(first, last, maths, text[start:end] * is_plain))
            if not is_plain:
                joined += *between(position, start), Atom(kind, first, last)
                position = end
        return [*joined, *between(position, len(text))]

    def _sentence(self, atoms: list[Atom]) -> Sentence:
        atoms, enclosed = _trim(atoms)
        pieces: list[Piece] = []
        extents: list[tuple[int, int]] = []
        words: list[str] = []
        for atom in atoms:
            if atom.kind is None:
                words.append(atom.text)
                continue
            pieces.append(_SPACES.sub(" ", "".join(words)))
            pieces.append(Mark(atom.kind, len(extents), self.source[atom.start : atom.end]))
            extents.append((atom.start, atom.end))
            words = []
        pieces.append(_SPACES.sub(" ", "".join(words)))
        _keep_words_whole(pieces)
        segment = tuple(piece for piece in pieces if piece != "")
        return Sentence(atoms[0].start, atoms[-1].end, segment, extents, enclosed)


def _cut(atom: Atom, before: int, after: int) -> Atom:
    """Take characters off the ends of a text. One that is spelt with more has only one."""
    before, after = max(before, 0), max(after, 0)
    text = atom.text[before : len(atom.text) - after]
    return Atom(atom.kind, atom.start + before, atom.end - after, text)


def _is_blank(atom: Atom) -> bool:
    return atom.kind is Kind.SILENT or (atom.kind is None and not atom.text.strip())


def _trim(atoms: list[Atom]) -> tuple[list[Atom], bool]:
    """Leave out what the engine need not see: blank edges, and spans around the whole."""
    partner, opened = {}, []
    for index, atom in enumerate(atoms):
        if atom.kind is Kind.OPEN:
            opened.append(index)
        elif atom.kind is Kind.CLOSE:
            partner[opened.pop()] = index
    first, last, enclosed = 0, len(atoms) - 1, False
    while True:
        if _is_blank(atoms[first]):
            first += 1
        elif _is_blank(atoms[last]):
            last -= 1
        elif partner.get(first) == last:
            first, last, enclosed = first + 1, last - 1, True
        else:
            return atoms[first : last + 1], enclosed


def _keep_words_whole(pieces: list[Piece]) -> None:
    r"""Move a mark that cuts a word, as in \emph{non}linear, to the word's edge.

    Text and marks alternate in `pieces`.
    """
    for index in range(1, len(pieces), 2):
        before, mark, after = pieces[index - 1 : index + 2]
        assert isinstance(before, str) and isinstance(mark, Mark) and isinstance(after, str)
        if not (before[-1:].isalpha() and after[:1].isalpha()):
            continue
        if mark.kind is Kind.OPEN:
            cut = len(before) - _letters(before[::-1])
            pieces[index - 1], pieces[index + 1] = before[:cut], before[cut:] + after
        elif mark.kind is Kind.CLOSE or (
            mark.kind is Kind.SILENT and not mark.source[-1].isalpha()
        ):
            if mark.source.startswith((r"\hspace", r"\hskip", r"\kern", r"\\")):
                continue
            cut = _letters(after)
            pieces[index - 1], pieces[index + 1] = before + after[:cut], after[cut:]


def _letters(text: str) -> int:
    match = _WORD_START.match(text)
    return match.end() if match else 0
