"""Following the columns of a table, since some hold formulae with no $ in their cells."""

import re

from tarjam.documents.latex.flow import Flow
from tarjam.tex.source import Source

_STARTS_FORMULA = re.compile(r"\$|\\\(")
_MOST_COLUMNS = 500


def read_columns(source: Source, start: int, stop: int, math_types: set[str]) -> list[bool]:
    """Return, for each column, whether its cells are formulae."""
    columns: list[bool] = []
    # Stretches still to read, so that *{3}{...} needs no recursion.
    waiting, opens_formula, steps = [(start, stop)], False, 0
    while waiting and (steps := steps + 1) < 10 * _MOST_COLUMNS:
        position, end = waiting.pop()
        if (position := source.skip_blank(position, end)) >= end:
            continue
        character, following = source.text[position], source.skip_blank(position + 1, end)
        group = source.text.startswith("{", following, end) and character != "{"
        after = source.group_end(following) if group else position + 1
        argument = source.text[following + 1 : after - 1] if group else ""
        if character == "*" and argument.isdecimal() and source.text.startswith("{", after, end):
            close = source.group_end(after)
            waiting.append((close, end))
            waiting += [(after + 1, close - 1)] * min(int(argument[:4]), _MOST_COLUMNS)
            continue
        if character == "{":
            after = source.group_end(position)
        elif character == "[":
            after = max(after, source.find("]", after, end) + 1)
        elif character == ">":
            opens_formula |= bool(_STARTS_FORMULA.search(argument))
        elif character.isalpha():
            columns.append(opens_formula or character in math_types)
            opens_formula = False
        waiting.append((after, end))
    return columns


def move(flow: Flow, columns: int, new_row: bool = False) -> None:
    if flow.frames and (row := flow.frames[-1].row):
        row.column = 0 if new_row else row.column + columns
        is_formula = row.column < len(row.formulae) and row.formulae[row.column]
        flow.muted = flow.frames[-1].muted or is_formula


def next_cell(flow: Flow) -> None:
    move(flow, 1)


def next_row(flow: Flow) -> None:
    move(flow, 0, new_row=True)
