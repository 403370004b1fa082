"""Which columns of a table hold a sentence and its translation, and where its pairs begin."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import regex

from tarjam.core.errors import InputError
from tarjam.languages.table import Language

SAMPLE_ROWS = 200
_TITLE_ROWS = 5
_TERM_WORDS = 4  # a tab may stray into a sentence, but hardly into a term
_SOURCE_NAMES = ("source", "src", "original", "term", "msgid", "source text", "المصطلح", "المصدر")
_TARGET_NAMES = ("target", "tgt", "trg", "translation", "msgstr", "target text", "الترجمة")
_NAME_THEM = "name the two columns to use in a header: source, target."


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.strip()]


class _Layout(NamedTuple):
    source: int
    target: int
    width: int


class Table:
    """`is_punctuated` says that the separator also occurs in prose, where it may lack quotes."""

    def __init__(
        self, name: str | Path, source: Language, target: Language, is_punctuated: bool = False
    ) -> None:
        self._name, self._source, self._target = name, source, target
        self._is_punctuated = is_punctuated
        self._has_two_scripts = (source.script or "Latin") != (target.script or "Latin")

    def pairs(self, rows: Iterable[Row]) -> Iterator[tuple[str, str]]:
        rows = filter(_has_content, rows)
        if not (sample := list(islice(rows, SAMPLE_ROWS))):
            return
        layout, skipped = self._by_header(sample) or self._by_content(sample)
        for row in chain(sample[skipped:], rows):
            cells = row.cells if len(row.cells) == layout.width else self._fitted(row, layout)
            yield cells[layout.source], cells[layout.target]

    def _by_header(self, sample: list[Row]) -> tuple[_Layout, int] | None:
        """Return which columns to read, and how many rows at the top are not pairs."""
        for number, (_, cells) in enumerate(sample[: _TITLE_ROWS + 1]):
            ours = _named_column(cells, self._source, _SOURCE_NAMES)
            theirs = _named_column(cells, self._target, _TARGET_NAMES)
            if ours is not None and theirs is not None and ours != theirs:
                return _Layout(ours, theirs, len(cells)), number + 1
        return None

    def _by_content(self, sample: list[Row]) -> tuple[_Layout, int]:
        full = (at for at, row in enumerate(sample[: _TITLE_ROWS + 1]) if len(row.filled) > 1)
        if (titles := next(full, None)) is None:
            raise self._one_column(sample[0])
        rows = sample[titles:]
        # A spreadsheet gives every row all its columns. A comma that lacks quotes seldom does.
        is_regular = len(rows) > 2 or not self._is_punctuated
        width = max(min(len(row.cells) for row in rows) * is_regular, rows[0].filled[0] + 2)
        columns = [
            " ".join(cell for row in rows for cell in row.cells[at : at + 1]) for at in range(width)
        ]
        worded = [at for at, text in enumerate(columns) if any(map(str.isalpha, text))]
        first, second = worded[:2] if len(worded) > 1 else (rows[0].filled[0] + n for n in (0, 1))
        ours, theirs = (
            [self._signs(text, side) for text in columns] for side in (self._source, self._target)
        )
        if theirs[first] + ours[second] > 4 * (ours[first] + theirs[second]) + 1:
            first, second = second, first
        # Notes may be in either language, but the two columns must each show their own.
        if len(worded) > 2 and (
            max(theirs) > 20 * theirs[second] + 2 * (not self._has_two_scripts)
            or (self._has_two_scripts and ours[first] <= theirs[first])
        ):
            problem = f"there are {len(worded)} columns of text. Put the pair first, or"
            raise InputError(self._name, rows[0].line, f"{problem} {_NAME_THEM}")
        return _Layout(first, second, width), titles

    def _signs(self, text: str, language: Language) -> int:
        """Tell the languages apart by their scripts, or else by their commonest words."""
        if self._has_two_scripts:
            return len(regex.findall(rf"\p{{{language.script or 'Latin'}}}+", text))
        return sum(word in language.commonest for word in text.lower().split())

    def _fitted(self, row: Row, layout: _Layout) -> list[str]:
        """Return the cells of a row that is wider or narrower than the others."""
        if len(row.cells) == 1:
            raise self._one_column(row)
        if (width := row.filled[-1] + 1) > layout.width and not self._ends_in_note(row, layout):
            problem = f"there are {width} columns, not {layout.width}. Remove the extra separator,"
            raise InputError(self._name, row.line, f"{problem} or {_NAME_THEM}")
        return row.cells + [""] * (layout.width - len(row.cells))

    def _ends_in_note(self, row: Row, layout: _Layout) -> bool:
        """Say whether the extra cells cannot be the rest of a sentence that a separator cut."""
        at, last = max((layout.source, self._source), (layout.target, self._target))
        other = self._source if last is self._target else self._target
        if not (self._has_two_scripts and self._signs(row.cells[at], last)):
            return False
        if not self._signs(first := row.cells[min(layout[:2])], other):
            return False
        note = " ".join(row.cells[layout.width :]).strip()
        if not self._signs(note, last):
            return note[:2].isalpha() or not self._is_punctuated
        return not self._is_punctuated and len(first.split()) <= _TERM_WORDS

    def _one_column(self, row: Row) -> InputError:
        problem = "there is one column. Put a tab between the sentence and its translation."
        return InputError(self._name, row.line, problem)


def _has_content(row: Row) -> bool:
    is_fence = len(row.cells) == 1 and row.cells[0].startswith("```")  # of a pasted table
    return not is_fence and any(map(str.strip, row.cells))


def _named_column(cells: list[str], language: Language, usual: Sequence[str]) -> int | None:
    names = [" ".join(cell.lower().replace("_", " ").split()) for cell in cells]
    by_language = (at for at, cell in enumerate(cells) if language.is_called(cell))
    by_role = (at for at, name in enumerate(names) if name in usual)
    return next(chain(by_language, by_role), None)
