"""Finding the words of a text, and reading each as letters however an edition types it."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

import regex

from tarjam.languages.table import base_code, knowledge

MARK = "\u05f3"  # follows a marked letter, whichever sign the edition has
LETTER = re.compile(f".{MARK}?")

_APOSTROPHES = "'’‘\u05f3′´`"
_DOUBLE_QUOTES = '"”“\u05f4'
# An editor's signs and invisible characters may stand inside a word.
_INSIDE = rf"[\[\]()<>{{}}⟨⟩⟦⟧〈〉⌈⌉⸢⸣\p{{Cf}}{_DOUBLE_QUOTES}]|[?!][\])]"
_RUN = rf"\p{{L}}[\p{{L}}\p{{M}}{_APOSTROPHES}]*+"
_WORD = regex.compile(rf"(['‘]?{_RUN}(?:(?:{_INSIDE}){{1,4}}+[{_APOSTROPHES}]?{_RUN})*+)")
_TATWEEL = "\u0640"


class Word(NamedTuple):
    letters: str
    signs: tuple[tuple[int, str], ...] = ()  # each with the number of letters before it

    @property
    def is_abbreviated(self) -> bool:
        return any(at and sign in _APOSTROPHES + _DOUBLE_QUOTES for at, sign in self.signs)


def split_words(text: str) -> list[str]:
    """Return gaps and words in turn, with a gap at either end."""
    return _WORD.split(text)


@dataclass(frozen=True, eq=False)
class Orthography:
    """See orthographies.yaml. The empty one reads any script, sign for sign."""

    letters: dict[str, str] = field(default_factory=dict)
    marks: str = ""
    finals: dict[str, str] = field(default_factory=dict)
    spellings: dict[str, dict[str, float]] = field(default_factory=dict)
    articles: dict[str, str] = field(default_factory=dict)
    particles: dict[str, str] = field(default_factory=dict)
    joiner: str = ""

    @cached_property
    def _medial(self) -> dict[int, str]:
        return {ord(final): letter for letter, final in self.finals.items()}

    def read(self, typed: str) -> Word:
        # With a table of letters, points are split off to be dropped; without, they are letters.
        text = unicodedata.normalize("NFKD" if self.letters else "NFC", typed.replace("´", "'"))
        text = text.translate(self._medial).replace(_TATWEEL, "")
        if text.isalpha() and "ʼ" not in text:
            return Word(text)
        letters: list[str] = []
        signs: list[tuple[int, str]] = []
        is_quoted = typed[0] in _APOSTROPHES and typed[-1] in _APOSTROPHES
        for at, sign in enumerate(text):
            is_last = at == len(text) - 1
            if is_quoted and (is_last or not at):
                signs.append((len(letters), sign))
            elif sign in self.marks:
                if letters and letters[-1] + MARK in self.letters:
                    letters[-1] += MARK
                elif sign in _APOSTROPHES and not (letters and text[at + 1 : at + 2].isalpha()):
                    signs.append((len(letters), sign))
            elif unicodedata.category(sign)[0] == "M":
                letters += [] if self.letters else [sign]
            elif sign.isalpha() or sign in _APOSTROPHES:
                letters.append("'" if sign in _APOSTROPHES else sign)
            else:
                signs.append((len(letters), sign))
        return Word("".join(letters), tuple(signs))


ANY_SCRIPT = Orthography()


@cache
def orthography(source: str, target: str) -> Orthography:
    known = knowledge("orthographies", beside=__file__)
    return Orthography(**known.get(f"{base_code(source)}-{base_code(target)}", {}))
