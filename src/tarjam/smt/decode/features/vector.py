"""Where each feature stands in a vector of values or weights."""

from tarjam.core.arrays.kernel import inlined
from tarjam.core.arrays.ragged import Array

UNKNOWN_WORDS, WORDS, PHRASES, DISTORTION, WORD_ORDER, WORD_CHOICE, ENTERING = range(7)
LEAVING = ENTERING + 3
LANGUAGE_MODELS = LEAVING + 3  # the phrase tables' scores follow the LMs'

# Those that Moses lacks, by the names that their weights are stored under.
OWN_FEATURES = {"WordOrder": WORD_ORDER, "WordChoice": WORD_CHOICE}

# Where values are collected. The search gives None, and Numba then compiles the collecting away.
Values = Array | None


@inlined
def credit(weights: Array, values: Values, place: int, value: float) -> float:
    if values is not None:
        values[place] += value
    return weights[place] * value
