"""Choosing among each word's spellings by what stands around it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from pathlib import Path

import numpy as np

from tarjam.core import files
from tarjam.core.arrays.ragged import Array, offsets_of, ranges
from tarjam.core.arrays.scanning import Text
from tarjam.engines.transliterate.context import Choices, among_neighbours, best_path
from tarjam.engines.transliterate.pairs import WordPair
from tarjam.engines.transliterate.speller import Spellings
from tarjam.smt.decode.features.vector import LANGUAGE_MODELS
from tarjam.smt.ngram.automaton import Automaton, LanguageModel
from tarjam.smt.ngram.estimate import estimate
from tarjam.smt.ngram.table import UNKNOWN

_FORMAT = 1
_FACTS = "words.json"
_MODELS = ("smaller-text", "all-words", "word-shapes")
_COMMON_WORDS = 300  # each is a shape of its own
_PRIOR = 1.0  # how firmly fitting holds to the usual weights


def _shape(word: str) -> str:
    """A word's two ends show most of its grammar, even if it was never seen."""
    return f"{word[:2]}-{word[-1:]}"


@dataclass(frozen=True)
class WordModels:
    order: int
    lms: list[LanguageModel]
    common: frozenset[str]
    seen: dict[str, dict[str, int]]  # how often the training text spells each word each way

    @classmethod
    def learn(cls, pairs: Counter[WordPair], paired: Text, other: Text, order: int) -> "WordModels":
        text = Text.join([paired, other])
        ranked = np.argsort(-np.bincount(text.lines.values), kind="stable")[:_COMMON_WORDS]
        common = frozenset(text.words[word] for word in ranked.tolist())
        shapes = text.respelt([word if word in common else _shape(word) for word in text.words])
        seen: dict[str, dict[str, int]] = {}
        for (word, spelling), count in pairs.items():
            seen.setdefault(word, {})[spelling] = count
        # The smaller text is drowned in the joint model, so it has one of its own.
        smaller = other if 0 < len(other.lines.values) < len(paired.lines.values) else paired
        lms = [LanguageModel.compile(estimate(part, order)) for part in (smaller, text, shapes)]
        return cls(order, lms, common, seen)

    def save(self, folder: Path) -> None:
        for name, lm in zip(_MODELS, self.lms, strict=True):
            lm.save(folder / name)
        facts = {"order": self.order, "common": sorted(self.common), "seen": self.seen}
        files.write_stamped(folder / _FACTS, _FORMAT, facts)

    @classmethod
    def load(cls, folder: Path) -> "WordModels":
        facts = files.read_stamped(folder / _FACTS, _FORMAT)
        lms = [LanguageModel.load(folder / name) for name in _MODELS]
        return cls(facts["order"], lms, frozenset(facts["common"]), facts["seen"])

    @cached_property
    def automata(self) -> tuple[Automaton, ...]:
        return tuple(lm.automaton for lm in self.lms)

    def numbers(self, texts: Sequence[str]) -> Array:
        shapes = [text if text in self.common else _shape(text) for text in texts]
        sides = zip(self.lms, (texts, texts, shapes), strict=True)
        return np.stack([lm.numbers(side) for lm, side in sides])


class Lattice:
    """The spellings of running words. `kinds` says which of `words` each running word is."""

    def __init__(
        self,
        models: WordModels,
        words: Sequence[str],
        spellings: Spellings,
        kinds: Array,
        follows: Array,
    ) -> None:
        self.models, self.spellings = models, spellings
        first, numbers = spellings.first, models.numbers(spellings.texts)
        self.choices = Choices(first[kinds], first[kinds + 1], follows, numbers)
        self.is_known = numbers[1] != UNKNOWN
        self._sizes = self.choices.last - self.choices.first
        self.rows = ranges(self.choices.first, self._sizes)  # every spelling of every running word
        self.starts = offsets_of(self._sizes)[:-1]  # of each running word, in `rows`
        seen = np.zeros(len(spellings.texts))
        for word, start, end in zip(words, first.tolist(), first[1:].tolist(), strict=False):
            if counts := models.seen.get(word):
                seen[start:end] = list(map(counts.get, spellings.texts[start:end], repeat(0)))
        is_new = ~self.is_known
        # The character model matters most where the word models know nothing.
        letters = spellings.features[:, LANGUAGE_MODELS] * is_new
        length = np.fromiter(map(len, spellings.texts), float) * is_new
        evidence = [np.log1p(seen), seen > 0, numbers[0] == UNKNOWN, is_new, letters, length]
        self._own = np.column_stack([spellings.scores, *evidence, spellings.features])

    def usual_weights(self) -> Array:
        weights = np.zeros(len(_MODELS) + self._own.shape[1])
        weights[:8] = 0.1, 0.5, 0.2, 5.0, 1.0, 0.5, 0.0, -1.0
        return weights

    def best(self, weights: Array, bonuses: Array | float = 0.0) -> Array:
        of_models, of_own = np.split(weights, [len(_MODELS)])
        own = self._own @ of_own + bonuses
        return best_path(self.models.automata, of_models, self.choices, own)

    def features(self, chosen: Array) -> Array:
        """Return the features of all `rows`, each word's neighbours being spelt as `chosen`."""
        models = self.models
        context = among_neighbours(models.automata, models.order, self.choices, chosen)
        return np.hstack([context, self._own[self.rows]])

    def fit(self, references: Sequence[str]) -> Array:
        """Return the weights that make each right spelling likeliest among right neighbours."""
        owners = np.repeat(np.arange(len(self._sizes)), self._sizes)
        texts = np.array(self.spellings.texts, object)
        right = np.flatnonzero(texts[self.rows] == np.array(references, object)[owners])
        chosen = self.best(self.usual_weights())
        chosen[owners[right]] = self.rows[right]
        reachable = np.isin(owners, owners[right])
        # Relative to the right spelling, whose own features are then all 0.
        features = self.features(chosen)
        features -= features[self.starts + chosen - self.choices.first][owners]
        if not len(right):
            return self.usual_weights()
        sizes = self._sizes[np.unique(owners[right])]
        return _likeliest(features[reachable], sizes, self.usual_weights())


def _likeliest(features: Array, sizes: Array, usual: Array) -> Array:
    """Fit a log-linear choice by Newton's method, halving a step that overshoots."""
    starts = offsets_of(sizes)[:-1]

    def assess(weights: Array) -> tuple[float, Array]:
        scores = features @ weights
        totals = np.logaddexp.reduceat(scores, starts)
        loss = totals.sum() + _PRIOR * np.square(weights - usual).sum() / 2
        return loss, np.exp(scores - np.repeat(totals, sizes))

    weights, (loss, shares) = usual, assess(usual)
    for _ in range(30):
        weighted = features * shares[:, None]
        means = np.add.reduceat(weighted, starts)
        curvature = weighted.T @ features - means.T @ means + _PRIOR * np.eye(len(usual))
        step = np.linalg.solve(curvature, means.sum(axis=0) + _PRIOR * (weights - usual))
        while (tried := assess(weights - step))[0] > loss + 1e-6:
            step /= 2
        weights, gain, (loss, shares) = weights - step, loss - tried[0], tried
        if gain < 1e-3:
            break
    return weights
