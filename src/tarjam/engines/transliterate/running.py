"""Running text as a row of words, each one of a few distinct kinds."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from tarjam.core.arrays.ragged import Array, offsets_of
from tarjam.engines.transliterate.orthography import Orthography, split_words
from tarjam.segment import Segment

Item = TypeVar("Item", bound=Hashable)


def numbered(items: Iterable[Item]) -> tuple[list[Item], Array]:
    """Return the distinct items, and which of them each item is."""
    numbers: dict[Item, int] = {}
    kinds = np.array([numbers.setdefault(item, len(numbers)) for item in items], np.int64)
    return list(numbers), kinds


class RunningText:
    """The words of segments, in one row. Whatever can be is worked out once for each kind."""

    def __init__(self, segments: Sequence[Segment], orthography: Orthography) -> None:
        self.segments = segments
        self._parts = [[split_words(p) for p in s if isinstance(p, str)] for s in segments]
        pieces = [parts for segment in self._parts for parts in segment]
        self.typed = [word for parts in pieces for word in parts[1::2]]
        self.gaps = [gap for parts in pieces for gap in parts[2::2]]
        sizes = [sum(len(parts) // 2 for parts in segment) for segment in self._parts]
        self.first = offsets_of(np.array(sizes, np.int64))  # of each segment
        self.follows = np.ones(len(self.typed), np.bool_)
        self.follows[self.first[self.first < len(self.typed)]] = False
        distinct, self.kinds = numbered(self.typed)
        self.words = list(map(orthography.read, distinct))

    def rewritten(self, number: int, words: Sequence[str]) -> Segment:
        """Return a segment with other words in the places of its own."""
        texts, done = [], 0
        for parts in map(list, self._parts[number]):
            parts[1::2] = words[done : (done := done + len(parts) // 2)]
            texts.append("".join(parts))
        texts.reverse()
        return tuple(texts.pop() if isinstance(p, str) else p for p in self.segments[number])
