"""Obeying the commands that give other commands and environments their meaning."""

import re
from dataclasses import replace

from tarjam.documents.latex import contents, meanings
from tarjam.documents.latex.flow import Flow, Handler
from tarjam.documents.latex.nodes import Setting
from tarjam.documents.latex.reading import Mode
from tarjam.tex.macros import read_definition
from tarjam.tex.source import Argument
from tarjam.tex.table import Content, Role, commands, environments, parse_signature, symbols
from tarjam.tex.tokens import COMMAND_WITH_AT

_THEOREM = "block <keep> [text] <keep>"
_PRINTED_NAME = re.compile(r"\\(?!.*(?:author|file|job|font))[A-Za-z]+(?:name|title|text)")
_STYLE = re.compile(r"\s*\{[^{}]*\}\s*+\+?=?\s*\[[^\]]{0,1000}\]")


def define(flow: Flow, command: str, start: int) -> None:
    reading = flow.reading
    definition, end = read_definition(command, flow.source, flow.position, flow.stop)
    written, flow.position = flow.text[flow.position : end], end
    flow.end_sentence(Role.SILENT)
    if definition is None:
        return
    reading.unsettle(COMMAND_WITH_AT.findall(written))
    name = definition.macro.name
    if flow.scope.probe:
        # Such as \gdef\@subtitle{#1}: kept for later, to be used who knows how.
        reading.see(written, Content.GUESS, flow.scope)
        return
    if (
        flow.source.is_library
        and name not in meanings.HEADED
        and (flow.frames or _is_known(flow, name))
    ):
        return
    if command == r"\providecommand" and (name in reading.definitions or name in commands()):
        return
    if definition.is_alias:
        original = reading.definitions.get(definition.macro.body)
        if (
            definition.macro.body in (r"\relax", r"\undefined", r"\@undefined")
            and name in commands()
        ):
            reading.definitions.pop(name, None)  # cleared for a package to define again
            return
        if name.startswith(r"\if") and definition.macro.body in (r"\iftrue", r"\iffalse"):
            reading.flags[name] = None
            return
        definition = original or definition
        if original and original.is_alias:
            definition = replace(original, macro=replace(original.macro, name=name))
    reading.definitions[name] = definition
    if name.startswith("\\"):
        reading.history.define(name, definition.macro)
    reading.inferred.pop(name, None)
    is_certain = flow.scope.mode is Mode.SETUP and not flow.frames and not reading.conditionals
    if is_certain and not reading.has_body and not flow.source.is_package:
        reading.in_preamble.add(name)
    # Whoever made the macro that this replaces will print it, though the document never names it.
    is_heading = command == r"\renewcommand" and _PRINTED_NAME.fullmatch(name)
    if name in symbols()["printed_names"] or (is_heading and definition.macro.body[:1].isupper()):
        meanings.of_command(flow, definition)


def _is_known(flow: Flow, name: str) -> bool:
    return name in commands() or name in environments() or flow.has_handler(name)


def _read(flow: Flow, shape: str) -> list[Argument]:
    flow.end_sentence()
    parameters = parse_signature(f"block {shape}").parameters
    arguments, flow.position = flow.source.arguments(parameters, flow.position, flow.stop)
    for argument in arguments:
        if argument.parameter.content is Content.TEXT:
            flow.read_prose(argument.start, argument.stop, Setting.NAME)
        else:
            contents.read_argument(flow, argument, "")
    return arguments


def _required(flow: Flow, arguments: list[Argument]) -> list[str]:
    required = (argument for argument in arguments if argument.parameter.opener == "{")
    return [flow.text[argument.start : argument.stop].strip() for argument in required]


def _declares(shape: str, declaration: str) -> Handler:
    """Make the handler of a command whose first required argument is the name it declares."""

    def handle(flow: Flow, command: str, start: int) -> None:
        if (names := _required(flow, _read(flow, shape))) and not flow.scope.probe:
            flow.reading.inferred[names[0]] = parse_signature(declaration)
            flow.reading.definitions.pop(names[0], None)

    return handle


