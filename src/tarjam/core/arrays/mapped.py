"""Arrays that lie in memory while they are small, and in a mapped scratch file when not."""

import math
import mmap
import os
from contextlib import suppress
from typing import IO, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tarjam.core.resources.budget import budget
from tarjam.core.resources.pages import track

Array = NDArray[Any]


def zeros(length: int, dtype: DTypeLike) -> Array:
    size = length * np.dtype(dtype).itemsize
    if size <= budget().largest_array:
        return np.zeros(length, dtype)
    with budget().scratch_file() as file:
        # Writing to a mapped hole in a full disk would kill the process, with no message.
        if hasattr(os, "posix_fallocate"):
            os.posix_fallocate(file.fileno(), 0, size)
        file.truncate(size)
        return _mapped(file, dtype)


def _mapped(file: IO[bytes], dtype: DTypeLike) -> Array:
    track(mapping := mmap.mmap(file.fileno(), 0))
    with suppress(AttributeError, OSError):  # where there are huge pages, they spare most faults
        mapping.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(mapping, dtype)


def as_bytes(array: Array) -> memoryview:
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


class Growing:
    """An array that is made piece by piece. Every piece has the type and width of the first."""

    def __init__(self, first: Array) -> None:
        self.length, self._shape, self._dtype = 0, first.shape[1:], first.dtype
        self._pieces: list[Array] = []
        self._file: IO[bytes] | None = None
        self.append(first)

    def append(self, piece: Array) -> None:
        self._pieces.append(piece.astype(self._dtype, copy=False))
        self.length += len(piece)
        if self.length * math.prod(self._shape) * self._dtype.itemsize > budget().largest_array:
            self._file = self._file or budget().scratch_file()
            self._file.writelines(map(as_bytes, self._pieces))
            self._pieces.clear()

    def finished(self) -> Array:
        if self._file is None:
            pieces, self._pieces = self._pieces, []
            return np.concatenate(pieces)
        with self._file as file:
            file.flush()
            return _mapped(file, self._dtype).reshape(-1, *self._shape)
