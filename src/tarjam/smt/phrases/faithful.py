"""Finding the phrase pairs that would lose or invent a placeholder, or a negation."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array, Ragged, read_only, row_of
from tarjam.smt.align.links import source_of, target_of

_NEGATION = -1  # as a word's role; each class of placeholder has a positive one


class Roles(NamedTuple):
    """Of each source word and each target word."""

    ours: Array
    theirs: Array

    @classmethod
    def of(
        cls,
        source_words: list[str],
        target_words: list[str],
        placeholders: Collection[str],
        source_negations: Collection[str] = (),
        target_negations: Collection[str] = (),
    ) -> "Roles":
        def roles(words: list[str], negations: Collection[str]) -> Array:
            known = {token: number for number, token in enumerate(placeholders, 1)}
            known |= dict.fromkeys(negations, _NEGATION)
            return np.array([known.get(word.lower(), 0) for word in words], np.int8)

        ours, theirs = roles(source_words, source_negations), roles(target_words, target_negations)
        if _NEGATION in ours and _NEGATION in theirs:
            return cls(ours, theirs)
        return cls(np.maximum(ours, 0), np.maximum(theirs, 0))


def are_faithful(sources: Ragged, targets: Ragged, links: Ragged, roles: Roles) -> Array:
    faithful = np.empty(sources.size, np.bool_)
    _check(read_only(sources), read_only(targets), read_only(links), *roles, faithful)
    return faithful


@inlined
def _count(words: Array, roles: Array) -> tuple[int, int]:
    placeholders, negations = 0, 0
    for word in words:
        placeholders += roles[word] > 0
        negations += roles[word] == _NEGATION
    return placeholders, negations


@kernel
def _check(
    sources: Ragged,
    targets: Ragged,
    links: Ragged,
    ours: Array,
    theirs: Array,
    faithful: Array,
) -> None:
    for entry in range(len(faithful)):
        source, target = row_of(sources, entry), row_of(targets, entry)
        paired, explained = 0, False
        for link in row_of(links, entry):
            role = theirs[target[target_of(link)]]
            paired += role > 0 and role == ours[source[source_of(link)]]
            explained |= role == _NEGATION  # as by "nonzero" or "impossible"
        in_source, denies = _count(source, ours)
        in_target, is_denied = _count(target, theirs)
        keeps_sense = is_denied > 0 if denies else explained or not is_denied
        faithful[entry] = paired == in_source and paired == in_target and keeps_sense
