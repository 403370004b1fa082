"""Fonts of mathematics that give their signs the names of other characters, as D for =."""

import re
from collections import Counter
from collections.abc import Sequence

from tarjam.documents.pdf.pages import UNKNOWN, Glyph, Page, symbols


def rename_signs(pages: Sequence[Page]) -> None:
    """A sign of such a font is looked up in symbols.yaml, or else is kept as a picture."""
    glyphs = [glyph for page in pages for glyph in page.glyphs]
    counts = Counter(glyph.font for glyph in glyphs)
    misnamed = Counter(glyph.font for glyph in glyphs if _is_misnamed(glyph))
    tables: dict[str, dict[str, str]] = {}
    for font in filter(None, counts):
        known = (codes for name, codes in symbols()["encodings"].items() if re.search(name, font))
        codes: dict[str, str] = next(known, {})
        letters = {code for code in codes if code.isalpha()}
        has_letter = letters and any(g.font == font and g.text in letters for g in glyphs)
        if has_letter or misnamed[font] > (0 if codes else 0.05 * counts[font]):
            tables[font] = codes
    for page in pages if tables else ():
        page.glyphs = [_renamed(g, tables[g.font]) if g.font in tables else g for g in page.glyphs]


def _is_misnamed(glyph: Glyph) -> bool:
    """No letter floats over the baseline, and no full stop is tall."""
    bottom, top = ((edge - glyph.baseline) / glyph.size for edge in glyph.box[1::2])
    if glyph.face == "variable" and glyph.text in (".", "=", ":", ";"):
        return top > 0.6 if glyph.text in ".=" else 0 < top < 0.25
    is_letter = glyph.text == "¼" or (glyph.text.isascii() and glyph.text.isalpha())
    return is_letter and 0.08 < bottom < top < 0.6


def _renamed(glyph: Glyph, codes: dict[str, str]) -> Glyph:
    face = "variable" if glyph.face == "variable" else "symbol"
    is_itself = glyph.text.isalpha() and face == "variable"
    is_named = not glyph.text.isascii() and glyph.text in symbols()["signs"]
    text = codes.get(glyph.text, glyph.text if is_itself or is_named else UNKNOWN)
    return glyph._replace(text=text, face=face)
