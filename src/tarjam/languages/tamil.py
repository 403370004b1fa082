"""Tamil spelling and suffixes.

A noun takes a plural, a case and a particle, so a corpus shows few of its forms. They are split off
wherever the corpus has the stem as a word too, and only if joining the parts gives the word back.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tarjam.languages.table import knowledge
from tarjam.languages.tokeniser import JOINER

_PULLI = "\u0bcd"  # silences a consonant's own vowel
_U = "\u0bc1"
_SIGNS = dict(zip("ஆஇஈஉஊஎஏஐஒஓ", "ாிீுூெேைொோ", strict=True))
_FRONT = "ிீெேை"
_WORD = re.compile("[\u0b82-\u0bcd\u0bd7]+")
_INVISIBLE = re.compile("[\u200c\u200d]")
_SHORT_SYLLABLE = "(?:[அஇஉஎஒ]|[க-ஹ][ிுெொ]?)"
_DOUBLES = re.compile(f"(?!கள்){_SHORT_SYLLABLE}([ணனலள]){_PULLI}")  # எண் gives எண்ணை
_KEEPS_U = re.compile(f"{_SHORT_SYLLABLE}[க-ஹ]{_U}")  # மெனு gives மெனுவை
_SHORTEST_STEM = 3
_STEM_RATIO = 10  # a word this much commoner than its stem is a word of its own


class Tamil:
    suffixes_join_placeholders = True

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        self._slots: list[list[str]] = knowledge("tamil")["slots"]

    @staticmethod
    def learn(written: Mapping[str, int]) -> tuple[dict[str, int], dict[str, str], dict[str, str]]:
        """Return the counts of Tamil words. There are no corrections or special spellings."""
        counts: Counter[str] = Counter()
        for word, count in written.items():
            if _WORD.fullmatch(word := bare(word)):
                counts[word] += count
        return dict(counts), {}, {}

    def normalised(self, word: str) -> str:
        return bare(word)

    def split(self, word: str) -> list[str]:
        word = bare(word)
        if not _WORD.fullmatch(word):
            return [word]
        return self._split(word, 0) or [word]

    def _uses(self, word: str) -> int:
        return self._counts.get(word, 0)

    def _split(self, word: str, first_slot: int) -> list[str] | None:
        for slot, suffixes in enumerate(self._slots[first_slot:], first_slot):
            for suffix in suffixes:
                for stem in sorted(_stems(word, suffix), key=self._uses, reverse=True):
                    if parts := self._split(stem, slot + 1):
                        return [*parts, JOINER + suffix]
                    if self._uses(stem) * _STEM_RATIO >= max(self._uses(word), 1):
                        return [stem, JOINER + suffix]
        return None

    @staticmethod
    def join(parts: Sequence[str]) -> str:
        word, *suffixes = (part.strip(JOINER) or part for part in parts)
        for suffix in suffixes:
            word = _attached(word, suffix)
        return word

    @staticmethod
    def can_join(word: str) -> bool:
        return bool(_WORD.fullmatch(word))


def bare(word: str) -> str:
    return _INVISIBLE.sub("", word) or word


def _attached(stem: str, suffix: str) -> str:
    """Join by the rules of sandhi: a vowel after a vowel needs a glide, and a final u drops."""
    if suffix[0] not in _SIGNS:
        is_plural = suffix.startswith("கள") and stem.endswith("ம்")
        return (stem[:-2] + "ங்" if is_plural else stem) + suffix
    ending = _SIGNS[suffix[0]] + suffix[1:]
    if stem[-1] in _FRONT:
        return stem + (suffix[1:] if suffix.startswith("உக்") else "ய" + ending)
    if stem.endswith("ம்") and suffix not in knowledge("tamil")["on_plain_stem"]:
        return stem[:-2] + "த்த" + ending
    if short := _DOUBLES.fullmatch(stem):
        return stem + short[1] + ending
    if stem[-1] == _PULLI or (stem[-1] == _U and not _KEEPS_U.fullmatch(stem)):
        return stem[:-1] + ending
    return stem + "வ" + ending


def _stems(word: str, suffix: str) -> Iterator[str]:
    """Yield each stem that gives the word when it takes the suffix."""
    if not word.endswith(suffix[1:] or _SIGNS[suffix]):
        return
    rest = word[: -len(suffix)]
    guesses = (rest, rest[:-1], rest + _PULLI, rest + _U, rest[:-3] + "ம்", rest[:-2] + "ம்")
    for stem in dict.fromkeys((*guesses, word[: 1 - len(suffix)])):
        if len(stem) >= _SHORTEST_STEM and _attached(stem, suffix) == word:
            yield stem
