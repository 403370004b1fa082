"""A Jupyter notebook: the Markdown of its cells, replaced inside the JSON as it was saved."""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path

from tarjam.core.errors import InputError
from tarjam.documents.markup.markdown import Markdown, linked_fragments
from tarjam.documents.markup.splice import Embedded, Splice
from tarjam.documents.markup.tokens import PICTURE
from tarjam.documents.syntax import Syntax, between_angles

_BETWEEN = re.compile(r"[\s,:]*")
_COMMENT = re.compile(r'^ *("<!-- tarjam was: (?:[^"\\\n]|\\["\\n])* -->\\n"),\n', re.MULTILINE)
_DECODER = json.JSONDecoder()
_CURE = "Open it in Jupyter and save it again."


class Notebook(Splice):
    def __init__(self, source: str, path: Path) -> None:
        super().__init__(source)
        cells = _markdown(source, path)
        fragments = linked_fragments("\n".join(text for _, _, text in cells))
        for start, end, text in cells:
            inner = Markdown(text, fragments=fragments)
            self.notes += ((start, note) for _, note in inner.notes)
            if inner.segments:
                self.embedded.append(Embedded(start, end, inner, partial(_like, source[start:end])))


def _markdown(source: str, path: Path) -> list[tuple[int, int, str]]:
    """Return where the source of each Markdown cell stands in the JSON, and its text."""
    texts = ["".join(lines or ()) for lines in _cells(source, path)]
    cells = _values(source, _members(source, source.index("{"))["cells"][0])
    return [
        (*_members(source, start)["source"], text)
        for text, (start, _) in zip(texts, cells, strict=True)
        if text
    ]


def _cells(source: str, path: Path) -> list[Sequence[str] | None]:
    """Return the source of each cell that is Markdown."""
    try:
        notebook = json.loads(source)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise InputError(path, line, f"this is not valid JSON, as a notebook is. {_CURE}") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise InputError(path, None, f"this is not a notebook of format 4. {_CURE}")
    found = [cell.get("source") if cell.get("cell_type") == "markdown" else None for cell in cells]
    for number, lines in enumerate(found, 1):
        is_text = isinstance(lines, str | list) and all(isinstance(line, str) for line in lines)
        if lines is not None and not (
            is_text and not re.search("[\0\ud800-\udfff]", "".join(lines))
        ):
            raise InputError(path, None, f"the source of cell {number} is not text. {_CURE}")
    return found


def _values(source: str, start: int) -> Iterator[tuple[int, int]]:
    """Yield the places of the items of an array, or of an object's keys and values in turn."""
    position = start + 1
    while (gap := _BETWEEN.match(source, position)) and source[gap.end()] not in "]}":
        position = _DECODER.raw_decode(source, gap.end())[1]
        yield gap.end(), position


def _members(source: str, start: int) -> dict[str, tuple[int, int]]:
    places = list(_values(source, start))
    return {json.loads(source[a:b]): v for (a, b), v in zip(places[::2], places[1::2], strict=True)}


def _like(old: str, text: str) -> str:
    """Write a cell's source as the old one is laid out: as one string, or a string a line."""
    if old.startswith('"'):
        return json.dumps(text, ensure_ascii=False)
    indent, closing = old[1 : old.index('"')], old[old.rindex('"') + 1 :]
    lines = (json.dumps(line, ensure_ascii=False) for line in re.findall(r".*\n|.+", text))
    return f"[{indent}{f',{indent}'.join(lines)}{closing}"


def _comment(lines: Sequence[str]) -> str:
    quoted = (json.dumps(between_angles([line]), ensure_ascii=False) for line in lines)
    return "".join(f"    {line},\n" for line in quoted)


def _is_sound(text: str) -> bool:
    try:
        _cells(text, Path())
    except InputError:
        return False
    return True


def _mended(merged: str) -> str:
    """Move each comment to the top of the Markdown cell that it is in, or else follows."""
    parts = _COMMENT.split(merged)
    text, ends = "".join(parts[::2]), accumulate(map(len, parts[::2]))
    if len(parts) == 1 or not _is_sound(text) or not (places := _markdown(text, Path())):
        return merged
    starts, comments = [start for start, _, _ in places], defaultdict[int, str](str)
    for end, comment in zip(ends, parts[1::2], strict=False):
        comments[max(bisect_right(starts, end) - 1, 0)] += json.loads(comment)
    for at in sorted(comments, reverse=True):
        start, end, cell = places[at]
        text = text[:start] + _like(text[start:end], comments[at] + cell) + text[end:]
    return text


SYNTAX = Syntax(_comment, is_sound=_is_sound, literal=PICTURE, mended=_mended)
