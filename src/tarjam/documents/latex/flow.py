"""The reader's place in one stretch of one file, and what is open there."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from tarjam.core.errors import InputError
from tarjam.documents import limits
from tarjam.documents.latex.nodes import Change, Edit, Expression, Kept, Prose, Setting
from tarjam.documents.latex.reading import Mode, Reading, Scope
from tarjam.documents.latex.sentences import Run, Sentence
from tarjam.segment import Kind
from tarjam.tex.source import Argument, Source
from tarjam.tex.table import Role, Signature

ALIGNS_NUMBERS = ("siunitx", "dcolumn", "numprint", "rccol")
# With no words near, what touches a command is more likely its argument, as in \line(1,0).
_AFTER_COMMAND = re.compile(r"\\[A-Za-z@]+\*?(?:\([^()]*\)|\[[^\[\]]*\])*\Z")
_LABEL = re.compile(r"\s*((?:[A-Za-z]|[A-Z]{2,3})'*)\s*")


class TooDeep(InputError):
    """Unlike other faults, this one counts even in the body of a macro."""


@dataclass
class Row:
    formulae: list[bool]  # for each column
    column: int = 0
    aligns_numbers: bool = False  # as siunitx does, which must find them bare


@dataclass(slots=True)
class Frame:
    """An open group or environment."""

    name: str  # of the environment, or { for a group
    start: int
    muted: bool  # whether text was being passed over before it
    resume: int = 0  # where the command that it is an argument of ends
    row: Row | None = None


class Flow(ABC):
    """TeX nests without limit, so each construct reads its parts through these methods."""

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
        return type(self)(self.reading, source or self.source, start, stop, scope)

    def read_prose(self, start: int, stop: int, setting: Setting = Setting.PHRASE) -> None:
        """Read a stretch as prose of its own, such as a footnote."""
        if self.scope.setting is Setting.NAME:
            setting = Setting.NAME
        self.inner(start, stop, self.scope._replace(mode=Mode.TEXT, setting=setting)).read()

    def read_picture(self, start: int, stop: int) -> None:
        self.keep(start, stop, Kept.PICTURE)
        self.inner(start, stop, self.scope._replace(mode=Mode.PICTURE, island=True)).read()

    @abstractmethod
    def read_maths(self, start: int, stop: int) -> None:
        """Read the prose in a stretch that is known to be a formula."""

    @abstractmethod
    def read(self) -> None:
        """Read from here to the end of the stretch."""

    @abstractmethod
    def has_handler(self, command: str) -> bool:
        """Whether the reader has code of its own for `command`."""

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
        whole = self.run.atoms[0].start, self.run.atoms[-1].end
        sentences = list(self.run.finish())
        self._add_expressions(sentences)
        if self.scope.island and not self.scope.in_formula and not sentences:
            self._add_label(*whole)
        for start, end, segment, extents, enclosed in sentences:
            setting = self.scope.setting
            if setting is Setting.PARAGRAPH and (boxed or enclosed):
                setting = Setting.PHRASE
            prose = Prose(self.source, start, end, segment, extents, setting, self.scope.island)
            self.reading.add(prose, self.scope)

    def _add_expressions(self, sentences: list[Sentence]) -> None:
        found, self.run.expressions, scope = self.run.expressions, [], self.scope
        # A name or an index entry may be used as a key, or before the set-up has run.
        if scope.setting is Setting.INDEX or (scope.setting is Setting.NAME and not scope.probe):
            return
        needs_words = scope.island or scope.probe or scope.setting is Setting.VALUE
        in_figures = any(frame.row and frame.row.aligns_numbers for frame in self.frames)
        in_figures |= self.has_cells and not self.reading.packages.isdisjoint(ALIGNS_NUMBERS)
        for start, end, maths, text in found:
            has_words = any(s.start <= start and end <= s.end for s in sentences)
            is_printed = not (needs_words or in_figures or self.source.is_package)
            if has_words or (
                is_printed and not _AFTER_COMMAND.search(self.text, max(start - 40, 0), start)
            ):
                self.reading.add(Expression(self.source, start, end, maths, text), scope)

    def _add_label(self, start: int, end: int) -> None:
        if not self.scope.probe and (label := _LABEL.fullmatch(self.text, start, end)):
            node = Expression(self.source, *label.span(1), maths=label[1], is_label=True)
            self.reading.add(node, self.scope)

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

    def report_unclosed(self) -> None:
        for frame in self.frames:
            opening = "{" if frame.name == "{" else rf"\begin{{{frame.name}}}"
            self.note(frame.start, f"this {opening} is not closed in its file.")


# Reads a command, given its name and where it starts.
Handler = Callable[[Flow, str, int], None]
