"""Both searches against trying every path."""

from itertools import product

import numpy as np
import pytest

from tarjam.core.arrays.scanning import Text
from tarjam.engines.transliterate.context import Choices, among_neighbours, best_path
from tarjam.engines.transliterate.switches import best_labels
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.estimate import estimate


@pytest.mark.parametrize("seed", range(5))
def test_no_change_of_one_word_betters_the_best_path(seed):
    generator = np.random.default_rng(seed)
    text = Text.of([" ".join(generator.choice(list("abcdef"), 9)) for _ in range(30)])
    lm = LanguageModel.compile(estimate(text, 3))
    models, weights = (lm.automaton,) * 3, np.array([1.0, 0.5, 0.2])
    first, own = 2 * generator.integers(3, size=40), generator.normal(size=6)
    numbers = np.stack([lm.numbers(list("abcdef"))] * 3)
    choices = Choices(first, first + 2, generator.random(40) < 0.8, numbers)
    chosen = best_path(models, weights, choices, own)
    scores = (among_neighbours(models, 3, choices, chosen) @ weights).reshape(-1, 2)
    assert (first + (scores + own[first[:, None] + [0, 1]]).argmax(axis=1) == chosen).all()


@pytest.mark.parametrize("seed", range(10))
def test_the_labels_are_the_best_of_all(seed):
    generator = np.random.default_rng(seed)
    scores, moves = generator.normal(size=7), generator.normal(size=(2, 2))
    follows = np.append(False, generator.random(6) < 0.8)

    def total(labels):
        return scores @ labels + moves[labels[:-1], labels[1:]] @ follows[1:]

    best = max(map(np.array, product((0, 1), repeat=7)), key=total)
    assert best_labels(scores, follows, moves).tolist() == best.astype(bool).tolist()
