"""Finding the known pairs that share the rarest words with a sentence."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable

from tarjam.segment import Segment

_WORD = re.compile(r"(?<!\\)\b[^\W\d_]{3,}")
_COMMONEST = 500  # a word in more pairs than this says little


class Examples:
    def __init__(self, sources: Iterable[str]) -> None:
        self._having: dict[str, list[int]] = defaultdict(list)
        self._sizes: list[int] = []
        for number, source in enumerate(sources):
            words = set(_WORD.findall(source.lower()))
            self._sizes.append(len(words))
            for word in words:
                self._having[word].append(number)

    def nearest(self, sentence: Segment, count: int) -> list[int]:
        scores: defaultdict[int, float] = defaultdict(float)
        text = " ".join(piece for piece in sentence if isinstance(piece, str)).lower()
        for word in dict.fromkeys(_WORD.findall(text)):
            having = self._having.get(word, [])
            for number in having if len(having) <= _COMMONEST else ():
                scores[number] += math.log(1 + len(self._sizes) / len(having))
        return sorted(scores, key=lambda n: -scores[n] / math.sqrt(self._sizes[n] + 4))[:count]
