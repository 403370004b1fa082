"""Formulae as MathML, which browsers render with no script."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from math_core import LatexError, LatexToMathML

from tarjam.notation.expansion import Macros, Tokens
from tarjam.notation.options import NotationOptions
from tarjam.notation.rules import Rules, load_rules
from tarjam.notation.tree import UnreadableError, join
from tarjam.segment import Kind, Mark
from tarjam.tex.macros import Macro
from tarjam.tex.table import load_data

_FORMULAE = (Kind.TERM, Kind.STATEMENT, Kind.DISPLAY)
_LONGEST = 20_000  # characters, once the macros are expanded
_MOST_IN_TEXT = 20
_REMEMBERED = 2_000  # since the page asks for its sentences again and again
_DELIMITED = re.compile(r"\$\$(.*)\$\$|\$(.*)\$|\\\[(.*)\\\]|\\\((.*)\\\)", re.DOTALL)
# The page shows one formula at a time, so it could only number them wrongly.
_NUMBERING = re.compile(r"\\label\s*\{[^{}]*\}|\\(?:nonumber|notag|qedhere)\b")
_REFERENCE = re.compile(r"\\(?:eq)?ref\s*\{[^{}]*\}")
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([A-Za-z]+)\*?\}")
_STYLED_OPERATOR = re.compile(r"\\operatorname\s*\*?(?=\s*\{[^}]*[\\{])")
_NOT_MATHEMATICS = re.compile(r"(?<!\\)(?:\\\\)*[%#]|\^\^|[^\x20-\x7e]")
_TEXT = re.compile(r"\\(text(?:rm|it|bf|normal)?|[mh]box)\s*\{([^{}$]*)\$([^$]*)\$")


@cache
def _tools() -> tuple[Rules, dict[str, dict[str, str]]]:
    return load_rules(NotationOptions()), load_data(Path(__file__).with_name("formulae.yaml"))


def _commands(latex: str) -> set[str]:
    return set(re.findall(r"\\[A-Za-z@]+", latex))


class Formulae:
    def __init__(self, macros: Mapping[str, Macro]) -> None:
        rules, known = _tools()
        self._environments = known["environments"]
        spelt = {
            name: Macro(name, max(map(int, re.findall(r"#(\d)", body)), default=0), None, body)
            for name, body in known["commands"].items()
        }
        self._macros = Macros({**spelt, **macros}, rules)
        self._names = {*spelt, *macros}
        self._converter = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
        self.mathml = lru_cache(_REMEMBERED)(self._mathml)

    def _mathml(self, mark: Mark) -> str | None:
        """Return None for what is no formula, or cannot be converted and is shown as written."""
        if mark.kind not in _FORMULAE:
            return None
        try:
            latex = self._expanded(mark.source).strip()
            if len(latex) > _LONGEST:
                return None
            is_display = mark.kind is Kind.DISPLAY
            return self._converter.convert_with_local_state(
                self._plain(latex), displaystyle=is_display
            )
        except (UnreadableError, LatexError):
            return None

    def fault(self, mark: Mark, is_repeated: bool) -> str | None:
        """Say why a formula that a user added must not go to TeX."""
        if _NUMBERING.search(mark.source):
            return "has a label or a number, which must stand once. Type it without."
        if is_repeated:
            return None
        if not _NOT_MATHEMATICS.search(mark.source) and self.mathml(mark):
            # What a macro of the page's drops would still reach TeX, so all must have been read.
            unread = _commands(mark.source) - _commands(self._plain(self._expanded(mark.source)))
            if unread <= self._names:
                return None
        return "cannot be read as mathematics. Check its commands and braces."

    def _expanded(self, source: str) -> str:
        tokens, found = Tokens(source, self._macros), []
        while tokens.peek():
            found += [" " * bool(tokens.take_blank()), tokens.stack.pop()]
        return join(found)

    def _plain(self, latex: str) -> str:
        if delimited := _DELIMITED.fullmatch(latex):
            latex = delimited[delimited.lastindex or 0]
        latex = _REFERENCE.sub(r"(\\cdot)", _NUMBERING.sub("", latex))
        latex = _STYLED_OPERATOR.sub(r"\\mathop", latex).replace("\\\n", "\\ ")
        # The converter takes no formula inside text, so close the text around each.
        for _ in range(min(latex.count("$") // 2, _MOST_IN_TEXT)):
            latex = _TEXT.sub(r"\\\1{\2}{\3}\\\1{", latex)
        return _ENVIRONMENT.sub(self._environment, latex)

    def _environment(self, match: re.Match[str]) -> str:
        edge, name = match.groups()
        if name not in self._environments:
            return match[0]
        other, brace, columns = self._environments[name].partition("{")
        return rf"\{edge}{{{other}}}{(brace + columns) * (edge == 'begin')}" if other else ""
