"""Reading one command in text."""

import re
from functools import cache, lru_cache

from tarjam.documents.latex import (
    conditionals,
    contents,
    declarations,
    environments,
    includes,
    meanings,
    pictures,
    special,
)
from tarjam.documents.latex.edges import built_in_edges, role_of_opening
from tarjam.documents.latex.flow import Flow, Handler
from tarjam.documents.latex.nodes import Change, Kept
from tarjam.documents.latex.reading import Edges, Meaning, Mode
from tarjam.documents.latex.roles import apply
from tarjam.segment import Kind
from tarjam.tex.characters import read_character
from tarjam.tex.macros import DEFINERS, Definition
from tarjam.tex.table import Content, Parameter, Role, Signature, commands, symbols
from tarjam.tex.tokens import COMMAND, COMMAND_WITH_AT

_ALWAYS_BUILT_IN = frozenset([r"\input", r"\include", r"\begin", r"\end", r"\\", r"\[", r"\("])
_REST_OF_LINE = re.compile(r"[ \t]*(?:[\r\n%]|\Z)")
_ASSIGNMENT = re.compile(r"\s*=\s*[-\d.\\]|[ \t]*-?[\d.]+\s*(?:pt|cm|mm|em|ex|in)\b")
_OVERLAY = re.compile(r"<[-+.,|:@*()\w ]{1,60}>")
_NOTE = re.compile(r"[a-z.,;?!]\\[A-Za-z]+\{[A-Z][a-z]* [a-z]")
_GUESSED = {"{": Parameter("{", Content.GUESS), "[": Parameter("[", Content.GUESS)}


@cache
def handlers() -> dict[str, Handler]:
    by_names: dict[str, Handler] = {
        "begin": environments.begin,
        "end": environments.end,
        "newif": conditionals.new_flag,
        "else or": conditionals.otherwise,
        "fi": conditionals.end,
        "tikz": pictures.read_inline,
        "foreach": pictures.read_loop,
        "node draw fill filldraw shade clip coordinate matrix addplot": pictures.read_statement,
        **special.HANDLERS,
        **includes.HANDLERS,
        **declarations.HANDLERS,
    }
    named = {f"\\{name}": handler for names, handler in by_names.items() for name in names.split()}
    return named | dict.fromkeys(DEFINERS, declarations.define)


def _name(flow: Flow, start: int) -> str:
    r"""Whether @ is a letter is told from the name: \xymatrix@C is not one command."""
    match = COMMAND_WITH_AT.match(flow.text, start, flow.stop)
    if not match:
        return "\\"
    name = match[0]
    if "@" in name[2:] and name not in flow.reading.definitions:
        short = COMMAND.match(name)
        if short and short[0] in (r"\xymatrix", r"\LaTeX", r"\TeX"):
            return short[0]
    return name


def spelling(flow: Flow, start: int) -> tuple[str, int] | None:
    """Return the character that the command at `start` spells, and where its spelling ends."""
    name = _name(flow, start)
    if name in flow.reading.definitions and name[1:].isalpha():
        return None
    if name[1:] in "='`-" and any(frame.name == "tabbing" for frame in flow.frames):
        return None
    return read_character(name, flow.text, start + len(name), flow.stop)


def read_command(flow: Flow, start: int) -> None:
    reading, written = flow.reading, _name(flow, start)
    flow.position = start + len(written)
    if character := spelling(flow, start):
        _character(flow, start, *character)
        return
    name, definition = reading.resolve(written)
    handler = handlers().get(name)
    if "beamer" in reading.packages and not handler and (definition or name not in commands()):
        _pass_overlay(flow, definition)
    if name in symbols()["emphasis"] and flow.printing and not flow.scope.in_formula:
        flow.edit(Change.EMPHASIS, start, flow.position)
    if name in reading.declared:
        apply(flow, name, reading.declared[name], start)
    elif definition and not (handler and _only_wraps(name, definition)):
        _macro(flow, definition, start)
    elif handler:
        handler(flow, name, start)
    elif conditionals.is_test(reading, name):
        conditionals.begin(flow, name, start)
    elif signature := reading.inferred.get(name) or commands().get(name):
        apply(flow, name, signature, start)
    elif conditionals.set_flag(flow, name):
        flow.mark(Kind.SILENT, start)
    elif (edges := built_in_edges(reading, name)) != Edges():
        _cross_edges(flow, Meaning(Signature(Role.BLOCK), edges), name, start)
    else:
        _unknown(flow, name, start)


def _pass_overlay(flow: Flow, definition: Definition | None) -> None:
    """On slides any command may have an overlay, such as <2->."""
    reads_it = definition and any(parameter.opener == "<" for parameter in definition.parameters)
    if not reads_it and (overlay := _OVERLAY.match(flow.text, flow.position, flow.stop)):
        flow.position = overlay.end()


