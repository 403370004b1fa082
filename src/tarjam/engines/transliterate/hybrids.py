"""Words of two languages: a native article or preposition on a foreign stem."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tarjam.engines.transliterate.evidence import Evidence
from tarjam.engines.transliterate.orthography import Orthography

_LONGEST_PREFIX, _SHORTEST_STEM = 4, 3
# Log odds, by its letters alone, that a stem is foreign: if it was seen as such, and if not.
_ODDS_IF_SEEN, _ODDS_IF_NEW = 1.0, 8.0


class Hybrid(NamedTuple):
    prefix: str  # as it is written in the target script
    length: int  # of the prefix in the source
    is_article: bool


@dataclass(frozen=True)
class Hybrids:
    orthography: Orthography
    evidence: Evidence

    def find(self, words: Sequence[str]) -> list[Hybrid | None]:
        """Return how each word would split, if its stem is foreign and the whole is no word."""
        found = list(map(self._prefix, words))
        stems = {at: words[at][hybrid.length :] for at, hybrid in enumerate(found) if hybrid}
        odds = self.evidence.odds(list(stems.values()))[:, -1].tolist()
        for (at, stem), by_letters in zip(stems.items(), odds, strict=True):
            if by_letters < (_ODDS_IF_SEEN if self.evidence.counts(stem)[1] else _ODDS_IF_NEW):
                found[at] = None
        return found

    def _prefix(self, word: str) -> Hybrid | None:
        known, evidence = self.orthography, self.evidence
        for length in range(min(len(word) - _SHORTEST_STEM, _LONGEST_PREFIX), 0, -1):
            start, stem = word[:length], word[length:]
            if prefix := known.articles.get(start) or known.particles.get(start):
                is_article = start in known.articles
                native, foreign, stem_in_target = evidence.counts(stem)
                _, foreign_whole, in_target = evidence.counts(word)
                # A foreign word may begin with the same letters by chance. It is then the commoner.
                rival = max(2 * foreign_whole, native, stem_in_target)
                is_foreign = foreign > rival or (is_article and not rival)
                if is_foreign and not (is_article and in_target > 1):
                    return Hybrid(prefix + known.joiner, length, is_article)
                if is_article:
                    break
        return None
