"""A PDF as a document: the LaTeX that is rebuilt from it, and the PDF for its pictures."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import regex

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.core.scratch import TemporaryFolder
from tarjam.documents.document import ReadOptions, Rendering, Style
from tarjam.documents.latex.document import LatexDocument
from tarjam.documents.latex.tree import Tree
from tarjam.documents.pdf.blocks import paper_of
from tarjam.documents.pdf.layout import reading_order
from tarjam.documents.pdf.pages import UNKNOWN, Page, read_pages
from tarjam.documents.pdf.pictures import as_png, cut_out
from tarjam.documents.pdf.source import Writer
from tarjam.segment import Mark, Segment

_FEWEST_LETTERS = 10
_PICTURE = re.compile(r"\\original\{(\d+)\}")
_OCR = "Run an OCR program such as OCRmyPDF on it first."


class PdfDocument(LatexDocument):
    def __init__(self, path: Path, pages: Sequence[Page], options: ReadOptions) -> None:
        self._path, rows = path, reading_order(pages)
        if not any(row.letters for row in rows):
            raise InputError(path, None, f"this PDF has no text; it may be a scan. {_OCR}")
        # TeX cannot open every name, and the copy must not take the place of the original.
        self._copy = re.sub(r"[^A-Za-z\d-]+", "-", f"{path.stem}-original").lstrip("-") + ".pdf"
        writer = Writer(pages, rows, self._copy)
        scratch = TemporaryFolder()
        folder, name = Path(scratch.name), f"{path.stem}.tex"
        files.write_text(folder / name, writer.document(paper_of(rows)))
        if writer.pictures:
            (folder / self._copy).write_bytes(cut_out(path, writer.pictures))
        macros = {r"\original": "word {keep} {keep}"}
        super().__init__(Tree(folder, name), replace(options, macros=macros))
        self.scratch, self._pictures = scratch, len(writer.pictures)
        self._assets = [self._copy] if writer.pictures else []
        self._scanned = [page.number for page in pages if _is_scan(page)]

    @property
    def inputs(self) -> list[Path]:
        return [self._path]

    def picture(self, mark: Mark, scale: float) -> bytes | None:
        """Return as a PNG what a placeholder stands for, if that was cut from the PDF."""
        found = _PICTURE.search(mark.source) if self._pictures else None
        return as_png(self.tree.root / self._copy, int(found[1]), scale) if found else None

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        rendering = super().render(translations, style)
        report = list(rendering.report)
        if self._pictures:
            shown = f"{self._pictures:,} formulae, figures or tables"
            report.append(f"{shown} are pictures from {self._copy}, and are not translated")
        if self._scanned:
            listed = ", ".join(map(str, self._scanned))
            report.append(f"Pages without text, which may be scans, are left out: {listed}. {_OCR}")
        return replace(rendering, report=report)


def _is_scan(page: Page) -> bool:
    is_covered = any(box.height > 0.8 * page.box.height for box in page.drawings)
    return is_covered and sum(glyph.text.isalpha() for glyph in page.glyphs) < _FEWEST_LETTERS


def read(path: Path, options: ReadOptions) -> PdfDocument:
    pages = read_pages(path)
    texts = [glyph.text for page in pages for glyph in page.glyphs]
    if texts.count(UNKNOWN) > len(texts) / 4:
        raise InputError(path, None, f"this PDF's fonts do not say which letters they draw. {_OCR}")
    letters = "".join(filter(str.isalpha, texts))
    if len(regex.findall(r"\p{Latin}", letters)) < len(letters) / 2:
        raise InputError(path, None, "only a PDF in the Latin script can be read. Give its text.")
    return PdfDocument(path, pages, options)
