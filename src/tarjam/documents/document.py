"""What every format offers, so that the translator need not know which one it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from tarjam.documents.hook import Notation
from tarjam.documents.known import Known
from tarjam.documents.syntax import Syntax
from tarjam.languages.table import code_pages
from tarjam.segment import Doubt, Origin, Segment


class Passage(NamedTuple):
    """A segment and where it stands."""

    segment: Segment
    file: str  # relative to the document's folder
    line: int


class Note(NamedTuple):
    """Something that the user should look at, such as text that was left as it is."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.message}"


@dataclass(frozen=True)
class ReadOptions:
    source: str = "en"
    macros: Mapping[str, str] = field(default_factory=dict)  # "\name" or "name" -> declaration
    root: Path | None = None  # the folder that holds the whole document
    target: str | None = None  # if known, a catalogue in another language is refused at once
    known: Known = field(default_factory=Known)

    @property
    def code_pages(self) -> list[str]:
        return code_pages(self.source, self.target)


@dataclass(frozen=True)
class Style:
    source: str
    target: str
    bilingual: bool = False
    emphasis: bool = True
    notation: Notation | None = None
    folder: Path | None = None  # where the files will land, for paths that lead out of it
    doubts: Mapping[int, Sequence[Doubt]] = field(default_factory=dict)  # by passage
    origins: Mapping[int, Origin] = field(default_factory=dict)  # by passage, if not the engine
    review: bool = False  # whether the reader sees them, and not only whoever edits the file
    is_traced: bool = False  # rendered only to find the sentences, and so always in UTF-8


@dataclass(frozen=True)
class Rendering:
    """The files of a translation by relative name: new content, or a file to copy."""

    main: str
    files: Mapping[str, bytes | Path]
    is_tree: bool = False  # whether it needs a folder of its own
    report: Sequence[str] = ()
    syntax: Syntax | None = None  # without one, an edited output is kept but not merged


class Document(Protocol):
    @property
    def passages(self) -> Sequence[Passage]:
        """The prose, in reading order."""

    @property
    def notes(self) -> Sequence[Note]: ...

    @property
    def inputs(self) -> Sequence[Path]:
        """The files that it was read from, which must never be overwritten."""

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        """Return the document with one translation in the place of each passage."""
