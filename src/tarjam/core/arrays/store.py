"""Folders of memory-mapped arrays: the compiled form of a table. Loading one runs no code."""

import mmap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tarjam.core import files
from tarjam.core.arrays.mapped import Array, as_bytes
from tarjam.core.errors import InputError
from tarjam.core.parallel import blocks
from tarjam.core.resources.pages import track

_FORMAT = 1
_NPY: Any = np.lib.format  # has no types before NumPy 2.4
# Linux caches a file in the pieces in which it was written, and maps a whole piece at a touch.
_PIECE, _SPARSE_PIECE = 1 << 26, 1 << 16
_QUICK_TO_READ = 1 << 28


def save(folder: Path, arrays: Mapping[str, Array], sparse: bool = False) -> None:
    """Of `sparse` arrays, a job reads only a little, here and there."""
    with files.creating(folder) as scratch:
        for name, array in arrays.items():
            # np.save would not say that the disk is full.
            with (scratch / f"{name}.npy").open("wb") as file:
                header = _NPY.header_data_from_array_1_0(array) | {"fortran_order": False}
                _NPY.write_array_header_1_0(file, header)
                content = as_bytes(array)
                pieces = blocks(len(content), _SPARSE_PIECE if sparse else _PIECE)
                file.writelines(content[first:last] for first, last in pieces)
        files.write_stamped(scratch / "arrays.json", _FORMAT, {"arrays": list(arrays)})


def load(folder: Path, sparse: bool = False) -> dict[str, Array]:
    """Only the pages of `sparse` arrays are handed back: the others would be needed at once."""
    arrays = {}
    for name in files.read_stamped(folder / "arrays.json", _FORMAT)["arrays"]:
        path = folder / f"{name}.npy"
        try:
            mapped = np.load(path, mmap_mode="r", allow_pickle=False)
        except (OSError, ValueError, EOFError):
            raise InputError(path, None, files.DAMAGED) from None
        if sparse:
            track(mapped.base)
        if mapped.nbytes > _QUICK_TO_READ and hasattr(mmap, "MADV_RANDOM"):
            import psutil

            # Reading ahead soon brings in a whole array, which helps only if the memory holds it.
            if sparse or mapped.nbytes > psutil.virtual_memory().available / 3:
                mapped.base.madvise(mmap.MADV_RANDOM)
        arrays[name] = np.asarray(mapped)
    return arrays


def pack_words(words: Sequence[str]) -> Array:
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), np.uint8)


def unpack_words(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]
