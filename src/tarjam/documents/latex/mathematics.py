"""Finding where a formula ends, and the prose inside it."""

import re

from tarjam.documents.latex import meanings, pictures
from tarjam.documents.latex.clauses import read_clauses
from tarjam.documents.latex.edges import DELIMITERS, built_in_edges, find_end, of_macro
from tarjam.documents.latex.flow import Flow
from tarjam.documents.latex.nodes import Maths
from tarjam.documents.latex.reading import Edges
from tarjam.segment import Kind
from tarjam.tex.formulae import classify
from tarjam.tex.macros import DEFINERS, read_definition
from tarjam.tex.source import COMMENT, PARAGRAPH_END, Argument
from tarjam.tex.table import Content, Role, commands, parse_signature, symbols

_TOKEN = re.compile(
    rf"\\(begin|end)\s*\{{([^{{}}]*)\}}|\\[A-Za-z]+|\\[\s\S]|{COMMENT}|{PARAGRAPH_END}|[{{}}$&]|#\d"
)
_CELL_END = re.compile(r"\\\\|\\(?:end|label|nonumber)\b")
_APPLIED = re.compile(r"\s*(?:[(_^]|\\left\s*\(|\\big+l?\s*\()")
_FONT_SWITCH = re.compile(r"\\(?:rm|it|bf|sf|sc|sl|tiny|small|scriptsize|footnotesize|upshape)\b ?")
_NAME = re.compile(r"[-\w.]*")
_TEXT_COLUMN = ("cases*", "dcases*", "rcases*", "drcases*", "numcases", "subnumcases")
_TEXT = parse_signature("span * {text}")


def read_dollar(flow: Flow, start: int) -> None:
    opener = "$$" if flow.text.startswith("$$", start, flow.stop) else "$"
    flow.position = start + len(opener)
    if opener == "$$" and flow.frames and flow.frames[-1].row:
        flow.mark(Kind.SILENT, start)  # in a cell, TeX reads $$ as an empty formula
    else:
        read_formula(flow, start, (opener,), display=opener == "$$")


def read_formula(flow: Flow, start: int, opens: tuple[str, ...], display: bool) -> None:
    """Read on to the end of the formula that was opened between `start` and here."""
    scan = _Scan(flow, flow.position, flow.stop, opens)
    close = scan.run()
    if close is None and not flow.scope.probe:
        opening = flow.text[start : flow.position].strip()
        raise flow.source.error(
            start, f"the formula that {opening} opens is never closed. Close it."
        )
    body = range(flow.position, flow.stop if close is None else close)
    flow.position = flow.stop if close is None else scan.flow.position
    add_formula(flow, start, body, display)


def add_formula(flow: Flow, start: int, body: range, display: bool) -> None:
    scope = flow.scope
    if not scope.in_formula and not scope.probe:
        macros = flow.reading.history.now
        maths = Maths(flow.source, start, flow.position, body, display, scope.island, macros)
        flow.reading.add(maths, scope)
        read_clauses(flow, body, display)
    flow.mark(Kind.DISPLAY if display else classify(flow.text[body.start : body.stop]), start)


def read_inside(flow: Flow, start: int, stop: int) -> None:
    """Read the prose in a stretch that is known to be a formula."""
    _Scan(flow, start, stop, ()).run()


