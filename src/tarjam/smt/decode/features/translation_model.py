"""The scores of the phrase tables."""

from tarjam.core.arrays.kernel import inlined
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.features.vector import (
    Values,
    credit,
)
from tarjam.smt.phrases.table import Entries


@inlined
def phrase_scores(weights: Array, values: Values, entries: Entries, entry: int) -> float:
    total, first = 0.0, len(weights) - entries.scores.shape[1]
    for column in range(entries.scores.shape[1]):
        total += credit(weights, values, first + column, entries.scores[entry, column])
    return total
