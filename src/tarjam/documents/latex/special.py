"""The commands in text that no declaration can describe."""

import re

from tarjam.documents.latex import mathematics, pictures, tables
from tarjam.documents.latex.flow import Flow, Handler
from tarjam.documents.latex.nodes import Change, Kept
from tarjam.documents.latex.reading import Mode
from tarjam.documents.latex.roles import apply
from tarjam.segment import Kind
from tarjam.tex.table import Content, Role, commands, parse_signature

_SENTENCE_GOES_ON = re.compile(r"\s*[a-z]{2}")
_CSNAME = re.compile(r".{0,500}?\\endcsname", re.DOTALL)
_DIAGRAM_OPTIONS = re.compile(r"[^{}]{0,100}(?=\{)")
_DROP_CAP = re.compile(r"(?:\[[^\[\]]{0,200}\])?\{(\w)\}\{([\w ,'-]{0,200})\}")


def _formula(flow: Flow, name: str, start: int) -> None:
    if flow.scope.mode is Mode.TEXT:
        mathematics.read_formula(flow, start, (name,), display=name == r"\[")


def _line_break(flow: Flow, name: str, start: int) -> None:
    """A break in the middle of a title or a sentence does not end it."""
    signature = commands()[name]
    end = flow.source.arguments(signature.parameters, flow.position, flow.stop)[1]
    in_rows = flow.scope.island or flow.has_cells or any(frame.row for frame in flow.frames)
    goes_on = flow.run.ends_in_word() and _SENTENCE_GOES_ON.match(flow.text, end, flow.stop)
    if goes_on and not in_rows and flow.printing and not flow.scope.probe:
        apply(flow, name, signature._replace(role=Role.SILENT), start)
        flow.run.spell(end, end, " ")
    else:
        apply(flow, name, signature, start)
        tables.next_row(flow)


def _multicolumn(flow: Flow, name: str, start: int) -> None:
    arguments = apply(flow, name, commands()[name], start)
    count = flow.text[arguments[0].start : arguments[0].stop].strip()[:3] if arguments else ""
    if count.isdecimal():
        tables.move(flow, int(count) - 1)


def _csname(flow: Flow, name: str, start: int) -> None:
    if match := _CSNAME.match(flow.text, flow.position, flow.stop):
        flow.reading.see(match[0], Content.KEEP, flow.scope)
        flow.position = match.end()
    flow.mark(Kind.LITERAL, start)


def _diagram(flow: Flow, name: str, start: int) -> None:
    r"""Outside a formula, \xymatrix makes one of its own."""
    if options := _DIAGRAM_OPTIONS.match(flow.text, flow.position, flow.stop):
        flow.position = options.end()
    apply(flow, name, parse_signature("display {math}"), start)


def _programming(flow: Flow, name: str, start: int) -> None:
    flow.end_sentence()
    end = flow.text.find(r"\ExplSyntaxOff", flow.position, flow.stop)
    flow.position = flow.stop if end < 0 else end
    flow.keep(start, flow.position, Kept.UNPRINTED)


def _path(flow: Flow, name: str, start: int) -> None:
    r"""Both TikZ and the url package have a \path."""
    if flow.scope.mode is Mode.TEXT and flow.text.startswith(("{", "|", "+", "!"), flow.position):
        apply(flow, name, commands()[name], start)
    else:
        pictures.read_statement(flow, name, start)


def _language(flow: Flow, name: str, start: int) -> None:
    """Text marked as the source language is translated; text in any other is a quotation."""
    parameters = commands()[name].parameters
    found = flow.source.arguments(parameters[:2], flow.position, flow.stop)[0]
    if found and flow.text[found[-1].start : found[-1].stop] == flow.reading.language:
        flow.edit(Change.LANGUAGE, found[-1].start, found[-1].stop)
        apply(flow, name, commands()[name], start)
    else:
        kept = tuple(parameter._replace(content=Content.KEEP) for parameter in parameters)
        apply(flow, name, commands()[name]._replace(parameters=kept), start)
        flow.keep(start, flow.position, Kept.UNPRINTED)


def _drop_cap(flow: Flow, name: str, start: int) -> None:
    r"""\lettrine{T}{he} is the word "The", and its translation has no large letter."""
    if flow.printing and (match := _DROP_CAP.match(flow.text, flow.position, flow.stop)):
        flow.position = match.end()
        flow.run.spell(start, match.end(), match[1] + match[2])
    else:
        apply(flow, name, parse_signature("word [keep] {keep} {keep}"), start)


HANDLERS: dict[str, Handler] = {
    "( [": _formula,
    "\\": _line_break,
    "csname": _csname,
    "path": _path,
    "xymatrix": _diagram,
    "ExplSyntaxOn": _programming,
    "foreignlanguage selectlanguage": _language,
    "multicolumn": _multicolumn,
    "lettrine IEEEPARstart PARstart": _drop_cap,
}
