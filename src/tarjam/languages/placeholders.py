"""The class tokens that stand for formulae, numbers and the like in a model."""

import re
import unicodedata

from tarjam.segment import Kind

_SPOKEN = (Kind.TERM, Kind.STATEMENT, Kind.DISPLAY, Kind.REFERENCE, Kind.NUMBER, Kind.LITERAL)
TOKENS = {kind: f"@{kind}@" for kind in _SPOKEN}
CLASS_TOKENS = frozenset(TOKENS.values())
# Signs in plain text (x < 3), as tokens. Like placeholders, they are kept, and kept in order.
OPERATORS = ("=", "&lt;", "&gt;", "+", "−", "≤", "≥", "≠", "≈", "×", "÷", "±", "^", "∈", "→")
# What to try in place of a class that the corpus never showed.
STAND_INS = {
    TOKENS[Kind.DISPLAY]: TOKENS[Kind.STATEMENT],
    TOKENS[Kind.STATEMENT]: TOKENS[Kind.TERM],
    TOKENS[Kind.REFERENCE]: TOKENS[Kind.NUMBER],
    TOKENS[Kind.NUMBER]: TOKENS[Kind.TERM],
    TOKENS[Kind.LITERAL]: TOKENS[Kind.TERM],
}

_INSIGNIFICANT = re.compile(r"[\x00-\x20\s{}$,.،٫٬]|\\[()\[\],;! ]|\\(?:left|right|displaystyle)")


def named(kind: Kind, source: str) -> str:
    """Return a class token and then what it stands for, as both sides of a pair spell it."""
    name = _INSIGNIFICANT.sub("", source)
    if kind is Kind.NUMBER:
        name = "".join(str(unicodedata.digit(sign, sign)) for sign in name)
    return TOKENS[kind] + name


def class_of(word: str) -> str | None:
    """Return the class token that a word from `named` begins with."""
    token = word[: word.find("@", 1) + 1] if word[0] == "@" else None
    return token if token in CLASS_TOKENS else None
