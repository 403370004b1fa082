"""Finding the phrase pairs that would lose or invent a placeholder, or a negation."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of, read_only, row_of
from tarjam.smt.align.links import ends, source_of, target_of

_NEGATION = -1  # as a word's role; each class of placeholder has a positive one
_LEAST_NEGATED = 0.3  # the share of a word's uses that shows it to be negative, as "nonzero" is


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


def without_stray_negations(source: Ragged, target: Ragged, links: Ragged, roles: Roles) -> Ragged:
    """Unlink negations from words that are seldom negated.

    The aligner must put the negation of "infinite" somewhere, and may choose the "is" before it.
    That link would excuse the pair "the set is ||| the set is not".
    """

    def linked(first: int, last: int) -> tuple[Ragged, Array, Array]:
        """Return some links, the source word of each, and whether its target is a negation."""
        part = links.between(first, last)
        pairs, (ours, theirs) = first + part.owners, ends(part.values)
        negates = roles.theirs[target.values[target.offsets[pairs] + theirs]] == _NEGATION
        return part, source.values[source.offsets[pairs] + ours], negates

    def kept(first: int, last: int) -> Ragged:
        part, words, negates = linked(first, last)
        stays = ~negates | is_negative[words]
        lengths = np.bincount(part.owners[stays], minlength=part.size)
        return Ragged(part.values[stays], offsets_of(lengths))

    if _NEGATION not in roles.theirs:
        return links
    negated = np.zeros(len(roles.ours), np.int64)
    for span in links.spans():
        _, words, negates = linked(*span)
        negated += np.bincount(words[negates], minlength=len(negated))
    uses = source.frequencies(len(negated))
    is_negative = (roles.ours == _NEGATION) | (negated >= _LEAST_NEGATED * uses)
    return Ragged.join(kept(*span) for span in links.spans())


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
        paired, explained, last = 0, 0, -1
        for link in row_of(links, entry):
            role = theirs[target[target_of(link)]]
            paired += role > 0 and role == ours[source[source_of(link)]]
            explained += role == _NEGATION and target_of(link) != last  # as by "nonzero"
            last = target_of(link)
        in_source, denies = _count(source, ours)
        in_target, is_denied = _count(target, theirs)
        keeps_sense = is_denied > 0 if denies else explained == is_denied
        faithful[entry] = paired == in_source and paired == in_target and keeps_sense
