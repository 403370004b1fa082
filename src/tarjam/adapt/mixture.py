"""Interpolating language models into one back-off model, with weights learned on dev.

The mixture is exact for each n-gram that some part lists. Back-off weights are then worked out
again so that each context sums to one (Stolcke, 2002).
"""

import math
from collections.abc import Iterable

import numpy as np

from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.mapped import zeros
from tarjam.core.arrays.ragged import Array
from tarjam.core.arrays.scanning import Text
from tarjam.smt.ngram.automaton import Automaton, LanguageModel, advance
from tarjam.smt.ngram.table import BEGIN, UNKNOWN, Ngrams, NgramTable

_ROUNDS = 100
_LEAST_WEIGHT = 0.01  # dev is small, and a part with no weight would lose its words


def mixture_weights(models: Iterable[LanguageModel], dev: Text) -> Array:
    """Return the weights that make dev most likely, by EM. The models share a vocabulary."""
    likelihoods = np.exp([model.word_scores(dev) for model in models], dtype=np.float64)
    weights = np.full(len(likelihoods), 1 / len(likelihoods))
    for _ in range(_ROUNDS):
        weights *= (likelihoods / (weights @ likelihoods)).mean(axis=1)
    weights = np.maximum(weights, _LEAST_WEIGHT)
    return weights / weights.sum()


def mix(union: NgramTable, parts: Iterable[tuple[float, LanguageModel]]) -> NgramTable:
    """`union` is a model of all the parts' text. Its scores are overwritten."""
    ngrams = union.ngrams
    probability = zeros(len(ngrams.word), np.float64)
    states = zeros(len(probability) + 1, np.int32)  # the last entry serves the empty context
    for weight, model in parts:
        numbers = model.numbers(union.words)
        # The words that a part lacks share what it gives to <unk>.
        shares = np.where(numbers == UNKNOWN, weight / (numbers == UNKNOWN).sum(), weight)
        _add_part(model.automaton, numbers, shares, ngrams, states, probability)
    _normalise(probability, ngrams)
    ngrams.log_prob[BEGIN] = 0
    return union


@kernel
def _add_part(
    model: Automaton, numbers: Array, shares: Array, ngrams: Ngrams, states: Array, total: Array
) -> None:
    # An n-gram comes after its context, whose state is therefore known.
    for ngram in range(len(total)):
        word = ngrams.word[ngram]
        score, states[ngram] = advance(model, states[ngrams.context[ngram]], numbers[word])
        total[ngram] += shares[word] * math.exp(score)


@kernel
def _normalise(probability: Array, ngrams: Ngrams) -> None:
    child = ngrams.offsets[1]
    for ngram in range(len(probability)):
        ngrams.log_prob[ngram] = math.log10(min(max(probability[ngram], 1e-30), 1))
        left, left_below = 1.0, 1.0
        while child < len(probability) and ngrams.context[child] == ngram:
            left -= probability[child]
            left_below -= probability[ngrams.suffix[child]]
            child += 1
        ngrams.backoff[ngram] = math.log10(max(left, 1e-9) / max(left_below, 1e-9))
