"""The order of one side's phrases: that in which `LC_ALL=C sort` leaves a table's lines."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.grouping import Groups, group_runs
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.errors import TarjamError
from tarjam.smt.phrases.text import SEPARATOR


class Ordering(NamedTuple):
    ranks: Array  # of each word, and last of the separator that ends a phrase

    @classmethod
    def of(cls, words: list[str]) -> "Ordering":
        if SEPARATOR in words:
            raise TarjamError(f"The corpus has the word {SEPARATOR}. Escape each | as &#124;.")
        spellings = [f"{word} " for word in (*words, SEPARATOR)]
        ranks = np.empty(len(spellings), np.int32)
        ranks[sorted(range(len(spellings)), key=spellings.__getitem__)] = np.arange(len(spellings))
        return cls(ranks)

    def grouped(self, phrases: Ragged) -> Groups:
        ranked, padding = self.ranks[phrases.values], int(self.ranks[-1])
        return group_runs(ranked, phrases.offsets[:-1], phrases.lengths, padding)

    def keys(self, values: Array, starts: Array, lengths: Array) -> Array:
        """Order runs of `values` by two words, since one alone may begin too many for a part."""
        second = np.where(lengths > 1, values.take(starts + 1, mode="clip"), -1)
        return self.ranks[values[starts]].astype(np.int64) << 32 | self.ranks[second]
