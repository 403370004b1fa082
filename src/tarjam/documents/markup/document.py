"""A file of Markdown or HTML, or a notebook, as a document."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tarjam.core.errors import TarjamError
from tarjam.core.files import decode, encoding_of, read_bytes
from tarjam.documents.document import Note, Passage, ReadOptions, Rendering, Style
from tarjam.documents.doubts import signed
from tarjam.documents.markup import notebook
from tarjam.documents.markup.html import CHARSET, Page
from tarjam.documents.markup.markdown import LINE_END, Markdown
from tarjam.documents.markup.splice import Splice, is_changed
from tarjam.documents.markup.tokens import PICTURE
from tarjam.documents.syntax import Syntax, between_angles
from tarjam.languages.table import language
from tarjam.segment import Segment


class MarkupDocument:
    def __init__(self, path: Path, text: Splice, syntax: Syntax, has_bom: bool) -> None:
        self.inputs = [path]
        self.takes_added_formulae = not isinstance(text, Page)
        self._text, self._syntax, self._has_bom = text, syntax, has_bom
        starts = [0, *(match.end() for match in LINE_END.finditer(text.source))]
        self.passages = [
            Passage(segment, path.name, bisect_right(starts, at)) for at, segment in text.placed()
        ]
        self.notes = [Note(path.name, bisect_right(starts, at), note) for at, note in text.notes]

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        name = self.inputs[0].name
        if style.bilingual or not style.emphasis:
            raise TarjamError(f"{name} keeps its form. Leave out --bilingual and --no-emphasis.")
        if style.notation and style.notation.right_to_left:
            raise TarjamError(
                f"A browser cannot show the formulae of {name} in Arabic notation. "
                "Leave out --notation, or convert the file to LaTeX first."
            )
        if style.review:
            translations = [
                signed(t, style.doubts.get(at, ())) for at, t in enumerate(translations)
            ]
        pairs = zip(self.passages, translations, strict=True)
        if any(is_changed(passage.segment, translation) for passage, translation in pairs):
            rtl = language(style.target).right_to_left
            written = self._text.written(translations, style.target, rtl)
        else:
            written = self._text.written(translations)
        content = codecs.BOM_UTF8 * self._has_bom + written.encode()
        return Rendering(name, {name: content}, syntax=self._syntax)


def _declared(content: bytes) -> str | None:
    """Return a page's encoding, if it declares one that a file which is not Unicode could have."""
    if match := CHARSET.search(content[:4096].decode("latin-1")):
        with suppress(LookupError, UnicodeError):
            if b"<a>".decode(match[1]) == "<a>" and not re.match("(?i)utf|us-ascii", match[1]):
                return match[1]
    return None


def read(path: Path, options: ReadOptions) -> MarkupDocument:
    content, suffix = read_bytes(path), path.suffix.lower()
    is_page = suffix in (".html", ".htm")
    encoding = encoding_of(content, options.code_pages, _declared(content) if is_page else None)
    source = decode(content, path, encoding)
    text: Splice
    if is_page:
        text, syntax = Page(source), Syntax(between_angles, literal=PICTURE)
    elif suffix == ".ipynb":
        text, syntax = notebook.Notebook(source, path), notebook.SYNTAX
    else:
        text = Markdown(source, for_pandoc=suffix in (".qmd", ".rmd"))
        syntax = Syntax(between_angles, is_block=True, literal=PICTURE)
    return MarkupDocument(path, text, syntax, content.startswith(codecs.BOM_UTF8))
