"""What the context models see of a word, and how they learn: AdaGrad on hashed features."""

import math
import zlib

import numpy as np

from tarjam.core.arrays.kernel import inlined
from tarjam.core.arrays.ragged import Array

# Columns of a sentence's traits. A grammar word is one of the commonest, such as "the" or "of".
WORD, CLASS, ENDING, IS_GRAMMAR = range(4)
SYNTAX = 4  # where the columns of a parse follow, if there is one
WEIGHT, SQUARES = range(2)  # columns of the weights while they are learned

_RATE = 0.1
_FEWEST_WEIGHTS = 1 << 16


def traits_of(word: str, kind: int, is_grammar: bool) -> tuple[int, int, int, int]:
    ending = "A" * word[0].isupper() + word[-2:]
    return zlib.crc32(word.encode()) >> 1, kind, zlib.crc32(ending.encode()) >> 1, is_grammar


def new_weights(examples: int, each: int, most: int, spare: int = 0) -> Array:
    """Give hashed weights room in proportion to the corpus."""
    return np.zeros((min(max(examples * each, _FEWEST_WEIGHTS), most) + spare, 2), np.float32)


@inlined
def trait(traits: Array, at: int, column: int) -> int:
    """Return -1 beyond the ends of the sentence."""
    return traits[at, column] + 0 if 0 <= at < len(traits) else -1


@inlined
def nudge(weights: Array, slot: int, error: float) -> None:
    weights[slot, SQUARES] += error * error
    weights[slot, WEIGHT] += _RATE * error / math.sqrt(weights[slot, SQUARES] + 0.1)
