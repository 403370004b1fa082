"""Following the commands that read other files: parts, classes and packages."""

import posixpath
import re
from contextlib import suppress

from tarjam.core.errors import InputError
from tarjam.documents import limits
from tarjam.documents.latex.flow import Flow, Handler
from tarjam.documents.latex.nodes import Change, Kept
from tarjam.documents.latex.reading import Mode, Reading
from tarjam.tex.macros import Definition
from tarjam.tex.source import COMMENT, Argument, Source
from tarjam.tex.table import Content, commands, parse_signature
from tarjam.tex.tokens import COMMAND_WITH_AT

_BARE_NAME = re.compile(r"""(?:"([^"\r\n]*)"|((?:[^\s{}%\\]|\\(?!relax)[A-Za-z]+)+))""")
_DRIVER = re.compile(r"(?<![\w=-])(?:pdftex|dvips|dvipdfmx?|xetex)(?![\w=-])")
_PATH = re.compile(r"[^\s{},][^{},]*")
_OPTION = re.compile(r"[\w-]+")
_REST_OF_LINE = re.compile(r"[^\r\n]*")


def _read(flow: Flow, shape: str) -> list[Argument]:
    parameters = parse_signature(f"block {shape}").parameters
    arguments, flow.position = flow.source.arguments(parameters, flow.position, flow.stop)
    for argument in arguments:
        flow.reading.see(flow.text[argument.start : argument.stop], Content.KEEP, flow.scope)
    return arguments


def expand_name(reading: Reading, name: str) -> str:
    """Expand the macros in a file's name. One whose value is unknown becomes a *."""

    def value(match: re.Match[str]) -> str:
        definition = reading.definitions.get(match[0].strip())
        return definition.macro.body[:500] if definition and not definition.parameters else "*"

    for _ in range(5):
        name = re.sub(rf"(?:{COMMAND_WITH_AT.pattern})\s*", value, name[:500])
    return re.sub(r'[{}"]', "", name).strip()


def _input(flow: Flow, command: str, start: int) -> None:
    flow.end_sentence()
    following = flow.source.skip_blank(flow.position, flow.stop)
    if flow.text.startswith(("{", "["), following) or command != r"\input":
        arguments = _read(flow, "[keep] {keep}")
        if arguments:
            _follow(flow, arguments[-1].start, arguments[-1].stop, command)
    elif bare := _BARE_NAME.match(flow.text, following, flow.stop):
        flow.position = bare.end()
        flow.reading.see(bare[0], Content.KEEP, flow.scope)
        _follow(flow, *bare.span(bare.lastindex or 0), command)


def _import(flow: Flow, command: str, start: int) -> None:
    flow.end_sentence()
    arguments, reading = _read(flow, "* {keep} {keep}")[-2:], flow.reading
    if len(arguments) == 2:
        base = reading.folders[-1 if command.startswith(r"\sub") else 0]
        folder = expand_name(reading, flow.text[arguments[0].start : arguments[0].stop])
        reading.folders.append(posixpath.join(base, folder))
        _follow(flow, arguments[1].start, arguments[1].stop, command)
        reading.folders.pop()


def _follow(flow: Flow, start: int, stop: int, command: str) -> None:
    reading = flow.reading
    if flow.scope.probe:
        flow.scope.probe.reads_files = True
        return
    name = expand_name(reading, flow.text[start:stop])
    found = reading.tree.find(name, reading.folders, (".tex", ""))
    for file in found:
        if command == r"\subfile":
            reading.folders.append(posixpath.dirname(file))
        read_file(flow, file, flow.scope.mode)
        if command == r"\subfile":
            reading.folders.pop()
    if found or name.endswith(".bbl"):
        return
    if reading.tree.is_outside(posixpath.join(reading.folders[-1], name)):
        _outside(flow, start, stop, name)
    elif flow.scope.mode is Mode.TEXT and command != r"\InputIfFileExists":
        flow.reading.absent.append(name)
        flow.note(start, f"there is no file '{name}' to translate.")


def check_paths(flow: Flow, start: int, stop: int) -> None:
    """Report the figures, listings and bibliographies that lie outside the tree."""
    reading = flow.reading
    for path in _PATH.finditer(flow.text, start, stop):
        name = path[0].strip()
        leaves = ".." in name or name.startswith("/")
        if leaves and reading.tree.is_outside(posixpath.join(reading.folders[-1], name)):
            _outside(flow, path.start(), path.start() + len(name), name)


def _outside(flow: Flow, start: int, stop: int, name: str) -> None:
    flow.reading.outside.append(name)
    flow.note(
        start,
        f"'{name}' lies outside the document's folder, so it was not read. "
        "To include it, translate the folder that holds both, or name that folder with --root.",
    )
    if posixpath.normpath(name).startswith("..") and len(flow.reading.folders) == 1:
        flow.edit(Change.OUTSIDE, start, stop)


