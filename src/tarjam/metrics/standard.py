"""What the word metrics ignore."""

import re
import unicodedata

from tarjam.metrics.metric import Conventions, References, reference_count
from tarjam.segment import Kind
from tarjam.tex.inline import read_marks

NORMALISATION = "formula:one-token|marks:free"

_FORMULAE = (Kind.TERM, Kind.STATEMENT, Kind.DISPLAY)
_ARABIC_MARKS = re.compile("[\u064b-\u0652\u0640]")


def comparable(line: str) -> str:
    """Copying a formula earns what one word does; vowel marks and apostrophes' shapes are free."""
    pieces = (
        piece if isinstance(piece, str) else " X " if piece.kind in _FORMULAE else piece.source
        for piece in read_marks(unicodedata.normalize("NFC", line).replace("’", "'"))
    )
    return _ARABIC_MARKS.sub("", "".join(pieces))


def word_signature(references: References, conventions: Conventions) -> str:
    case = "lc" if conventions.lowercase else "mixed"
    return f"{reference_count(references)}|case:{case}|tok:{conventions.tokeniser}|{NORMALISATION}"
