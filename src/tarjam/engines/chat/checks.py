"""Why a chat model's answer cannot be used, if it cannot."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import regex

from tarjam.engines.phrase.glossary import Glossary
from tarjam.engines.vetting import COPIED, TERM, fault_of, letters
from tarjam.languages.table import Language
from tarjam.meaning.check import Check
from tarjam.segment import Segment

MARKUP, SCRIPT = "the answer had markup", "the answer was in another script"
LENGTH, MEANING = "the answer was far too long or short", "the meaning changed"

_MARKUP = re.compile(r"\\[a-zA-Z(\[]|</?[a-zA-Z][^<>]*>|```|\*\*|[$\x00-\x08\x0b-\x1f]|\n")
_LEAST_IN_SCRIPT = 0.3  # of the letters: names and acronyms stay as they are
_RATIO, _GRACE = 3, 30  # of letters


class Objection(NamedTuple):
    reason: str
    details: str = ""  # for the model


@dataclass
class Checks:
    source: Language
    target: Language
    glossary: Glossary | None

    def __post_init__(self) -> None:
        self._meaning = Check(self.source.code, self.target.code)
        self._in_script = regex.compile(rf"\p{{{self.target.script or 'L'}}}")

    def objection(self, core: Segment, pieces: Segment | None) -> Objection | None:
        fault = fault_of(core, pieces, self.glossary)
        if fault == COPIED and _is_name(core):
            return None
        if fault or pieces is None:
            missing = (
                self.glossary.missing(core, pieces)
                if fault == TERM and self.glossary and pieces
                else []
            )
            return Objection(
                fault or "", "; ".join(f"{u.term} is {u.translations[0]}" for u in missing)
            )
        ours, theirs = letters(core), letters(pieces)
        if _markup(pieces) - _markup(core):
            return Objection(MARKUP, "write one line of plain text")
        if len(self._in_script.findall(theirs)) < _LEAST_IN_SCRIPT * len(theirs):
            return Objection(SCRIPT, f"write in {self.target.script} letters")
        if max(len(ours), len(theirs)) > _RATIO * min(len(ours), len(theirs)) + _GRACE:
            return Objection(LENGTH, "translate all of it, and add nothing")
        faults = self._meaning.faults(core, pieces) if self._meaning.concepts else []
        return Objection(MEANING, "; ".join(fault.reason for fault in faults)) if faults else None


def _text(segment: Segment) -> str:
    return " ".join(piece for piece in segment if isinstance(piece, str))


def _markup(segment: Segment) -> set[str]:
    return set(_MARKUP.findall(_text(segment)))


def _is_name(core: Segment) -> bool:
    return all(word[1:] != word[1:].lower() or not word.isalpha() for word in _text(core).split())
