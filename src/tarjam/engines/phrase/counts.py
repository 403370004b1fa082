"""What an English sentence says of how many things there are, which its tokens hide."""

import re
from typing import NamedTuple

from tarjam.languages.sides import Sentence
from tarjam.segment import Mark

# A dual asserts that there are exactly two, so one of these must give it leave.
_OF_TWO = re.compile(r"two|both|pair\w*|n?either|couple|between|other|twice|and|n?or|sides|ends|2")
_BRACKETED = re.compile(r"\([^()]*\)|\{[^{}]*\}(?!\$)|\[[^\[\]]*\]|\\,")
_WHOLE_NUMBER = re.compile(r"\d{1,9}|\d{1,3}(?:,\d{3})+")


class Counts(NamedTuple):
    may_be_two: bool
    numerals: list[tuple[int, int, int]]  # the places of a numeral and its noun, and its value


def counts_of(sentence: Sentence) -> Counts:
    may_be_two, numerals, parse = False, [], sentence.parse
    for at, written in enumerate(sentence.written):
        if isinstance(written, Mark):
            text = written.source.strip("$")
            may_be_two |= _BRACKETED.sub("", written.source).count(",") == 1  # as in $a, b$
        else:
            text = written.lower()
        may_be_two |= bool(_OF_TWO.fullmatch(text))
        if parse and _WHOLE_NUMBER.fullmatch(text):
            noun = parse.heads[at] if parse.heads[at] > at else min(at + 1, len(parse.heads) - 1)
            if parse.forms[noun] == "NNS":
                numerals.append((at, noun, int(text.replace(",", ""))))
    return Counts(may_be_two, numerals)
