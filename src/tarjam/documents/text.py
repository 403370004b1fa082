"""Plain text: one segment a line unless it is wrapped, with $...$ as a formula."""

import re
from collections.abc import Sequence
from pathlib import Path

from tarjam.core.files import read_text
from tarjam.documents.direction import with_direction_marks
from tarjam.documents.document import Note, Passage, ReadOptions, Rendering, Style
from tarjam.documents.doubts import signed
from tarjam.documents.limits import check_paragraph
from tarjam.documents.syntax import Syntax, after
from tarjam.documents.wrapping import unwrapped
from tarjam.segment import Kind, Mark, Piece, Segment, as_written
from tarjam.tex.inline import read_line
from tarjam.tex.table import symbols
from tarjam.tex.tokens import COMMAND

_LINE_END = re.compile(r"(\r\n|\r|\n)")


class TextDocument:
    notes: Sequence[Note] = ()

    def __init__(self, path: Path, text: str) -> None:
        self.inputs = [path]
        self._parts = _LINE_END.split(text)  # lines and line ends in turn
        # Before any is read, which for a line of many megabytes would take long.
        for number, line in enumerate(self._parts[::2], 1):
            check_paragraph((line,), path, number)
        found = list(unwrapped(self._parts[::2]))
        self._spans = [span for span, _ in found]
        for span, joined in found:
            check_paragraph((joined,), path, span.start + 1)
        self.passages = [Passage(read_line(own), path.name, span.start + 1) for span, own in found]

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        parts = list(self._parts)
        line_end = parts[1] if len(parts) > 1 else "\n"
        for at, (passage, translation) in enumerate(zip(self.passages, translations, strict=True)):
            if style.review:
                translation = signed(translation, style.doubts.get(at, ()))
            index, end = 2 * self._spans[at].start, 2 * self._spans[at].stop - 1
            line = "".join(parts[index:end])
            parts[index + 1 : end] = [""] * (end - index - 1)
            pieces = translation if style.emphasis else _without_emphasis(translation)
            written = _LINE_END.sub(" ", as_written(with_direction_marks(pieces)))
            is_same = written == as_written(passage.segment)
            parts[index] = line if is_same else line.replace(line.strip(), written, 1)
            if style.bilingual:
                parts[index] += line_end + line
        name = self.inputs[0].name
        return Rendering(name, {name: "".join(parts).encode()}, syntax=Syntax(after("#")))


def _without_emphasis(segment: Segment) -> Segment:
    kept: list[Piece] = []
    dropped: list[bool] = []
    for piece in segment:
        if isinstance(piece, Mark) and piece.kind is Kind.OPEN:
            command = COMMAND.match(piece.source)
            dropped.append(bool(command and command[0] in symbols()["emphasis"]))
            if dropped[-1]:
                continue
        elif isinstance(piece, Mark) and piece.kind is Kind.CLOSE and dropped.pop():
            continue
        kept.append(piece)
    return tuple(kept)


def read(path: Path, options: ReadOptions) -> TextDocument:
    return TextDocument(path, read_text(path, options.code_pages))
