"""A text with places for translations. All else is copied from it, character for character."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tarjam.documents.direction import with_direction_marks
from tarjam.documents.markup.runs import Run, runs_of
from tarjam.documents.markup.tokens import Token
from tarjam.languages.detokeniser import merged
from tarjam.segment import ADDED, Mark, Segment, as_written

TRACERS = re.compile("[\U000f0000-\U000ffffd]")  # with which merging finds the sentences
_PLAIN_FIGURES = re.compile(r"[\d.,]*|\D*")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Written(NamedTuple):
    """A piece of a translation: text that is yet to be escaped, or a token's markup."""

    text: str
    token: Token | None = None


Writer = Callable[[Sequence[Written], str], str]  # also takes the source that it replaces


class Embedded(NamedTuple):
    """A text that is quoted inside another, as an attribute or a notebook's cell is."""

    start: int
    end: int
    inner: "Splice"
    quoted: Callable[[str], str]


class Splice:
    def __init__(self, source: str) -> None:
        self.source = source
        self.embedded: list[Embedded] = []
        self.notes: list[tuple[int, str]] = []
        self._runs: list[tuple[Run, Writer]] = []
        self._figures: list[Run] = []

    def add(self, view: str, offset: int, tokens: Sequence[Token], writer: Writer) -> None:
        for run in runs_of(self.source, view, offset, tokens):
            if run.has_prose:
                self._runs.append((run, writer))
            elif any(token.is_ltr for token in run.tokens) or not _PLAIN_FIGURES.fullmatch(
                "".join(piece for piece in run.segment if isinstance(piece, str))
            ):
                self._figures.append(run)

    def placed(self) -> Iterator[tuple[int, Segment]]:
        """Yield each segment with its place in the source, in reading order."""
        for part in self._parts():
            if isinstance(part, Embedded):
                yield from ((part.start + at, segment) for at, segment in part.inner.placed())
            else:
                yield part[0].start, part[0].segment

    @property
    def segments(self) -> list[Segment]:
        return [segment for _, segment in self.placed()]

    def _parts(self) -> list[Embedded | tuple[Run, Writer]]:
        parts: list[Embedded | tuple[Run, Writer]] = [*self._runs, *self.embedded]
        return sorted(parts, key=lambda p: p.start if isinstance(p, Embedded) else p[0].start)

    def written(
        self, translations: Iterable[Segment], language: str = "", rtl: bool = False
    ) -> str:
        """With a `language`, the text is also made to declare it, and its direction."""
        remaining = iter(translations)
        inner, runs = list[Edit](), list[tuple[Run, Writer, Segment]]()
        for part in self._parts():
            if not isinstance(part, Embedded):
                runs.append((*part, next(remaining)))
            elif (text := part.inner.written(remaining, language, rtl)) != part.inner.source:
                inner.append(Edit(part.start, part.end, part.quoted(text)))
        isolates = rtl and self.takes_tags
        edits = list(inner)
        for run, writer, translation in runs:
            if translation != run.segment:
                pieces = self._pieces(run, with_direction_marks(translation), inner, isolates)
                text = writer(pieces, self.source[run.start : run.end])
                edits.append(Edit(run.start, run.end, text))
        if language:
            edits += self.declarations(language, rtl)
        for start, end, _, _ in self._figures if isolates else ():
            edits.append(Edit(start, end, _isolated(self._copy(start, end, inner))))
        edits.sort(key=lambda edit: (edit.start, edit.end > edit.start, -edit.end))
        return _spliced(self.source, edits, 0, len(self.source))

    takes_tags = False  # whether HTML may be written into it

    def declarations(self, language: str, rtl: bool) -> Iterable[Edit]:
        """Return what the text as a whole needs once it is in another language."""
        return ()

    def _pieces(
        self, run: Run, translation: Segment, inner: Sequence[Edit], isolates: bool
    ) -> list[Written]:
        pieces = []
        for piece in translation:
            if isinstance(piece, str):
                pieces.append(Written(re.sub(r"[\r\n]+", " ", piece)))
                continue
            if piece.number == ADDED:
                pieces.append(_added(piece))
                continue
            token = run.tokens[piece.number]
            text = token.rewritten or self._copy(token.start, token.end, inner)
            pieces.append(Written(_isolated(text) if isolates and token.is_ltr else text, token))
        return pieces

    def _copy(self, start: int, end: int, inner: Sequence[Edit]) -> str:
        first, last = (bisect_left(inner, at, key=lambda edit: edit.start) for at in (start, end))
        return _spliced(self.source, inner[first:last], start, end)


def is_changed(segment: Segment, translation: Segment) -> bool:
    pieces = [TRACERS.sub("", piece) if isinstance(piece, str) else piece for piece in translation]
    return as_written(merged(pieces)) != as_written(segment)


def _added(formula: Mark) -> Written:
    """Spell a corrector's formula so that it can end no cell, and begin no tag."""
    tex = " ".join(formula.source.split()).replace(r"\|", r"\Vert{}")
    tex = tex.replace("<", r"\lt{}").replace("|", r"\vert{}")
    return Written(tex, Token(0, 0, formula.kind, tex=tex))


def _isolated(markup: str) -> str:
    return f'<span dir="ltr">{markup}</span>'


def _spliced(source: str, edits: Iterable[Edit], done: int, stop: int) -> str:
    """An edit that lies inside an earlier one is already part of it."""
    parts: list[str] = []
    for start, end, text in edits:
        if start >= done:
            parts += source[done:start], text
            done = end
    return "".join([*parts, source[done:stop]])
