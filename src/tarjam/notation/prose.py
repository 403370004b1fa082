"""What a notation changes in running text."""

import re

from tarjam.notation.writer import EASTERN_DIGITS
from tarjam.segment import Kind, Mark, Segment

# A word with a Latin letter in it is a name, a unit or an address, and keeps its digits.
_ASCII_WORD = re.compile(r"[!-~]+")
_ARABIC_END = re.compile("[\u0621-\u0652]")
_LATIN = re.compile(r"[A-Za-z]")
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
_QUANTITY = re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.[0-9]+)?")


def apart_from_formulae(segment: Segment) -> Segment:
    """Put a fixed space after a prefix such as و, which would make a word with a variable."""
    pieces, following = list(segment), None
    for at in reversed(range(len(pieces))):
        piece = pieces[at]
        if isinstance(piece, Mark):
            following = following if piece.kind is Kind.OPEN else piece.kind
        elif piece:
            if following in (Kind.TERM, Kind.STATEMENT) and _ARABIC_END.search(piece[-1]):
                pieces[at] = piece + "\u00a0"
            following = None
    return tuple(pieces)


def with_eastern_digits(text: str) -> str:
    return _ASCII_WORD.sub(_word, text)


def _word(match: re.Match[str]) -> str:
    return match[0] if _LATIN.search(match[0]) else _NUMBER.sub(_number, match[0])


def _number(match: re.Match[str]) -> str:
    """Every point changes, since it would pass for a zero; so does the comma of 1,234 or 1,2."""
    comma = "٬" if _QUANTITY.fullmatch(match[0]) else "،"
    return match[0].replace(".", "٫").replace(",", comma).translate(EASTERN_DIGITS)
