"""Dealing rows from many shards into parts, each a range of keys that fits in memory.

Rows that the memory cannot hold wait in a scratch file, as compressed Arrow record batches.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any, Generic

import numpy as np

from tarjam.core.arrays.columns import Columns, between, joined, size_in_bytes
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


class _Spill(Generic[Columns]):
    def __init__(self, example: Columns) -> None:
        import pyarrow as pa

        self._kind, self._file = type(example), budget().scratch_file()
        self._writer = pa.ipc.new_file(
            self._file, _batch(example).schema, options=pa.ipc.IpcWriteOptions(compression="lz4")
        )
        self._batches: dict[int, list[int]] = defaultdict(list)
        self._count = 0

    def write(self, part: int, table: Columns) -> None:
        self._writer.write_batch(_batch(table))
        self._batches[part].append(self._count)
        self._count += 1

    def parts(self) -> Iterator[Columns]:
        import pyarrow as pa

        self._writer.close()
        file: IO[bytes]
        with self._file as file:
            reader = pa.ipc.open_file(file)
            for part in sorted(self._batches):
                batches = map(reader.get_batch, self._batches[part])
                yield joined(self._kind(*map(_from_arrow, batch.columns)) for batch in batches)


def _batch(table: Any) -> Any:
    import pyarrow as pa

    def column(rows: Array | Ragged) -> Any:
        if isinstance(rows, Ragged):
            return pa.ListArray.from_arrays(rows.offsets.astype(np.int32), rows.values)
        if rows.ndim > 1:
            return pa.FixedSizeListArray.from_arrays(rows.reshape(-1), rows.shape[1])
        return pa.array(rows)

    return pa.record_batch(list(map(column, table)), table._fields)


def _from_arrow(column: Any) -> Array | Ragged:
    import pyarrow as pa

    if isinstance(column, pa.ListArray):
        return Ragged(column.values.to_numpy(), column.offsets.to_numpy().astype(np.int64))
    if isinstance(column, pa.FixedSizeListArray):
        return column.values.to_numpy().reshape(len(column), -1)
    return column.to_numpy(zero_copy_only=False)
