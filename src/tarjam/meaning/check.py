"""Comparing the markers of a sentence with those of its translation."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tarjam.meaning.markers import NEGATION, OPPOSITE, Concepts, Marker, lexicon, words_in
from tarjam.segment import Concern, Doubt, Kind, Segment, as_written

# A good translator words these in many ways, or leaves them to be understood.
_LOOSE = """all each some most few both if because whether until before after instead or can enough
likely rarely always sometimes almost exactly unique same by must only although even more less
able radius counter"""


class Fault(NamedTuple):
    reason: str
    start: int = 0  # the source words that are concerned, if they are known
    end: int = 0
    lost: str = ""  # the concept that their translation must have


class Check:
    """Knows only the two languages, so it judges the output of any engine.

    A `literal` engine translates word for word, and so is held to more.
    """

    def __init__(self, source: str, target: str, literal: bool = False) -> None:
        self.source, self.target = lexicon(source), lexicon(target)
        shared = self.source.concepts & self.target.concepts
        self.concepts: Concepts = shared if literal else shared.difference(_LOOSE.split())

    def faults(self, source: Segment, translation: Segment) -> list[Fault]:
        ours, theirs = words_of(source), words_of(translation)
        return [*self.compare(ours, theirs), *_changed_numbers(ours, theirs)]

    def compare(self, source: Sequence[str], target: Sequence[str]) -> list[Fault]:
        if not self.concepts:
            return []
        ours, theirs = self.source.markers(source), self.target.markers(target)
        # "Unknown" needs no negation if it has become a word such as "mysterious".
        spare = sum(
            any(OPPOSITE + word in marker.may for marker in theirs)
            for word in map(str.lower, source)
            if word in self.target.opposites
        )
        faults = [
            Fault(f"'{' '.join(source[m.start : m.end])}' has no counterpart", m.start, m.end, lost)
            for m, lost in self._unmatched(ours, theirs, spare)
        ]
        return faults + [
            Fault(f"'{' '.join(target[m.start : m.end])}' ({added}) is not in the source")
            for m, added in self._unmatched(theirs, ours, spare)
        ]

    def _unmatched(
        self, ours: list[Marker], theirs: list[Marker], spare: int
    ) -> Iterator[tuple[Marker, str]]:
        """One word may serve for a repeated quantifier, but each negation needs its own."""
        sure = [marker for marker in ours if marker.says]
        if not sure:
            return
        offered = frozenset().union(*(marker.may for marker in theirs))
        denials = sum(NEGATION in marker.says for marker in sure)
        is_short = denials > spare + sum(NEGATION in marker.may for marker in theirs)
        offered = offered - {NEGATION} if is_short else offered | {NEGATION}
        for marker in sure:
            if missing := (marker.says - offered) & self.concepts:
                yield marker, min(missing)


def doubts_of(source: Segment, translation: Segment, faults: Sequence[Fault]) -> tuple[Doubt, ...]:
    if not faults:
        return ()
    reason = "; ".join(dict.fromkeys(fault.reason for fault in faults))
    return (Doubt(Concern.MEANING, reason, as_written(source), as_written(translation)),)


def words_of(segment: Segment) -> list[str]:
    """A formula counts as one word, of which nothing is known."""
    shown = (
        piece if isinstance(piece, str) else _shown(piece.kind, piece.source) for piece in segment
    )
    return words_in("".join(shown))


def _shown(kind: Kind, source: str) -> str:
    if kind in (Kind.OPEN, Kind.CLOSE, Kind.SILENT):
        return ""
    return f" {source} " if kind is Kind.NUMBER else " x "


def _changed_numbers(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[Fault]:
    """A number may be spelt out, so a fault needs one that is lost and another that is new."""
    old, new = (
        {str(int(word)) for word in words if word.isdecimal() and len(word) < 100}
        for words in (ours, theirs)
    )
    if old - new and new - old:
        yield Fault(f"the number {min(old - new)} has become {min(new - old)}")
