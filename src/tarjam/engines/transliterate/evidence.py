"""What counts and language models say of a word: is it the source language's, or foreign?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tarjam.core import files
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.engines.transliterate.orthography import MARK
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.estimate import estimate

_FORMAT = 1
_COUNTS = "counts.json"
_LETTER_ORDERS = (3, 5)
_KINDS = ("native", "foreign", "target")


def _spaced(words: Iterable[str]) -> Text:
    return Text.of(list(map(" ".join, words)))


def _model(text: Text, order: int) -> LanguageModel:
    return LanguageModel.compile(estimate(text if text.words else Text.of(["-"]), order))


class Usage(NamedTuple):
    """How one kind of text uses words: alone, and two in a row."""

    counts: dict[str, int]
    pairs: LanguageModel

    @classmethod
    def of(cls, text: Text) -> "Usage":
        text = text.compacted()
        counts = np.bincount(text.lines.values).tolist()
        return cls(dict(zip(text.words, counts, strict=True)), _model(text, 2))

    def bonds(self, words: Sequence[str], kinds: Array) -> Array:
        """Return how much likelier each running word is for coming after the one before it."""
        line = Ragged(kinds.astype(np.int32), np.array([0, len(kinds)]))
        alone = self.pairs.automaton.unigrams["log_prob"][self.pairs.numbers(words)]
        return np.clip(self.pairs.word_scores(Text(line, list(words)))[:-1] - alone[kinds], 0, 4)


@dataclass(frozen=True)
class Evidence:
    native: Usage
    foreign: Usage
    target: Usage  # the target's own text, as the source would write it without marks
    letters: list[LanguageModel]  # of native and of foreign words, for each order

    @classmethod
    def learn(cls, native: Text, foreign: Text, target: Usage) -> "Evidence":
        usages = Usage.of(native), Usage.of(foreign)
        texts = [_spaced(usage.counts) for usage in usages]
        return cls(*usages, target, [_model(text, n) for n in _LETTER_ORDERS for text in texts])

    def save(self, folder: Path) -> None:
        usages = dict(zip(_KINDS, (self.native, self.foreign, self.target), strict=True))
        for name, usage in usages.items():
            usage.pairs.save(folder / name)
        for number, lm in enumerate(self.letters):
            lm.save(folder / f"letters-{number}")
        files.write_stamped(folder / _COUNTS, _FORMAT, {n: u.counts for n, u in usages.items()})

    @classmethod
    def load(cls, folder: Path) -> "Evidence":
        counts = files.read_stamped(folder / _COUNTS, _FORMAT)
        native, foreign, target = (Usage(counts[n], LanguageModel.load(folder / n)) for n in _KINDS)
        numbers = range(2 * len(_LETTER_ORDERS))
        letters = [LanguageModel.load(folder / f"letters-{number}") for number in numbers]
        return cls(native, foreign, target, letters)

    def counts(self, word: str) -> tuple[int, int, int]:
        """Return how often the word is labelled native, labelled foreign, and in the target."""
        in_target = self.target.counts.get(word.replace(MARK, ""), 0)
        return self.native.counts.get(word, 0), self.foreign.counts.get(word, 0), in_target

    def odds(self, words: Sequence[str]) -> Array:
        """Return log odds that each word is foreign: by its counts, then by each order's models."""
        text = _spaced(words)
        scores = np.array([lm.line_scores(text) for lm in self.letters])
        native, foreign = (
            np.array([usage.counts.get(word, 0) for word in words]) + 0.3
            for usage in (self.native, self.foreign)
        )
        by_letters = np.clip(scores[1::2] - scores[::2], -12, 12)
        return np.column_stack([np.log(foreign / native), *by_letters])

    def bonds(self, words: Sequence[str], kinds: Array, follows: Array) -> Array:
        """Return each running word's bonds in each kind of text: backward, then forward."""
        bare = [word.replace(MARK, "") for word in words]
        sides = (self.native, words), (self.foreign, words), (self.target, bare)
        back = np.column_stack([usage.bonds(side, kinds) * follows for usage, side in sides])
        return np.hstack([back, np.roll(back, -1, axis=0)])
