"""Converting all the formulae of a document together, so that their letters agree."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tarjam.notation.alphabet import Alphabet
from tarjam.notation.arabtex import ArabtexWriter
from tarjam.notation.constants import find_constants
from tarjam.notation.expansion import DOCUMENT_EXPANSION, EXPANSION_RATE, Macros, commands_in
from tarjam.notation.meaning import Reader, Reading
from tarjam.notation.options import NotationOptions
from tarjam.notation.parser import Parser
from tarjam.notation.rules import Rules, load_rules
from tarjam.notation.shapes import Shape
from tarjam.notation.tree import Kind, Node, UnreadableError, source, walk
from tarjam.notation.writer import Writer
from tarjam.tex.formulae import spreads_arithmetic
from tarjam.tex.macros import Macro
from tarjam.tex.table import symbols

_NO_MACROS: Mapping[str, Macro] = {}
_LONE_LETTER = re.compile(r"\\[A-Za-z]+|[A-Za-z]+")
_ARRAY = re.compile(r"\\begin\{(?:array|matrix|tabular)\}.{0,5000}?\\end\b", re.DOTALL)
_POINTS_SOMEWHERE = re.compile(
    r"arrow|harpoon|mapsto|^\\(to|gets)$|[<>]|\\[{}]|^\\(left|right|big)"
)


class Original(NamedTuple):
    text: str  # without the signs that open and close it
    macros: Mapping[str, Macro] = _NO_MACROS
    environment: str = ""
    in_picture: bool = False
    aliases: frozenset[str] = frozenset()  # the macros that \let made from built-in commands


class Converted(NamedTuple):
    text: str
    obstacle: str  # why it must be set from left to right, if it must
    tree: list[Node] | None  # none if it could not be read, and is unchanged


@dataclass(frozen=True)
class Conversion:
    formulae: list[Converted]
    letters: dict[str, Shape]  # those that the formulae use
    writer: Writer  # it knows shapes for the unused letters too


class Converter:
    def __init__(self, options: NotationOptions) -> None:
        self.options = options
        self.rules: Rules = load_rules(options)
        self._reader = Reader(self.rules, numbers_only=not options.right_to_left)

    def convert(self, originals: Sequence[Original]) -> Conversion:
        if self.options.dialect == "arabtex" and not self.options.right_to_left:
            unchanged = [Converted(original.text, "", None) for original in originals]
            return Conversion(unchanged, {}, ArabtexWriter(self.rules, self.options, {}))
        parsers: dict[int, Parser] = {}
        readings, endings, budget = [], [], DOCUMENT_EXPANSION
        for original in originals:
            macros = original.macros if self.options.right_to_left else _NO_MACROS
            if id(macros) not in parsers:
                parsers[id(macros)] = Parser(
                    self.rules, Macros(macros, self.rules, original.aliases)
                )
            parser, budget = parsers[id(macros)], budget + EXPANSION_RATE * len(original.text)
            reading, ending = self._read(original, parser, budget)
            budget -= parser.tokens.spent
            readings.append(reading)
            endings.append(ending)
        find_constants(readings)
        _find_units(readings)
        used, writer = self._choose_letters(originals, readings)
        formulae = []
        for original, reading, ending in zip(originals, readings, endings, strict=True):
            obstacle = reading.obstacle * self.options.right_to_left
            if ending is None:
                formulae.append(Converted(original.text, obstacle, None))
                continue
            if lacking := {node.text for node in reading.letters} - used.keys():
                obstacle = obstacle or f"no Arabic shape is left for {min(lacking)}"
            text = writer.write(reading.nodes, mirrored=not obstacle) + ending
            formulae.append(Converted(text, obstacle, reading.nodes))
        return Conversion(formulae, used, writer)

    def _read(self, original: Original, parser: Parser, budget: int) -> tuple[Reading, str | None]:
        """Return the formula's meaning and the blank that ends it; None if it has no tree."""
        try:
            nodes, ending, obstacle = parser.parse(original.text, original.environment, budget)
        except UnreadableError as error:
            return Reading(obstacle=str(error)), None
        reading = self._reader.read(nodes)
        if original.in_picture and _points_at_the_picture(reading.nodes):
            obstacle = obstacle or "it points at part of a picture, which is not mirrored"
        if "&" in original.text and any(map(spreads_arithmetic, _ARRAY.findall(original.text))):
            obstacle = obstacle or "it sets the digits of a number in columns"
        reading.obstacle = obstacle or reading.obstacle
        return reading, ending

    def _choose_letters(
        self, originals: Sequence[Original], readings: Sequence[Reading]
    ) -> tuple[dict[str, Shape], Writer]:
        kind = ArabtexWriter if self.options.dialect == "arabtex" else Writer
        if not self.options.right_to_left:
            return {}, kind(self.rules, self.options, {})
        used: set[str] = set()
        arabic: set[str] = set()
        accents = defaultdict(set)
        for original, reading in zip(originals, readings, strict=True):
            used.update([node.text for node in reading.letters])
            for accent, node in reading.accented:
                accents[node.text].add(accent)
            if reading.obstacle:
                used.update(self._hidden_letters(original, reading))
            if not original.text.isascii():
                arabic.update(node.text for node in walk(reading.nodes) if node.kind is Kind.SYMBOL)
        alphabet = Alphabet(self.rules, self.options, taken=arabic)
        alphabet.assign(used, accents)
        letters = {name: shape for name, shape in alphabet.shapes.items() if name in used}
        alphabet.assign(self.rules.letters)
        return letters, kind(self.rules, self.options, alphabet.shapes)

    def _hidden_letters(self, original: Original, reading: Reading) -> Iterable[str]:
        """The letters that only the style file can replace, in what was copied unread."""
        texts = [original.text] if not reading.nodes else []
        for node in walk(reading.nodes):
            if node.kind is Kind.ENVIRONMENT and not node.parts[-1].is_maths:
                texts.append(node.parts[-1].nodes[0].text)
            elif node.text in self.rules.programs:
                texts += [source(part.nodes) for part in node.parts]
            elif node.kind is Kind.COMMAND and node.text in original.macros:
                texts += commands_in(original.macros[node.text].body)
        found = (word for text in texts for word in _LONE_LETTER.findall(text))
        return (word for word in found if word in self.rules.letters)


def _find_units(readings: Sequence[Reading]) -> None:
    r"""Take the m of 5\,m for a unit if it is a variable nowhere else."""
    doubtful = {id(node) for reading in readings for node in reading.maybe_units}
    if not doubtful:
        return
    variables = {n.text for reading in readings for n in reading.letters if id(n) not in doubtful}
    for reading in readings:
        for node in reading.maybe_units:
            if node.text not in variables:
                node.kind = Kind.UNIT
        if reading.maybe_units:
            reading.letters = [node for node in reading.letters if node.kind is Kind.LETTER]


def _points_at_the_picture(nodes: list[Node]) -> bool:
    r"""Whether a label such as $\to$ or $x <$ has a sign with nothing at one end of it."""
    if not nodes:
        return False
    relations = symbols()["relations"]
    has_letters = any(node.kind in (Kind.LETTER, Kind.NUMBER) for node in walk(nodes))
    return any(
        node.text in relations or (_POINTS_SOMEWHERE.search(node.text) and not has_letters)
        or (node.kind is Kind.SYMBOL and ("arrow" in node.text or node.text in symbols()["arrows"]))
        for node in (nodes[0], nodes[-1])
    )  # fmt: skip
