"""Placeholders as they will print: formulae in the chosen notation, and pictures from a PDF."""

import base64
import re
from functools import lru_cache

from tarjam.documents.document import Document, Style
from tarjam.documents.latex.document import LatexDocument
from tarjam.documents.pdf.document import PdfDocument
from tarjam.notation.options import NotationOptions
from tarjam.notation.shapes import FORMS, Shape
from tarjam.segment import Mark
from tarjam.server.formulae import Formulae
from tarjam.server.served import Served
from tarjam.translator.notation import ArabicNotation

_SHAPED = re.compile(rf"\\math({'|'.join(FORMS)})\{{(.)\}}")
_FUNCTION = re.compile(r"\\arabfun\*?\{([^{}]*)\}")
_NUMBER = re.compile(r"\d+(?:(?:\{,\}|\\,|[.٫٬])\d+)+|[٠-٩]+")
_PIXELS_A_POINT = 3.2  # shown at half the size, which suits the page's text
_REMEMBERED = 500


class Printed:
    def __init__(
        self, document: Document, formulae: Formulae, options: NotationOptions, served: Served
    ) -> None:
        self._formulae, self._is_mirrored = formulae, options.right_to_left
        self._document = document
        self._converted: dict[str, str] = {}
        self.picture = lru_cache(_REMEMBERED)(self._picture)
        if options.changes_anything:
            # Letters are chosen for a whole document, so it goes the way that a download does.
            notation = ArabicNotation(options, served.target)
            sources = [passage.segment for passage in document.passages]
            if isinstance(document, LatexDocument):
                document.render(sources, Style(served.source, served.target, notation=notation))
            else:
                notation.rewrite_segments(document, sources)
            self._converted = {_bare(source): text for source, text in notation.converted.items()}

    def mathml(self, mark: Mark) -> str | None:
        """Return None if it prints as it is written."""
        if not (latex := self._converted.get(_bare(mark.source))):
            return None
        latex = _SHAPED.sub(lambda found: Shape(found[1], found[2]).character(), latex)
        latex = _FUNCTION.sub(r"\\mathop{\\text{\1}}", latex)
        latex = _NUMBER.sub(_in_one_piece, latex)
        mathml = self._formulae.mathml(mark._replace(source=latex))
        return (
            mathml.replace("<math", '<math class="mirrored"', 1)
            if mathml and self._is_mirrored
            else mathml
        )

    def _picture(self, mark: Mark) -> str | None:
        document = self._document
        png = document.picture(mark, _PIXELS_A_POINT) if isinstance(document, PdfDocument) else None
        return f"data:image/png;base64,{base64.b64encode(png).decode()}" if png else None


def _in_one_piece(number: re.Match[str]) -> str:
    """The page mirrors a formula, and turns each piece back. Digits must keep their order."""
    digits = number[0].replace("{,}", ",").replace(r"\,", "\u202f")
    return rf"\text{{{digits}}}"


def _bare(source: str) -> str:
    return "".join(source.split())
