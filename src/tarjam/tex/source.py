"""A TeX file, and finding where its groups and arguments end as TeX would."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from tarjam.core.errors import InputError
from tarjam.tex.table import Content, Parameter
from tarjam.tex.tokens import COMMAND_WITH_AT

LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
PARAGRAPH_END = rf"{LINE_END}[ \t]*{LINE_END}"
COMMENT = r"%[^\r\n]*"
# What TeX passes over before an argument: spaces, comments and line ends, but no empty line.
_BLANK = re.compile(rf"(?:[ \t]+|(?:{COMMENT})?{LINE_END}(?![ \t]*[\r\n]))*+")
# Addresses and \verb hide braces and percent signs.
_HIDING = r"\\(?:url|href|path|nolinkurl)\s*\{[^{}\s]*\}|\\verb\*?([^\sA-Za-z*{}@])[^\r\n]*?\1"
_BRACE = re.compile(rf"{_HIDING}|\\[\s\S]|{COMMENT}|[{{}}]")
_RAW_BRACE = re.compile(r"[{}]")
_ANY_TOKEN = re.compile(rf"\\[A-Za-z@]+|\\[\s\S]|{COMMENT}|{PARAGRAPH_END}|#{{1,8}}\d|[\s\S]")
_UNIT = r"(?:true\s*)?(?:pt|pc|in|bp|cm|mm|dd|cc|sp|em|ex|mu|px|fil+)"
_REGISTER = r"(?:\\(?:wd|ht|dp|dimen|count|skip)\s*(?:\d+|\\[A-Za-z@]+)|\\value\{[^{}]*\}|#\d"
_REGISTER += r"|\\(?:dim|num)expr[^\r\n]{0,200}?\\relax|\\[A-Za-z@]+)"
_FACTOR = r"(?:\d+(?:[.,]\d*)?|[.,]\d+|#\d)"
_AMOUNT = (
    rf"[-+ \t]*+(?:{_FACTOR}(?:\s*{_UNIT}|{_REGISTER})?"
    rf"""|"[0-9A-F]+|'[0-7]+|`\\?.|{_REGISTER}(?:[ \t]*{_UNIT}\b)?)"""
)
QUANTITY = re.compile(
    rf"\s*+(?:=|by\b)?\s*+{_AMOUNT}(?:\s*+plus\s*+{_AMOUNT})?(?:\s*+minus\s*+{_AMOUNT})?"
)
_BOX = re.compile(rf"(?:\s*+(?:to|spread|width|height|depth|at|scaled)\s*+{_AMOUNT})+")
_MOST_INTERNAL_NAMES = 40
_LICENCE = re.compile(r"copyright|LPPL|LaTeX Project Public|docstrip", re.IGNORECASE)
_PASSED_ON = re.compile(r"#\d(?=[{\[])")
_EXTRA_OPTION = re.compile(r"\[[^\[\]{}%]{0,200}\](?=\{)")
_CLOSERS = {"[": "]", "(": ")", "<": ">"}


class Argument(NamedTuple):
    parameter: Parameter
    start: int  # of what it holds
    stop: int
    end: int  # after its closing delimiter
    number: int  # its parameter's place in the signature

    def holding(self, content: Content) -> "Argument":
        return self._replace(parameter=self.parameter._replace(content=content))


