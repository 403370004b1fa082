"""The stretches of source that the writer may replace. All else is copied."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from tarjam.segment import Segment
from tarjam.tex.macros import Macro
from tarjam.tex.source import Source


class Setting(Enum):
    """What surrounds a piece of prose, and so what its translation must not contain bare."""

    PARAGRAPH = auto()
    PHRASE = auto()  # an argument, a cell
    BRACKETS = auto()  # an argument that some character other than } ends
    VALUE = auto()  # the value of an option, or an item in a list
    INDEX = auto()
    NAME = auto()  # printed by LaTeX wherever it likes, or not printed: a theorem's name


class Kept(IntEnum):
    """Why a stretch is not translated."""

    UNPRINTED = 0  # or not in the source language, or the titles of cited works
    CODE = auto()
    NAME = auto()
    PICTURE = auto()
    LIBRARY = auto()
    OTHER = auto()


class Change(Enum):
    EMPHASIS = auto()  # removed if emphasis is dropped
    ENCODING = auto()  # becomes utf8
    DRIVER = auto()  # an option for an engine other than LuaTeX
    LANGUAGE = auto()  # the name of the source language
    OUTSIDE = auto()  # a path that leaves the document's folder
    FIGURES = auto()  # the start of a table that must run from the left
    FIGURES_END = auto()
    SETUP = auto()  # the place for the language's set-up


@dataclass(eq=False, slots=True)
class Node:
    source: Source
    start: int
    end: int


@dataclass(eq=False, slots=True)
class Prose(Node):
    segment: Segment
    extents: list[tuple[int, int]]  # of each mark, by its number
    setting: Setting
    island: bool  # inside a formula or picture, so it must state its own direction


@dataclass(eq=False, slots=True)
class Clause(Prose):
    r"""Words of a formula with the mathematics around them. Its marks' extents have no $."""

    command: str  # such as \text
    display: bool  # whether its mathematics needs \displaystyle inside that command
    opening: str  # a space to part it from the mathematics before, or the & that it held
    gaps: frozenset[int]  # the edges of marks at which there was a wide space


@dataclass(eq=False, slots=True)
class Expression(Node):
    """Mathematics, or a name, outside math mode. It must run from the left."""

    maths: str = ""  # the same in math mode, for a notation to rewrite
    text: str = ""  # as its segment has it, if it is not a mark there
    is_label: bool = False  # letters in a picture, which only a notation changes


@dataclass(eq=False, slots=True)
class Maths(Node):
    body: range
    display: bool
    island: bool
    macros: Mapping[str, Macro]


@dataclass(eq=False, slots=True)
class Edit(Node):
    change: Change