def _theorem_with_keys(flow: Flow, command: str, start: int) -> None:
    _declares("[options] {keep} [options]", "block [note]")(flow, command, start)
    if not re.search(r"\b(?:name|title|heading)\s*=", flow.text[start : flow.position]):
        flow.note(start, "this theorem's heading is its own name. To translate it, add name=.")


def _new_minted(flow: Flow, command: str, start: int) -> None:
    arguments = _read(flow, "[keep] {keep} {keep}")
    if arguments:
        first, inline = arguments[0], command != r"\newminted"
        name = flow.text[first.start : first.stop]
        if first.number:
            name += command.removeprefix(r"\newmint").replace("ed", "code")
        declaration = "word [keep] {code}" if inline else "verbatim"
        for declared in ["\\" + name] if inline else [name, name + "*"]:
            flow.reading.inferred[declared] = parse_signature(declaration)


def _column_type(flow: Flow, command: str, start: int) -> None:
    texts = _required(flow, _read(flow, "{keep} [keep] {keep}"))
    if len(texts) == 2 and re.match(r">\s*\{[^{}]*(?:\$|\\\()", texts[1]):
        flow.reading.math_columns.add(texts[0])


def _short_verb(flow: Flow, command: str, start: int) -> None:
    reading = flow.reading
    for text in _required(flow, _read(flow, "* [keep] {keep}")):
        if text and not text[-1].isalnum() and text[-1] not in "\\{}%$&#[":
            kept = reading.short_verbs.replace(text[-1], "")
            reading.short_verbs = kept + text[-1] * ("Make" in command or "Define" in command)


def _tikz_style(flow: Flow, command: str, start: int) -> None:
    flow.end_sentence()
    if match := _STYLE.match(flow.text, flow.position, flow.stop):
        flow.position = match.end()


_LISTING = "verbatim [options]"
HANDLERS: dict[str, Handler] = {
    "newtheorem renewtheorem newframedtheorem newshadedtheorem newdefinition newproof": _declares(
        "* {keep} [keep] {text} [keep]", _THEOREM
    ),
    "newmdtheoremenv": _declares("[keep] {keep} [keep] {text} [keep]", _THEOREM),
    "spnewtheorem": _declares("* {keep} [keep] {text} [keep] {keep} {keep}", _THEOREM),
    "newtcbtheorem": _declares("[keep] {keep} {text} {keep} {keep}", "block [keep] {text} {keep}"),
    "declaretheorem": _theorem_with_keys,
    "newtcolorbox": _declares("[keep] {keep} [keep] [keep] {options}", "block [options] {guess}?"),
    "newmdenv": _declares("[options] {keep}", "block [options]"),
    "newlist": _declares("{keep} {keep} {keep}", "block [keep]"),
    "lstnewenvironment": _declares("{keep} [keep] [keep] {keep} {keep}", _LISTING),
    "newtcblisting": _declares("[keep] {keep} [keep] [keep] {keep}", _LISTING),
    "DefineVerbatimEnvironment CustomVerbatimEnvironment": _declares(
        "{keep} {keep} {keep}", _LISTING
    ),
    "excludecomment excludeversion": _declares("{keep}", "verbatim"),
    "includecomment includeversion": _declares("{keep}", "block"),
    "CustomVerbatimCommand": _declares("{keep} {keep} {keep}", "word [keep] {code}"),
    "DeclareUrlCommand": _declares("{keep} {keep}", "word {code}"),
    "newminted newmintinline newmint": _new_minted,
    "newcolumntype": _column_type,
    "MakeShortVerb DefineShortVerb lstMakeShortInline DeleteShortVerb UndefineShortVerb "
    "lstDeleteShortInline": _short_verb,
    "tikzstyle": _tikz_style,
}
