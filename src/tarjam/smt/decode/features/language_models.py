"""Asking the language models about target words, through a cache of recent answers."""

import numpy as np

from tarjam.core.arrays.hashing import home, pair_key
from tarjam.core.arrays.kernel import inlined, subroutine
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.features.vector import LANGUAGE_MODELS, Values, credit
from tarjam.smt.decode.model import Model
from tarjam.smt.ngram.automaton import ARC, advance

_END_OF_SENTENCE = -1  # as a target word

_CACHE_SIZE = 1 << 15  # half a megabyte, to stay near the processor


def new_cache(models: int) -> Array:
    return np.full((models, _CACHE_SIZE), -1, np.int64).repeat(2, axis=1).view(ARC)


@inlined
def _step(model: Model, cache: Array, lm: int, state: int, word: int) -> tuple[float, int]:
    key = pair_key(state, word)
    answer = cache[lm, home(key, _CACHE_SIZE)]
    if answer.key != key:
        known = model.lm_words[lm, min(word, model.lm_words.shape[1] - 2)]
        answer.key = key
        answer.log_prob, answer.next_state = advance(model.automata[lm], state, known)
    return answer.log_prob, answer.next_state


@inlined
def language_model(
    model: Model, values: Values, cache: Array, lm: int, state: int, words: Array, ends: bool
) -> tuple[float, int]:
    """Return the score of words that follow `state`, and the state after them."""
    total = 0.0
    for word in words:
        log_prob, state = _step(model, cache, lm, state, word)
        total += log_prob
    if ends:
        total, state = total + _step(model, cache, lm, state, _END_OF_SENTENCE)[0], 0
    return credit(model.weights, values, LANGUAGE_MODELS + lm, total), state


@subroutine
def estimate(model: Model, cache: Array, words: Array) -> float:
    """Return the weighted score of words with nothing before them."""
    total = 0.0
    for lm in range(len(cache)):
        total += language_model(model, None, cache, lm, 0, words, False)[0]
    return total
