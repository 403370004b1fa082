"""A comment before each doubtful sentence and, for a review, a colour on it."""

import re
from collections.abc import Sequence

from tarjam.documents.doubts import comment, surrounded
from tarjam.documents.latex.nodes import Clause, Prose, Setting
from tarjam.segment import Concern, Doubt, Segment

# Private-use characters hold the places, since the writer would escape a comment or a command.
_FIRST, _LAST = 0x100000, 0x10FFFD
_HELD = re.compile(f"[{chr(_FIRST)}-{chr(_LAST)}]")
_COMMANDS = {Concern.MEANING: r"\tarjamdoubt{}", Concern.GARBLED: r"\tarjamgarbled{}"}
_END = r"\tarjamsure{}"


class Annotations:
    def __init__(self, coloured: bool) -> None:
        self._coloured = coloured
        self._texts: dict[str, str] = {}

    def added(self, node: Prose, translation: Segment, doubts: Sequence[Doubt]) -> Segment:
        """Options, index entries and formulae have no room for a comment."""
        is_prose = node.setting in (Setting.PARAGRAPH, Setting.PHRASE) and not node.island
        if (
            not is_prose
            or isinstance(node, Clause)
            or _FIRST + len(self._texts) + 2 * len(doubts) > _LAST
        ):
            return translation
        return surrounded(translation, doubts, list(map(self._edges, doubts)))

    def written(self, text: str) -> str:
        return (
            _HELD.sub(lambda held: self._texts.get(held[0], held[0]), text) if self._texts else text
        )

    def _edges(self, doubt: Doubt) -> tuple[str, str]:
        note = f"% {comment(doubt)}\n"
        if not self._coloured:
            return self._held(note), ""
        return self._held(note + _COMMANDS[doubt.kind]), self._held(_END)

    def _held(self, text: str) -> str:
        self._texts[place := chr(_FIRST + len(self._texts))] = text
        return place
