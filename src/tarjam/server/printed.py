"""Placeholders as they will print: formulae in the chosen notation, and pictures from a PDF."""

import base64
import io
import re
import threading
from functools import lru_cache

from tarjam.documents.document import Document, Style
from tarjam.notation.options import NotationOptions
from tarjam.notation.shapes import FORMS, Shape
from tarjam.segment import Mark
from tarjam.server.formulae import Formulae
from tarjam.server.served import Served
from tarjam.translator.notation import ArabicNotation

_SHAPED = re.compile(rf"\\math({'|'.join(FORMS)})\{{(.)\}}")
_FUNCTION = re.compile(r"\\arabfun\*?\{([^{}]*)\}")
_PICTURE = re.compile(r"\\original\{(\d+)\}\{([-\d. ]+)\}")
_PIXELS_A_POINT = 3.2  # shown at half the size, which suits the page's text
_REMEMBERED = 500
_pdfium = threading.Lock()  # it is not safe for threads


class Printed:
    def __init__(
        self, document: Document, formulae: Formulae, options: NotationOptions, served: Served
    ) -> None:
        self._formulae, self._is_mirrored = formulae, options.right_to_left
        self._pdf = next((p for p in document.inputs[:1] if p.suffix.lower() == ".pdf"), None)
        self._converted: dict[str, str] = {}
        self.picture = lru_cache(_REMEMBERED)(self._picture)
        if options.changes_anything:
            # Letters are chosen for a whole document, so it goes the way that a download does.
            notation = ArabicNotation(options, served.target)
            sources = [passage.segment for passage in document.passages]
            notation.rewrite_segments(document, sources)
            if not notation.converted:
                document.render(sources, Style(served.source, served.target, notation=notation))
            self._converted = {_bare(source): text for source, text in notation.converted.items()}

    def mathml(self, mark: Mark) -> str | None:
        """Return None if it prints as it is written."""
        if not (latex := self._converted.get(_bare(mark.source))):
            return None
        latex = _SHAPED.sub(lambda found: Shape(found[1], found[2]).character(), latex)
        latex = _FUNCTION.sub(r"\\mathop{\\text{\1}}", latex)
        mathml = self._formulae.mathml(mark._replace(source=latex))
        return (
            mathml.replace("<math", '<math dir="rtl"', 1)
            if mathml and self._is_mirrored
            else mathml
        )

    def _picture(self, mark: Mark) -> str | None:
        if not self._pdf or not (found := _PICTURE.search(mark.source)):
            return None
        import pypdfium2

        left, bottom, right, top = map(float, found[2].split())
        with _pdfium, pypdfium2.PdfDocument(self._pdf) as pdf:
            page = pdf[int(found[1]) - 1]
            width, height = page.get_size()
            margins = [max(edge, 0) for edge in (left, bottom, width - right, height - top)]
            try:
                image = page.render(scale=_PIXELS_A_POINT, crop=margins).to_pil()
            except ValueError:  # it lies off the page
                return None
            image.save(content := io.BytesIO(), "PNG")
        return f"data:image/png;base64,{base64.b64encode(content.getvalue()).decode()}"


def _bare(source: str) -> str:
    return "".join(source.split())
