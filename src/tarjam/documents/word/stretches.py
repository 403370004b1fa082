"""The prose of a paragraph as segments, and their translations as cells again."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from tarjam.documents.word.cells import CODE, Cell, Look, attribute, is_on, setting
from tarjam.documents.word.equations import name_of
from tarjam.documents.word.fields import extents, with_links
from tarjam.segment import Kind, Mark, Piece, Segment
from tarjam.tex.expressions import find, stand_in

_SCRIPTS = {"superscript": "^", "subscript": "_"}
_WORD = re.compile(r"[\w'’]+")
_FORMULAE = (Kind.TERM, Kind.STATEMENT)
_LEFT_TO_RIGHT_MARK = "\u200e"


class _Unit(NamedTuple):
    """A character, or the cells that one mark stands for."""

    cells: Sequence[Cell]
    text: str
    kind: Kind | None = None

    @property
    def look(self) -> Look:
        return self.cells[0].look


class Stretch:
    """The cells between two tabs or breaks."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        self.cells = cells
        units = _with_whole_words(_with_expressions(_with_variables(list(_units(cells)))))
        is_spoken = [u.kind is not Kind.SILENT and not u.text.isspace() for u in units]
        start = is_spoken.index(True) if any(is_spoken) else 0
        end = len(units) - is_spoken[::-1].index(True) if any(is_spoken) else 0
        self._before, self._after = units[:start], units[end:]
        self._marked: dict[int, _Unit] = {}
        self._spans: dict[int, Cell] = {}
        units = units[start:end]
        characters = [unit.cells[0] for unit in units if not unit.kind]
        self.has_prose = sum(cell.text.isalpha() for cell in characters) > 1
        self.segment: Segment = ()
        if self.has_prose:
            counts = Counter(cell.look for cell in characters)
            # However long a link is, it must not take in the rest of its sentence.
            usual = min(counts, key=lambda look: (len(look.containers), -counts[look]))
            self._usual = next(cell for cell in characters if cell.look == usual)
            self.segment = tuple(self._pieces(units))

    def _pieces(self, units: Sequence[_Unit]) -> Iterator[Piece]:
        looks = _span_looks(units, self._usual.look)
        for look, group in groupby(zip(looks, units, strict=True), lambda pair: pair[0]):
            inside = [unit for _, unit in group]
            if is_span := look != self._usual.look:
                self._spans[len(self._marked)] = inside[0].cells[0]
                yield self._mark(_Unit((), "<span>", Kind.OPEN))
            for is_mark, same in groupby(inside, lambda unit: bool(unit.kind)):
                own = list(same)
                yield from map(self._mark, own) if is_mark else ["".join(u.text for u in own)]
            if is_span:
                yield self._mark(_Unit((), "</span>", Kind.CLOSE))

    def _mark(self, unit: _Unit) -> Mark:
        self._marked[number := len(self._marked)] = unit
        return Mark(unit.kind or Kind.LITERAL, number, unit.text)

    def translated(self, translation: Segment, right_to_left: bool) -> list[Cell]:
        # A bookmark or a comment must still begin before it ends.
        edges = (unit for unit in self._marked.values() if _is_edge(unit))
        cells = [cell for unit in self._before for cell in unit.cells]
        model = self._usual
        for piece in translation:
            if isinstance(piece, str):
                cells += (replace(model, text=character) for character in piece)
            elif piece.kind in (Kind.OPEN, Kind.CLOSE):
                model = self._spans.get(piece.number, self._usual)
            else:
                unit = self._marked[piece.number]
                own = (next(edges) if _is_edge(unit) else unit).cells
                is_typed = right_to_left and unit.kind in _FORMULAE and own[0].element is None
                guard = [replace(model, text=_LEFT_TO_RIGHT_MARK)] * is_typed
                cells += *guard, *own, *guard
        return cells + [cell for unit in self._after for cell in unit.cells]


def parted(cells: Sequence[Cell]) -> Iterator[Stretch]:
    """Every cell is in one stretch. A tab inside a field parts nothing."""
    start, cells = 0, with_links(cells)
    for start_of_unit, end in extents(cells):
        if end - start_of_unit == 1 and _is_break(cells[start_of_unit]):
            yield from (Stretch(cells[start:start_of_unit]), Stretch(cells[start_of_unit:end]))
            start = end
    yield Stretch(cells[start:])