def _only_wraps(name: str, definition: Definition) -> bool:
    r"""Classes have their own \newtheorem or \input, which still does what its name says."""
    return name in _ALWAYS_BUILT_IN or meanings.is_internal(definition)


def _character(flow: Flow, start: int, text: str, end: int) -> None:
    if text == " " and flow.text[start + 1] in "\r\n":
        end = start + 1  # the line end may be the first of an empty line's two
    flow.position = end
    if flow.printing:
        flow.run.spell(start, end, text)


def _macro(flow: Flow, definition: Definition, start: int) -> None:
    meaning, name = meanings.of_command(flow, definition), definition.macro.name
    if meaning.edges.verbatim:
        _home_made_verbatim(flow, meaning, name, start)
    elif meaning.edges.opens or meaning.edges.closes:
        _cross_edges(flow, meaning, name, start)
    else:
        arguments = apply(flow, name, meaning.signature, start)
        if meaning.reads_files:
            includes.follow_macro(flow, definition, arguments, start)


def _cross_edges(flow: Flow, meaning: Meaning, name: str, start: int) -> None:
    """Read a macro that ends or begins environments."""
    parameters = meaning.signature.parameters
    arguments, flow.position = flow.source.arguments(parameters, flow.position, flow.stop)
    closes, opens, _ = meaning.edges
    roles = [role_of_opening(flow.reading, opened) for opened in opens]
    special = next(
        (index for index, role in enumerate(roles) if role is not Role.BLOCK), len(roles)
    )
    if closes or special:
        flow.end_sentence()
    for closed in closes:
        environments.leave(flow, closed)
    if flow.scope.mode is not Mode.TEXT:
        return
    for opened in opens[:special]:
        flow.push(opened, start)
    if special < len(roles):
        environments.enter(flow, opens[special:], roles[special], arguments, start)
    else:
        for argument in arguments:
            contents.read_argument(flow, argument, name)


def _home_made_verbatim(flow: Flow, meaning: Meaning, name: str, start: int) -> None:
    r"""Pass over \code ... \endcode, \code|...| or a group that starts with \code."""
    reading, text = flow.reading, flow.text
    if flow.scope.mode is not Mode.TEXT or flow.scope.probe:
        return
    if text.startswith(("{", "|", "+", "!"), flow.position):
        apply(flow, name, Signature(Role.WORD, (Parameter("{", Content.CODE),)), start)
        return
    flow.end_sentence()
    search = flow.source, name, flow.stop
    stop = flow.position if search in reading.endless else flow.stop
    for match in COMMAND.finditer(text, flow.position, stop):
        resolved, definition = reading.resolve(match[0])
        body = definition.macro.body if definition else resolved
        if match[0] == rf"\end{name[1:]}" or _ends_group(body):
            flow.keep(flow.position, match.start(), Kept.CODE)
            flow.position = match.end()
            return
    reading.endless.add(search)
    flow.muted = bool(flow.frames)


@lru_cache(maxsize=1024)
def _ends_group(body: str) -> bool:
    ends = body.count(r"\egroup") + body.count(r"\endgroup")
    return ends > body.count(r"\bgroup") + body.count(r"\begingroup")


def _unknown(flow: Flow, name: str, start: int) -> None:
    """Take the groups that follow at once as arguments, and guess what they hold."""
    source, text = flow.source, flow.text
    if name.startswith(r"\if") and name != r"\iff" and not text.startswith("{", flow.position):
        conditionals.begin(flow, name, start)
        return
    if flow.scope.mode is Mode.PICTURE:
        return
    if _ASSIGNMENT.match(text, flow.position, flow.stop):
        apply(flow, name, Signature(Role.SILENT, (Parameter("", Content.QUANTITY),)), start)
        return
    parameters = [Parameter("*", Content.KEEP)] if text.startswith("*", flow.position) else []
    end = flow.position + len(parameters)
    if (
        text.startswith("{", following := source.skip_blank(end, flow.stop))
        and "\n" not in text[end:following]
    ):
        end = following
    while end < flow.stop and len(parameters) < 10 and (parameter := _GUESSED.get(text[end])):
        found, after = source.arguments([parameter], end, flow.stop)
        if not found:
            break
        parameters.append(parameter)
        end = after
    starts_line = (
        not flow.run.atoms or not text[max(start - 80, 0) : start].rpartition("\n")[2].strip()
    )
    alone = starts_line and _REST_OF_LINE.match(text, end) and not flow.run.ends_in_word()
    # A sentence that hangs on the end of a word is a note, as that of \footnote is.
    is_note = _NOTE.match(text, start - 1, flow.stop) and len(parameters) == 1
    role = Role.BLOCK if alone else Role.SILENT if is_note else Role.SPAN
    apply(flow, name, Signature(role, tuple(parameters)), start)
