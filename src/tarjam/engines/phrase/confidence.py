"""Telling a garbled sentence by how far its score falls below those of the dev set."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tarjam.core import files
from tarjam.meaning.check import words_of
from tarjam.segment import Concern, Doubt, Segment, Translation, as_written
from tarjam.smt.decode.hypotheses import Phrase
from tarjam.smt.phrases.table import LOWEST_SCORE

CONFIDENCE = "confidence.json"
_FORMAT = 1
_FEWEST = 100  # dev sentences
_DEVIATIONS = 2.0
_REASON = "probably garbled: the model has seen little like it"
_SHORTEST = 6  # words; a heading scores low, and is seldom garbled


class Confidence(NamedTuple):
    """A sentence's score is a sum over its words, each with this mean and deviation."""

    mean: float
    deviation: float

    @classmethod
    def load(cls, folder: Path) -> "Confidence | None":
        path = folder / CONFIDENCE
        return cls(*files.read_stamped(path, _FORMAT)["word"]) if path.exists() else None

    def deviations(self, source: Segment, score: float, phrases: Sequence[Phrase]) -> float:
        # The fixed penalty of an unknown word would dwarf all else.
        score -= LOWEST_SCORE * sum(phrase.is_unknown for phrase in phrases)
        size = len(words_of(source))
        expected, spread = self.mean * size, self.deviation * math.sqrt(size)
        return (expected - score) / spread if size >= _SHORTEST else 0

    def doubts(
        self, source: Segment, pieces: Segment, score: float, phrases: Sequence[Phrase]
    ) -> tuple[Doubt, ...]:
        if self.deviations(source, score, phrases) <= _DEVIATIONS:
            return ()
        return (Doubt(Concern.GARBLED, _REASON, as_written(source), as_written(pieces)),)


def save_confidence(folder: Path, sources: Sequence[Segment], found: Sequence[Translation]) -> None:
    pairs = zip(sources, found, strict=True)
    rows = [
        (len(words_of(s)), t.score) for s, t in pairs if t.score > LOWEST_SCORE / 2 and words_of(s)
    ]
    if len(rows) >= _FEWEST:
        sizes, scores = np.array(rows).T
        mean = scores.sum() / sizes.sum()
        deviation = np.std((scores - mean * sizes) / np.sqrt(sizes))
        files.write_stamped(folder / CONFIDENCE, _FORMAT, {"word": [mean, max(deviation, 1e-6)]})
