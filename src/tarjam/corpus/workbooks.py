"""Pairs from the sheets of an Excel workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import regex

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.corpus.columns import SAMPLE_ROWS, Row, Table
from tarjam.languages.table import Language

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

MOST_BYTES = 200_000_000  # unpacked
_ROWS, _COLUMNS = 1 << 20, 50  # the first is Excel's own limit


def read_workbook(path: Path, source: Language, target: Language) -> Iterator[tuple[str, str]]:
    """Read each sheet that shows pairs. Others hold instructions, or another language."""
    letter = regex.compile(rf"\p{{{target.script or 'L'}}}")
    has_pairs = False
    for title, rows in _sheets(path):
        sample = list(islice(rows, SAMPLE_ROWS))
        wide = [row.cells for row in sample if len(row.filled) > 1]
        if any(map(letter.search, chain.from_iterable(wide))):
            has_pairs = True
            yield from Table(f"{path}, sheet {title}", source, target).pairs(chain(sample, rows))
    if not has_pairs:
        problem = f"no sheet has {source.code} and {target.code} side by side. Give each a column."
        raise InputError(path, None, problem)


def _sheets(path: Path) -> Iterator[tuple[str, Iterator[Row]]]:
    from openpyxl import load_workbook

    content = io.BytesIO(files.read_bytes(path, MOST_BYTES))
    with _reading(path), warnings.catch_warnings(action="ignore"):  # of styles that it drops
        with zipfile.ZipFile(content) as zipped:
            size = sum(member.file_size for member in zipped.infolist())
        if size > MOST_BYTES:
            problem = f"unpacked, this is over {MOST_BYTES // 1_000_000} MB. Save it as CSV."
            raise InputError(path, None, problem)
        book = load_workbook(content, read_only=True, data_only=True, keep_links=False)

    def rows(sheet: "Worksheet") -> Iterator[Row]:
        # The size that a sheet states is often wrong.
        every = sheet.iter_rows(max_row=_ROWS, max_col=_COLUMNS, values_only=True)
        with _reading(path):
            for number, values in enumerate(every, 1):
                if values.count(None) < len(values):
                    yield Row(number, ["" if value is None else str(value) for value in values])

    return ((own.title, rows(own)) for own in book.worksheets if own.sheet_state == "visible")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part causes
        problem = "this is not a whole workbook. Save it again as .xlsx, with no password."
        raise InputError(path, None, problem) from None
