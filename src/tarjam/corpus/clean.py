"""Dropping the sentence pairs that would teach a model nothing, or something wrong."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import regex

from tarjam.corpus.read import Pair
from tarjam.languages.table import Language
from tarjam.tex.inline import read_line

# Tamil and the other scripts of India write their vowels as combining marks.
_NOT_LETTERS = re.compile(r"(?:[^\w\u0900-\u0dff]|_)+")
_SLACK = 2  # words, so that a term may be much longer than its translation
_SHORTEST_HELD_OUT = 3  # words: a term in a test set is still a fair thing to know


@dataclass
class Cleaner:
    source: Language
    target: Language
    max_words: int
    max_ratio: float
    dropped: Counter[str] = field(default_factory=Counter)
    _held_out: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._letters = [
            regex.compile(rf"\p{{{side.script or 'L'}}}") for side in (self.source, self.target)
        ]

    def hold_out(self, pairs: Iterable[Pair]) -> None:
        """Keep these sentences, on either side and however punctuated, out of training."""
        for pair in pairs:
            if len(pair[0].split()) >= _SHORTEST_HELD_OUT:
                self._held_out.update(filter(None, map(_essence, pair)))

    def is_held_out(self, sentence: str) -> bool:
        return bool(self._held_out) and _essence(sentence) in self._held_out

    def clean(self, pairs: Iterable[Pair]) -> list[Pair]:
        """For as many pairs as the memory holds."""
        kept: dict[Pair, None] = {}
        for pair in pairs:
            if fault := "duplicate" if pair in kept else self.fault(pair):
                self.dropped[fault] += 1
            else:
                kept[pair] = None
        return list(kept)

    def fault(self, pair: Pair) -> str | None:
        if not all(pair):
            return "empty"
        source, target = map(_prose, pair)
        shorter, longer = sorted((source.count(" ") + 1, target.count(" ") + 1))
        if longer > self.max_words:
            return "too long"
        if longer > self.max_ratio * shorter + _SLACK:
            return "length ratio"
        if not (self._letters[0].search(source) and self._letters[1].search(target)):
            return "wrong script"
        if self.is_held_out(pair[0]) or self.is_held_out(pair[1]):
            return "in dev or test"
        return None


def _prose(sentence: str) -> str:
    return "".join(piece if isinstance(piece, str) else "0" for piece in read_line(sentence))


def _essence(sentence: str) -> str:
    return _NOT_LETTERS.sub("", sentence.lower())
