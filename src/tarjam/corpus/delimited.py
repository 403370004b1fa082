"""Two-column files, as programs write them and as spreadsheets save them."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import regex

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.languages.table import Language

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 200
_QUOTED_SAMPLE_LINES = 20_000
_TITLE_ROWS = 5
_SOURCE_NAMES = ("source", "src", "original", "term", "msgid", "source text")
_TARGET_NAMES = ("target", "tgt", "trg", "translation", "msgstr", "target text")
_END = "\0"  # which no text has


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.strip()]


class Layout(NamedTuple):
    source: int
    target: int
    width: int
    is_named: bool = False  # by a header


def read_delimited(path: Path, source: Language, target: Language) -> Iterator[tuple[str, str]]:
    separator = _separator(list(islice(_lines(path), _SAMPLE_LINES)), path)
    is_quoted = separator != "\t" or _has_quoted_cells(_lines(path))
    rows = filter(_has_content, _rows(_lines(path), separator, is_quoted))
    if not (top := list(islice(rows, _TITLE_ROWS + 1))):
        return
    layout, skipped = _layout(top, source, target, path)
    fitted = (
        row.cells if len(row.cells) == layout.width else _fitted(row, layout, path)
        for row in chain(top[skipped:], rows)
    )
    pairs = ((cells[layout.source], cells[layout.target]) for cells in fitted)
    sample = list(islice(pairs, _SAMPLE_LINES))
    if not layout.is_named and _is_reversed(sample, source, target):
        problem = f"its first column seems to be {target.code}, and its second {source.code}."
        raise InputError(path, None, f"{problem} Swap them, or name their languages in a header.")
    yield from chain(sample, pairs)


def _has_content(row: Row) -> bool:
    is_fence = len(row.cells) == 1 and row.cells[0].startswith("```")  # of a pasted table
    return not is_fence and any(map(str.strip, row.cells))


def _lines(path: Path) -> Iterator[str]:
    lines = files.stream_lines(path)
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
    ended = (f"{line}\n" for line in chain(lines, [_END]))
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=separator != "\t")
    first_line = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if not (cells and _END in cells[-1]):
                yield Row(first_line, cells)
                first_line = reader.line_num + 1
    except csv.Error:
        pass
    # The cell has swallowed the end of the file, or is longer than any real one.
    yield Row(first_line, [_END])


def _has_quoted_cells(lines: Iterable[str]) -> bool:
    """Say whether a tab-separated file's quotation marks are a spreadsheet's, not the prose's."""
    marked, count = [], 0
    for line in lines:
        count += 1
        if '"' in line:
            if not all('"' in (cell[0], cell[-1]) for cell in line.split("\t") if '"' in cell):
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
    has_doubled_mark = any('""' in line for line in marked)
    is_mostly_quoted = len(marked) >= count / 2
    return has_cell_of_several_lines or has_doubled_mark or is_mostly_quoted


def _layout(top: list[Row], source: Language, target: Language, path: Path) -> tuple[Layout, int]:
    """Return which columns to read, and how many rows at the top are titles or the header."""
    for number, (_, cells) in enumerate(top):
        ours = _named_column(cells, source, _SOURCE_NAMES)
        theirs = _named_column(cells, target, _TARGET_NAMES)
        if ours is not None and theirs is not None and ours != theirs:
            return Layout(ours, theirs, len(cells), is_named=True), number + 1
    for number, row in enumerate(top):
        if len(row.filled) > 1:
            first = row.filled[0]
            return Layout(first, first + 1, first + 2), number
    raise _one_column(top[-1] if top[-1].cells == [_END] else top[0], path)


def _named_column(cells: list[str], language: Language, usual: Sequence[str]) -> int | None:
    names = [" ".join(cell.lower().replace("_", " ").split()) for cell in cells]
    by_language = (at for at, cell in enumerate(cells) if language.is_called(cell))
    by_role = (at for at, name in enumerate(names) if name in usual)
    return next(chain(by_language, by_role), None)


def _fitted(row: Row, layout: Layout, path: Path) -> list[str]:
    """Return the cells of a row that is wider or narrower than the others."""
    if len(row.cells) == 1:
        raise _one_column(row, path)
    if (width := row.filled[-1] + 1) > layout.width:
        problem = (
            f"there are {width} columns, not {layout.width}. Remove the extra separator, "
            "or name the two columns to use in a header: source, target."
        )
        raise InputError(path, row.line, problem)
    return row.cells + [""] * (layout.width - len(row.cells))


def _one_column(row: Row, path: Path) -> InputError:
    if row.cells == [_END]:
        return InputError(path, row.line, "a quotation mark is never closed. Close or remove it.")
    problem = "there is one column. Put a tab between the sentence and its translation."
    return InputError(path, row.line, problem)


def _is_reversed(pairs: list[tuple[str, str]], source: Language, target: Language) -> bool:
    """Tell the languages apart by their scripts, or else by their commonest words."""

    def signs(text: str, language: Language) -> int:
        if source.script != target.script:
            return len(regex.findall(rf"\p{{{language.script or 'Latin'}}}+", text))
        return sum(word in language.commonest for word in text.lower().split())

    first, second = (" ".join(pair[column] for pair in pairs) for column in (0, 1))
    as_given = signs(first, source) + signs(second, target)
    return signs(first, target) + signs(second, source) > 4 * as_given + 1
