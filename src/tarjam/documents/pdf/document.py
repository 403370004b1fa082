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
from tarjam.documents.pdf.encodings import rename_signs
from tarjam.documents.pdf.layout import reading_order
from tarjam.documents.pdf.pages import UNKNOWN, Page, read_pages
from tarjam.documents.pdf.pictures import as_png, cut_out
from tarjam.documents.pdf.report import OCR, left_out
from tarjam.documents.pdf.source import Writer
from tarjam.segment import Mark, Segment

_PICTURE = re.compile(r"\\original\{(\d+)\}")


class PdfDocument(LatexDocument):
    def __init__(self, path: Path, pages: Sequence[Page], options: ReadOptions) -> None:
        self._path, (rows, omissions) = path, reading_order(pages)
        if not any(row.letters for row in rows):
            raise InputError(path, None, f"this PDF has no text; it may be a scan. {OCR}")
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
        self.scratch = scratch
        self._assets = [self._copy] if writer.pictures else []
        self._left_out = list(left_out(pages, omissions, writer.pictures, self._copy))

    @property
    def inputs(self) -> list[Path]:
        return [self._path]

    def picture(self, mark: Mark, scale: float) -> bytes | None:
        """Return as a PNG what a placeholder stands for, if that was cut from the PDF."""
        found = _PICTURE.search(mark.source) if self._assets else None
        return as_png(self.tree.root / self._copy, int(found[1]), scale) if found else None

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        rendering = super().render(translations, style)
        return replace(rendering, report=[*rendering.report, *self._left_out])


def read(path: Path, options: ReadOptions) -> PdfDocument:
    pages = read_pages(path)
    texts = [glyph.text for page in pages for glyph in page.glyphs]
    if texts.count(UNKNOWN) > len(texts) / 4:
        raise InputError(path, None, f"this PDF's fonts do not say which letters they draw. {OCR}")
    letters = "".join(filter(str.isalpha, texts))
    if len(regex.findall(r"\p{Latin}", letters)) < len(letters) / 2:
        raise InputError(path, None, "only a PDF in the Latin script can be read. Give its text.")
    rename_signs(pages)
    return PdfDocument(path, pages, options)
