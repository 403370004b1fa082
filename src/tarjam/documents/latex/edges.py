"""Where environments and formulae begin and end, even when a macro does it."""

import re

from tarjam.documents import limits
from tarjam.documents.latex.flow import Flow
from tarjam.documents.latex.reading import Edges, Reading
from tarjam.tex.macros import Definition
from tarjam.tex.source import COMMENT
from tarjam.tex.table import Role, commands, environments

DELIMITERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_EVENT = re.compile(rf"\\(begin|end)\s*\{{([^{{}}]*)\}}|\$\$?|\\[A-Za-z@]+|\\[\s\S]|{COMMENT}")
_VERBATIM = re.compile(
    r"\\catcode\s*`\\?[{%$#\\]|\\dospecials|\\@makeother|\\@verbatim|\\VerbatimEnvironment"
)
_EDGE = re.compile(rf"\\(begin|end)\s*\{{([^{{}}]*)\}}|\\[A-Za-z@]+|\\[\s\S]|{COMMENT}")
_MOST_EDGES = 8


def role_of_opening(reading: Reading, name: str) -> Role:
    if name in DELIMITERS:
        return Role.FORMULA if name in ("$", r"\(") else Role.DISPLAY
    signature = (
        reading.declared.get(name)
        or reading.inferred.get(name)
        or environments().get(name.removesuffix("*"))
    )
    return signature.role if signature else Role.BLOCK


def built_in_edges(reading: Reading, name: str) -> Edges:
    r"""Besides \[ and \(, LaTeX has \equation and \endequation for each environment."""
    if name in (r"\[", r"\("):
        return Edges(opens=(name,))
    if name in (r"\]", r"\)"):
        return Edges(closes=(name,))
    environment = name[1:].removeprefix("end")
    is_plain = name in commands() or not environment.isalpha()
    if is_plain or role_of_opening(reading, environment) is Role.BLOCK:
        return Edges()
    return Edges(opens=(environment,)) if environment == name[1:] else Edges((environment,))


def of_macro(reading: Reading, definition: Definition, depth: int = 0) -> Edges:
    if definition not in reading.edges:
        reading.edges[definition] = Edges()
        if depth < limits.READING_DEPTH:
            reading.edges[definition] = _find_edges(reading, definition, depth)
    return reading.edges[definition]


def _find_edges(reading: Reading, definition: Definition, depth: int) -> Edges:
    body = definition.macro.body.partition(r"\BODY")[0]
    closes: list[str] = []
    opens: list[str] = []
    verbatim = bool(_VERBATIM.search(body))
    if verbatim and not definition.parameters:
        reading.code_macros.add(definition.macro.name)
    for match in _EVENT.finditer(body):
        token = match[0]
        if match[1] == "end":
            inner = reading.definitions.get(match[2])
            count = len(of_macro(reading, inner, depth + 1).opens) if inner else 0
            event = Edges(closes=(match[2],) * (1 + count))
        elif match[1]:
            inner = reading.definitions.get(match[2])
            event = of_macro(reading, inner, depth + 1) if inner else Edges()
            event = Edges((), (match[2], *event.opens), event.verbatim)
        elif token[0] == "$":
            if token == "$$" and opens[-1:] == ["$"]:
                continue
            event = Edges(closes=(token,)) if opens[-1:] == [token] else Edges(opens=(token,))
        elif token[0] == "\\":
            name, inner = reading.resolve(token)
            event = of_macro(reading, inner, depth + 1) if inner else built_in_edges(reading, name)
        else:
            continue
        for name in event.closes:
            if opens:
                opens.pop()
            else:
                closes.append(name)
        opens += event.opens
        verbatim |= event.verbatim
    return Edges(tuple(closes[:_MOST_EDGES]), tuple(opens[:_MOST_EDGES]), verbatim)


def unclosed(flow: Flow, name: str, start: int) -> int:
    if flow.scope.probe:
        return flow.stop
    raise flow.source.error(start, rf"\begin{{{name}}} is never closed. Add \end{{{name}}}.")


def find_end(flow: Flow, name: str, start: int) -> tuple[int, int]:
    """Return where the end of the environment that is open here starts and stops."""
    depth, reading = 1, flow.reading
    for match in _EDGE.finditer(flow.text, flow.position, flow.stop):
        if match[1]:
            depth += (1 if match[1] == "begin" else -1) * (match[2].strip() == name)
        elif match[0] == rf"\end{name}":
            depth -= 1
        elif definition := reading.definitions.get(match[0]):
            edges = of_macro(reading, definition)
            depth += edges.opens.count(name) - edges.closes.count(name)
        if depth <= 0:
            return match.span()
    stop = unclosed(flow, name, start)
    return stop, stop
