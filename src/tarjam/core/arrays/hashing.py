"""An open-addressed table from 64-bit keys to numbers, for use inside kernels."""

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.mapped import Array, zeros
from tarjam.core.parallel import blocks
from tarjam.core.resources.budget import budget

MISSING = -1
# `number` is stored plus one, so that a table of zeros is empty.
SLOT = np.dtype([("key", np.int64), ("number", np.int32)])

_GOLDEN = -0x61C8864680B583EB


def new_table(capacity: int) -> Array:
    return zeros(capacity * 3 // 2 + 2, SLOT)


def windows(table: Array) -> list[tuple[int, int]]:
    """Return ranges of slots to fill in turn, so that a table larger than memory cannot thrash."""
    return blocks(len(table), budget().memory // 6 // table.itemsize)


@inlined
def pair_key(first: int, second: int) -> int:
    return first << 32 | second & 0xFFFFFFFF


@inlined
def mix(digest: int, value: int) -> int:
    """Extend the digest of a sequence by one value."""
    digest = (digest ^ value) * _GOLDEN
    return digest ^ (digest >> 29 & 0x7FFFFFFFF) ^ 0x2545F491


@inlined
def digest_of(values: Array, start: int, end: int) -> int:
    digest = 0
    for place in range(start, end):
        digest = mix(digest, values[place])
    return digest


@inlined
def home(key: int, size: int) -> int:
    """Return the first slot to try in a table of fewer than 2**32 slots."""
    return ((key * _GOLDEN >> 32 & 0xFFFFFFFF) * size) >> 32 & 0xFFFFFFFF


@inlined
def following(slot: int, size: int) -> int:
    return slot + 1 if slot + 1 < size else 0


@inlined
def _slot_of(table: Array, key: int) -> int:
    slot = home(key, len(table))
    while table[slot].number and table[slot].key != key:
        slot = following(slot, len(table))
    return slot


@inlined
def find(table: Array, key: int) -> int:
    return table[_slot_of(table, key)].number - 1


@inlined
def find_or_add(table: Array, key: int, number: int) -> int:
    """Return the key's number, which is `number` if the key is new."""
    slot = table[_slot_of(table, key)]
    if not slot.number:
        slot.key = key
        slot.number = number + 1
    return slot.number - 1


def enlarged(table: Array) -> Array:
    larger = new_table(2 * len(table))
    _rehash(table, larger)
    return larger


@inlined
def is_crowded(table: Array, count: int) -> bool:
    return count * 3 > len(table) * 2


@kernel
def _rehash(table: Array, larger: Array) -> None:
    for slot in table:
        if slot.number:
            find_or_add(larger, slot.key, slot.number - 1)
