"""Asking the language models about target words, through a cache of recent answers."""

import numpy as np

from tarjam.core.arrays.hashing import home, pair_key
from tarjam.core.arrays.kernel import inlined, subroutine
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.model import LANGUAGE_MODELS, Model
from tarjam.smt.ngram.automaton import ARC, advance

END_OF_SENTENCE = -1  # as a target word

_CACHE_SIZE = 1 << 15  # half a megabyte, to stay near the processor


def new_cache(models: int) -> Array:
    return np.full((models, _CACHE_SIZE), -1, np.int64).repeat(2, axis=1).view(ARC)


@inlined
def step(model: Model, cache: Array, lm: int, state: int, word: int) -> tuple[float, int]:
    key = pair_key(state, word)
    answer = cache[lm, home(key, _CACHE_SIZE)]
    if answer.key != key:
        known = model.lm_words[lm, min(word, model.lm_words.shape[1] - 2)]
        answer.key = key
        answer.log_prob, answer.next_state = advance(model.automata[lm], state, known)
    return answer.log_prob, answer.next_state


@inlined
def extend(model: Model, cache: Array, lm: int, state: int, words: Array) -> tuple[float, int]:
    total = 0.0
    for word in words:
        log_prob, state = step(model, cache, lm, state, word)
        total += log_prob
    return total, state


@subroutine
def estimate(model: Model, cache: Array, words: Array) -> float:
    """Return the weighted score of words with nothing before them."""
    total = 0.0
    for lm in range(len(cache)):
        total += model.weights[LANGUAGE_MODELS + lm] * extend(model, cache, lm, 0, words)[0]
    return total
