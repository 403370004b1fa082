"""What the reader knows at a point in the document, and what it has found so far."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from tarjam.documents.document import Note
from tarjam.documents.latex.history import History
from tarjam.documents.latex.nodes import Kept, Node, Prose, Setting
from tarjam.documents.latex.tree import Tree
from tarjam.segment import Kind
from tarjam.tex.macros import Definition
from tarjam.tex.source import Source
from tarjam.tex.table import Content, Parameter, Role, Signature, parse_signature
from tarjam.tex.tokens import COMMAND_WITH_AT

_PARAMETER = re.compile(r"(?<![#\\])#([1-9])")
_SETTER = re.compile(r"\\([A-Za-z@]+)(?:true|false)$")


class Mode(Enum):
    TEXT = auto()
    SETUP = auto()  # commands are obeyed but nothing is printed, as in the preamble
    PICTURE = auto()


@dataclass(eq=False)
class Probe:
    """What reading the body of a macro has shown about it."""

    nodes: list[Node] = field(default_factory=list)
    contents: dict[int, set[Content]] = field(default_factory=dict)  # by parameter number
    kinds: set[Kind] = field(default_factory=set)  # of the marks at its top level
    flowing: set[int] = field(default_factory=set)  # parameters that stand in its own sentence
    roles: set[Role] = field(default_factory=set)  # BLOCK, SWITCH or CODE, if met at its top level
    pending: Signature | None = None  # what its last command still expects
    reads_files: bool = False


class Scope(NamedTuple):
    mode: Mode
    setting: Setting = Setting.PARAGRAPH
    island: bool = False
    in_formula: bool = False
    probe: Probe | None = None
    depth: int = 0


class Edges(NamedTuple):
    """The environments and formulae that a macro ends and begins, such as "equation" or "$"."""

    closes: tuple[str, ...] = ()
    opens: tuple[str, ...] = ()
    verbatim: bool = False  # it changes how TeX reads characters


class Meaning(NamedTuple):
    signature: Signature
    edges: Edges = Edges()
    reads_files: bool = False


class Reading:
    def __init__(self, tree: Tree, declared: dict[str, str], language: str) -> None:
        self.tree = tree
        self.language = language  # babel's name for the source language
        # Commands have their backslash; environments have none.
        self.declared = {name: parse_signature(text) for name, text in declared.items()}
        self.inferred: dict[str, Signature] = {}  # from \newtheorem and the like
        self.definitions: dict[str, Definition] = {}
        self.history = History()
        self.meanings: dict[Definition, Meaning] = {}
        self.edges: dict[Definition, Edges] = {}
        self.in_formulae: dict[Definition, tuple[Parameter, ...]] = {}
        self.probes: list[tuple[Definition, Probe, bool]] = []  # the flag: read as a formula
        self.not_prose: set[str] = set()  # macros that are also used in keys or formulae
        self.nodes: list[Node] = []
        self.kept: dict[Source, list[tuple[range, Kept]]] = defaultdict(list)
        self.notes: dict[Note, None] = {}
        self.flags: dict[str, bool | None] = {r"\iffalse": False, r"\iftrue": True}
        self.unsteady: set[str] = set()  # flags that may be set where the reader cannot follow
        self.conditionals: list[bool | None] = []
        self.follows_conditionals = True
        self.in_preamble: set[str] = set()  # macros that the author certainly defines there
        self.math_columns: set[str] = set()
        self.short_verbs = ""
        self.packages: set[str] = set()
        self.code_macros: set[str] = set()  # home-made verbatim, to be set from left to right
        self.code_environments: set[str] = set()
        self.document_class = ""
        self.open_documents = 0
        self.has_body = self.finished = False
        self.expansions = self.expanded_length = 0
        self.endless: set[tuple[Source, str, int]] = set()  # searches for a closer that failed
        self.visited: set[str] = set()
        self.folders = [tree.home]  # where \input looks, innermost \import last
        self.outside: list[str] = []
        self.absent: list[str] = []  # files of prose that are named, and not there

    def add(self, node: Node, scope: Scope) -> None:
        if scope.probe:
            scope.probe.nodes.append(node)
        # Of what a published package holds, only the names of its theorems are the document's.
        elif (
            not isinstance(node, Prose)
            or not node.source.is_library
            or node.setting is Setting.NAME
        ):
            self.nodes.append(node)

    def note(self, source: Source, position: int, message: str) -> None:
        self.notes[Note(source.name, source.line(position), message)] = None

    def see(self, text: str, content: Content, scope: Scope) -> None:
        """Record that `text` is used as something other than prose."""
        if scope.probe:
            for number in _PARAMETER.findall(text):
                scope.probe.contents.setdefault(int(number), set()).add(content)
        if "\\" in text and content is not Content.GUESS:
            names = COMMAND_WITH_AT.findall(text)
            self.not_prose.update(names)
            self.unsettle(names)

    def unsettle(self, commands: list[str]) -> None:
        self.unsteady.update(rf"\if{m[1]}" for m in map(_SETTER.match, commands) if m)

    def resolve(self, name: str) -> tuple[str, Definition | None]:
        r"""Follow \let and macros that only stand for another, to a definition or a built-in."""
        for _ in range(20):
            definition = self.definitions.get(name)
            if definition is None or name in self.declared:
                return name, None
            body = definition.macro.body[:500].strip()  # enough to tell a lone command
            if definition.is_alias:
                return {"{": r"\bgroup", "}": r"\egroup"}.get(body, body), None
            if definition.parameters or not COMMAND_WITH_AT.fullmatch(body) or "@" in body:
                return name, definition
            name = body
        return name, None

    def prose_in_macros(self) -> list[Node]:
        """Return the prose in the bodies of those macros that are only ever printed."""
        unsafe, waiting = set(), list(self.not_prose)
        while waiting:
            name = waiting.pop()
            if name not in unsafe and name in self.definitions:
                unsafe.add(name)
                waiting += COMMAND_WITH_AT.findall(self.definitions[name].macro.body)
        return [
            node
            for definition, probe, as_formula in self.probes
            if as_formula or definition.macro.name not in unsafe
            for node in probe.nodes
        ]