class Source:
    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text
        self.is_package = name.endswith((".sty", ".cls"))
        # A published package, unlike an author's own, has a licence or many internal names.
        self.is_library = self.is_package and bool(
            text.count("@") > _MOST_INTERNAL_NAMES or _LICENCE.search(text, 0, 3000)
        )
        self._partner: dict[int, int] = {}
        self._hopeless: dict[str, dict[int, int]] = {}

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(LINE_END, self.text))]

    def line(self, position: int) -> int:
        return bisect_right(self._line_starts, position)

    def error(self, position: int, problem: str) -> InputError:
        return InputError(self.name, self.line(position), problem)

    def skip_blank(self, position: int, stop: int) -> int:
        match = _BLANK.match(self.text, position, stop)
        return match.end() if match else position

    def group_end(self, start: int) -> int:
        """Return the position after the brace that closes the one at `start`."""
        if start not in self._partner:
            opened = []
            for match in _BRACE.finditer(self.text, start):
                if match[0] == "{":
                    opened.append(match.start())
                elif match[0] == "}":
                    self._partner[opened.pop()] = match.end()
                    if not opened:
                        break
            self._partner.update(dict.fromkeys(opened, -1))
        if self._partner[start] < 0:
            raise self.error(start, "this { is never closed. Add the missing }.")
        return self._partner[start]

    def find(self, closer: str, position: int, stop: int) -> int:
        """Return where `closer` next stands outside all braces, or -1."""
        # Places from which a search has failed, so that many stray brackets take linear time.
        hopeless = self._hopeless.setdefault(closer, {})
        passed = []
        while match := _ANY_TOKEN.match(self.text, position, stop):
            token = match[0]
            if token == "}" or hopeless.get(position, -1) >= stop:
                break
            if token.isspace() and (closer == " " or (closer == r"\par" and len(token) > 1)):
                return position
            if self.text.startswith(closer, position) and len(token) <= len(closer):
                return position
            if not token.isalnum():
                passed.append(position)
            position = self.group_end(position) if token == "{" else match.end()
        hopeless.update(dict.fromkeys(passed[::16], stop))
        return -1

    def split(self, separator: str, start: int, stop: int) -> list[tuple[int, int]]:
        """Cut a stretch at each `separator` that stands outside braces and formulae."""
        parts, position, in_formula = [], start, False
        while match := _ANY_TOKEN.match(self.text, position, stop):
            in_formula ^= match[0] == "$"
            if match[0] == separator and not in_formula:
                parts.append((start, position))
                start = match.end()
            position = self.group_end(position) if match[0] == "{" else match.end()
        return [*parts, (start, stop)]

    def arguments(
        self, parameters: Iterable[Parameter], position: int, stop: int
    ) -> tuple[list[Argument], int]:
        """Return the arguments that are present, and where the last one ends."""
        found = []
        for number, parameter in enumerate(parameters):
            if extent := self._argument(parameter, position, stop):
                found.append(Argument(parameter, *extent, number))
                position = extent[2]
        return found, position

    def _argument(self, parameter: Parameter, at: int, stop: int) -> tuple[int, int, int] | None:
        opener, content, closer = parameter
        if not opener and not closer:
            match = (QUANTITY if content is Content.QUANTITY else _BOX).match(self.text, at, stop)
            return (at, match.end(), match.end()) if match else None
        start = self.skip_blank(at, stop)
        if start >= stop:
            return None
        first = self.text[start]
        if not opener:
            close = self.find(closer, start, stop)
            length = 0 if closer in (" ", r"\par") else len(closer)
            return (start, close, close + length) if close >= 0 else None
        if opener == "*":
            flag = closer or "*"
            present = self.text.startswith(flag, start, stop)
            return (start, start, start + len(flag)) if present else None
        # In a macro's body, beamer's overlay is a parameter, as in \color#2{red}.
        if opener == "<" and (overlay := _PASSED_ON.match(self.text, start, stop)):
            return start, overlay.end(), overlay.end()
        if opener not in "{?":
            if first != opener:
                return None
            close = self.find(closer or _CLOSERS[opener], start + 1, stop)
            return (start + 1, close, close + 1) if close >= 0 else None
        if content is Content.CODE and first not in "\\#}":
            return self._code(start, stop)
        # A class may give a command one more option than the table knows of.
        if opener == "{" and (option := _EXTRA_OPTION.match(self.text, start, stop)):
            first, start = "{", option.end()
        if first == "{":
            end = self.group_end(start)
            return (start + 1, end - 1, end) if end <= stop else None
        if opener == "?" or first in "}$&%\r\n":
            return None
        if first.isalpha() and content is Content.TEXT:
            return None  # one letter is no prose: this is another command of the same name
        token = COMMAND_WITH_AT.match(self.text, start, stop) or _ANY_TOKEN.match(self.text, start)
        return (start, token.end(), token.end()) if token else None

    def _code(self, start: int, stop: int) -> tuple[int, int, int]:
        delimiter, depth = self.text[start], 0
        if delimiter == "{":
            for match in _RAW_BRACE.finditer(self.text, start, stop):
                depth += 1 if match[0] == "{" else -1
                if depth == 0:
                    return start + 1, match.start(), match.end()
        elif (close := self.text.find(delimiter, start + 1, stop)) >= 0:
            return start + 1, close, close + 1
        raise self.error(start, f"the code that {delimiter} opens here is never closed. Close it.")
