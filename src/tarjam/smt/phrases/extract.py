"""Finding every phrase pair that no link enters or leaves (Koehn and others, 2003)."""

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array
from tarjam.smt.phrases.bitext import Bitext, Side
from tarjam.smt.phrases.table import DISCONTINUOUS, MONOTONE, SWAP

OCCURRENCE = np.dtype(
    [
        ("source_start", np.int32),
        ("target_start", np.int32),
        ("source_length", np.int8),
        ("target_length", np.int8),
        ("before", np.int8),  # orientations
        ("after", np.int8),
    ]
)


def extract(bitext: Bitext, max_length: int) -> Array:
    room = 8 * len(bitext.target.lines.values)
    while True:
        found = np.empty(room, OCCURRENCE)
        if (room := _extract(bitext.source, bitext.target, max_length, found)) <= len(found):
            return found[:room]


@kernel
def _extract(source: Side, target: Side, longest: int, found: Array) -> int:
    """Return how many there are, even if `found` cannot hold them all."""
    count = 0
    for pair in range(len(source.lines.offsets) - 1):
        left, right = source.lines.offsets[pair], source.lines.offsets[pair + 1]
        top, bottom = target.lines.offsets[pair], target.lines.offsets[pair + 1]
        for start in range(top, bottom):
            low, high = right, -1
            for end in range(start, min(start + longest, bottom)):
                if target.first_link[end] >= 0:
                    low, high = min(low, target.first_link[end]), max(high, target.last_link[end])
                if high < 0 or high - low >= longest or _leaks(source, low, high, start, end):
                    continue
                # Unlinked words at the edges may or may not belong to the phrase.
                for opening in range(low, max(left - 1, high - longest), -1):
                    if opening < low and source.first_link[opening] >= 0:
                        break
                    for closing in range(high, min(right, opening + longest)):
                        if closing > high and source.first_link[closing] >= 0:
                            break
                        if count < len(found):
                            new = found[count]
                            new.source_start, new.source_length = opening, closing - opening + 1
                            new.target_start, new.target_length = start, end - start + 1
                            new.before = (
                                _at_edge(opening == left)
                                if start == top
                                else _orientation(target, start - 1, opening - 1, closing + 1)
                            )
                            new.after = (
                                _at_edge(closing + 1 == right)
                                if end + 1 == bottom
                                else _orientation(target, end + 1, closing + 1, opening - 1)
                            )
                        count += 1
    return count


@inlined
def _leaks(source: Side, low: int, high: int, start: int, end: int) -> bool:
    for word in range(low, high + 1):
        if 0 <= source.first_link[word] < start or source.last_link[word] > end:
            return True
    return False


@inlined
def _at_edge(source_is_too: bool) -> int:
    return MONOTONE if source_is_too else DISCONTINUOUS


@inlined
def _orientation(target: Side, neighbour: int, in_line: int, opposite: int) -> int:
    follows, swaps = _linked(target, neighbour, in_line), _linked(target, neighbour, opposite)
    return DISCONTINUOUS if follows == swaps else MONOTONE if follows else SWAP


@inlined
def _linked(side: Side, word: int, other: int) -> bool:
    offset = other - side.first_link[word]
    return 0 <= offset <= 62 and side.pattern[word] >> offset & 1 == 1
