"""The cube-pruning queue. Priorities are rounded into buckets, so no step depends on its size."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import inlined
from tarjam.core.arrays.ragged import Array

BUCKETS = 1024
# A place in an edge's grid of nodes by options, and the next cell in its bucket.
CELL = np.dtype([(name, np.int32) for name in ("edge", "node_rank", "option_rank", "next")])


class Queue(NamedTuple):
    heads: Array
    cells: Array


def new_queue(room: int) -> Queue:
    return Queue(np.empty(BUCKETS + 1, np.int32), np.empty(room, CELL))


@inlined
def clear(queue: Queue) -> None:
    queue.heads[:] = -1
    queue.heads[BUCKETS] = 0  # stops the search for the next cell


@inlined
def bucket_of(shortfall: float, grain: float) -> int:
    return int(min(max(shortfall * grain, 0.0), BUCKETS - 1))


@inlined
def push(queue: Queue, cell: int, bucket: int, edge: int, node_rank: int, option_rank: int) -> None:
    new = queue.cells[cell]
    new.edge, new.node_rank, new.option_rank = edge, node_rank, option_rank
    new.next = queue.heads[bucket]
    queue.heads[bucket] = cell


@inlined
def first_filled(queue: Queue, bucket: int) -> int:
    """Return the first bucket from `bucket` on that has a cell, or BUCKETS."""
    while queue.heads[bucket] < 0:
        bucket += 1
    return bucket


@inlined
def pop(queue: Queue, bucket: int) -> int:
    cell = queue.heads[bucket]
    queue.heads[bucket] = queue.cells[cell].next
    return cell
