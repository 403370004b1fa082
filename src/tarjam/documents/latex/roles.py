"""Giving a command whose signature is known its part in the sentence."""

import re

from tarjam.documents.latex import contents, mathematics
from tarjam.documents.latex.flow import Flow
from tarjam.documents.latex.nodes import Expression
from tarjam.segment import Kind
from tarjam.tex.source import Argument
from tarjam.tex.table import Content, Role, Signature, symbols

_KINDS = {
    Role.REFERENCE: Kind.REFERENCE,
    Role.SILENT: Kind.SILENT,
    Role.DISPLAY: Kind.DISPLAY,
    Role.FORMULA: Kind.TERM,
}
_SPACES = re.compile(r"[ \t]*")
_KEYS_IN_BRACKETS = re.compile(r"\[[a-z]+(?:[=,][^\[\]\r\n]{0,200})?\]")


def apply(flow: Flow, name: str, signature: Signature, start: int) -> list[Argument]:
    """Read a command's arguments, and give it its part in the sentence."""
    role = signature.role
    found, flow.position = flow.source.arguments(signature.parameters, flow.position, flow.stop)
    flow.expect(signature, found)
    takes_nothing = role is Role.BLOCK and not signature.parameters and name[1:].isalpha()
    if takes_nothing and (keys := _KEYS_IN_BRACKETS.match(flow.text, flow.position, flow.stop)):
        flow.position = keys.end()  # an option that some class adds
    arguments = [contents.settle(flow, argument, name) for argument in found]
    span = _span(flow, arguments) if role is Role.SPAN else None
    if role is Role.BLOCK:
        flow.end_sentence()
    for argument in arguments:
        if argument is not span:
            contents.read_argument(flow, argument, name)
    if span:
        flow.open_span(start, span.start, resume=flow.position)
    elif role in (Role.SWITCH, Role.CODE):
        _switch(flow, name, role)
    elif role in (Role.FORMULA, Role.DISPLAY) and name == r"\ensuremath" and arguments:
        mathematics.add_formula(flow, start, range(arguments[0].start, arguments[0].stop), False)
    elif role is not Role.BLOCK:
        flow.mark(_KINDS.get(role, Kind.LITERAL), start)
        if flow.printing and name in symbols()["left_to_right"] and not flow.scope.probe:
            flow.reading.add(Expression(flow.source, start, flow.position), flow.scope)
    return arguments


def _span(flow: Flow, arguments: list[Argument]) -> Argument | None:
    if not flow.printing:
        return None
    for argument in reversed(arguments):
        braced = argument.stop < argument.end and argument.parameter.opener in ("{", "?")
        if braced and argument.parameter.content is Content.TEXT:
            return argument
    return None


def _switch(flow: Flow, name: str, role: Role) -> None:
    spaces = _SPACES.match(flow.text, flow.position, flow.stop)
    if spaces and flow.text[flow.position - 1].isalpha():
        flow.position = spaces.end()
    if not (flow.printing and flow.run.widen_opening(flow.position)) and not flow.muted:
        flow.end_sentence(role if not flow.frames else Role.SWITCH)
    if role is Role.CODE and (flow.frames or flow.scope.depth):
        flow.muted = True
    elif name in (r"\rm", r"\rmfamily", r"\normalfont", r"\sffamily") and flow.muted:
        flow.end_sentence()
        flow.muted = bool(flow.frames and (flow.frames[-1].muted or flow.frames[-1].row))
