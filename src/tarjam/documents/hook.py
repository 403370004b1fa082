"""How a notation rewrites a document's formulae without knowing the format."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from tarjam.core.errors import InputError
from tarjam.tex.macros import Macro


@dataclass(frozen=True)
class Formula:
    opening: str  # $, \begin{alignat}{2}, or a macro of the author's
    body: str  # as written, but with the prose in \text{...} translated
    closing: str
    display: bool
    file: str
    line: int
    island: bool = False  # inside a picture, which always runs from left to right
    macros: Mapping[str, Macro] = field(default_factory=dict)  # those in force at this formula
    aliases: frozenset[str] = frozenset()  # the macros that \let made from built-in commands


@dataclass(frozen=True)
class Rewritten:
    formulae: Sequence[str]  # the whole of each, with its opening and closing
    preamble: Sequence[str] = ()  # lines that follow the language's set-up
    files: Mapping[str, str] = field(default_factory=dict)  # written beside the main file
    report: Sequence[str] = ()
    setup: Sequence[str] | None = None  # for ArabTeX: lines in place of the language's set-up
    encoding: str = "utf-8"  # of the files that are rewritten


def encode(text: str, encoding: str, name: str) -> bytes:
    """Return `text` as bytes; `name` is for the error."""
    try:
        return text.encode(encoding)
    except UnicodeEncodeError as error:
        character, line = text[error.start], text.count("\n", 0, error.start) + 1
        described = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        problem = f"{encoding.upper()} lacks {character!r} ({described}). Use --encoding utf-8."
        raise InputError(name, line, problem) from None


class Notation(Protocol):
    @property
    def right_to_left(self) -> bool:
        """Whether its formulae run from the right."""

    @property
    def for_arabtex(self) -> bool:
        """Whether the prose is for ArabTeX too."""

    def rewrite(self, formulae: Sequence[Formula], macros: Mapping[str, Macro]) -> Rewritten:
        """Rewrite the outermost formulae, which come in reading order."""
