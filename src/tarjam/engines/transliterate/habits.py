"""How one text writes each letter: whether it marks ג for ج or for غ, and ה for ة at all."""

import math
import re
from collections.abc import Callable, Sequence

import numpy as np

from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.engines.transliterate.orthography import MARK, Orthography

Way = tuple[str, str]  # target letters, and how they are written

_PRIOR = 4.0  # the usual shares count as this many uses
_UNEXPLAINED = math.log(1e-4)


class Habits:
    def __init__(self, orthography: Orthography) -> None:
        self._usual = orthography.spellings
        self._next = re.compile("|".join(sorted(self._usual, key=len, reverse=True)))
        self._varying = [
            (x, way) for x, ways in self._usual.items() if len(ways) > 1 for way in ways
        ]

    def scorer(self, words: Sequence[str], spellings: Sequence[str]) -> Callable[[Array], Array]:
        """Given the rows that a text is taken to have, it gives each row's log probability."""
        numbers = {way: number for number, way in enumerate(self._varying)}
        found = list(map(self._ways, words, spellings))
        uses = Ragged.of([[numbers[way] for way in ways or ()] for ways in found])
        is_explained = np.array([ways is not None for ways in found], np.bool_)
        _, letters = np.unique([letters for letters, _ in self._varying], return_inverse=True)
        prior = _PRIOR * np.array([self._usual[letters][way] for letters, way in self._varying])

        def scores(chosen: Array) -> Array:
            # Each distinct word counts once, so that one misread word makes no habit.
            counts = prior + np.bincount(uses.take(np.unique(chosen)).values, minlength=len(prior))
            habit = np.log(counts / np.bincount(letters, counts)[letters])
            totals = np.bincount(uses.owners, habit[uses.values], len(found))
            return np.where(is_explained, np.maximum(totals, _UNEXPLAINED), _UNEXPLAINED)

        return scores

    def _ways(self, word: str, spelling: str) -> tuple[Way, ...] | None:
        """Return the choices by which `spelling` comes to be written as `word`, if it can."""
        reached: dict[int, tuple[Way, ...]] = {0: ()}
        for letters in self._next.findall(spelling):
            before, reached, ways = reached, {}, self._usual[letters]
            for way in ways:
                for at, path in before.items():
                    if word.startswith(way, at) and not word.startswith(MARK, at + len(way)):
                        longer = (*path, (letters, way)) if len(ways) > 1 else path
                        reached.setdefault(at + len(way), longer)
            if not reached:
                return None
        return reached.get(len(word))
