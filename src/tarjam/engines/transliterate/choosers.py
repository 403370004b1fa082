"""The three ways to spell running words: by rules, by the character model, and in context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from tarjam.core.arrays.ragged import Array, ranges
from tarjam.engines.transliterate.rerank import Lattice, WordModels
from tarjam.engines.transliterate.speller import Speller
from tarjam.engines.transliterate.writing import by_rules


class Chosen(NamedTuple):
    texts: list[str]
    first: Array  # of each distinct word's texts
    best: Array  # the text of each running word
    is_attested: Array  # for each running word, whether a word model has that spelling
    losses: Array | None = None  # for each text of each running word, how far below the best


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

    def choose(self, words: Sequence[str], kinds: Array, follows: Array, count: int) -> Chosen:
        spellings = self.speller.spell(words, self.nbest)
        lattice = Lattice(self.models, words, spellings, kinds, follows)
        best, losses = lattice.best(self.weights), None
        if count > 1:
            scores = lattice.features(best) @ self.weights
            own = scores[lattice.starts + best - spellings.first[kinds]]
            losses = np.maximum(np.repeat(own, np.diff(spellings.first)[kinds]) - scores, 0)
        return Chosen(spellings.texts, spellings.first, best, lattice.is_known[best], losses)
