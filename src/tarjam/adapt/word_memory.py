"""Aligning one new sentence pair by the word links that training counted.

Known words are linked first, the surest first (competitive linking; Melamed, 2000). The words
that are left over are the new terms, and are linked by their place among the others.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tarjam.core.arrays import store
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.smt.align.links import link
from tarjam.smt.phrases.lexical import WordCounts
from tarjam.smt.phrases.table import PhraseTable

_STEM, _STEM_TRUST = 4, 0.5
_LOOK_ALIKE = 0.3
_WEAKEST = 0.004  # association that still makes a link
_PULL = 3.0  # of the diagonal
_FURTHEST = 4.0  # words from where its neighbours put a new term
# Short and frequent words are grammar: how one sentence renders them says little about the next.
_GRAMMAR_FREQUENCY, _GRAMMAR_LENGTH = 0.001, 4


class Vocabulary:
    """The words of one side, numbered from 1 as in the counts."""

    def __init__(self, words: list[str], column: Array, together: Array) -> None:
        self.words = words
        self._numbers = {word: number for number, word in enumerate(words, 1)}
        self.stems = stems(["", *words])
        # A last, empty place serves the words that are not here.
        self.totals = np.bincount(column, together, len(words) + 2)
        self._frequent = self.totals > _GRAMMAR_FREQUENCY * self.totals.sum()

    def numbers(self, words: Sequence[str]) -> Array:
        return np.array([self._numbers.get(word, -1) for word in words], np.int32)

    def uses(self, word: str) -> float:
        return float(self.totals[self._numbers.get(word, -1)])

    def carry_meaning(self, words: Sequence[str]) -> Array:
        short = np.array([len(word) <= _GRAMMAR_LENGTH for word in words])
        return np.array([word.isalpha() for word in words]) & ~(
            short & self._frequent[self.numbers(words)]
        )


def stems(words: Sequence[str]) -> Array:
    # The Arabic article is not split off, and would take half of a stem.
    return np.array([word.lower().removeprefix("ال") for word in words], f"U{_STEM}")


class WordMemory:
    def __init__(self, model_folder: Path) -> None:
        table = PhraseTable.load(model_folder / "phrase-table.compiled")
        self._counts = counts = WordCounts(**store.load(model_folder / "word-counts"))
        self.source = Vocabulary(table.source_words, counts.source, counts.together)
        self.target = Vocabulary(table.target_words, counts.target, counts.together)

    def translations(self, word: str) -> Counter[str]:
        """Return how often training linked a source word with each target word."""
        (row,) = self.source.numbers([word])
        own = slice(*np.searchsorted(self._counts.source, np.array([row, row + 1], np.int32)))
        partners, together = self._counts.target[own].tolist(), self._counts.together[own].tolist()
        pairs = zip(partners, together, strict=True)
        return Counter({self.target.words[number - 1]: count for number, count in pairs if number})

    def likelihoods(self, source: Sequence[str], target: Sequence[str]) -> tuple[Array, Array]:
        """Return p(target | source) and p(source | target), source by target.

        Another form of a target word counts for part of it.
        """
        rows, columns = self.source.numbers(source), self.target.numbers(target)
        counts, target_stems = np.zeros((len(source), len(target))), stems(target)
        edges = np.searchsorted(self._counts.source, [rows, rows + np.int32(1)])
        for row, (first, last) in zip(counts, edges.T, strict=True):
            partners, together = self._counts.target[first:last], self._counts.together[first:last]
            related = target_stems[:, None] == self.target.stems[partners]
            row += np.maximum(columns[:, None] == partners, _STEM_TRUST * related) @ together
        return (
            counts / np.maximum(self.source.totals[rows][:, None], counts + 1e-9),
            counts / np.maximum(self.target.totals[columns], counts + 1e-9),
        )

    def align(
        self,
        source: Sequence[str],
        target: Sequence[str],
        content: tuple[Array, Array] | None = None,
    ) -> Ragged:
        """`content` tells content words from grammar, where more is known than their frequency."""
        direct, inverse = self.likelihoods(source, target)
        alike = stems(source)[:, None] == stems(target)
        association = np.maximum(np.sqrt(direct * inverse), _LOOK_ALIKE * alike)
        meaningful = content or (
            self.source.carry_meaning(source),
            self.target.carry_meaning(target),
        )
        terms = np.outer(*meaningful)
        association[np.not_equal.outer(*meaningful)] **= 2
        association[association < _WEAKEST] = 0
        linked = np.zeros(association.shape, np.bool_)
        for candidates in (terms, True):
            distance = _distances(linked) / len(target)
            _compete(association * candidates * np.exp(-_PULL * distance), linked)
        _compete(terms * (_FURTHEST - _distances(linked)), linked)
        _attach(association.T, linked.T)
        # A word that the model has never seen may take several to translate.
        association[terms & (self.source.numbers(source) < 0)[:, None]] = _LOOK_ALIKE
        _attach(association, linked)
        targets, sources = np.nonzero(linked.T)
        return Ragged(link(sources, targets), np.array([0, len(sources)]))


def _distances(linked: Array) -> Array:
    """Return how far each target word lies from where the links so far put each source word."""
    height, width = linked.shape
    sources, targets = np.nonzero(linked)
    expected = np.interp(np.arange(height), [-1, *sources, height], [-1, *targets, width])
    return np.abs(expected[:, None] - np.arange(width))


def _compete(scores: Array, linked: Array) -> None:
    """Link free words one to one, from the best positive score down."""
    scores = scores * np.outer(~linked.any(axis=1), ~linked.any(axis=0))
    while scores.max() > 0:
        source, target = np.unravel_index(scores.argmax(), scores.shape)
        linked[source, target] = True
        scores[source] = scores[:, target] = 0


def _attach(association: Array, linked: Array) -> None:
    """Let each free column share the word of a neighbour, if the two are associated."""
    for column in np.flatnonzero(~linked.any(axis=0)):
        support = association[:, column] * linked[:, max(column - 1, 0) : column + 2].any(axis=1)
        linked[support.argmax(), column] = support.max() > 10 * _WEAKEST
