r"""Reading \begin and \end."""

import re

from tarjam.documents.latex import conditionals, contents, mathematics, meanings, tables
from tarjam.documents.latex.edges import find_end, unclosed
from tarjam.documents.latex.flow import ALIGNS_NUMBERS, Flow, Row
from tarjam.documents.latex.nodes import Change, Kept
from tarjam.documents.latex.reading import Mode
from tarjam.tex.formulae import is_operator, parts_of, splits_formula, spreads_arithmetic
from tarjam.tex.source import Argument
from tarjam.tex.table import Content, Role, Signature

_NAME = re.compile(r"\s*\{([^{}]*)\}")
_LINE = re.compile(r"[^\r\n]*")
_HIDING = re.compile("comment|filecontents|luacode|CCSXML|sagesilent")
_SPLIT_NUMBERS = re.compile(r"@\{\$?(?:[.,:]|\\cdot)\$?\}")
_BETWEEN_COLUMNS = re.compile(r"@\{((?:\\[A-Za-z]+|\{\}|[^{}\w-])*)\}")
_PLACEMENT = re.compile(r"[htbpH!]+")


def begin(flow: Flow, command: str, start: int) -> None:
    if not (match := _NAME.match(flow.text, flow.position, flow.stop)):
        flow.end_sentence()
        return
    name, flow.position = match[1].strip(), match.end()
    flow.reading.see(name, Content.KEEP, flow.scope)
    if name == "document" and not flow.scope.probe:
        _begin_document(flow, start)
        return
    signature = meanings.of_environment(flow, name).signature
    if conditionals.hides_its_body(flow.reading, name):
        signature = Signature(Role.VERBATIM)
    arguments = _arguments(flow, signature)
    if signature.role is Role.VERBATIM:
        flow.reading.code_environments.add(name)
    if name.startswith("otherlanguage") and arguments:
        language = arguments[-1]
        if flow.text[language.start : language.stop] == flow.reading.language:
            flow.edit(Change.LANGUAGE, language.start, language.stop)
        else:
            signature = Signature(Role.KEEP)
    may_turn = name.startswith("tabular") and not (flow.scope.island or flow.scope.probe)
    if may_turn and _holds_figures(flow, name, start):
        _table_of_figures(flow, name, start)
    else:
        enter(flow, (name,), signature.role, arguments, start)


def _holds_figures(flow: Flow, name: str, start: int) -> bool:
    if _SPLIT_NUMBERS.search(flow.text, start, flow.position):
        return True
    between = _BETWEEN_COLUMNS.findall(flow.text, start, flow.position)
    if any(is_operator(part) for text in between for part in parts_of(text)):
        return True
    end = flow.text.find(rf"\end{{{name}}}", flow.position, min(flow.position + 5000, flow.stop))
    body = flow.text[flow.position : max(end, 0)]
    return r"\begin" not in body and (spreads_arithmetic(body) or splits_formula(body))


def _table_of_figures(flow: Flow, name: str, start: int) -> None:
    """From the right, the columns r@{.}l would turn 1.5 into 5.1, and a column sum 47 into 74."""
    flow.end_sentence()
    _, flow.position = find_end(flow, name, start)
    flow.edit(Change.FIGURES, start, start)
    flow.edit(Change.FIGURES_END, flow.position, flow.position)
    flow.inner(start, flow.position, flow.scope._replace(island=True)).read()


def _arguments(flow: Flow, signature: Signature) -> list[Argument]:
    stop = flow.stop
    guessed = any(parameter.content is Content.GUESS for parameter in signature.parameters)
    if signature.role is Role.VERBATIM and not flow.scope.probe:
        # Code starts on the next line, unless an option list is open.
        line = _LINE.match(flow.text, flow.position, stop)
        if line and not line[0].lstrip().startswith(("[", "{")):
            return []
    elif guessed and flow.text.startswith(("\r", "\n"), flow.position):
        return []
    arguments, flow.position = flow.source.arguments(signature.parameters, flow.position, stop)
    flow.expect(signature._replace(role=Role.BLOCK), arguments)
    return [_as_note(flow, argument) for argument in arguments]


def _as_note(flow: Flow, argument: Argument) -> Argument:
    """A word in brackets after an unknown environment is most often the name of a theorem."""
    text = flow.text[argument.start : argument.stop]
    is_name = text[:1].isupper() and contents.is_word(text) and not _PLACEMENT.fullmatch(text)
    is_open = argument.parameter[:2] == ("[", Content.GUESS)
    return argument.holding(Content.TEXT) if is_name and is_open else argument


