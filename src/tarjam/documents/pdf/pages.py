"""What PDFium finds on each page: glyphs and drawings. Lengths are in points, upwards."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import defaultdict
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
_SAME_DIRECTION = 2  # degrees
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

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def turned(self, angle: int) -> "Box":
        """Return the box around this one, turned clockwise about the origin."""
        corners = (_turned(x, y, angle) for x in self[::2] for y in self[1::2])
        return around(Box(x, y, x, y) for x, y in corners) if angle else self

    def touches(self, other: "Box", across: float = 0, up: float = 0) -> bool:
        return (
            self.left - across <= other.right
            and other.left <= self.right + across
            and self.bottom - up <= other.top
            and other.bottom <= self.top + up
        )


def _turned(x: float, y: float, angle: int) -> tuple[float, float]:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, y * cos - x * sin


def around(boxes: Iterable[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return Box(min(lefts), min(bottoms), max(rights), max(tops))


class Glyph(NamedTuple):
    text: str
    box: Box  # as wide as its advance, as high as its ink
    baseline: float
    size: float
    face: str  # a key of `faces` in symbols.yaml, or "roman"
    font: str = ""
    overhangs: bool = False  # its ink, and so its box, goes past its advance


@dataclass
class Page:
    """The text of one direction on a page, with the page turned so that it is upright."""

    number: int  # its place among those that read_pages returns, from 1
    box: Box
    glyphs: list[Glyph]
    drawings: list[Box]  # rules, paths and images
    origin: int  # the number of the page in the PDF
    angle: int  # of its text, anticlockwise

    @property
    def is_main(self) -> bool:
        return self.number == self.origin


@cache
def symbols() -> dict[str, Any]:
    return load_data(Path(__file__).with_name("symbols.yaml"))


def read_pages(path: Path) -> list[Page]:
    """Return each page in its main direction, and then the text of other directions."""
    with PDFIUM:
        try:
            with pdfium.PdfDocument(files.read_bytes(path)) as document:
                if len(document) > MAX_PAGES:
                    problem = f"it has over {MAX_PAGES:,} pages. Translate it in parts."
                    raise InputError(path, None, problem)
                read = [_page(document[at], at + 1, path) for at in range(len(document))]
        except pdfium.PdfiumError as error:
            is_locked = error.err_code == raw.FPDF_ERR_PASSWORD
            problem = (
                "this PDF needs a password. Save a copy without one."
                if is_locked
                else "this is not a whole PDF file. Download or export it again."
            )
            raise InputError(path, None, problem) from None
    pages = [main for main, *_ in read] + [other for _, *others in read for other in others]
    for number, page in enumerate(pages, 1):
        page.number = number
    return pages


def _page(page: Any, number: int, path: Path) -> list[Page]:
    text = page.get_textpage()
    if max(text.count_chars(), raw.FPDFPage_CountObjects(page)) > MAX_PAGE_OBJECTS:
        problem = f"page {number} has over {MAX_PAGE_OBJECTS:,} objects. Remove that page."
        raise InputError(path, None, problem)
    box, directions = Box(*page.get_bbox()), defaultdict[int, list[Glyph]](list)
    # Slides hide what is yet to be shown by moving it off the page.
    drawings = list(filter(box.touches, _drawings(page, box)))
    for angle, glyph in _glyphs(text):
        if box.touches(glyph.box.turned(-angle)):
            directions[angle].append(glyph)
    page.close()
    angles = sorted(directions, key=lambda angle: -len(directions[angle])) or [0]
    # Drawings only make sense along the page's own axes.
    return [
        Page(
            number,
            box.turned(angle),
            directions[angle],
            [drawing.turned(angle) for drawing in drawings if angle % 90 == 0],
            number,
            angle,
        )
        for angle in angles
    ]


def _drawings(page: Any, box: Box, form: Any = None, matrix: Any = None) -> Iterator[Box]:
    """An included graphic is one drawing, unless it is a whole page that was included."""
    matrix = matrix or pdfium.PdfMatrix()
    for item in page.get_objects(max_depth=1, form=form):
        if item.type == raw.FPDF_PAGEOBJ_TEXT:
            continue
        bounds = Box(*matrix.on_rect(*_clipped(item)))
        is_page = bounds.height > 0.7 * box.height and bounds.width > 0.5 * box.width
        if item.type == raw.FPDF_PAGEOBJ_FORM and is_page:
            yield from _drawings(page, box, item, item.get_matrix().multiply(matrix))
        else:
            yield bounds


def _clipped(item: Any) -> Box:
    """A plot's curve may go on unseen, far outside its axes."""
    box, clip = Box(*item.get_bounds()), raw.FPDFPageObj_GetClipPath(item)
    x, y = ctypes.c_float(), ctypes.c_float()
    for path in range(raw.FPDFClipPath_CountPaths(clip) if max(box.width, box.height) > 20 else 0):
        points = []
        for at in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, at), x, y)
            points.append(Box(x.value, y.value, x.value, y.value))
        if points and box.touches(window := around(points)):
            box = Box(*map(max, box[:2], window[:2]), *map(min, box[2:], window[2:]))
    return box


def _glyphs(page: Any) -> Iterator[tuple[int, Glyph]]:
    """Yield each glyph's angle, and the glyph as it lies when the page is turned by that."""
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
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)))
        if abs(angle - 90 * round(angle / 90)) <= _SAME_DIRECTION:
            angle = 90 * round(angle / 90)
        raw.FPDFText_GetCharBox(text, at, left, right, bottom, top)
        raw.FPDFText_GetLooseCharBox(text, at, loose)
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        name.value = b""
        raw.FPDFText_GetFontInfo(text, at, name, len(name), None)
        size = raw.FPDFText_GetFontSize(text, at) * math.hypot(matrix.c, matrix.d)
        ink = Box(left.value, bottom.value, right.value, top.value)
        start, baseline, end = x.value, y.value, loose.right
        if angle:
            start, baseline = _turned(start, baseline, angle)
            cell = Box(loose.left, loose.bottom, loose.right, loose.top).turned(angle)
            ink, end = ink.turned(angle), cell.right
            if angle % 90:  # PDFium's boxes are upright, so only their centres are of use
                end = 2 * cell.centre - start
                ink = Box(start, baseline - 0.2 * size, end, baseline + 0.75 * size)
        box = Box(start, ink.bottom, max(end, start), ink.top)
        character, face, font = _named(chr(min(code, 0x10FFFF)), name.value)
        overhangs = ink.right > end - 0.01
        yield angle % 360, Glyph(character, box, baseline, max(size, 1), face, font, overhangs)


@lru_cache(1 << 14)
def _named(character: str, font: bytes) -> tuple[str, str, str]:
    """Return a glyph's text, its face, and its font's name."""
    name = font.decode("latin-1").rpartition("+")[2].lower()
    return *_text_and_face(character, name), name


def _text_and_face(character: str, name: str) -> tuple[str, str]:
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
