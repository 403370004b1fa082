"""The parts of a PDF that are shown as pictures, cut out so that the rest stays behind."""

import io
import math
import re
from collections.abc import Sequence
from pathlib import Path

import pypdfium2 as pdfium

from tarjam.core import files
from tarjam.documents.pdf.pages import PDFIUM, Box, Page

_VARYING = re.compile(rb"/CreationDate\(D:\d+|/ID\[<\w+><\w+>\]")
_SCALE = 600 / 72  # pixels to a point
_MOST_PIXELS = 8_000_000  # so that a whole page still gets nearly 300 to an inch


def cut_out(path: Path, parts: Sequence[tuple[Page, Box]]) -> bytes:
    """Return a PDF with a page for each part. They are images, since a clip only hides text."""
    with (
        PDFIUM,
        pdfium.PdfDocument(files.read_bytes(path)) as source,
        pdfium.PdfDocument.new() as cut,
    ):
        for upright, part in parts:
            number, box = upright.origin, part.turned(-upright.angle)
            page = source[number - 1]
            page.set_rotation(round(upright.angle / 90) % 4 * 90)
            page.set_mediabox(*box)
            page.set_cropbox(*box)
            page.close()
            page = source[number - 1]  # the size of a page is read when it is opened
            width, height = page.get_size()
            image = pdfium.PdfImage.new(cut)
            scale = min(_SCALE, math.sqrt(_MOST_PIXELS / (width * height)))
            image.set_bitmap(page.render(scale, draw_annots=False))
            image.set_matrix(pdfium.PdfMatrix().scale(width, height))
            own = cut.new_page(width, height)
            own.insert_obj(image)
            own.gen_content()
            own.close()
            page.close()
        cut.save(content := io.BytesIO())
    # PDFium dates a file and gives it a random name, and equal pictures should give equal files.
    return _VARYING.sub(
        lambda found: re.sub(rb"(?<=[:<])[\dA-F]+", _zeros, found[0]), content.getvalue()
    )


def as_png(cut: Path, number: int, scale: float) -> bytes | None:
    """Return one of the pictures that were cut out, counting from 1."""
    with PDFIUM, pdfium.PdfDocument(files.read_bytes(cut)) as pictures:
        if not 1 <= number <= len(pictures):
            return None
        pictures[number - 1].render(scale).to_pil().save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def _zeros(digits: re.Match[bytes]) -> bytes:
    return b"0" * len(digits[0])
