"""Tables that are a named tuple of equally long columns, each an array or ragged rows."""

from collections.abc import Iterable
from typing import Any, TypeVar

from tarjam.core.arrays.mapped import Growing
from tarjam.core.arrays.ragged import Array, GrowingRows, Ragged

Columns = TypeVar("Columns", bound=tuple[Any, ...])


def taken(table: Columns, rows: Array) -> Columns:
    return type(table)(
        *(c.take(rows) if isinstance(c, Ragged) else c.take(rows, axis=0) for c in table)
    )


def between(table: Columns, first: int, last: int) -> Columns:
    return type(table)(
        *(c.between(first, last) if isinstance(c, Ragged) else c[first:last] for c in table)
    )


def joined(tables: Iterable[Columns]) -> Columns:
    """There is at least one table. Each is put away before the next is asked for."""
    waiting = iter(tables)
    first = next(waiting)
    kind = type(first)
    columns: list[Any] = [GrowingRows(c) if isinstance(c, Ragged) else Growing(c) for c in first]
    del first
    for table in waiting:
        for column, piece in zip(columns, table, strict=True):
            column.append(piece)
    return kind(*(column.finished() for column in columns))


def size_in_bytes(table: tuple[Any, ...]) -> int:
    return sum(size_in_bytes(c) if isinstance(c, Ragged) else c.nbytes for c in table)
