"""What any model's free text must pass before it is believed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from tarjam.engines.phrase.glossary import Glossary
from tarjam.segment import Kind, Mark, Segment, marks

LOST, TERM = "a placeholder was lost or doubled", "a glossary term was not used"
UNFINISHED, COPIED = "the model gave no whole sentence", "the model only copied the source"


class Prompt(NamedTuple):
    """A sentence as a network reads it, and the way back from what the network writes."""

    line: str
    read: Callable[[str], Segment | None]  # None unless each placeholder is there once
    unknown: tuple[str, ...] = ()
    legend: Mapping[str, str] = {}  # what each name in the line stands for


def fault_of(core: Segment, pieces: Segment | None, glossary: Glossary | None) -> str | None:
    if pieces is None or _nesting(pieces) != _nesting(core):
        return LOST
    if not letters(pieces):
        return UNFINISHED
    if letters(pieces) == letters(core):
        return COPIED
    return TERM if glossary and glossary.missing(core, pieces) else None


def handed_over(reasons: Counter[str], sentences: int) -> list[str]:
    return [
        f"{count:,} of {sentences:,} sentences went to the phrase-based engine: {reason}"
        for reason, count in reasons.most_common()
        if count
    ]


def letters(segment: Segment) -> str:
    text = "".join(piece for piece in segment if isinstance(piece, str))
    return "".join(filter(str.isalpha, text)).casefold()


def _nesting(segment: Segment) -> dict[Mark, Mark | None]:
    """Return the innermost span that is open at each mark; a span's end lies inside it."""

    def places() -> Iterator[tuple[Mark, Mark | None]]:
        opened: list[Mark] = []
        for mark in marks(segment):
            yield mark, opened[-1] if opened else None
            if mark.kind is Kind.OPEN:
                opened.append(mark)
            elif mark.kind is Kind.CLOSE and opened:
                opened.pop()

    return dict(places())
