"""What it costs to put source words in another order than was predicted for them."""

import numpy as np

from tarjam.core.arrays.kernel import inlined, subroutine
from tarjam.core.arrays.ragged import Array
from tarjam.smt.context.order import REACH
from tarjam.smt.decode.features.vector import WORD_ORDER, Values, credit


def new_order_costs(length: int, longest_phrase: int) -> Array:
    """By start and length of a span: what each word before it, then after it, costs if it waits."""
    return np.zeros((length, longest_phrase + 1, 2 * REACH), np.float32)


@subroutine
def price_orders(odds: Array, costs: Array) -> None:
    for start in range(len(odds)):
        for length in range(1, min(costs.shape[1], len(odds) - start + 1)):
            end, row = start + length, costs[start, length]
            for away in range(REACH):
                row[away] = row[REACH + away] = 0
                for inside in range(min(length, REACH - away)):
                    if away < start:
                        row[away] += min(odds[start - 1 - away, away + inside], 0)
                    row[REACH + away] += min(-odds[end - 1 - inside, away + inside], 0)


@inlined
def word_order(
    weights: Array, values: Values, costs: Array, gap: int, bits: int, start: int, end: int
) -> float:
    total, row = 0.0, costs[start, end - start]
    waiting_after = ~bits >> (end - gap)
    for away in range(REACH):
        total += row[REACH + away] * (waiting_after >> away & 1)
    for away in range(min(REACH, start - gap)):
        total += row[away] * (~bits >> (start - 1 - away - gap) & 1)
    return credit(weights, values, WORD_ORDER, total)
