"""Engines that need no model, for testing document formats."""

import random
import re
import zlib
from types import SimpleNamespace

from tarjam.segment import Kind, Mark, Translation

WORD = re.compile(r"[^\W\d_]+")
ARABIC = "ابتثجحخدذرزسشصضطظعغفقكلمنه"


class Rewriting:
    """Rewrites each word, and remembers the segments that it was given."""

    def __init__(self, rewrite=lambda word: word):
        self.rewrite = rewrite
        self.seen = []
        self.glossary = SimpleNamespace(applies_to=lambda segment: False)

    def remarks(self):
        return []

    def translate_segments(self, segments, count=1):
        self.seen += segments
        return [[Translation(self.translate(segment))] for segment in segments]

    def translate(self, segment):
        return tuple(
            WORD.sub(lambda word: self.rewrite(word[0]), piece) if isinstance(piece, str) else piece
            for piece in segment
        )


class Reordering(Rewriting):
    """Also shuffles words and marks in every way that an engine may."""

    def __init__(self, rewrite=lambda word: word, seed=0):
        super().__init__(rewrite)
        self.seed = seed

    def translate(self, segment):
        shuffle = random.Random(zlib.crc32(repr(segment).encode()) + self.seed).shuffle
        levels = [[]]
        for piece in super().translate(segment):
            if not isinstance(piece, Mark):
                levels[-1] += [[word] for word in re.findall(r"\s*\S+\s*|\s+", piece)]
            elif piece.kind is Kind.OPEN:
                levels.append([[piece]])
            elif piece.kind is Kind.CLOSE:
                opening, *units = levels.pop()
                shuffle(units)
                levels[-1].append([*opening, *(p for unit in units for p in unit), piece])
            else:
                levels[-1].append([piece])
        shuffle(levels[0])
        return tuple(piece for unit in levels[0] for piece in unit)


def in_arabic_letters(word):
    """A stand-in for an Arabic word, of about the same length."""
    return "".join(ARABIC[(ord(letter) - 97) % 26] for letter in word.lower()[:7])
