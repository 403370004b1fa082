"""Finding equal keys and equal sequences by sorting."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.ragged import Array


class Groups(NamedTuple):
    """Equal keys form a group. Groups are numbered in the order of their keys."""

    of_item: Array
    members: Array  # the items, group by group
    offsets: Array  # where each group starts in `members`

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    @property
    def examples(self) -> Array:
        return self.members[self.offsets[:-1]]


def group(keys: Array) -> Groups:
    """Group non-negative int64 keys; the members of a group stay in their order."""
    index_bits = len(keys).bit_length()
    spare = 63 - index_bits
    # Sorting plain integers is several times faster than argsort, so the index rides in the
    # low bits, and a key too wide for that is sorted a part at a time, lowest first.
    packed, members = np.empty(len(keys), np.int64), np.arange(len(keys), dtype=np.int32)
    shifts = range(0, max(int(keys.max(initial=0)).bit_length(), 1), spare)
    for shift in shifts:
        _pack(keys, members, shift, spare, packed)
        packed.sort()
        order = np.bitwise_and(
            packed, (1 << index_bits) - 1, out=np.empty_like(members), casting="unsafe"
        )
        members = members[order] if shift else order
    in_order = keys[members] if len(shifts) > 1 else np.right_shift(packed, index_bits, out=packed)
    of_item, offsets = np.empty(len(keys), np.int32), np.empty(len(keys) + 1, np.int64)
    count = _number(in_order, members, of_item, offsets)
    return Groups(of_item, members, offsets[: count + 1])


@kernel
def _pack(keys: Array, members: Array, shift: int, bits: int, packed: Array) -> None:
    for place in range(len(keys)):
        packed[place] = (keys[members[place]] >> shift & (1 << bits) - 1) << 63 - bits | place


@kernel
def _number(sorted_keys: Array, members: Array, of_item: Array, offsets: Array) -> int:
    count = 0
    for place in range(len(members)):
        offsets[count] = place
        count += place == 0 or sorted_keys[place] != sorted_keys[place - 1]
        of_item[members[place]] = count - 1
    offsets[count] = len(members)
    return count


def group_runs(values: Array, starts: Array, lengths: Array, padding: int) -> Groups:
    """Group equal runs of `values` in dictionary order, short ones filled out with `padding`."""
    value_bits = max(int(values.max(initial=0)), padding, 1).bit_length()
    starts, lengths = starts.astype(np.int64, copy=False), lengths.astype(np.int32, copy=False)
    keys = np.zeros(len(starts), np.int64)
    done, longest = 0, int(lengths.max(initial=0))
    while True:
        width = min((63 - int(keys.max(initial=0)).bit_length()) // value_bits, longest - done)
        _append(keys, values, starts, lengths, done, done + width, value_bits, padding)
        groups = group(keys)
        done += width
        if done >= longest:
            return groups
        keys = groups.of_item.astype(np.int64)


@kernel
def _append(
    keys: Array,
    values: Array,
    starts: Array,
    lengths: Array,
    first: int,
    last: int,
    bits: int,
    padding: int,
) -> None:
    for item in range(len(keys)):
        for place in range(first, last):
            value = values[starts[item] + place] if place < lengths[item] else padding
            keys[item] = keys[item] << bits | value
