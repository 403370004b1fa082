"""The facts about Arabic words that spelling does not show, from nouns.tsv and verbs.tsv."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Noun(NamedTuple):
    singular: str
    plurals: list[str]
    is_feminine: bool
    is_human: bool = False


class Verb(NamedTuple):
    perfect: str
    stem: str  # of the imperfect, without its prefix
    verbal_noun: str
    preposition: str


def _rows(name: str) -> Iterator[list[str]]:
    _, *lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return ([*line.split("\t"), "", ""] for line in lines)


@cache
def nouns() -> dict[str, Noun]:
    """Under each singular and plural. A word that could be either is taken for the singular."""
    listed = [
        Noun(word, plurals.split(), word.endswith("ة") or "feminine" in notes, "human" in notes)
        for word, plurals, notes, *_ in _rows("nouns.tsv")
    ]
    by_plural = {plural: noun for noun in listed for plural in noun.plurals}
    return by_plural | {noun.singular: noun for noun in listed}


@cache
def verbs() -> list[Verb]:
    return [
        Verb(perfect, imperfect[1:], verbal_noun, preposition + "+" * (len(preposition) == 1))
        for perfect, imperfect, verbal_noun, preposition, *_ in _rows("verbs.tsv")
    ]
