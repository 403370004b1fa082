"""The three ways to spell running words: by rules, by the character model, and in context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from tarjam.core.arrays.ragged import Array, ranges
from tarjam.engines.transliterate.habits import Habits
from tarjam.engines.transliterate.rerank import Lattice, WordModels
from tarjam.engines.transliterate.speller import Speller, Spellings
from tarjam.engines.transliterate.writing import by_rules

_ROUNDS, _HABIT_WEIGHT = 2, 1.25


class Chosen(NamedTuple):
    texts: list[str]
    first: Array  # of each distinct word's texts
    best: Array  # the text of each running word
    is_attested: Array  # for each running word, whether a word model has that spelling
    losses: Array | None = None  # for each text of each running word, how far below the best
    is_weighed: bool = False  # whether the losses are log odds


class Chooser(Protocol):
    def choose(self, words: Sequence[str], kinds: Array, follows: Array, count: int) -> Chosen:
        """`kinds` says which of `words` each running word is. A `count` over 1 asks for losses."""


@dataclass(frozen=True)
class ByRules:
    rules: Mapping[str, str]

    def choose(self, words: Sequence[str], kinds: Array, follows: Array, count: int) -> Chosen:
        texts = [by_rules(word, self.rules) for word in words]
        return Chosen(texts, np.arange(len(words) + 1), kinds, np.zeros(len(kinds), np.bool_))


@dataclass(frozen=True)
class ByLetters:
    speller: Speller

    def choose(self, words: Sequence[str], kinds: Array, follows: Array, count: int) -> Chosen:
        first, texts, _, scores = self.speller.spell(words, count)
        best, sizes = first[kinds], np.diff(first)[kinds]
        losses = np.repeat(scores[best], sizes) - scores[ranges(best, sizes)]
        return Chosen(texts, first, best, np.zeros(len(kinds), np.bool_), losses)


@dataclass(frozen=True)
class InContext:
    speller: Speller
    nbest: int
    models: WordModels
    weights: Array
    habits: Habits | None = None  # for a system that has seen no real edition

    def choose(self, words: Sequence[str], kinds: Array, follows: Array, count: int) -> Chosen:
        spellings = self.speller.spell(words, self.nbest)
        if self.habits:
            _offer_seen(spellings, words, self.models.seen)
        first, texts = spellings.first, spellings.texts
        lattice = Lattice(self.models, words, spellings, kinds, follows)
        best, bonuses = lattice.best(self.weights), np.zeros(len(texts))
        if self.habits:
            owners = [words[n] for n in np.repeat(np.arange(len(words)), np.diff(first)).tolist()]
            scores = self.habits.scorer(owners, texts)
            for _ in range(_ROUNDS):
                bonuses = _HABIT_WEIGHT * scores(best)
                best = lattice.best(self.weights, bonuses)
        totals = lattice.features(best) @ self.weights + bonuses[lattice.rows]
        own = totals[lattice.starts + best - first[kinds]]
        losses = np.maximum(np.repeat(own, np.diff(first)[kinds]) - totals, 0)
        return Chosen(texts, first, best, lattice.is_known[best], losses, is_weighed=True)


def _offer_seen(
    spellings: Spellings, words: Sequence[str], seen: Mapping[str, Mapping[str, int]]
) -> None:
    """A word's usual spelling in training takes the last place, if the search has missed it."""
    first, texts, features, scores = spellings
    for word, start, end in zip(words, first.tolist(), first[1:].tolist(), strict=False):
        if (counts := seen.get(word)) and end - start > 1:
            usual = max(counts, key=counts.__getitem__)
            if usual not in texts[start:end]:
                texts[end - 1] = usual
                features[end - 1], scores[end - 1] = features[start], scores[start]
