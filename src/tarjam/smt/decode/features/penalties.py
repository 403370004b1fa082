"""The word, phrase and unknown word (OOV) penalties."""

from tarjam.core.arrays.kernel import inlined
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.features.vector import (
    PHRASES,
    UNKNOWN_WORDS,
    WORDS,
    Values,
    credit,
)


@inlined
def length_penalties(weights: Array, values: Values, words: int) -> float:
    return credit(weights, values, PHRASES, 1) + credit(weights, values, WORDS, -words)


@inlined
def unknown_word_penalty(weights: Array, values: Values, penalty: float) -> float:
    return credit(weights, values, UNKNOWN_WORDS, penalty)
