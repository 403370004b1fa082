"""Ordinary text for a pretrained or chat model, with each mark as a short name that it will copy.

What is read as a word looks like a variable, `X1`; a silent mark like a footnote's sign, `[2]`; and
a span like an aside, `[3: its words]`, which a model keeps together where it would part two names.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from tarjam.engines.vetting import Prompt
from tarjam.languages.detokeniser import merged
from tarjam.languages.placeholders import TOKENS, class_of, named
from tarjam.languages.sides import Side
from tarjam.segment import Kind, Mark, Piece, Segment, as_written, marks

_NAMES = r"X\d+|\[\d+\]|\[\d+\s?:"


class _Hidden(NamedTuple):
    piece: Piece
    name: str  # as the model sees it
    number: int  # shared by a span's two edges

    @property
    def shown(self) -> str:
        kind = _kind(self.piece)
        return " " * (kind is Kind.SILENT) + self.name + " " * (kind is Kind.OPEN)


class PlainText:
    def __init__(self, source: Side, can_spell: Callable[[str], bool]) -> None:
        self._source, self._can_spell = source, can_spell

    def prompt(self, core: Segment) -> Prompt:
        items = self._items(core)
        hidden = {(item.name, item.number): item.piece for item in _only_hidden(items)}
        names = re.compile(f"({_NAMES}|\\])" if _has_spans(core) else f"({_NAMES})")
        parted = {_line([item]) for item, after in pairwise(items) if _runs_on(item, after)}

        def read(output: str) -> Segment | None:
            pieces: list[Piece] = [*names.split(output.strip())]
            unused, opened = dict(hidden), list[int]()
            for at in range(1, len(pieces), 2):
                name = "".join(str(pieces[at]).split())
                if name == "]":
                    number = opened.pop() if opened else 0
                else:
                    number = int(name.strip("X[]:"))
                    opened += [number] * name.endswith(":")
                if (name, number) not in unused:
                    return None
                pieces[at] = unused.pop((name, number))
                if name in parted:
                    pieces[at + 1] = re.sub(r"^ (?=\d)", "", str(pieces[at + 1]))
            return None if unused else _closed_up(pieces)

        spoken = (item for item in _only_hidden(items) if _kind(item.piece) in TOKENS)
        legend = {item.name: as_written((item.piece,)) for item in spoken}
        return Prompt(_line(items), read, legend=legend)

    def pair(self, source: Segment, target: Segment) -> tuple[str, str] | None:
        """Return two lines to learn from, unless their placeholders differ."""
        ours = self._items(source)
        unused = _only_hidden(ours)
        theirs: list[str | _Hidden] = []
        for item in self._items(target):
            if isinstance(item, str):
                theirs.append(item)
            elif same := [h for h in unused if _identity(h.piece) == _identity(item.piece)]:
                theirs.append(same[0])
                unused.remove(same[0])
            elif isinstance(item.piece, str):
                theirs.append(item.piece)
            else:
                return None
        return None if unused else (_line(ours), _line(theirs))

    def _items(self, core: Segment) -> list[str | _Hidden]:
        items: list[str | _Hidden] = []
        number, opened = 0, list[int]()
        for piece, is_hidden in self._pieces(core):
            kind = _kind(piece)
            if not is_hidden:
                items.append(str(piece))
            elif kind is Kind.CLOSE:
                items.append(_Hidden(piece, "]", opened.pop()))
            else:
                number += 1
                opened += [number] * (kind is Kind.OPEN)
                names = {Kind.OPEN: f"[{number}:", Kind.SILENT: f"[{number}]"}
                items.append(_Hidden(piece, names.get(kind, f"X{number}"), number))
        return items

    def _pieces(self, core: Segment) -> Iterator[tuple[Piece, bool]]:
        """Also hide addresses, text that looks like a name of ours, and what the model lacks."""
        lookalikes = _NAMES + r"|[\[\]]" * _has_spans(core)
        for piece in core:
            if isinstance(piece, Mark):
                yield piece, True
                continue
            for chunk in filter(None, re.split(r"(\s+)", piece)):
                words = () if chunk.isspace() else self._source.tokeniser[chunk]
                literals = [text for word, text in words if class_of(word) == TOKENS[Kind.LITERAL]]
                literals += [text for _, text in words if not self._can_spell(text)]
                pattern = "|".join([*map(re.escape, literals), lookalikes])
                for at, part in enumerate(re.split(f"({pattern})", chunk)):
                    yield from [(part, at % 2 == 1)] * bool(part)


def _kind(piece: Piece) -> Kind:
    return piece.kind if isinstance(piece, Mark) else Kind.LITERAL


def _has_spans(core: Segment) -> bool:
    return any(mark.kind is Kind.OPEN for mark in marks(core))


def _only_hidden(items: list[str | _Hidden]) -> list[_Hidden]:
    return [item for item in items if not isinstance(item, str)]


def _identity(piece: Piece) -> object:
    if isinstance(piece, str):
        return piece
    return named(piece.kind, piece.source) if piece.kind in TOKENS else (piece.kind, piece.source)


def _runs_on(item: str | _Hidden, after: str | _Hidden) -> bool:
    """A digit straight after X1 would become part of it."""
    is_spoken = not isinstance(item, str) and item.name[0] == "X"
    return is_spoken and isinstance(after, str) and after[0].isdigit()


def _line(items: list[str | _Hidden]) -> str:
    parts = []
    for before, item in pairwise(["", *items]):
        if isinstance(item, str):
            parts.append(" " * _runs_on(before, item) + item)
        else:
            parts.append(item.shown)
    return " ".join("".join(parts).split())


def _closed_up(pieces: list[Piece]) -> Segment:
    """Take out the spaces that were shown beside names. `pieces` has text at every other place."""
    for at in range(1, len(pieces), 2):
        kind, before, after = _kind(pieces[at]), str(pieces[at - 1]), str(pieces[at + 1])
        if kind is Kind.OPEN:
            pieces[at + 1] = after.lstrip()
        elif kind not in TOKENS:
            pieces[at - 1] = before.rstrip()
            pieces[at + 1] = " " * (before[-1:].isspace() and after[:1].isalnum()) + after
    return merged(pieces)
