"""Dealing rows from many shards into parts, each a range of keys that fits in memory.

Rows that the memory cannot hold wait in a scratch file, compressed.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple

import lz4.frame
import numpy as np

from tarjam.core.arrays.columns import Columns, between, joined, size_in_bytes
from tarjam.core.arrays.mapped import as_bytes
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of
from tarjam.core.resources.budget import budget

_WAITING_SHARE = 1 / 8  # of the memory
_MOST_PARTS = 1 << 16


def part_edges(sampled_keys: Array, parts: int) -> Array:
    """Return the keys at which parts of about equal size begin, the first part's left out."""
    parts = min(parts, _MOST_PARTS, len(sampled_keys))
    return np.unique(np.sort(sampled_keys)[np.arange(1, parts) * len(sampled_keys) // parts])


def by_part(keys: Array, edges: Array) -> tuple[Array, Array]:
    """Return the rows part by part, otherwise in their order, and where each part starts."""
    parts = np.searchsorted(edges, keys, side="right").astype(np.uint16)
    return parts.argsort(kind="stable"), offsets_of(np.bincount(parts, minlength=len(edges) + 1))


class Shuffle(Generic[Columns]):
    def __init__(self) -> None:
        self._waiting: dict[int, list[Columns]] = defaultdict(list)
        self._waiting_bytes = 0
        self._spill: _Spill[Columns] | None = None
        self._parts: set[int] = set()

    def add(self, table: Columns, starts: Array) -> None:
        """Take rows that are in the order of their parts."""
        for part in np.flatnonzero(np.diff(starts)).tolist():
            self._parts.add(part)
            self._waiting[part].append(between(table, starts[part], starts[part + 1]))
        self._waiting_bytes += size_in_bytes(table)
        if self._waiting_bytes > budget().memory * _WAITING_SHARE:
            self._put_away()

    def _put_away(self) -> None:
        while self._waiting:
            part, pieces = self._waiting.popitem()
            self._spill = self._spill or _Spill(pieces[0])
            self._spill.write(part, joined(pieces))
        self._waiting_bytes = 0

    def __len__(self) -> int:
        return len(self._parts)

    def parts(self) -> Iterator[Columns]:
        """Yield each part that has rows, once. They are in the order in which they were added."""
        if self._spill is None:
            yield from (joined(self._waiting.pop(part)) for part in sorted(self._parts))
        else:
            self._put_away()
            yield from self._spill.parts()


class _Packed(NamedTuple):
    size: int
    dtype: np.dtype[Any]
    shape: tuple[int, ...]


class _Spill(Generic[Columns]):
    def __init__(self, example: Columns) -> None:
        self._kind, self._file = type(example), budget().scratch_file()
        self._is_ragged = [isinstance(column, Ragged) for column in example]
        self._batches: dict[int, list[tuple[int, list[_Packed]]]] = defaultdict(list)

    def write(self, part: int, table: Columns) -> None:
        arrays = [
            array
            for column in table
            for array in (
                (column.values, column.lengths) if isinstance(column, Ragged) else (column,)
            )
        ]
        start, written = self._file.tell(), []
        for array in arrays:
            size = self._file.write(lz4.frame.compress(as_bytes(np.ascontiguousarray(array))))
            written.append(_Packed(size, array.dtype, array.shape))
        self._batches[part].append((start, written))

    def parts(self) -> Iterator[Columns]:
        with self._file:
            for part in sorted(self._batches):
                yield joined(self._read(*batch) for batch in self._batches[part])

    def _read(self, start: int, written: list[_Packed]) -> Columns:
        self._file.seek(start)
        arrays = (
            np.frombuffer(lz4.frame.decompress(self._file.read(size)), dtype).reshape(shape)
            for size, dtype, shape in written
        )
        columns = (
            Ragged(next(arrays), offsets_of(next(arrays))) if is_ragged else next(arrays)
            for is_ragged in self._is_ragged
        )
        return self._kind(*columns)
