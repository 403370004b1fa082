"""Saying, by page, what of a PDF is not translated."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from textwrap import shorten

from tarjam.documents.pdf.layout import Omission, Omitted
from tarjam.documents.pdf.pages import Box, Page

OCR = "Run an OCR program such as OCRmyPDF on it first."
_FEWEST_LETTERS = 10
_MOST_QUOTED = 3


def left_out(
    pages: Sequence[Page],
    omissions: Sequence[Omission],
    pictures: Sequence[tuple[Page, Box]],
    copy: str,
) -> Iterator[str]:
    if pictures:
        shown = f"{len(pictures):,} formulae, figures or tables"
        where = _listed(page.origin for page, _ in pictures)
        yield f"{shown} are pictures from {copy}, and are not translated: {where}"
    for kind in Omitted:
        if found := [omission for omission in omissions if omission.kind is kind]:
            texts = (o.text.strip("0123456789 ") for o in found if any(map(str.isalpha, o.text)))
            quoted = [f'"{shorten(text, 50, placeholder="…")}"' for text in dict.fromkeys(texts)]
            examples = f", such as {', '.join(quoted[:_MOST_QUOTED])}," if quoted else ""
            yield f"{kind}{examples} are left out: {_listed(o.page for o in found)}"
    if scans := [str(page.number) for page in pages if page.is_main and _is_scan(page)]:
        yield f"Pages without text, which may be scans, are left out: {', '.join(scans)}. {OCR}"


def _is_scan(page: Page) -> bool:
    is_covered = any(box.height > 0.8 * page.box.height for box in page.drawings)
    return is_covered and sum(glyph.text.isalpha() for glyph in page.glyphs) < _FEWEST_LETTERS


def _listed(pages: Iterable[int]) -> str:
    """Return "page 2", or "pages 1-3, 5"."""
    numbers, spans = sorted(set(pages)), []
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        spans.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"{'pages' if len(numbers) > 1 else 'page'} {', '.join(spans)}"
