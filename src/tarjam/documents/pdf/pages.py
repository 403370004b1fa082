"""What PDFium finds on each page: glyphs and drawings. Lengths are in points, upwards."""

import ctypes
import math
import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.tex.table import load_data

UNKNOWN = "\ufffd"
MAX_PAGES = 2000
MAX_PAGE_OBJECTS = 100_000  # of glyphs, and of drawings

# Where TeX's bitmap fonts, which name no characters, keep their ligatures and quotes.
_TEX_CODES = dict(zip("\x1b\x1c\x1d\x1e\x1f", ["ff", "fi", "fl", "ffi", "ffl"], strict=True))
_TEX_CODES |= {"\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—", "\x88": "•"}
_SPACES = {0x20, 0xA0, 0x202F, *range(0x2000, 0x200C)}
_HYPHENS = "\x02\xad\ufffe‐"  # PDFium reports one at the end of a line as U+0002
PDFIUM = threading.Lock()  # the library is not thread-safe


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def middle(self) -> float:
        return (self.bottom + self.top) / 2

    def touches(self, other: "Box", across: float = 0, up: float = 0) -> bool:
        return (
            self.left - across <= other.right
            and other.left <= self.right + across
            and self.bottom - up <= other.top
            and other.bottom <= self.top + up
        )


def around(boxes: Iterable[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return Box(min(lefts), min(bottoms), max(rights), max(tops))


class Glyph(NamedTuple):
    text: str
    box: Box  # as wide as its advance, as high as its ink
    baseline: float
    size: float
    face: str  # a key of `faces` in symbols.yaml, or "roman"


@dataclass
class Page:
    number: int
    box: Box
    glyphs: list[Glyph]
    drawings: list[Box]  # rules, paths and images


@cache
def symbols() -> dict[str, Any]:
    return load_data(Path(__file__).with_name("symbols.yaml"))


def read_pages(path: Path) -> list[Page]:
    with PDFIUM:
        try:
            with pdfium.PdfDocument(files.read_bytes(path)) as document:
                if len(document) > MAX_PAGES:
                    problem = f"it has over {MAX_PAGES:,} pages. Translate it in parts."
                    raise InputError(path, None, problem)
                return [_page(document[at], at + 1, path) for at in range(len(document))]
        except pdfium.PdfiumError as error:
            is_locked = error.err_code == raw.FPDF_ERR_PASSWORD
            problem = (
                "this PDF needs a password. Save a copy without one."
                if is_locked
                else "this is not a whole PDF file. Download or export it again."
            )
            raise InputError(path, None, problem) from None


def _page(page: Any, number: int, path: Path) -> Page:
    text = page.get_textpage()
    if max(text.count_chars(), raw.FPDFPage_CountObjects(page)) > MAX_PAGE_OBJECTS:
        problem = f"page {number} has over {MAX_PAGE_OBJECTS:,} objects. Remove that page."
        raise InputError(path, None, problem)
    drawings = [
        Box(*item.get_bounds())
        for item in page.get_objects(max_depth=1)
        if item.type != raw.FPDF_PAGEOBJ_TEXT
    ]
    found = Page(number, Box(*page.get_bbox()), list(_glyphs(text)), drawings)
    page.close()
    return found


def _glyphs(page: Any) -> Iterator[Glyph]:
    text, count = page.raw, page.count_chars()
    left, right, bottom, top, x, y = (ctypes.c_double() for _ in range(6))
    loose, matrix, name = raw.FS_RECTF(), raw.FS_MATRIX(), ctypes.create_string_buffer(256)
    for at in range(count):
        code = raw.FPDFText_GetUnicode(text, at)
        if code in _SPACES or 0xDC00 <= code < 0xE000 or raw.FPDFText_IsGenerated(text, at):
            continue
        if 0xD800 <= code < 0xDC00:
            code = 0x10000 + ((code & 0x3FF) << 10 | raw.FPDFText_GetUnicode(text, at + 1) & 0x3FF)
        raw.FPDFText_GetMatrix(text, at, matrix)
        if matrix.a <= 0 or abs(matrix.b) > 0.1 * matrix.a:
            continue  # set sideways, as an archive's stamp or a watermark is
        raw.FPDFText_GetCharBox(text, at, left, right, bottom, top)
        raw.FPDFText_GetLooseCharBox(text, at, loose)
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        name.value = b""
        raw.FPDFText_GetFontInfo(text, at, name, len(name), None)
        size = raw.FPDFText_GetFontSize(text, at) * math.hypot(matrix.c, matrix.d)
        box = Box(x.value, bottom.value, max(loose.right, x.value), top.value)
        character, face = _named(chr(min(code, 0x10FFFF)), name.value)
        yield Glyph(character, box, y.value, max(size, 1), face)


@lru_cache(1 << 14)
def _named(character: str, font: bytes) -> tuple[str, str]:
    """Return a glyph's text and its face."""
    name = font.decode("latin-1").rpartition("+")[2].lower()
    faces = symbols()["faces"]
    face = next((face for face in faces if re.search(faces[face], name)), "roman")
    if character in _HYPHENS and face in ("roman", "italic", "bold", "code"):
        return "-", face
    title = unicodedata.name(character, "")
    if title.startswith(("MATHEMATICAL ITALIC", "PLANCK")):
        return unicodedata.normalize("NFKC", character), "variable"
    if "DOUBLE-STRUCK CAPITAL" in title:
        return unicodedata.normalize("NFKC", character), "mathbb"
    if title.startswith("LATIN SMALL LIGATURE F"):
        return unicodedata.normalize("NFKC", character), face
    if face == "variable" and "math" in name and "italic" not in name:
        face = "upright"  # an OpenType maths font, whose italic letters have codes of their own
    text = _TEX_CODES.get(character, character) if face == "roman" else character
    return (text if text.isprintable() else UNKNOWN), face
