"""Reading the search's arrays as translations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.smt.align.links import unpacked
from tarjam.smt.decode.derivations import ENTRY, Derivations
from tarjam.smt.decode.request import Request, TranslationOption, Typed


class Phrase(NamedTuple):
    start: int  # in the source
    end: int
    words: list[str]
    links: Sequence[tuple[int, int]]  # (source, target), counted within the phrase
    is_unknown: bool
    typed: Sequence[Typed] = ()


@dataclass(frozen=True)
class Decoded:
    """The hypotheses of a batch of requests."""

    found: Derivations
    requests: Sequence[Request]
    options: Sequence[TranslationOption]
    table_links: Ragged
    known_words: Sequence[str]
    new_words: Sequence[str]
    weights: Array

    def __iter__(self) -> Iterator[list["Hypothesis"]]:
        firsts = self.found.first_of_sentence.tolist()
        for first, last in pairwise(firsts):
            yield [Hypothesis(self, number) for number in range(first, last)]

    @cached_property
    def scores(self) -> list[float]:
        return (self.found.features[: self._count] * self.weights).sum(axis=1).tolist()

    @cached_property
    def first_words(self) -> list[int]:
        return self.found.first_word[: self._count + 1].tolist()

    @property
    def _count(self) -> int:
        return self.found.first_of_sentence[-1]


class Hypothesis(NamedTuple):
    batch: Decoded
    number: int

    @property
    def features(self) -> Array:
        return self.batch.found.features[self.number]

    @property
    def score(self) -> float:
        return self.batch.scores[self.number]

    @property
    def words(self) -> list[str]:
        batch, number = self
        known, new, firsts = batch.known_words, batch.new_words, batch.first_words
        numbers = batch.found.words[firsts[number] : firsts[number + 1]]
        size = len(known)
        return [known[word] if word < size else new[word - size] for word in numbers.tolist()]

    @property
    def _steps(self) -> Array:
        found = self.batch.found
        return found.steps[found.first_step[self.number] : found.first_step[self.number + 1]]

    @property
    def entries(self) -> list[int]:
        """Return each phrase's row of the table or, complemented, of the batch's options."""
        return self._steps[:, ENTRY].tolist()

    @property
    def phrases(self) -> list[Phrase]:
        words, phrases, at = self.words, [], 0
        for start, end, entry, length in self._steps.tolist():
            is_unknown = entry < 0 and self.batch.options[~entry].is_copy
            typed = self.batch.options[~entry].typed if entry < 0 else ()
            phrases.append(
                Phrase(start, end, words[at : at + length], self._links(entry), is_unknown, typed)
            )
            at += length
        return phrases

    def _links(self, entry: int) -> Sequence[tuple[int, int]]:
        if entry < 0:
            return self.batch.options[~entry].links
        return unpacked(self.batch.table_links.row(entry))

    @property
    def links(self) -> list[tuple[int, int]]:
        """Return the (source, target) positions of the words that translate each other."""
        links, at = [], 0
        for phrase in self.phrases:
            inside = sorted(phrase.links)
            links += [(phrase.start + source, at + target) for source, target in inside]
            at += len(phrase.words)
        return links
