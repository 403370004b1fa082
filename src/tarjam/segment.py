"""What passes between document formats and engines, so that neither knows the other."""

import itertools
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple, Protocol, TypeGuard


class Kind(StrEnum):
    """The part that a mark plays in its sentence."""

    TERM = "term"  # a formula read as a noun: $x$, $f(x)+1$
    STATEMENT = "statement"  # a formula read as a clause: $x > 0$
    DISPLAY = "display"  # a formula on lines of its own
    REFERENCE = "reference"  # \ref, \cite
    NUMBER = "number"
    LITERAL = "literal"  # anything else read as a word: code, a URL, %s, \LaTeX
    SILENT = "silent"  # not read at all (\label, \footnote, a comment): follows its neighbour
    OPEN = "open"  # the edges of an inline span, such as \emph{ and }
    CLOSE = "close"
    CONTEXT = "context"  # ends a source, to tell it from others with its words; never written


class Mark(NamedTuple):
    """A placeholder or the edge of a span: something that is moved but not translated."""

    kind: Kind
    number: int  # unique within its segment
    source: str  # as written in the document


# Strings are plain text with all escapes undone, and hold the spaces around marks.
Piece = str | Mark

# A run of prose, from a heading to a paragraph. Its OPEN and CLOSE marks nest properly.
Segment = tuple[Piece, ...]

ADDED = -1  # the number of a formula that a person wrote into a translation, and its source lacks


def is_added(piece: Piece) -> TypeGuard[Mark]:
    return isinstance(piece, Mark) and piece.number == ADDED


def with_added_as_text(translation: Segment) -> Segment:
    return tuple(piece.source if is_added(piece) else piece for piece in translation)


class Context(NamedTuple):
    """Why a catalogue's message may need a translation of its own."""

    name: str = ""
    form: str = ""  # of a plural
    optional: int | None = None  # the place of a mark that words may replace: the %d of "2 files"


def with_context(segment: Segment, context: Context) -> Segment:
    number = 1 + max((mark.number for mark in marks(segment)), default=-1)
    return (*segment, Mark(Kind.CONTEXT, number, json.dumps(context, ensure_ascii=False)))


def context_of(segment: Segment) -> Context | None:
    last = segment[-1] if segment else ""
    is_context = isinstance(last, Mark) and last.kind is Kind.CONTEXT
    return Context(*json.loads(last[2])) if is_context else None


def without_context(segment: Segment) -> Segment:
    return tuple(p for p in segment if isinstance(p, str) or p.kind is not Kind.CONTEXT)


class Concern(StrEnum):
    MEANING = "meaning"  # the sentence may assert something that its source does not
    GARBLED = "garbled"  # it is probably hard to read


class Doubt(NamedTuple):
    """Why one sentence of a translation needs a reader."""

    kind: Concern
    reason: str  # in plain words: "'only if' has no counterpart"
    source: str  # the sentence, as `as_written` gives it
    translation: str  # its part of `as_written(translation.pieces)`


class Origin(IntEnum):
    """Where a translation comes from, the least trusted first."""

    ENGINE = 0
    CORPUS = 1  # an exact match in what the system was trained on
    MEMORY = 2  # an exact match in a file that the user gave
    CORRECTION = 3  # a saved post-edit


@dataclass(frozen=True)
class Translation:
    """Holds each mark of its segment exactly once, with spans paired and nested as they were."""

    pieces: Segment
    score: float = 0.0
    unknown: tuple[str, ...] = ()  # source words that the engine could only copy
    doubts: tuple[Doubt, ...] = ()
    origin: Origin = Origin.ENGINE  # of several sentences, that of the least trusted


class Translates(Protocol):
    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        """Return from one to `count` translations of each segment, best first."""


class Terms(Protocol):
    """A glossary, as an engine keeps it."""

    def add(self, pairs: Iterable[tuple[str, str]]) -> None: ...

    def applies_to(self, segment: Segment) -> bool: ...


class Engine(Translates, Protocol):
    @property
    def glossary(self) -> Terms: ...

    def remarks(self) -> list[str]:
        """Say what a user should know of the translations so far."""


def marks(segment: Segment) -> list[Mark]:
    return [piece for piece in segment if isinstance(piece, Mark)]


def partners(segment: Segment) -> dict[Mark, Mark]:
    """Return the mark that closes each span, under the one that opens it."""
    opened, closing = [], {}
    for mark in marks(segment):
        if mark.kind is Kind.OPEN:
            opened.append(mark)
        elif mark.kind is Kind.CLOSE and opened:
            closing[opened.pop()] = mark
    return closing


class MarkFaults(NamedTuple):
    lost: list[Mark]
    extra: list[Mark]  # repeated, or not the source's
    broken: list[Mark]  # open spans that end before they start, or cross another


def mark_faults(source: Segment, translation: Segment) -> MarkFaults:
    ours, theirs = Counter(marks(source)), Counter(marks(with_added_as_text(translation)))
    found = partners(translation)
    broken = [mark for mark, closing in partners(source).items() if found.get(mark) != closing]
    lost = list(ours - theirs)
    if context := context_of(source):
        spare = [m for at, m in enumerate(marks(source)) if at == context.optional]
        lost = [mark for mark in lost if mark not in (source[-1], *spare)]
    return MarkFaults(lost, list(theirs - ours), broken)


def keeps_marks(source: Segment, translation: Segment) -> bool:
    return not any(mark_faults(source, translation))


def serialised(segment: Segment) -> list[str | list[str]]:
    """For JSON: text, and each mark as its kind and source."""
    return [piece if isinstance(piece, str) else [piece.kind, piece.source] for piece in segment]


def deserialised(stored: Sequence[str | Sequence[str]]) -> Segment:
    """Marks are numbered from 0."""
    numbers = itertools.count()
    return tuple(p if isinstance(p, str) else Mark(Kind(p[0]), next(numbers), p[1]) for p in stored)


def by_place(translation: Segment, source: Segment) -> list[str | int | list[str]]:
    """For JSON: text, each mark as its place in the source, and an added one as it is written."""
    places = {mark: place for place, mark in enumerate(marks(source))}
    return [
        p if isinstance(p, str) else [p.kind, p.source] if p.number == ADDED else places[p]
        for p in translation
    ]


def from_places(stored: Sequence[str | int | list[str]], source: Segment) -> Segment:
    own = marks(source)
    return tuple(
        p if isinstance(p, str) else own[p] if isinstance(p, int) else Mark(Kind(p[0]), ADDED, p[1])
        for p in stored
    )


def by_rank(choices: Sequence[Sequence[Translation]]) -> list[list[Translation]]:
    """Return the best of each segment's choices, then the second best; the last one repeats."""
    ranks = range(max(map(len, choices), default=1))
    return [[ranked[min(rank, len(ranked) - 1)] for ranked in choices] for rank in ranks]


def as_written(segment: Segment) -> str:
    """Join the pieces, each mark as its source and nothing escaped."""
    return "".join(
        p if isinstance(p, str) else "" if p.kind is Kind.CONTEXT else p.source for p in segment
    )