def _is_break(cell: Cell) -> bool:
    return cell.element is not None and cell.kind is None


def _is_edge(unit: _Unit) -> bool:
    element = unit.cells[0].element if unit.kind is Kind.SILENT else None
    return element is not None and name_of(element).endswith(("Start", "End"))


def _units(cells: Sequence[Cell]) -> Iterator[_Unit]:
    wholes = (cells[start:end] for start, end in extents(cells))
    for role, group in groupby(wholes, _role):
        if role:
            same = [own[0] for own in group]
            text = "".join(cell.text for cell in same)
            is_script = role in _SCRIPTS.values()
            written = f"${role}{{{text}}}$" if is_script else text
            yield _Unit(same, written, Kind.TERM if is_script else Kind.LITERAL)
            continue
        for own in group:
            text = "".join(cell.text for cell in own)
            if len(own) > 1:
                yield _Unit(own, text, Kind.REFERENCE if text else Kind.SILENT)
            else:
                yield _Unit(own, text, Kind.SILENT if _is_break(own[0]) else own[0].kind)


def _role(whole: Sequence[Cell]) -> str:
    """Tell raised, lowered and typewriter text, which is no prose."""
    cell = whole[0]
    if cell.element is not None or not cell.look.style:
        return ""
    if "vertAlign" in cell.look.style:
        return _SCRIPTS.get(attribute(setting(cell.properties, "vertAlign")), "")
    return "code" if CODE.search(cell.look.style) else ""


def _with_variables(units: list[_Unit]) -> list[_Unit]:
    """A lone italic letter among upright words is a formula."""
    text = "".join(" " if unit.kind else unit.text for unit in units)
    words = list(re.finditer(r"[^\W\d_]+", text))

    def is_italic(word: re.Match[str]) -> bool:
        return is_on(units[word.start()].cells[0].properties, "i")

    if not any(len(word[0]) > 1 and is_italic(word) for word in words):
        for word in filter(is_italic, words):
            units[word.start()] = _Unit(units[word.start()].cells, f"${word[0]}$", Kind.TERM)
    return units


def _with_expressions(units: list[_Unit]) -> list[_Unit]:
    """Make one unit of mathematics that is typed in several styles, such as x squared plus 1."""
    spoken = [at for at, unit in enumerate(units) if unit.kind is not Kind.SILENT]
    marks = {n: Mark(k, n, units[at].text) for n, at in enumerate(spoken) if (k := units[at].kind)}
    text = "".join(
        stand_in(marks[n]) if n in marks else units[at].text for n, at in enumerate(spoken)
    )
    joined: list[_Unit] = []
    done = 0
    for start, end, kind, maths in find(text, marks):
        inside = units[spoken[start] : spoken[end - 1] + 1]
        if any(unit.kind or unit.look != inside[0].look for unit in inside):
            written = f"${maths}$" if maths else "".join(unit.text for unit in inside)
            cells = [cell for unit in inside for cell in unit.cells]
            joined += *units[done : spoken[start]], _Unit(cells, written, kind)
            done = spoken[end - 1] + 1
    return joined + units[done:]


def _with_whole_words(units: list[_Unit]) -> list[_Unit]:
    """What is not read moves out of a word, and the word takes the look of most of its letters."""
    text = "".join("_" if u.kind is Kind.SILENT else " " if u.kind else u.text for u in units)
    for word in _WORD.finditer(text):
        inside = units[word.start() : word.end()]
        letters = [unit for unit in inside if not unit.kind]
        if len(looks := Counter(unit.look for unit in letters)) > 1:
            model = next(u for u in letters if u.look == looks.most_common(1)[0][0]).cells[0]
            letters = [_Unit([replace(model, text=u.text)], u.text) for u in letters]
        first = next((at for at, unit in enumerate(inside) if not unit.kind), 0)
        later = [unit for unit in inside[first:] if unit.kind]
        units[word.start() + first : word.end()] = letters + later
    return units


def _span_looks(units: Sequence[_Unit], usual: Look) -> list[Look]:
    """Spaces, signs and objects are inside a span only between two of its words."""
    looks, last = [usual] * len(units), None
    for at, unit in enumerate(units):
        if not unit.kind and unit.text.isalnum():
            start = last + 1 if last is not None and looks[last] == unit.look else at
            looks[start : at + 1] = [unit.look] * (at + 1 - start)
            last = at
    return looks
