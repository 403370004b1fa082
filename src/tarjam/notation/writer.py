"""Writing the tree of a formula as LaTeX in Arabic notation."""

import re
from collections.abc import Mapping

from tarjam.notation.options import NotationOptions
from tarjam.notation.rules import Rules
from tarjam.notation.shapes import Shape
from tarjam.notation.tree import Kind, Node, join, set_of, source

EASTERN_DIGITS = {ord(str(value)): digit for value, digit in enumerate("٠١٢٣٤٥٦٧٨٩")}
_STANDARD_FUNCTIONS = set_of(
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth log ln lg exp lim limsup "
    "liminf max min sup inf det dim ker deg arg gcd"
)
_PLAIN_NUMBER = re.compile(r"\d+(\.\d+)?")
_COMMAND = re.compile(r"\\(begin|end)\{([^{}]*)\}|\\[^\W\d_]+|\\.", re.DOTALL)
_DOTS = set_of(r"\cdot \cdotp \centerdot · ⋅")
_FIGURES = (Kind.NUMBER, Kind.NUMERAL, Kind.DIGITS)
_START = Node(Kind.TEXT, "")
BEGIN_END = {"begin": r"\ابدأ", "end": r"\اختم"}


def latin_function(command: str) -> str:
    return command if command[1:] in _STANDARD_FUNCTIONS else rf"\operatorname{{{command[1:]}}}"


def _beside_digits(nodes: list[Node], at: int) -> bool:
    before = next((node for node in reversed(nodes[:at]) if node.kind is not Kind.SCRIPT), _START)
    return any(node.kind in _FIGURES for node in (before, *nodes[at + 1 : at + 2]))


class Writer:
    """Writes for the style file tarjam-math.sty."""

    def __init__(self, rules: Rules, options: NotationOptions, shapes: Mapping[str, Shape]) -> None:
        self.rules, self.options = rules, options
        self.letters = {name: self.shape(shape) for name, shape in shapes.items()}
        self.separators = rules.separators
        self.digits = EASTERN_DIGITS if options.digits == "eastern" else {}
        marks = {ord("."): rules.separators["decimal"], ord(","): rules.separators["thousands"]}
        self._number_table = self.digits | marks

    def write(self, nodes: list[Node], mirrored: bool = True) -> str:
        pieces: list[str] = []
        self._sequence(nodes, self.rules.signs if mirrored else {}, pieces)
        text = join(pieces)
        return _COMMAND.sub(self._rename, text) if self.options.arabic_commands else text

    def _sequence(self, nodes: list[Node], signs: Mapping[str, str], out: list[str]) -> None:
        previous = _START
        for at, node in enumerate(nodes):
            kind, text = node.kind, node.text
            # The Eastern zero is a dot, so 80·8 would read as 8008.
            if self.options.digits == "eastern" and text in _DOTS and _beside_digits(nodes, at):
                text = r"\times"
            out.append(node.before)
            if kind is Kind.LETTER:
                # The space keeps an editor from joining the letters of a product into a word.
                if previous.kind is Kind.LETTER and not node.before:
                    out.append(" ")
                letter = self.letters.get(text, text)
                is_argument = self.rules.may_take_argument(previous)
                out.append(f"{{{letter}}}" if is_argument and letter[0] == "\\" else letter)
            elif kind is Kind.SYMBOL:
                is_unmirrored = text in self.rules.unmirrored
                out.append(self.unmirrored(text) if is_unmirrored else signs.get(text, text))
            elif kind is Kind.NUMBER:
                out.append(self.number(text))
            elif kind is Kind.SEPARATOR:
                out.append(self.separators.get(text, text))
            elif kind is Kind.FUNCTION:
                out.append(signs.get(text) or self.function(text))
            elif kind is Kind.UNIT:
                out.append(self.unit(text))
            elif kind is Kind.NAME:
                out.append(self._name(node, after_name=previous.kind is Kind.NAME))
            elif kind is Kind.NUMERAL:
                out.append(self._numeral(node, signs))
            else:
                out.append(text)
                for part in node.parts:
                    out.append(part.opening)
                    self._sequence(part.nodes, signs, out)
                    out += part.after, part.closing
            previous = node

    def shape(self, shape: Shape) -> str:
        text = shape.letter if shape.form == "plain" else rf"\math{shape.form}{{{shape.letter}}}"
        if not self.options.letter_dots and shape != shape.without_dots():
            text = rf"{{\alpwithdots {text}}}"
        return rf"\mathbf{{{text}}}" if shape.bold else text

    def unmirrored(self, text: str) -> str:
        return rf"\unmirrored{{{text}}}" if self.options.right_to_left else text

    def number(self, text: str) -> str:
        if text.count(".") > 1:  # a version or a section, whose points are not decimal
            return self.unmirrored(text.translate(self.digits))
        written = text.translate(self._number_table)
        return written if _PLAIN_NUMBER.fullmatch(text) else self.unmirrored(written)

    def _numeral(self, node: Node, signs: Mapping[str, str]) -> str:
        first, *rest = node.parts[0].nodes
        pieces = [first.text.translate(self._number_table)]
        point = Node(Kind.TEXT, ".".translate(self._number_table))
        self._sequence([point if node.text == "." else node for node in rest], signs, pieces)
        return self.unmirrored(join(pieces))

    def function(self, command: str) -> str:
        name = command[1:]
        if not self.options.right_to_left:
            return command
        if not (word := self.rules.functions[name]):
            return latin_function(command)
        return rf"\arabfun{'*' * (name in self.rules.limits)}{{{word}}}"

    def unit(self, name: str) -> str:
        return rf"\arabunit{{{self.rules.units[name]}}}"

    def _name(self, node: Node, after_name: bool) -> str:
        """The style file keeps a run of letters in order; anything more must be marked."""
        if node.text.removesuffix("*") not in self.rules.fonts:
            return self.unmirrored(source([Node(Kind.TEXT, node.text, "", node.parts)]))
        text = source(node.parts[0].nodes)
        is_run = text.isalpha() and not (after_name and len(text) == 1)
        return f"{node.text}{{{text if is_run else self.unmirrored(text)}}}"

    def _rename(self, match: re.Match[str]) -> str:
        names = self.rules.arabic_names
        if match[1] and match[2] in names:
            return f"{BEGIN_END[match[1]]}{{{names[match[2]]}}}"
        return names.get(match[0], match[0])
