"""Tables in plain text, as programs write them and as spreadsheets save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.corpus.columns import SAMPLE_ROWS, Row, Table
from tarjam.languages.table import Language, code_pages

_SEPARATORS = "\t;,|"
_QUOTED_SAMPLE_LINES = 20_000
_END = "\0"  # which no text has


def read_delimited(path: Path, source: Language, target: Language) -> Iterator[tuple[str, str]]:
    lines = partial(_lines, path, code_pages(source.code, target.code))
    separator = _separator(list(islice(lines(), SAMPLE_ROWS)), path)
    is_quoted = separator != "\t" or _has_quoted_cells(lines())
    rows = _rows(lines(), separator, is_quoted)
    table = Table(path, source, target, is_punctuated=separator in ",;")
    yield from table.pairs(_closed(rows, path) if is_quoted else rows)


def _closed(rows: Iterable[Row], path: Path) -> Iterator[Row]:
    for row in rows:
        if row.cells == [_END]:
            problem = "a quotation mark is never closed. Close or remove it."
            raise InputError(path, row.line, problem)
        yield row


def _lines(path: Path, pages: list[str]) -> Iterator[str]:
    lines = files.stream_lines(path, pages)
    for first in islice(lines, 1):
        yield "" if first.lower().lstrip('"').startswith("sep=") else first  # Excel's hint
    yield from lines


def _separator(lines: list[str], path: Path) -> str:
    """Choose the separator that cuts the most rows into the same number of cells."""
    sample = [line for line in lines if line.strip()]
    is_csv = ".csv" in map(str.lower, path.suffixes)

    def regularity(separator: str) -> float:
        is_quoted = separator != "\t" or _has_quoted_cells(sample)
        widths = [len(row.cells) for row in _rows(sample, separator, is_quoted)]
        usual = max(Counter(width for width in widths if width > 1).values(), default=0)
        # Prose is full of commas, so a tab that cuts half the lines wins.
        return usual / len(widths) + (0.5 if separator == "\t" and not is_csv else 0)

    present = [separator for separator in _SEPARATORS if any(separator in s for s in sample)]
    return max(present, key=regularity, default="\t")


def _rows(lines: Iterable[str], separator: str, is_quoted: bool) -> Iterator[Row]:
    if not is_quoted:
        yield from (Row(number, line.split("\t")) for number, line in enumerate(lines, 1))
        return
    taken: list[str] = []  # the lines of the row that is being read

    def ended() -> Iterator[str]:
        for line in chain(lines, [_END]):
            taken.append(line)
            yield f"{line}\n"

    reader = csv.reader(ended(), delimiter=separator, skipinitialspace=separator != "\t")
    first_line = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if taken[-1] == _END or (len(taken) > 1 and _swallows_rows(taken, cells, separator)):
                break
            line = taken[0]
            # The marks of `"A" is a set` belong to the prose.
            is_prose = '"' in line and len(taken) == 1 and not _is_well_quoted(taken, separator)
            plain = line.split(separator) if is_prose else cells
            yield Row(first_line, plain if len(plain) == len(cells) else cells)
            first_line = reader.line_num + 1
            taken.clear()
    except csv.Error:
        pass
    # The cell has swallowed the end of the file, or is longer than any real one.
    yield Row(first_line, [_END])


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    text = re.sub(rf'" +(?=[{separator}]|$)', '"', "\n".join(lines))
    try:
        list(csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _swallows_rows(lines: list[str], cells: list[str], separator: str) -> bool:
    """Say whether a cell of several lines runs from one stray quotation mark to another."""
    # In prose a space follows a comma, and in a formula one letter does.
    between_cells = re.compile(rf"[^\W\d]{{2}}[.?!)]?[{separator}][^\W\d]{{2}}")
    parts = (cell.split("\n") for cell in cells if "\n" in cell)
    return not _is_well_quoted(lines, separator) or any(
        sum(bool(between_cells.search(line)) for line in own) >= len(own) - 1 for own in parts
    )


def _has_quoted_cells(lines: Iterable[str]) -> bool:
    """Say whether a tab-separated file's quotation marks are a spreadsheet's, not the prose's."""
    marked, count = [], 0
    for line in lines:
        count += 1
        if '"' in line:
            cells = line.replace('""', "").split("\t")
            if not all('"' in (cell[0], cell[-1]) for cell in cells if '"' in cell):
                return False
            marked.append(line)
            if len(marked) >= _QUOTED_SAMPLE_LINES and line.count('"') % 2 == 0:
                break
    if not marked:
        return False
    try:
        rows = list(csv.reader((f"{line}\n" for line in marked), delimiter="\t", strict=True))
    except csv.Error:
        return False
    has_cell_of_several_lines = len(rows) < len(marked)
    has_doubled_mark = any('""' in line and '\t"' in f"\t{line}" for line in marked)
    is_mostly_quoted = len(marked) >= count / 2
    return has_cell_of_several_lines or has_doubled_mark or is_mostly_quoted
