"""The reader's main loop, over one stretch of one file."""

import re
from dataclasses import dataclass
from functools import cache

from tarjam.core.errors import InputError
from tarjam.documents import limits
from tarjam.documents.latex import commands, mathematics, pictures, tables
from tarjam.documents.latex.nodes import Change, Edit, Kept, Prose, Setting
from tarjam.documents.latex.reading import Mode, Reading, Scope
from tarjam.documents.latex.sentences import Run
from tarjam.segment import Kind
from tarjam.tex.source import COMMENT, LINE_END, PARAGRAPH_END, Argument, Source
from tarjam.tex.table import Content, Role, Signature

_COMMENT = re.compile(rf"{COMMENT}(?:{LINE_END}[ \t]*)?")
_BRACED_LETTER = re.compile(r"""\{\\(?:[`'^"~=.]|[uvHcdkrb] )?\\?(?:[A-Za-z]{1,2}|\{\\?\w\})\}""")


class TooDeep(InputError):
    """Unlike other faults, this one counts even in the body of a macro."""


@cache
def _special(mode: Mode, short_verbs: str) -> re.Pattern[str]:
    drawing = r"|\bnode\b|\[" if mode is Mode.PICTURE else ""
    return re.compile(rf"[\\%{{}}$&{re.escape(short_verbs)}]|#+\d?|{PARAGRAPH_END}{drawing}")


@dataclass(slots=True)
class Frame:
    """An open group or environment."""

    name: str  # of the environment, or { for a group
    start: int
    muted: bool  # whether text was being passed over before it
    resume: int = 0  # where the command that it is an argument of ends
    row: "tables.Row | None" = None


class Flow:
    def __init__(self, reading: Reading, source: Source, start: int, stop: int, scope: Scope):
        self.reading, self.source, self.text = reading, source, source.text
        self.position, self.stop, self.scope = start, stop, scope
        self.run = Run(source.text)
        self.frames: list[Frame] = []
        self.muted = False  # in code, or in a column of formulae
        self.has_cells = False  # a file may hold the rows of a table that another opens
        self.is_body = False  # whether this is the top level of a macro's body
        if scope.depth > limits.READING_DEPTH:
            problem = f"arguments, macros or files nest over {limits.READING_DEPTH} deep."
            raise TooDeep(source.name, source.line(start), f"{problem} Flatten them.")

    @property
    def printing(self) -> bool:
        return self.scope.mode is Mode.TEXT and not self.muted

    def inner(self, start: int, stop: int, scope: Scope, source: Source | None = None) -> "Flow":
        scope = scope._replace(depth=self.scope.depth + 1)
        return Flow(self.reading, source or self.source, start, stop, scope)

    def read_prose(self, start: int, stop: int, setting: Setting = Setting.PHRASE) -> None:
        """Read a stretch as prose of its own, such as a footnote."""
        if self.scope.setting is Setting.NAME:
            setting = Setting.NAME
        self.inner(start, stop, self.scope._replace(mode=Mode.TEXT, setting=setting)).read()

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

    def mark(self, kind: Kind, start: int) -> None:
        """Add a mark for what was read from `start` to here."""
        if self.printing:
            self.run.mark(kind, start, self.position)

    def edit(self, change: Change, start: int, end: int) -> None:
        self.reading.add(Edit(self.source, start, end, change), self.scope)

    def keep(self, start: int, stop: int, why: Kept) -> None:
        self.reading.kept[self.source].append((range(start, stop), why))

    def note(self, position: int, message: str) -> None:
        if not self.scope.probe and not self.source.is_package:
            self.reading.note(self.source, position, message)

    def expect(self, signature: Signature, arguments: list[Argument]) -> None:
        """At the end of a macro's body, pass missing arguments on to the macro itself."""
        probe = self.scope.probe
        if probe and self.is_body and self.source.skip_blank(self.position, self.stop) == self.stop:
            missing = signature.parameters[arguments[-1].number + 1 if arguments else 0 :]
            probe.pending = Signature(signature.role, missing) if missing else None

    def end_sentence(self, role: Role = Role.BLOCK) -> None:
        if self.is_body and self.scope.probe:
            self.scope.probe.roles.add(role)
        self._flush()

    def _flush(self) -> None:
        if not self.run.atoms:
            return
        boxed = any(frame.resume or frame.row for frame in self.frames)
        for start, end, segment, extents, enclosed in self.run.finish():
            setting = self.scope.setting
            if setting is Setting.PARAGRAPH and (boxed or enclosed):
                setting = Setting.PHRASE
            prose = Prose(self.source, start, end, segment, extents, setting, self.scope.island)
            self.reading.add(prose, self.scope)

    def push(self, name: str, start: int, resume: int = 0) -> Frame:
        if len(self.frames) >= limits.GROUP_DEPTH:
            problem = f"over {limits.GROUP_DEPTH} groups and environments are open. Close some."
            raise self.source.error(start, problem)
        self.frames.append(Frame(name, start, self.muted, resume))
        return self.frames[-1]

    def open_span(self, start: int, inside: int, resume: int = 0) -> None:
        self.push("{", start, resume)
        self.position = inside
        if self.printing:
            self.run.open(start, inside)

    def _begin_group(self, start: int) -> None:
        braced = _BRACED_LETTER.match(self.text, start, self.stop)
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

    def report_unclosed(self) -> None:
        for frame in self.frames:
            opening = "{" if frame.name == "{" else rf"\begin{{{frame.name}}}"
            self.note(frame.start, f"this {opening} is not closed in its file.")
