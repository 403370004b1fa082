"""Other words to try for an English word that a model lacks."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from tarjam.languages.table import knowledge

_SHORTEST_PART = 4


def substitute(word: str, knows: Callable[[str], bool], loosely: bool) -> list[str] | None:
    """Return another spelling or, `loosely`, a related form or the parts of a compound."""
    for candidate in _candidates(word, loosely):
        if all(map(knows, candidate)):
            return candidate
    return None


def plurals(term: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Return the plurals that a term may have: `degrees of freedom`, `matrices`."""
    head = term.index("of", 1) - 1 if "of" in term[1:] else len(term) - 1
    return [
        (*term[:head], form, *term[head + 1 :]) for form in _rewritten(term[head], "plurals")[1:]
    ]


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
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        yield [word[:cut], word[cut:]]
