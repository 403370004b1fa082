"""What can be told of a formula from its signs, such as whether it is a noun or a clause."""

import re
from itertools import pairwise

from tarjam.segment import Kind
from tarjam.tex.table import symbols

_PART = re.compile(r"\\(?:[A-Za-z]+|.)|\S", re.DOTALL)
_OPENING = frozenset(["{", "(", "[", r"\{", r"\lbrace", r"\langle", r"\begin"])
_CLOSING = frozenset(["}", ")", "]", r"\}", r"\rbrace", r"\rangle", r"\end"])
_DELIMITED = re.compile(r"\$([^$].*)\$|\\\((.*)\\\)|\\ensuremath\{(.*)\}", re.DOTALL)
_ROW_END = re.compile(r"\\\\(?:\[[^\]]*\])?")
_DECORATION = re.compile(
    r"\\(?:begin|end)\{[^{}]*\}(?:\[.\])?(?:\{(?:[^{}]|\{[^{}]*\})*\})?|\\end\b"
    r"|\\c(?:line|midrule)\{[^{}]*\}"
    r"|\\(?:hline|[a-z]+rule|underline|overline|textbf|mathbf|tiny|small|scriptsize|[,;! ])"
    r"|[${}\s~]"
)


def parts_of(body: str) -> list[str]:
    """Return a formula's commands and characters, without its spaces."""
    return [part for part in _PART.findall(body) if part not in (r"\,", r"\;", r"\!", "\\ ", "~")]


def body_of(formula: str) -> str:
    """Return an inline formula without the signs that open and close it."""
    match = _DELIMITED.fullmatch(formula)
    return match[match.lastindex or 0] if match else formula


def is_operator(part: str) -> bool:
    known = symbols()
    return part in known["relations"] or part in known["operators"] or part in known["arrows"]


def spreads_arithmetic(table: str) -> bool:
    """Whether a row has a sign in a cell of its own and then figures, as a column sum has."""
    rows = [[_DECORATION.sub("", cell) for cell in row.split("&")] for row in _ROW_END.split(table)]
    for row in rows:
        cells = [cell for cell in row if cell]
        signs = [at for at, cell in enumerate(cells) if is_operator(cell)]
        figures = [cell for cell in cells if re.fullmatch(r"[\d.,]+", cell)]
        if signs and len(figures) > 1 and len(signs) + len(figures) == len(cells):
            in_digits = signs == [0] and all(len(figure) <= 3 for figure in figures)
            if in_digits or signs == list(range(1, len(cells) - 1, 2)):
                return True
    return False


def splits_formula(table: str) -> bool:
    """Whether a row has the two sides of a relation in cells of their own, as in $a$ & $< b$."""
    for row in _ROW_END.split(table):
        for left, right in pairwise(row.split("&")):
            ends = (
                parts_of(_DECORATION.sub(" ", left))[-1:]
                + parts_of(_DECORATION.sub(" ", right))[:1]
            )
            if (
                len(ends) == 2
                and "$" in left
                and "$" in right
                and not symbols()["relations"].isdisjoint(ends)
            ):
                return True
    return False


def classify(body: str) -> Kind:
    """Return STATEMENT if a relation joins two sides outside all brackets, else TERM."""
    relations, arrows = symbols()["relations"], symbols()["arrows"]
    parts = _PART.findall(body)
    depth = 0
    names_a_map = False
    for index, part in enumerate(parts[:-1]):
        if part in _OPENING:
            depth += 1
        elif part in _CLOSING:
            depth -= 1
        elif depth > 0 or index == 0 or parts[index - 1] in "^_":
            continue
        elif part in (":", r"\colon"):
            names_a_map = True
        elif part in relations or (part in arrows and not names_a_map):
            return Kind.STATEMENT
    return Kind.TERM
