"""What a language may know of its own words. Each names its classes in languages.yaml."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from tarjam.languages.inflection import Paradigms, Role
from tarjam.languages.table import language
from tarjam.segment import Mark, Segment

Pair = tuple[str, str]


class Segmenter(Protocol):
    """Splits words into stems and affixes, and joins them again."""

    suffixes_join_placeholders: bool

    def __init__(self, counts: Mapping[str, int]) -> None: ...

    @staticmethod
    def learn(written: Mapping[str, int]) -> tuple[dict[str, int], dict[str, str], dict[str, str]]:
        """Return the counts of normalised words, their slips' corrections, and their spellings."""

    def normalised(self, word: str) -> str: ...

    def split(self, word: str) -> list[str]: ...

    def join(self, parts: Sequence[str]) -> str: ...

    def can_join(self, word: str) -> bool: ...


class TermForm(NamedTuple):
    words: list[str]
    is_definite: bool = False
    inflecting: int = 0  # how many of the first words may change to suit the sentence


class Citation(NamedTuple):
    """A term as a glossary lists it."""

    words: list[str]
    is_singular: bool  # or else it is a plural whose singular is not known


class Grammar:
    """That of a language of which tarjam knows nothing: a term is used as it is written."""

    paradigms: Paradigms | None = None
    marks_definiteness = False  # on the words of a term, with no article beside them
    negative = ""  # the word before an adjective that makes its opposite

    def __init__(self, counts: Mapping[str, int]) -> None:
        self.counts = counts

    def stem(self, token: str) -> str:
        """Return what the forms of a word have in common, roughly and without context."""
        return token

    def family(self, token: str) -> str:
        """As `stem`, but a noun shares it with the adjective that is made from it."""
        return self.stem(token)

    def term_forms(self, words: list[str], is_plural: bool) -> list[TermForm]:
        return [TermForm(words)]

    def is_definite(self, words: list[str]) -> bool:
        return False

    def in_place_of(self, old: list[str], term: TermForm, role: Role) -> list[str] | None:
        """Give a term the form of the words that it replaces, if it is the same kind of word."""
        return term.words

    def citation_form(
        self, words: list[str], old: list[str], role: Role, is_plural: bool
    ) -> Citation | None:
        """Undo what a sentence did to a term, if it is the same kind of word as the `old` one."""
        return Citation(words, not is_plural)

    def as_typed(self, word: str, typed: str) -> str:
        """Give a form of a term's word back what normalising took from it."""
        return word

    @staticmethod
    def counted(translation: Segment, counter: Mark, number: int, may_drop: bool) -> Segment:
        """Suit the noun that a placeholder counts to one number, for which words may stand."""
        return translation

    def with_term_forms(self, english_pairs: Iterable[Pair]) -> Iterator[Pair]:
        """Yield a corpus, and then the forms that its word lists leave out."""
        yield from english_pairs


@cache
def _named(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"tarjam.languages.{module}"), name)


def segmenter_of(code: str) -> type[Segmenter] | None:
    return _named(path) if (path := language(code).segmenter) else None


def grammar_of(code: str) -> type[Grammar]:
    return _named(path) if (path := language(code).grammar) else Grammar
