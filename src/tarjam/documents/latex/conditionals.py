"""Following TeX's conditionals, so that text which TeX skips is left alone.

Where the outcome cannot be known without running TeX, both branches are read.
"""

import re

from tarjam.documents.latex.flow import Flow
from tarjam.documents.latex.nodes import Kept
from tarjam.documents.latex.reading import Reading
from tarjam.tex.source import COMMENT, QUANTITY
from tarjam.tex.table import Content, Role, symbols

_TOKEN = r"\s*(\\csname.{0,200}?\\endcsname|\\[A-Za-z@]+|\\.|#\d|[^\s{}])"
_SKIPPED = r"(?:\s*\\(?:relax|detokenize\{[^{}]*\}|expandafter|noexpand))*"
_TWO_TOKENS = re.compile(_SKIPPED + _TOKEN + _SKIPPED + _TOKEN)
_OPERANDS = {
    r"\if": _TWO_TOKENS,
    r"\ifx": _TWO_TOKENS,
    r"\ifcat": _TWO_TOKENS,
    r"\ifdefined": re.compile(_TOKEN),
    r"\ifcsname": re.compile(r".{0,200}?\\endcsname"),
    r"\ifcase": QUANTITY,
    r"\ifodd": QUANTITY,
    r"\ifnum": re.compile(rf"({QUANTITY.pattern})\s*([<=>])({QUANTITY.pattern})"),
}
_OPERANDS[r"\ifdim"] = _OPERANDS[r"\ifnum"]
_COMMAND = re.compile(rf"\\[A-Za-z@]+|\\[\s\S]|{COMMENT}")
_NEW_FLAG = re.compile(r"\s*(\\if[A-Za-z@]+)")
_LAST_TEST = re.compile(r"(\\if[A-Za-z@]+)\s*$")


def is_test(reading: Reading, name: str) -> bool:
    return name in reading.flags or name in _OPERANDS or name in symbols()["conditionals"]


def _value(reading: Reading, name: str) -> bool | None:
    return None if name in reading.unsteady else reading.flags.get(name)


def hides_its_body(reading: Reading, environment: str) -> bool:
    definition = reading.definitions.get(environment)
    test = definition and _LAST_TEST.search(definition.macro.body[-200:])
    return _value(reading, test[1]) is False if test else False


def new_flag(flow: Flow, command: str, start: int) -> None:
    flow.end_sentence(Role.SILENT)
    if match := _NEW_FLAG.match(flow.text, flow.position, flow.stop):
        flow.reading.flags[match[1]], flow.position = False, match.end()


def set_flag(flow: Flow, name: str) -> bool:
    r"""Obey \drafttrue or \draftfalse, if `name` is such a command."""
    reading, value = flow.reading, name.endswith("true")
    flag = r"\if" + name[1:].removesuffix("true" if value else "false")
    if flag not in reading.flags or not name.endswith(("true", "false")) or flag == r"\if":
        return False
    certain = not flow.frames and not flow.scope.probe and None not in reading.conditionals
    reading.flags[flag] = value if certain else None
    return True


def begin(flow: Flow, name: str, start: int) -> None:
    flow.end_sentence(Role.SILENT)
    value = _value(flow.reading, name)
    pattern = _OPERANDS.get(name)
    if pattern and (match := pattern.match(flow.text, flow.position, flow.stop)):
        flow.position = match.end()
        flow.reading.see(match[0], Content.TEST, flow.scope)
        value = _compare(name, match)
    if flow.scope.probe:
        return  # the flag may have any value by the time the macro is used
    if value is False and not _skip(flow, start, to_else=True):
        return
    flow.reading.conditionals.append(value)


def _compare(name: str, match: re.Match[str]) -> bool | None:
    if name == r"\if" and match[1].isalnum():
        return match[1] == match[2] if match[2].isalnum() else None if "\\" in match[2] else False
    if name == r"\ifnum":
        left, relation, right = (part.strip()[:12] for part in match.groups())
        if left.isdecimal() and right.isdecimal():
            return relation == "<=>"[(int(left) >= int(right)) + (int(left) > int(right))]
    return None


def otherwise(flow: Flow, name: str, start: int) -> None:
    flow.end_sentence(Role.SILENT)
    if not flow.scope.probe and flow.reading.conditionals[-1:] == [True]:
        flow.reading.conditionals.pop()
        _skip(flow, start, to_else=False)


def end(flow: Flow, name: str, start: int) -> None:
    flow.end_sentence(Role.SILENT)
    if not flow.scope.probe and flow.reading.conditionals:
        flow.reading.conditionals.pop()


def _skip(flow: Flow, start: int, to_else: bool) -> bool:
    r"""Move past the matching \fi or \else, and return whether a \fi is still to come."""
    reading, depth = flow.reading, 0
    if not reading.follows_conditionals:
        return True
    for match in _COMMAND.finditer(flow.text, flow.position, flow.stop):
        # While it skips, TeX sees through \let but expands nothing.
        alias = reading.definitions.get(match[0])
        name = alias.macro.body if alias and alias.is_alias else match[0]
        if is_test(reading, name):
            depth += 1
        elif name == r"\fi" and depth:
            depth -= 1
        elif name == r"\fi" or (name == r"\else" and to_else and not depth):
            flow.keep(flow.position, match.end(), Kept.UNPRINTED)
            flow.position = match.end()
            return name == r"\else"
    flow.note(start, r"this conditional has no \fi, so both branches of later ones were read.")
    reading.follows_conditionals = False
    return True
