"""Making source text from target text, with the variety that authors and editions show."""

import random
import re
from itertools import accumulate

from tarjam.engines.transliterate.orthography import MARK, Orthography


class Respeller:
    def __init__(self, orthography: Orthography, seed: int) -> None:
        self._ways = {
            letters: (list(ways), list(accumulate(ways.values())))
            for letters, ways in orthography.spellings.items()
        }
        self._next = re.compile("|".join(sorted(self._ways, key=len, reverse=True)))
        self._random = random.Random(seed)

    def __call__(self, word: str) -> str:
        """Return the word's letters as `Orthography.read` would give them."""
        return "".join(map(self._choose, self._next.findall(word)))

    def plainest(self, word: str) -> str:
        """Write each letter in the first of its ways, and without a mark."""
        ways = (self._ways[letters][0][0] for letters in self._next.findall(word))
        return "".join(ways).replace(MARK, "")

    def _choose(self, letters: str) -> str:
        ways, shares = self._ways[letters]
        return ways[0] if len(ways) == 1 else self._random.choices(ways, cum_weights=shares)[0]
