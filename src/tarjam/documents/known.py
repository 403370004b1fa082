"""What people have translated already, outside the catalogue that is being filled."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tarjam.segment import Kind, Mark, Segment
from tarjam.tex import markup

_ARGUMENT = re.compile(
    r"%(?:\d+\$[^A-Za-z@]*[hlzjt]*[A-Za-z@]|\([^()]*\)[^A-Za-z]*[A-Za-z]|[<{]\w+[>}]|L?[1-9]|n\b)"
    r"|\{[\w.]*(?=[!:,}])"
)
_LOCAL_DIGITS = re.compile(r"(%(?:\d+\$)?'?)I(?=[\d.']*[hlz]*[diufg])")  # glibc's %Id
_WIDTH = re.compile(r"(?<=[$)])[^A-Za-z@]+")
_PLAIN = re.compile(r"[^$]*(?:\$[sd])?")


class Key(NamedTuple):
    """What makes an entry the same in two catalogues."""

    context: str
    source: str
    plural: str | None = None


Entries = Mapping[Key, Sequence[str]]  # each with its forms, as they were written


@dataclass(frozen=True)
class Known:
    reviewed: Callable[[], Entries] = dict  # the user's memories, read only for a catalogue
    correction: Callable[[Segment], Segment | None] = lambda _: None
    lists_drafts: bool = False  # whether what has a translation is a passage too, for a reviewer


def keeps_arguments(source: str, translation: str, is_checked: bool, may_drop: bool) -> bool:
    """Unless its format `is_checked`, a message may be a date, whose fields a translator picks."""
    ours, theirs = (_arguments(text, is_checked) for text in (source, translation))
    return theirs <= ours if may_drop else theirs == ours


def _arguments(text: str, is_checked: bool) -> set[str]:
    text = _LOCAL_DIGITS.sub(r"\1", text).replace("%%", "")
    (numbered,) = markup.numbered_arguments([Mark(Kind.LITERAL, 0, f" {text}".replace("\n", " "))])
    found = [_WIDTH.sub("", name) for name in _ARGUMENT.findall(numbered)]
    return set(found if is_checked or all(map(_PLAIN.fullmatch, found)) else ())
