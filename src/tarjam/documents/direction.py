"""Keeping expressions readable in right-to-left plain text, which has no markup for direction."""

import re

from tarjam.segment import Segment
from tarjam.tex.expressions import find

_LEFT_TO_RIGHT_MARK = "\u200e"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")
# Unicode shows 3 < 7 from the right, where it is still true. These it would show in pieces.
_SCRAMBLED = re.compile(r"\d \d|^[^A-Za-z].*(?<![\d.])[A-Za-z]|^\d+[A-Za-z].* |[A-Za-z].*[+#|]$")


def with_direction_marks(segment: Segment) -> Segment:
    """Put invisible marks around `1 250 000`, `C++` and `2x + 3`, if the text needs them."""
    if not any(isinstance(piece, str) and _RIGHT_TO_LEFT.search(piece) for piece in segment):
        return segment
    return tuple(_marked(piece) if isinstance(piece, str) else piece for piece in segment)


def _marked(text: str) -> str:
    parts: list[str] = []
    position = 0
    for start, end, _, _ in find(text, {}):
        if _SCRAMBLED.search(text[start:end]) and not text.startswith(_LEFT_TO_RIGHT_MARK, end):
            parts += text[position:start], text[start:end]
            position = end
    return _LEFT_TO_RIGHT_MARK.join([*parts, text[position:]])
