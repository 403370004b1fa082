"""The two context models, learned, stored and asked together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tarjam.core.arrays import store
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.core.parallel import in_threads
from tarjam.smt.context.choice import CHOICES, NO_WORD, Menu, choice_gains, learn_choice
from tarjam.smt.context.features import traits_of
from tarjam.smt.context.order import REACH, learn_order, swap_odds
from tarjam.smt.ngram.classes import word_classes

_CLASSES = 50
_GRAMMAR_WORDS = 40


class Hints(NamedTuple):
    """A row for each source word."""

    swap_odds: Array  # with each of the next few words
    choices: Array  # target words, as the phrase table numbers them
    gains: Array  # for each of those

    @classmethod
    def none(cls, words: int) -> "Hints":
        odds, gains = (np.zeros((words, width), np.float32) for width in (REACH, CHOICES))
        return cls(odds, np.full((words, CHOICES), NO_WORD, np.int32), gains)


@dataclass(frozen=True)
class SourceContext:
    words: list[str]
    traits: Array  # of each of `words`
    order_weights: Array
    choice_weights: Array
    menu: Menu
    is_parsed: bool

    @classmethod
    def learn(
        cls, source: Text, target: Text, links: Ragged, syntax: Array | None = None
    ) -> "SourceContext":
        """`syntax` has a row for each source word."""
        uses = source.frequencies
        is_grammar = uses >= np.sort(uses)[-_GRAMMAR_WORDS:][0]
        facts = source.words, word_classes(source, _CLASSES).tolist(), is_grammar.tolist()
        traits = np.array(list(map(traits_of, *facts)), np.int32)
        corpus = traits[source.lines.values]
        if syntax is not None:
            corpus = np.hstack([corpus, syntax])

        def learn_one(is_order: bool) -> Any:
            if is_order:
                return learn_order(source.lines, corpus, links)
            return learn_choice(source, corpus, target, links)

        order_weights, (menu, choice_weights) = in_threads(learn_one, (True, False))
        return cls(source.words, traits, order_weights, choice_weights, menu, syntax is not None)

    @classmethod
    def load(cls, folder: Path) -> "SourceContext":
        arrays = store.load(folder)
        words = store.unpack_words(arrays["source-words"])
        menu = Menu(*(arrays[name] for name in Menu._fields))
        return cls(
            words, arrays["traits"], arrays["order"], arrays["choice"], menu, "parsed" in arrays
        )

    def save(self, folder: Path) -> None:
        weights = {"order": self.order_weights, "choice": self.choice_weights}
        words = {"source-words": store.pack_words(self.words), "traits": self.traits}
        parsed = {"parsed": np.ones(1, np.bool_)} if self.is_parsed else {}
        store.save(folder, parsed | weights | words | self.menu._asdict())

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def hints(self, words: Sequence[str], syntax: Array | None = None) -> Hints:
        listed = [self._numbers.get(word, -1) for word in words]
        numbers = np.array(listed, np.int64)
        traits = self.traits.take(numbers, axis=0)
        for at in (at for at, number in enumerate(listed) if number < 0):
            traits[at] = traits_of(words[at], _CLASSES, is_grammar=False)
        if self.is_parsed:
            assert syntax is not None
            traits = np.concatenate((traits, syntax), axis=1)
        return Hints(
            swap_odds(self.order_weights, traits),
            self.menu.words.take(numbers, axis=0),
            choice_gains(self.menu, self.choice_weights, numbers, traits),
        )
