"""Rows of unequal length, such as sentences or phrases, in two flat arrays."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple, TypeVar, cast

import numpy as np

from tarjam.core.arrays.kernel import kernel, slicer
from tarjam.core.arrays.mapped import Array as Array
from tarjam.core.arrays.mapped import Growing, zeros
from tarjam.core.parallel import blocks
from tarjam.core.resources.budget import budget

_BYTES_A_VALUE = 100  # about what a few NumPy expressions need

Nested = TypeVar("Nested")


class Ragged(NamedTuple):
    values: Array  # int32
    offsets: Array  # int64; row i is values[offsets[i]:offsets[i + 1]]

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Ragged":
        offsets = offsets_of(np.fromiter(map(len, rows), np.int64, len(rows)))
        return cls(np.fromiter(chain.from_iterable(rows), np.int32, offsets[-1]), offsets)

    @classmethod
    def gather(cls, values: Array, starts: Array, lengths: Array) -> "Ragged":
        """Copy the given runs of `values`."""
        offsets = offsets_of(lengths)
        gathered = zeros(offsets[-1], values.dtype)
        _gather(
            read_only(values), read_only(starts.astype(np.int64, copy=False)), offsets, gathered
        )
        return cls(gathered, offsets)

    @classmethod
    def join(cls, parts: Iterable["Ragged"]) -> "Ragged":
        """There is at least one part. Each is put away before the next is asked for."""
        waiting = iter(parts)
        rows = GrowingRows(next(waiting))
        for part in waiting:
            rows.append(part)
        return rows.finished()

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> Array:
        return np.diff(self.offsets)

    @property
    def owners(self) -> Array:
        """The row of each value."""
        return np.repeat(np.arange(self.size, dtype=np.int32), self.lengths)

    def row(self, index: int) -> Array:
        return self.values[self.offsets[index] : self.offsets[index + 1]]

    def rows(self) -> list[list[int]]:
        values = self.values.tolist()
        return [values[start:end] for start, end in pairwise(self.offsets.tolist())]

    def take(self, rows: Array) -> "Ragged":
        starts = self.offsets[rows]
        return Ragged.gather(self.values, starts, self.offsets[rows + 1] - starts)

    def between(self, first: int, last: int) -> "Ragged":
        offsets = self.offsets[first : last + 1]
        return Ragged(self.values[offsets[0] : offsets[-1]], offsets - offsets[0])

    def mapped(self, table: Array) -> "Ragged":
        values = zeros(len(self.values), table.dtype)
        for first, last in value_blocks(len(values)):
            values[first:last] = table[self.values[first:last]]
        return Ragged(values, self.offsets)

    def spliced(self, lines: "Ragged") -> "Ragged":
        """Return `lines` with this one's row in place of each value."""
        rows = self.take(lines.values)
        return Ragged(rows.values, rows.offsets[lines.offsets])

    def frequencies(self, size: int) -> Array:
        """Count each value, all of which are below `size`."""
        counts = np.zeros(size, np.int64)
        for first, last in value_blocks(len(self.values)):
            counts += np.bincount(self.values[first:last], minlength=size)
        return counts

    def spans(self, values: int | None = None) -> list[tuple[int, int]]:
        """Cut the rows into at least one run, each of about so many values."""
        step = values or budget().shard_size(_BYTES_A_VALUE)
        cuts = np.searchsorted(self.offsets, np.arange(step, len(self.values), step))
        return list(pairwise([0, *np.unique(cuts[cuts < self.size]).tolist(), self.size]))

    def shards(self, values: int | None = None) -> Iterator["Ragged"]:
        return (self.between(*span) for span in self.spans(values))

    def sample(self, rows: Array, values: int) -> Array:
        """Return `rows` or, if they hold more than so many values, a seeded part that does not."""
        if len(self.values) <= values:
            return rows
        shuffled = np.random.default_rng(0).permutation(rows)
        count = np.searchsorted(np.cumsum(self.lengths[shuffled]), values, side="right")
        return np.sort(shuffled[: max(count, 1)])


class GrowingRows:
    def __init__(self, first: Ragged) -> None:
        self._values, self._offsets = Growing(first.values), Growing(first.offsets)

    def append(self, rows: Ragged) -> None:
        self._offsets.append(rows.offsets[1:] + self._values.length)
        self._values.append(rows.values)

    def finished(self) -> Ragged:
        return Ragged(self._values.finished(), self._offsets.finished())


def value_blocks(count: int) -> list[tuple[int, int]]:
    return blocks(count, budget().shard_size(_BYTES_A_VALUE))


@kernel
def _gather(values: Array, starts: Array, offsets: Array, gathered: Array) -> None:
    for row in range(len(starts)):
        for place in range(offsets[row + 1] - offsets[row]):
            gathered[offsets[row] + place] = values[starts[row] + place]


def read_only(nested: Nested) -> Nested:
    """Give arrays the type that mapped ones have, so that Numba compiles one version for both."""
    if isinstance(nested, np.ndarray):
        view = np.ascontiguousarray(nested).view()
        view.flags.writeable = False
        return cast(Nested, view)
    if isinstance(nested, tuple):
        return cast(Nested, type(nested)(*map(read_only, nested)))
    return nested


@slicer
def row_of(rows: Ragged, index: int) -> Array:
    return rows.values[rows.offsets[index] : rows.offsets[index + 1]]


def offsets_of(lengths: Array) -> Array:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(starts: Array, lengths: Array) -> Array:
    """Concatenate range(start, start + length) for each start and length."""
    offsets = offsets_of(lengths)
    indices = np.repeat(starts - offsets[:-1], lengths)
    indices += np.arange(offsets[-1])
    return indices
