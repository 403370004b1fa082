"""A Word document: the prose of its body, notes, headers and text boxes."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from lxml import etree
from lxml.etree import _Element as Element

from tarjam.core.errors import InputError, TarjamError
from tarjam.documents import limits
from tarjam.documents.direction import with_direction_marks
from tarjam.documents.document import Note, Passage, ReadOptions, Rendering, Style
from tarjam.documents.doubts import signed
from tarjam.documents.word import runs
from tarjam.documents.word.cells import CODE, Cell, attribute, cells_of, setting
from tarjam.documents.word.stretches import Stretch, parted
from tarjam.languages.table import language
from tarjam.segment import Segment

_PROSE = re.compile(r"word/(document|footnotes|endnotes|header|footer)\d*\.xml")
_ORDER = ("document", "footnotes", "endnotes", "header", "footer")
_LEFT = re.compile(r"word/(charts/chart|diagrams/data)\d*\.xml")
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_CURE = "Open it in Word or LibreOffice, and save it as .docx with no password."


class WordDocument:
    """A passage's line is the number of its paragraph."""

    def __init__(self, path: Path) -> None:
        self.inputs = [path]
        self._members = _unpacked(path)
        found = filter(None, map(_PROSE.fullmatch, self._members))
        self._parts = [match[0] for match in sorted(found, key=lambda m: _ORDER.index(m[1]))]
        if not self._parts:
            raise InputError(path, None, f"this is not a Word document. {_CURE}")
        limits.check_text_size(path, sum(len(self._members[name]) for name in self._parts))
        paragraphs = (own for name in self._parts for own in self._paragraphs(self._parsed(name)))
        self.passages = [
            Passage(stretch.segment, path.name, number)
            for number, (_, stretches) in enumerate(paragraphs, 1)
            for stretch in stretches
            if stretch.has_prose
        ]
        is_left = any(map(_LEFT.fullmatch, self._members))
        self.notes = [
            Note(path.name, 1, "the text of charts and SmartArt is left as it is.")
        ] * is_left

    def _parsed(self, name: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self._members[name], parser)
        except etree.XMLSyntaxError as error:
            raise InputError(
                self.inputs[0], None, f"{name} is damaged: {error.msg}. {_CURE}"
            ) from None

    def _paragraphs(self, root: Element) -> Iterator[tuple[Element, list[Stretch]]]:
        for paragraph in list(root.iter(f"{{{etree.QName(root).namespace}}}p")):
            if not CODE.search(attribute(setting(setting(paragraph, "pPr"), "pStyle"))):
                text = "".join(t.text or "" for t in paragraph.iterfind("{*}r/{*}t"))
                limits.check_paragraph((text,), self.inputs[0], 1)
                yield paragraph, list(parted(list(cells_of(paragraph))))

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        if style.bilingual or not style.emphasis:
            raise TarjamError(
                "A Word document keeps its form. Leave out --bilingual and --no-emphasis."
            )
        if style.notation and style.notation.right_to_left:
            raise TarjamError(
                "Word cannot show equations in Arabic notation. Leave out --notation."
            )
        written = (
            signed(translation, style.doubts.get(at, ())) if style.review else translation
            for at, translation in enumerate(translations)
        )
        right_to_left = language(style.target).right_to_left
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as zipped:
            parts = {name: self._written(name, written, right_to_left) for name in self._parts}
            for name, content in (self._members | parts).items():
                # With no date, the same translation gives the same bytes.
                zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        name = self.inputs[0].name
        return Rendering(name, {name: output.getvalue()})

    def _written(self, name: str, translations: Iterator[Segment], right_to_left: bool) -> bytes:
        root, is_changed = self._parsed(name), False
        for paragraph, stretches in self._paragraphs(root):
            cells, is_translated = list[Cell](), False
            for stretch in stretches:
                translation = next(translations) if stretch.has_prose else ()
                if translation == stretch.segment:
                    cells += stretch.cells
                else:
                    is_translated = is_changed = True
                    cells += stretch.translated(with_direction_marks(translation), right_to_left)
            if is_translated:
                runs.rewrite(paragraph, cells, right_to_left)
            # Figures alone would be misread from the right, and so would a table of them.
            is_figures = any(cell.element is None and cell.text.strip() for cell in cells)
            if right_to_left and (is_translated or not is_figures):
                runs.turn(paragraph, "pPr", "bidi")
                is_changed = True
                for table in paragraph.iterancestors("{*}tbl") if is_translated else ():
                    runs.turn(table, "tblPr", "bidiVisual")
        if not is_changed:
            return self._members[name]
        return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def _unpacked(path: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(path) as zipped:
            entries = zipped.infolist()
            limits.check_packed_size(path, sum(entry.file_size for entry in entries))
            if any(
                e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries
            ):
                raise zipfile.BadZipFile("an unusual method of packing")
            # Asking for the stated size bounds what a false one can unpack to.
            return {e.filename: zipped.open(e).read(e.file_size + 1) for e in entries}
    except _DAMAGED as error:
        raise InputError(path, None, f"this is not a Word document ({error}). {_CURE}") from None


def read(path: Path, options: ReadOptions) -> WordDocument:
    return WordDocument(path)