class _Scan:
    def __init__(self, outer: Flow, start: int, stop: int, opens: tuple[str, ...]) -> None:
        self.flow = outer.inner(start, stop, outer.scope._replace(island=True, in_formula=True))
        self.opener = opens[0] if opens else ""
        self.opened = list(opens[1:])
        self.braces = 0

    def run(self) -> int | None:
        """Return where the closing delimiter starts, having moved past it."""
        flow = self.flow
        while match := _TOKEN.search(flow.text, flow.position, flow.stop):
            token, flow.position = match[0], match.end()
            outermost = not self.braces and not self.opened
            if token in "{}":
                self.braces += 1 if token == "{" else -1
                if self.braces < 0 and self.opener:
                    return None
            elif token == "$":
                if outermost and self.opener in ("$", "$$", r"\(", r"\["):
                    doubled = flow.text.startswith("$$", match.start())
                    flow.position += doubled and self.opener in ("$$", r"\[")
                    return match.start()
            elif token[0] in "\r\n":
                if outermost and self.opener in DELIMITERS:
                    return None
            elif token == "&":
                self._cell()
            elif token[0] == "#":
                flow.reading.see(token, Content.MATH, flow.scope)
            elif token[0] == "\\" and (closer := self._closer(self._command(match))):
                return match.start() if self._matches(closer) else None
        return None

    def _closer(self, edges: Edges) -> str | None:
        """Return the first thing that `edges` closes and the formula's body did not open."""
        if self.opener in ("$", "$$") and edges.opens == (self.opener,):
            return self.opener
        for name in edges.closes:
            if self.opened:
                self.opened.pop()
            elif self.opener:
                return name
        self.opened += [name for name in edges.opens if "$" not in name]
        return None

    def _matches(self, closer: str) -> bool:
        if closer in (self.opener, r"\]", r"\)"):
            return True
        role = meanings.of_environment(self.flow, closer).signature.role
        return role in (Role.DISPLAY, Role.FORMULA) and self.opener != "$"

    def _cell(self) -> None:
        flow = self.flow
        if (self.opened[-1] if self.opened else self.opener) in _TEXT_COLUMN:
            end = _CELL_END.search(flow.text, flow.position, flow.stop)
            start, flow.position = flow.position, end.start() if end else flow.stop
            flow.read_prose(start, flow.position)

    def _command(self, match: re.Match[str]) -> Edges:
        flow, reading = self.flow, self.flow.reading
        if match[1] == "end":
            return Edges(closes=(match[2],))
        if match[1]:
            return self._environment(match[2].strip(), match.start())
        reading.not_prose.add(match[0])
        name, definition = reading.resolve(match[0])
        if definition:
            parameters = meanings.parameters_in_formula(flow, definition)
            if any(parameter.content is not Content.MATH for parameter in parameters):
                self._arguments(name, *flow.source.arguments(parameters, flow.position, flow.stop))
            return of_macro(reading, definition)
        if name in DEFINERS:
            flow.position = read_definition(name, flow.source, flow.position, flow.stop)[1]
        elif name == r"\tikz":
            pictures.read_inline(flow, name, match.start())
        elif name in reading.declared or name in symbols()["text_in_formulae"]:
            signature = reading.declared.get(name) or commands().get(name, _TEXT)
            self._arguments(
                name, *flow.source.arguments(signature.parameters, flow.position, flow.stop)
            )
        return built_in_edges(reading, name)

    def _environment(self, name: str, start: int) -> Edges:
        """Tables, boxes and pictures inside a formula hold text again."""
        flow = self.flow
        role = meanings.of_environment(flow, name).signature.role
        if role not in (Role.TABLE, Role.PICTURE) and name != "minipage":
            return Edges(opens=(name,))
        flow.position = find_end(flow, name, start)[1]
        flow.read_prose(start, flow.position)
        return Edges()

    def _arguments(self, name: str, arguments: list[Argument], end: int) -> None:
        flow = self.flow
        for argument in arguments:
            content, start, stop = argument.parameter.content, argument.start, argument.stop
            if content is Content.MATH:
                read_inside(flow, start, stop)
            elif content is not Content.TEXT:
                flow.reading.see(flow.text[start:stop], content, flow.scope)
            elif stop < argument.end and self._is_prose(flow.text[start:stop], end):
                flow.read_prose(start, stop)
        flow.position = end

    def _is_prose(self, text: str, end: int) -> bool:
        r"""Tell \text{otherwise} from a name that is only set upright, as in \text{Hom}(A, B)."""
        text = _FONT_SWITCH.sub("", text)
        word = text.strip().rstrip(".,:;")
        if not _NAME.fullmatch(word):
            return True
        if word.lower() in symbols()["short_words"]:
            return True
        if word.lower() in symbols()["operator_names"] or not word[1:].islower() or len(word) < 4:
            return False
        if text != word:
            return True
        return not self.flow.scope.probe and not _APPLIED.match(self.flow.text, end)
