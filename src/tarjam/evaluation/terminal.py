"""Printing the results."""

from unicodedata import bidirectional

import rich.table
from rich.console import Console

from tarjam.core import files
from tarjam.evaluation.results import Results
from tarjam.evaluation.tables import SIGNS, Cell, Table, confusion_table, legend, score_tables

_UNLIMITED = 10_000  # in a narrow window rich would cut digits off


def print_results(results: Results) -> None:
    tables = [*score_tables(results), *(confusion_table(results, test) for test in results.tests)]
    lines = [line for table in tables if table for line in (table.title, *_lines(table), "")]
    lines += [*results.remarks, legend(results)]
    lines += [f"{name}: {text}" for name, text in results.signatures()]
    files.write_output(f"{line}\n".encode() for line in lines)


def _lines(table: Table) -> list[str]:
    drawn = rich.table.Table(*table.keys, *table.headings, box=None, pad_edge=False)
    columns = [_aligned(cells) for cells in zip(*(cells for _, cells in table.rows), strict=True)]
    for (labels, _), cells in zip(table.rows, zip(*columns, strict=True), strict=True):
        drawn.add_row(*map(_in_place, labels), *cells)
    console = Console(
        width=_UNLIMITED, markup=False, emoji=False, highlight=False, color_system=None
    )
    with console.capture() as captured:
        console.print(drawn)
    return [line.rstrip() for line in captured.get().splitlines()]


def _in_place(label: str) -> str:
    """Without a left-to-right mark, a terminal would swap two neighbouring Arabic columns."""
    return label + "\u200e" * any(bidirectional(letter) in ("R", "AL") for letter in label)


def _aligned(cells: tuple[Cell, ...]) -> list[str]:
    width = max(len(cell.text) for cell in cells)
    return [
        f"{cell.text:>{width}} {cell.margin} {cell.p_value}{SIGNS[cell.verdict]}".rstrip()
        for cell in cells
    ]
