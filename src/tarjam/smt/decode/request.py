"""A sentence to translate, with what its caller knows about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tarjam.smt.context.model import Hints
from tarjam.smt.phrases.table import LOWEST_SCORE


class Typed(NamedTuple):
    """A word of a user's term. The search carries it along without reading it."""

    text: str
    inflects: bool
    is_verbatim: bool  # not a word, as C++ is not


class TranslationOption(NamedTuple):
    """A translation of the words from `start` to `end`, beside those of the table."""

    start: int
    end: int
    words: Sequence[str]
    scores: Sequence[float] = ()  # log scores as in the table; missing ones are 0
    links: Sequence[tuple[int, int]] = ()
    reordering: Sequence[float] = (0.0,) * 6
    exclusive: bool = False  # no phrase of the table may touch these words
    penalty: float = 0.0  # counted with the unknown words' penalty, whose weight is 1
    origin: str = "glossary"  # as `tarjam explain` names it
    typed: Sequence[Typed] = ()  # for each word, if they are a term

    @property
    def is_copy(self) -> bool:
        """Whether this only passes an unknown word through."""
        return self.penalty == LOWEST_SCORE


class ReorderingConstraint(NamedTuple):
    """The words from `start` to `end` come out after those from `first` to `last`."""

    start: int
    end: int
    first: int
    last: int


@dataclass
class Request:
    words: Sequence[str]
    options: list[TranslationOption] = field(default_factory=list)
    zones: list[tuple[int, int]] = field(default_factory=list)  # each is translated in one piece
    constraints: list[ReorderingConstraint] = field(default_factory=list)
    cuts: list[int] = field(default_factory=list)  # no phrase of the table runs across these
    hints: Hints | None = None


@dataclass(frozen=True)
class Settings:
    pop_limit: int = 400
    stack_size: int = 0  # 0 leaves it to the pop limit
    distortion_limit: int = 6  # negative for none
    table_limit: int = 20  # 0 for none
    beam: float = float("inf")
    drop_unknown: bool = False
