"""The order check: what runs forwards on the original's pages must not run backwards in Arabic.

TeX writes glyphs into a PDF in the order in which they were typed, whichever way they run. So a
number, a formula or a Latin name is reversed if the page steps leftwards between two glyphs that
are bound together in the original. An Arabic word is reversed if it steps rightwards.
"""

import io
import math
import re
import unicodedata
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdffont import PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

ARABIC = re.compile("[\u0621-\u064a]")
WESTERN = str.maketrans("٠١٢٣٤٥٦٧٨٩٫−", "0123456789.-")
UNKNOWN = "\ufffd"  # a glyph that the PDF does not name, such as a piece of a wavy line
OPPOSITE = str.maketrans("()[]«»", ")(][»«")
OPENS = re.compile(r"[(\[“”‘’«\"–—-]+")
CLOSES = re.compile(r"[.,:;!?)\]”’»\"–—-](?!\d)")
OPERATORS = set("+-=<>×÷±·|/≤≥≠→")
MATHS_FONT = re.compile("MI|SY|EX|MSBM|Math")
# In ems. A column sum has a digit in each cell, with a cell's padding between them.
SPACE, WIDE, CELL, SAME_LINE = 0.2, 0.7, 1.5, 0.6


class Glyph(NamedTuple):
    text: str
    left: float  # along its baseline, which may be rotated
    right: float
    height: float  # of its baseline
    size: float
    font: str
    page: int
    is_visible: bool  # whether it is on the paper


class _Recorder(PDFTextDevice):
    def __init__(self, resources):
        super().__init__(resources)
        self.glyphs, self.page, self.paper = [], 0, (0, 0)

    def begin_page(self, page, ctm):
        self.page += 1
        _, _, width, height = page.mediabox
        self.paper = (height, width) if page.rotate % 180 else (width, height)

    def render_char(self, matrix, font, size, scaling, rise, cid, *_):
        advance = font.char_width(cid) * size * scaling
        try:
            text = unicodedata.normalize("NFKC", font.to_unichr(cid)).translate(WESTERN)
        except PDFUnicodeNotDefined:
            text = UNKNOWN
        a, b, c, d, x, y = matrix
        if advance > 0 and text.strip() and (scale := math.hypot(c, d)):
            along, up = (x * d - y * c) / scale, (x * c + y * d) / scale
            ends = sorted([along, along + advance * (a * d - b * c) / scale])
            is_visible = 0 <= x <= self.paper[0] and 0 <= y <= self.paper[1]
            place = self.page, is_visible
            self.glyphs.append(
                Glyph(text, *ends, up, size * scale, font.fontname.rpartition("+")[2], *place)
            )
        return advance


def glyphs_of(pdf):
    """Return the glyphs of a PDF, in the order in which they were written."""
    resources = PDFResourceManager()
    recorder = _Recorder(resources)
    interpreter = PDFPageInterpreter(resources, recorder)
    for page in PDFPage.get_pages(io.BytesIO(pdf)):
        interpreter.process_page(page)
    return recorder.glyphs


def _on_one_line(first, second):
    size = max(first.size, second.size)
    return first.page == second.page and abs(first.height - second.height) < SAME_LINE * size


def _words(glyphs):
    """Cut the glyphs into words that run from left to right. An Arabic letter stands alone."""
    words = []
    for previous, glyph in pairwise([None, *glyphs]):
        goes_on = (
            previous
            and _on_one_line(previous, glyph)
            and previous.left < glyph.right - 0.1 * glyph.size
            and glyph.left - previous.right < SPACE * glyph.size
            and not ARABIC.search(previous.text + glyph.text)
        )
        if goes_on:
            words[-1].append(glyph)
        else:
            words.append([glyph])
    return words


def _text(word):
    return "".join(glyph.text for glyph in word)


def _as_typed(word):
    """A bracket that stands by itself in Arabic is drawn as its opposite."""
    return _text(word).translate(OPPOSITE) if len(word) == 1 else _text(word)


def _is_name(word):
    return len(word) > 1 and _text(word).isalpha() and not MATHS_FONT.search(word[0].font)


