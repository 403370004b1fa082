"""Other words to try for an English word that a model lacks."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from tarjam.languages.grammar import Grammar
from tarjam.languages.table import knowledge

ENDING = re.compile("(?<=...)(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")

_SHORTEST_PART = 4


@cache
def facts(name: str) -> frozenset[str]:
    """Return one of the lists of words in english.yaml."""
    return frozenset(knowledge("english", __file__)[name].split())


def substitute(
    word: str, knows: Callable[[str], bool], loosely: bool, form: str | None = None
) -> list[str] | None:
    """Return another spelling or, `loosely`, a related form or the parts of a compound.

    A passive stays one and an active too, or else "is dominated" would become "dominates".
    """
    is_passive = form in ("VBN", "JJ", None) and word.endswith("ed")
    for candidate in _candidates(word, loosely):
        last = candidate[-1]
        keeps_voice = form == "VBD" or last.endswith("ed") == is_passive or last.endswith("ation")
        if keeps_voice and all(map(knows, candidate)):
            return candidate
    return None


def active(participle: str, form: str) -> str:
    """Return the VBZ, VBP, VB or VBD of a verb."""
    if irregular := knowledge("english", __file__)["irregular"].get(participle):
        stem, past = irregular.split()
    else:
        stem, past = _first(participle, "infinitives"), participle
    if form == "VBZ":
        return _first(stem, "third persons")
    return past if form == "VBD" else stem


def plurals(term: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Return the plurals that a term may have: `degrees of freedom`, `matrices`."""
    head = _head(term)
    return [
        (*term[:head], form, *term[head + 1 :]) for form in _rewritten(term[head], "plurals")[1:]
    ]


def singular(term: tuple[str, ...], uses: Callable[[str], float]) -> tuple[str, ...] | None:
    """Return the term that this is the plural of: of several, the one whose noun is most used."""
    head = _head(term)
    nouns = sorted(_rewritten(term[head], "lemmas")[1:], key=uses, reverse=True)
    found = ((*term[:head], noun, *term[head + 1 :]) for noun in nouns)
    return next((one for one in found if term in plurals(one)), None)


def _head(term: tuple[str, ...]) -> int:
    return term.index("of", 1) - 1 if "of" in term[1:] else len(term) - 1


def _first(word: str, kind: str) -> str:
    return next(iter(_rewritten(word, kind)[1:]), word)


@cache
def _rules(kind: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), new) for pattern, new in knowledge("english", __file__)[kind]]


def _rewritten(word: str, kind: str) -> list[str]:
    found = (pattern.sub(new, word, 1) for pattern, new in _rules(kind) if pattern.search(word))
    return [word, *(form for form in found if form != word)]


def _candidates(word: str, loosely: bool) -> Iterator[list[str]]:
    spellings = _rewritten(word, "spellings")
    yield from ([spelling] for spelling in spellings)
    if not loosely:
        return
    yield from ([form] for spelling in spellings for form in _rewritten(spelling, "lemmas"))
    for prefix, meaning in knowledge("english", __file__)["prefixes"].items():
        if word.startswith(prefix) and len(rest := word[len(prefix) :]) >= _SHORTEST_PART:
            yield from ([meaning, form] for form in _rewritten(rest, "lemmas"))
    for pattern, new in _rules("negatives"):
        if pattern.search(word):
            denial, rest = pattern.sub(new, word).split()
            yield from ([denial, form] for form in _rewritten(rest, "lemmas"))
            return  # its parts would not be a negation: mass, less
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        yield [word[:cut], word[cut:]]


class EnglishGrammar(Grammar):
    def stem(self, token: str) -> str:
        return ENDING.sub("", token.lower()) if len(token) > 4 else token
