"""From lines of a corpus to words, and to pairs of words."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

import regex

from tarjam.core.arrays.scanning import Text
from tarjam.engines.transliterate.orthography import ANY_SCRIPT, orthography, split_words
from tarjam.languages.table import language

WordPair = tuple[str, str]

SPACE = "▁"  # in the spelling of one word as two
_LONGEST_WORD = 100
_STRAY = 0.1  # a sign this much rarer in the pairs than in other text is not their habit


class WordReader:
    def __init__(self, source: str, target: str) -> None:
        self._read_source = cache(orthography(source, target).read)
        self._read_target = cache(ANY_SCRIPT.read)
        self._is_source, self._is_target = (
            cache(
                regex.compile(
                    rf"[\p{{{language(code).script or 'L'}}}\p{{M}}\p{{Lm}}'{SPACE}]+"
                ).fullmatch
            )
            for code in (source, target)
        )

    def has_source(self, line: str) -> bool:
        return any(map(self._is_source, self.sources(line)))

    def sources(self, line: str) -> list[str]:
        return [self._read_source(word).letters for word in split_words(line)[1::2]]

    def targets(self, line: str) -> list[str]:
        words = (self._read_target(word).letters for word in split_words(line)[1::2])
        return [word for word in words if self._is_target(word) and len(word) <= _LONGEST_WORD]

    def pairs(self, source: str, target: str) -> list[WordPair]:
        """Pair the words in order, or return none if their numbers differ."""
        ours = self.sources(source)
        theirs = [self._read_target(word).letters for word in split_words(target)[1::2]]
        if len(ours) == 1:
            theirs = [SPACE.join(theirs)]
        if len(ours) != len(theirs):
            return []
        return [
            # Capitals that the source shows are put back from it, and need not be learned.
            (word.lower(), spelling.lower() if has_case(word) else spelling)
            for word, spelling in zip(ours, theirs, strict=True)
            if self._is_source(word)
            and self._is_target(spelling)
            and max(len(word), len(spelling)) <= _LONGEST_WORD
        ]


def has_case(word: str) -> bool:
    return word.lower() != word.upper()


def in_spelling_of(text: Text, spellings: Iterable[str]) -> Text:
    """Take from `text` the capitals and marks (hamza, shadda, accents) that `spellings` lack."""
    theirs, ours = Counter("".join(text.words)), Counter("".join(set(spellings)))
    least = _STRAY * ours.total() / max(theirs.total(), 1)

    def is_used(sign: str) -> bool:
        return ours[sign] > least * theirs[sign]

    def plain(sign: str) -> str:
        if is_used(sign := sign if is_used(sign) else sign.lower()[0]):
            return sign
        parts = unicodedata.normalize("NFD", sign)
        return "".join(part for part in parts if unicodedata.category(part) != "Mn")

    table = {ord(sign): plain(sign) for sign in theirs}
    return text.respelt([word.translate(table) or word for word in text.words])