def enter(
    flow: Flow, names: tuple[str, ...], role: Role, arguments: list[Argument], start: int
) -> None:
    """Read on from the opening of the environments `names`, the first of which has `role`."""
    is_formula = role in (Role.DISPLAY, Role.FORMULA)
    if not is_formula:
        flow.end_sentence()
    if role is Role.PICTURE and arguments and arguments[0].parameter.opener == "[":
        flow.position = arguments[0].start - 1  # its options are read as part of it
    else:
        for argument in arguments:
            contents.read_argument(flow, argument, rf"\begin{{{names[0]}}}")
    if is_formula:
        mathematics.read_formula(flow, start, names, display=role is Role.DISPLAY)
    elif role is Role.VERBATIM:
        _verbatim(flow, names[0], start)
    elif role in (Role.KEEP, Role.PICTURE):
        body = flow.position
        close, flow.position = find_end(flow, names[0], start)
        if role is Role.PICTURE:
            flow.read_picture(body, close)
        elif names[0] in ("forest", "ytableau"):
            flow.note(start, f"the labels in this {names[0]} were kept.")
        if role is Role.KEEP:
            flow.keep(body, close, Kept.UNPRINTED)
    else:
        for name in names:
            frame = flow.push(name, start)
        flow.muted |= role is Role.CODE
        if role is Role.TABLE:
            frame.row = Row([])
            for argument in arguments:
                if argument.parameter.content is Content.COLUMNS:
                    frame.row.formulae = tables.read_columns(
                        flow.source, argument.start, argument.stop, flow.reading.math_columns
                    )
                    frame.row.aligns_numbers = _aligns_numbers(flow, argument)
            tables.next_row(flow)


def _aligns_numbers(flow: Flow, columns: Argument) -> bool:
    types = re.sub(r"\{[^{}]*\}(?<![SDd]\})", "", flow.text[columns.start : columns.stop])
    is_possible = not flow.reading.packages.isdisjoint(ALIGNS_NUMBERS)
    return "S" in types or "D" in types or (is_possible and bool(re.search("[^\\Wlcrpmb]", types)))


def _verbatim(flow: Flow, name: str, start: int) -> None:
    closer = re.compile(rf"\\end\s*\{{{re.escape(name)}\}}|\\end{re.escape(name)}\b")
    if match := closer.search(flow.text, flow.position, flow.stop):
        flow.reading.see(flow.text[flow.position : match.start()], Content.GUESS, flow.scope)
        is_hidden = _HIDING.match(name) or conditionals.hides_its_body(flow.reading, name)
        flow.keep(flow.position, match.start(), Kept.UNPRINTED if is_hidden else Kept.CODE)
        flow.position = match.end()
    else:
        flow.position = unclosed(flow, name, start)


def end(flow: Flow, command: str, start: int) -> None:
    flow.end_sentence()
    if not (match := _NAME.match(flow.text, flow.position, flow.stop)):
        return
    name, flow.position = match[1].strip(), match.end()
    if name == "document" and not flow.scope.probe:
        flow.reading.open_documents -= 1
        flow.reading.finished = flow.reading.open_documents <= 0
        flow.keep(flow.position, flow.stop, Kept.UNPRINTED)
        flow.position = flow.stop
    elif not leave(flow, name):
        flow.note(start, rf"\end{{{name}}} closes nothing that was opened in its file.")


def leave(flow: Flow, name: str) -> bool:
    """Close the innermost environment called `name`, if there is one."""
    if not any(frame.name == name for frame in flow.frames):
        return False
    while (frame := flow.frames.pop()).name != name:
        opening = "{" if frame.name == "{" else rf"\begin{{{frame.name}}}"
        flow.note(frame.start, rf"this {opening} is still open at \end{{{name}}}.")
    flow.muted = frame.muted
    return True


def _begin_document(flow: Flow, start: int) -> None:
    flow.end_sentence()
    reading = flow.reading
    if not reading.has_body:
        flow.edit(Change.SETUP, start, start)
    reading.has_body = True
    reading.open_documents += 1
    flow.scope = flow.scope._replace(mode=Mode.TEXT)
    flow.muted = False