def read_file(flow: Flow, file: str, mode: Mode) -> None:
    reading = flow.reading
    if file in reading.visited:
        return
    reading.visited.add(file)
    source = reading.tree.source(file)
    inner = flow.inner(0, len(source.text), flow.scope._replace(mode=mode), source)
    inner.muted, had_body = flow.muted, reading.has_body
    if source.is_package:
        _read_package(inner)
        return
    inner.read()
    if mode is Mode.TEXT:
        inner.report_unclosed()
    if reading.has_body and not had_body:
        flow.scope = flow.scope._replace(mode=Mode.TEXT)


def _read_package(flow: Flow) -> None:
    """A package may change how TeX reads. Learn what can be learnt, and blame nobody."""
    reading = flow.reading
    conditionals, follows = reading.conditionals, reading.follows_conditionals
    flags, reading.conditionals = set(reading.flags), []
    with suppress(InputError):
        flow.read()
    reading.conditionals, reading.follows_conditionals = conditionals, follows
    reading.unsteady |= reading.flags.keys() - flags  # its options may set them


def follow_macro(flow: Flow, definition: Definition, arguments: list[Argument], start: int) -> None:
    r"""Expand a macro that holds an \input, only to learn which files it reads."""
    reading = flow.reading
    if flow.scope.probe:
        flow.scope.probe.reads_files = True
        return
    values = [definition.macro.default or ""] * definition.macro.count
    for argument in arguments:
        if argument.number < len(values):
            values[argument.number] = flow.text[argument.start : argument.stop]
    reading.expansions += 1
    body = definition.macro.body
    reading.expanded_length += len(body) + body.count("#") * max(map(len, values), default=0)
    if reading.expansions > limits.EXPANSIONS or reading.expanded_length > limits.EXPANDED_LENGTH:
        problem = f"{definition.macro.name} expands without end or too far. Write its \\input out."
        raise flow.source.error(start, problem)
    # Nothing of the expansion is written, since the writer knows only the tree's own sources.
    expansion = Expansion(flow.source, start, definition.macro.expand(values))
    flow.inner(0, len(expansion.text), flow.scope, expansion).read()


class Expansion(Source):
    """Text that stands in no file; faults in it are reported where the macro was used."""

    def __init__(self, origin: Source, position: int, text: str) -> None:
        super().__init__(origin.name, text)
        self._line = origin.line(position)

    def line(self, position: int) -> int:
        return self._line


def _load(flow: Flow, command: str, start: int) -> None:
    flow.end_sentence()
    reading, arguments = flow.reading, _read(flow, "[keep] {keep} [keep]")
    if flow.scope.probe or not (required := [a for a in arguments if a.number == 1]):
        return
    names = re.sub(COMMENT, "", flow.text[required[0].start : required[0].stop])
    options = range(arguments[0].start, arguments[0].stop if arguments[0].number == 0 else 0)
    for driver in _DRIVER.finditer(flow.text, options.start, options.stop):
        flow.edit(Change.DRIVER, *driver.span())
    is_class = "lass" in command
    if command == r"\documentclass":
        flow.scope = flow.scope._replace(mode=Mode.SETUP)
        reading.document_class = reading.document_class or names.strip()
    for name in (expand_name(reading, name) for name in names.split(",")):
        reading.packages.add(name)
        if name == "exam":
            reading.inferred[r"\part"] = commands()[r"\question"]
        if name == "inputenc":
            _encoding(flow, options)
        prefix = f"beamer{command[4:]}" if command.endswith("theme") else ""
        extension = ".cls" if is_class else ".sty"
        for file in reading.tree.find(prefix + name + extension, reading.folders, ("",)):
            read_file(flow, file, Mode.SETUP)
        if name.startswith("../") and reading.tree.is_outside(f"{reading.folders[-1]}/{name}"):
            _outside(flow, required[0].start, required[0].stop, name)


def _encoding(flow: Flow, options: range) -> None:
    if declared := _OPTION.findall(flow.text, options.start, options.stop):
        flow.reading.tree.declare_encoding(declared[-1], flow.source, options.start)
        flow.edit(Change.ENCODING, options.start, options.stop)


def _input_encoding(flow: Flow, command: str, start: int) -> None:
    flow.end_sentence()
    for argument in _read(flow, "{keep}"):
        if not flow.scope.probe:
            _encoding(flow, range(argument.start, argument.stop))


def _end_input(flow: Flow, command: str, start: int) -> None:
    if not flow.scope.probe and not flow.frames and None not in flow.reading.conditionals:
        line = _REST_OF_LINE.match(flow.text, flow.position, flow.stop)
        flow.stop = line.end() if line else flow.stop
        flow.keep(flow.stop, len(flow.text), Kept.UNPRINTED)
    flow.end_sentence()


HANDLERS: dict[str, Handler] = {
    "input include subfile subfileinclude InputIfFileExists includestandalone": _input,
    "import subimport inputfrom subinputfrom includefrom subincludefrom": _import,
    "documentclass LoadClass LoadClassWithOptions usepackage RequirePackage "
    "RequirePackageWithOptions usetheme usecolortheme useinnertheme useoutertheme": _load,
    "inputencoding": _input_encoding,
    "endinput": _end_input,
}
