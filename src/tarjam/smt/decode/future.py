"""Estimates of what the untranslated words will cost."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import inlined, subroutine
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.features.word_order import new_order_costs
from tarjam.smt.decode.model import WINDOW
from tarjam.smt.decode.options import Options, promise_of
from tarjam.smt.phrases.table import ORIENTATIONS


class Future(NamedTuple):
    """A gap is either inside the window or runs to the end, so the tables grow linearly."""

    short: Array  # by start and length
    to_end: Array  # by start
    starts: Array  # by position and length: a bit for each span from there on that has options
    order_costs: Array


def new_future(length: int, longest_phrase: int) -> Future:
    return Future(
        np.zeros((length + 1, WINDOW + 1)),
        np.zeros(length + 1),
        np.zeros((length + 1, longest_phrase + 1), np.int64),
        new_order_costs(length, longest_phrase),
    )


@subroutine
def foresee(options: Options, size: int, distortion: int, future: Future) -> None:
    future.to_end[size] = 0
    future.starts[size] = 0
    for start in range(size - 1, -1, -1):
        widest = min(distortion, size - start)
        future.short[start, 1 : widest + 1] = -np.inf
        future.to_end[start] = -np.inf
        for length in range(1, options.of_span.shape[1]):
            span = options.of_span[start, length]
            future.starts[start, length] = future.starts[start + 1, length] << 1 | (span.count > 0)
            if not span.count:
                continue
            best, end = -np.inf, start + length
            for way in range(ORIENTATIONS):
                option = options.records[span.first].ranked[way]
                best = max(best, promise_of(options.records, option, way))
            future.to_end[start] = max(future.to_end[start], best + future.to_end[end])
            for width in range(length, widest + 1):
                rest = future.short[end, width - length]
                future.short[start, width] = max(future.short[start, width], best + rest)


@inlined
def cost_of(future: Future, start: int, end: int, size: int) -> float:
    return future.to_end[start] if end == size else future.short[start, end - start]
