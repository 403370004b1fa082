"""The distortion penalty: how far the search jumps in the source."""

from tarjam.core.arrays.kernel import inlined
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.features.vector import (
    DISTORTION,
    Values,
    credit,
)


@inlined
def distortion(weights: Array, values: Values, distance: int) -> float:
    return credit(weights, values, DISTORTION, -distance)