def _bonds(glyphs):
    """Return the pairs of glyphs, and of words, that are parts of one thing in the original."""
    words = _words(glyphs)
    bonds = {(a.text[-1], b.text[0], "tight") for word in words for a, b in pairwise(word)}
    in_sum = False
    for first, second in pairwise(words):
        a, b = _text(first), _text(second)
        gap = (second[0].left - first[-1].right) / second[0].size
        near = _on_one_line(first[-1], second[0]) and 0 < gap < CELL
        in_sum = near and len(b) == 1 and b.isdigit() and (in_sum or a in ("+", "-", "×"))
        is_one = (
            (a in OPERATORS or b in OPERATORS)
            or (a.isdigit() and re.match(r"\d{3}\b", b))
            or (_is_name(first) and _is_name(second))
        )
        if in_sum or (near and gap < WIDE and is_one):
            bonds.add((a, b, "spaced"))
    return {bond for bond in bonds if UNKNOWN not in bond}


def _runs(words):
    """Group the words that follow each other from left to right."""
    runs = []
    for previous, word in pairwise([None, *words]):
        goes_on = (
            previous
            and _on_one_line(previous[-1], word[0])
            and -SPACE < (word[0].left - previous[-1].right) / word[0].size < WIDE
        )
        if goes_on:
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def pages_that_lose_text(glyphs):
    """Return the pages on which more than the end of a long line lies off the paper."""
    total = Counter(glyph.page for glyph in glyphs)
    lost = Counter(glyph.page for glyph in glyphs if not glyph.is_visible)
    return [page for page, count in lost.items() if count > total[page] / 10]


def _is_arabic(run):
    glyph = run[0][0]
    return glyph.font.startswith("Amiri") and not glyph.text.isdigit()


def _is_parted(before, first, second, after, bonds, mirrored):
    """Whether the run `second`, which stands left of `first`, is bound to it in the original."""
    end, start = first[-1][-1], second[0][0]
    gap = (first[0][0].left - second[-1][-1].right) / start.size
    if not (_on_one_line(end, start) and -0.1 < gap < CELL):
        return False
    a, b = _as_typed(first[-1]), _as_typed(second[0])
    # These signs belong to the Arabic word on their other side.
    if (a in tuple("-+/)") and _is_arabic(before)) or (b in tuple("-+/(") and _is_arabic(after)):
        return False
    if b.startswith("√") and start.size < before[0][0].size:
        return False  # a small root hangs from its baseline, so a denominator's seems in line
    if b == "[" and _text(after[0]) == "?":
        return False  # a citation that one pass leaves open
    if mirrored:
        is_number = re.search(r"\d\.?\|\.?\d", f"{a}|{b}") and abs(end.height - start.height) < 0.1
        if not (is_number or (_is_name(first[-1]) and _is_name(second[0]))):
            return False
    if gap >= SPACE:
        return (a, b, "spaced") in bonds
    # Punctuation at the ends of a run, and the marks of footnotes, belong to the Arabic around it.
    is_edge = OPENS.fullmatch(a) or CLOSES.match(b) or (a in tuple(".,;:)]") and b[0] in "([")
    is_mark = (start.height > end.height + 1 and re.search(r"[.,;:?)]$|[a-z]{3}$", a)) or (
        end.size < start.size and not _on_one_line(before[-1][-1], end)
    )
    return not (is_edge or is_mark) and (a[-1], b[0], "tight") in bonds


def order_faults(original, translation, *, mirrored=False):
    """Compare the glyphs of two PDFs. In `mirrored` notation only numbers and names keep order."""
    bonds, faults = _bonds(original), []
    if not pages_that_lose_text(original):
        lost = pages_that_lose_text(translation)
        faults += [f"page {page}: text is off the paper" for page in lost]
    for a, b in pairwise(translation):
        touches = abs(a.height - b.height) < 0.1 and abs(b.left - a.right) < 0.05 * a.size
        if touches and ARABIC.match(a.text) and ARABIC.match(b.text) and a.font == b.font:
            faults.append(f"page {a.page}: the Arabic {a.text}{b.text} runs from the left")
    runs = _runs(_words(translation))
    for at, (first, second) in enumerate(pairwise(runs)):
        before, after = runs[max(at - 1, 0)], runs[min(at + 2, len(runs) - 1)]
        if _is_parted(before, first, second, after, bonds, mirrored):
            a, b = _text(first[-1]), _text(second[0])
            faults.append(f"page {first[0][0].page}: '{b}' stands to the left of '{a}'")
    return faults
