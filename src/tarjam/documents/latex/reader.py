"""The reader's main loop."""

import re
from functools import cache

from tarjam.documents.latex import commands, mathematics, pictures, tables
from tarjam.documents.latex.flow import Flow
from tarjam.documents.latex.nodes import Kept
from tarjam.documents.latex.reading import Mode
from tarjam.segment import Kind
from tarjam.tex.characters import BRACED_LETTER
from tarjam.tex.source import COMMENT, LINE_END, PARAGRAPH_END
from tarjam.tex.table import Content

_COMMENT = re.compile(rf"{COMMENT}(?:{LINE_END}[ \t]*)?")


@cache
def _special(mode: Mode, short_verbs: str) -> re.Pattern[str]:
    drawing = r"|\bnode\b|\[" if mode is Mode.PICTURE else ""
    return re.compile(rf"[\\%{{}}$&{re.escape(short_verbs)}]|#+\d?|{PARAGRAPH_END}{drawing}")


class Reader(Flow):
    def read_maths(self, start: int, stop: int) -> None:
        mathematics.read_inside(self, start, stop)

    def has_handler(self, command: str) -> bool:
        return command in commands.handlers()

    def read(self) -> None:
        while not self.reading.finished:
            pattern = _special(self.scope.mode, self.reading.short_verbs)
            match = pattern.search(self.text, self.position, self.stop)
            start = match.start() if match else self.stop
            if self.position < start and self.printing:
                self.run.write(self.position, start)
            elif self.position < start and self.muted:
                self.keep(self.position, start, Kept.CODE)
            if not match:
                break
            self.position = match.end()
            self._dispatch(match[0], start)
        if self.is_body and self.scope.probe:
            self.scope.probe.kinds.update(
                atom.kind or Kind.LITERAL
                for atom in self.run.atoms
                if atom.kind or atom.text.strip()
            )
        self._flush()

    def _dispatch(self, token: str, start: int) -> None:
        first = token[0]
        if first == "\\":
            commands.read_command(self, start)
        elif first == "%":
            self._comment(start)
        elif first == "{":
            self._begin_group(start)
        elif first == "}":
            self._end_group(start)
        elif first == "$":
            if self.printing:
                mathematics.read_dollar(self, start)
        elif first == "&":
            self.end_sentence()
            self.has_cells |= not any(frame.row for frame in self.frames)
            tables.next_cell(self)
        elif first == "#":
            self._parameter(token, start)
        elif first in "\r\n":
            self.end_sentence()
        elif first in self.reading.short_verbs:
            if self.printing and (close := self.text.find(first, start + 1, self.stop)) >= 0:
                self.position = close + 1
                self.mark(Kind.LITERAL, start)
        else:
            pictures.read_part(self, start)

    def _begin_group(self, start: int) -> None:
        braced = BRACED_LETTER.match(self.text, start, self.stop)
        letter = braced and self.printing and commands.spelling(self, start + 1)
        if braced and letter and letter[1] == braced.end() - 1:
            self.position = braced.end()
            self.run.spell(start, braced.end(), letter[0])
        else:
            self.open_span(start, start + 1)

    def _end_group(self, start: int) -> None:
        if not any(frame.name == "{" for frame in self.frames):
            self.end_sentence()
            self.note(start, "this } closes no group.")
            return
        if not self.run.opened:
            self.end_sentence()
        while (frame := self.frames.pop()).name != "{":
            pass
        self.position = max(self.position, frame.resume)
        as_code, self.muted = self.muted, frame.muted
        if self.run.opened and self.printing:
            self.run.close(start, self.position, as_code)

    def _comment(self, start: int) -> None:
        match = _COMMENT.match(self.text, start, self.stop)
        self.position = match.end() if match else self.stop
        if self.text.startswith(("\r", "\n"), self.position):
            self.end_sentence()
        else:
            self.mark(Kind.SILENT, start)

    def _parameter(self, token: str, start: int) -> None:
        self.reading.see(token, Content.TEXT if self.printing else Content.KEEP, self.scope)
        if self.is_body and self.scope.probe and token[1:].isdigit():
            self.scope.probe.flowing.add(int(token[1:]))
        self.mark(Kind.LITERAL, start)
