"""How one text writes each letter: whether it marks ג for ج or for غ, and ה for ة at all."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from tarjam.engines.transliterate.orthography import MARK, Orthography

Way = tuple[str, str]  # target letters, and how they are written

_PRIOR = 4.0  # the usual shares count as this many uses
_UNEXPLAINED = math.log(1e-4)


class Habits:
    def __init__(self, orthography: Orthography) -> None:
        self._usual = orthography.spellings
        self._next = re.compile("|".join(sorted(self._usual, key=len, reverse=True)))
        self.ways = lru_cache(1 << 16)(self._ways)

    def _ways(self, word: str, spelling: str) -> tuple[Way, ...] | None:
        """Return how `spelling` comes to be written as `word`, if it can."""
        reached: dict[int, tuple[Way, ...]] = {0: ()}
        for letters in self._next.findall(spelling):
            before, reached = reached, {}
            for way in self._usual[letters]:
                for at, path in before.items():
                    if word.startswith(way, at) and not word.startswith(MARK, at + len(way)):
                        reached.setdefault(at + len(way), (*path, (letters, way)))
            if not reached:
                return None
        return reached.get(len(word))

    def of_text(self, pairs: Iterable[tuple[str, str, int]]) -> dict[Way, float]:
        """Return each way's log probability, given words with their spellings and counts."""
        used = Counter[Way]()
        for word, spelling, count in pairs:
            for way in self.ways(word, spelling) or ():
                used[way] += count
        found = {}
        for letters, shares in self._usual.items():
            total = _PRIOR + sum(used[letters, way] for way in shares)
            for way, share in shares.items():
                found[letters, way] = math.log((used[letters, way] + _PRIOR * share) / total)
        return found

    def score(self, word: str, spelling: str, habit: dict[Way, float]) -> float:
        ways = self.ways(word, spelling)
        return _UNEXPLAINED if ways is None else max(sum(map(habit.__getitem__, ways)), _UNEXPLAINED)
