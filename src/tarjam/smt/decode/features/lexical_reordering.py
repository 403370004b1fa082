"""How a phrase pair is usually oriented towards the one before it, and the one after."""

from tarjam.core.arrays.kernel import inlined
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.features.vector import (
    ENTERING,
    LEAVING,
    Values,
    credit,
)
from tarjam.smt.phrases.table import ORIENTATIONS, Entries


@inlined
def entering(weights: Array, values: Values, entries: Entries, entry: int, way: int) -> float:
    return credit(weights, values, ENTERING + way, entries.reordering[entry, way])


@inlined
def leaving(weights: Array, values: Values, entries: Entries, entry: int, way: int) -> float:
    return credit(weights, values, LEAVING + way, entries.reordering[entry, ORIENTATIONS + way])
