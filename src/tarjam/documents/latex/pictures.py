"""Finding the labels among the drawing commands of TikZ and pgfplots."""

import re

from tarjam.documents.latex import contents
from tarjam.documents.latex.flow import Flow
from tarjam.documents.latex.reading import Mode
from tarjam.segment import Kind
from tarjam.tex.table import parse_signature

_NODE_PART = re.compile(r"at\b|also\b|\++|<[^<>\n]{0,40}>|\\[A-Za-z]+|#\d")
_PARENTHESIS = re.compile(r"[()]")
_LOOP = re.compile(r"[^{}]{0,200}?\bin\s*")


def read_part(flow: Flow, start: int) -> None:
    """Read a list of options or a node."""
    if flow.text[start] == "[":
        flow.position = _options(flow, start)
    else:
        _node(flow)


def _options(flow: Flow, start: int) -> int:
    close = flow.source.find("]", start + 1, flow.stop)
    if close < 0:
        return start + 1
    contents.read_options(flow, start + 1, close)
    return close + 1


def _node(flow: Flow) -> None:
    source, text, position = flow.source, flow.text, flow.position
    while (position := source.skip_blank(position, flow.stop)) < flow.stop:
        if text[position] == "[":
            position = _options(flow, position)
        elif text[position] == "(":
            position = _coordinate_end(text, position, flow.stop)
        elif part := _NODE_PART.match(text, position, flow.stop):
            position = part.end()
        else:
            break
    header, flow.position = text[flow.position : position], position
    if not text.startswith("{", position, flow.stop):
        return
    end = min(source.group_end(position), flow.stop)
    if "of math nodes" in header:
        flow.position = end
    elif "of nodes" in header or not text.startswith(
        r"\node", source.skip_blank(position + 1, end)
    ):
        flow.read_prose(position + 1, end - 1)
        flow.position = end


def _coordinate_end(text: str, start: int, stop: int) -> int:
    depth = 0
    for match in _PARENTHESIS.finditer(text, start, min(stop, start + 500)):
        depth += 1 if match[0] == "(" else -1
        if depth == 0:
            return match.end()
    return start + 1


def read_statement(flow: Flow, name: str, start: int) -> None:
    r"""Read \node, \draw and the like, which reach to a semicolon."""
    if flow.scope.mode is Mode.PICTURE:
        if name in (r"\node", r"\matrix"):
            _node(flow)
    elif (end := flow.source.find(";", flow.position, flow.stop)) >= 0:
        flow.end_sentence()
        flow.read_picture(start, end)
        flow.position = end + 1
    else:
        flow.mark(Kind.LITERAL, start)


def read_inline(flow: Flow, name: str, start: int) -> None:
    r"""Read \tikz, whose picture is a group or one statement."""
    parameters = parse_signature("word [keep] {picture}?").parameters
    arguments, end = flow.source.arguments(parameters, flow.position, flow.stop)
    if not any(argument.number == 1 for argument in arguments):
        end = max(end, flow.source.find(";", end, flow.stop) + 1)
    flow.read_picture(flow.position, end)
    flow.position = end
    flow.mark(Kind.LITERAL, start)


def read_loop(flow: Flow, name: str, start: int) -> None:
    r"""Pass over the variables and the list of \foreach."""
    flow.end_sentence()
    if match := _LOOP.match(flow.text, flow.position, flow.stop):
        parameters = parse_signature("block {keep}").parameters
        flow.position = flow.source.arguments(parameters, match.end(), flow.stop)[1]
