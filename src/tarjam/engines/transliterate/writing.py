"""Giving a spelling the capitals, brackets and other signs of the word as it was typed."""

import unicodedata
from collections.abc import Mapping
from difflib import SequenceMatcher

from tarjam.engines.transliterate.hybrids import Hybrid
from tarjam.engines.transliterate.orthography import LETTER, Word
from tarjam.engines.transliterate.pairs import SPACE


def by_rules(letters: str, rules: Mapping[str, str]) -> str:
    return "".join([rules.get(letter, letter) for letter in LETTER.findall(letters)])


def written(word: Word, spelling: str, rules: Mapping[str, str]) -> str:
    if word.signs:
        spelling = _with_signs(word, spelling, rules)
    if word.letters.isupper() and len(word.letters) > 1:
        spelling = spelling.upper()
    elif word.letters[:1].isupper():
        first = next((at for at, letter in enumerate(spelling) if letter.isalpha()), 0)
        spelling = spelling[:first] + spelling[first:].capitalize()
    return unicodedata.normalize("NFC", spelling.replace(SPACE, " "))


def _with_signs(word: Word, spelling: str, rules: Mapping[str, str]) -> str:
    """The spelling by rules is near enough to show where each letter of the source went."""
    parts = [rules.get(letter, letter) for letter in LETTER.findall(word.letters.lower())]
    steps = SequenceMatcher(None, "".join(parts), spelling).get_opcodes()
    places = [
        min(start + at - first, end)
        for _, first, last, start, end in steps
        for at in range(first, last)
    ]
    pieces, done, letters_done, reached = [], 0, 0, 0
    for before, sign in word.signs:
        reached += sum(map(len, parts[letters_done:before]))
        place = 0 if not before else places[reached] if reached < len(places) else len(spelling)
        while 0 < place < len(spelling) and unicodedata.combining(spelling[place]):
            place += 1
        pieces += [spelling[done:place], sign]
        done, letters_done = place, before
    return "".join(pieces) + spelling[done:]


def with_native_prefix(typed: str, hybrid: Hybrid) -> str:
    """Write the prefix in the target script, and leave the stem as it was typed."""
    pieces, done = list[str](), 0
    for at, sign in enumerate(typed):
        if done >= hybrid.length and not unicodedata.combining(sign):
            return "".join(pieces) + typed[at:]
        if sign.isalpha():
            # A ligature is two letters, and the last letter brings the joiner.
            reached = done + sum(map(str.isalpha, unicodedata.normalize("NFKD", sign)))
            pieces.append(hybrid.prefix[done : reached if reached < hybrid.length else None])
            done = reached
        elif not unicodedata.combining(sign):
            pieces.append(sign)
    return typed
