"""Finding the phrase pairs that would lose or invent a placeholder, or part of the meaning."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of, read_only, row_of
from tarjam.smt.align.links import ends, source_of, target_of

ROLE = np.dtype(
    [
        ("placeholder", np.int8),  # the number of its class, or 0
        ("negates", np.bool_),
        ("may_negate", np.bool_),
        ("is_grammar", np.bool_),
        ("is_content", np.bool_),  # it must have a counterpart that is not grammar
        ("needs_two", np.bool_),  # of them, as "radius" does in Arabic: "half the diameter"
        # A bit for each concept, such as "every" or "three", that a word says, may help to say,
        # or may keep its neighbour from saying.
        ("says", np.int64),
        ("may", np.int64),
        ("unsays", np.int64),
    ],
    align=True,
)
_LEAST_NEGATED = 0.3  # the share of a word's uses that shows it to be negative, as "nonzero" is
_LEAST_TRANSLATED = 0.8  # and that shows it to be content


class Roles(NamedTuple):
    """A ROLE for each source word and each target word."""

    ours: Array
    theirs: Array

    @classmethod
    def of(
        cls, source_words: list[str], target_words: list[str], placeholders: Collection[str]
    ) -> "Roles":
        classes = {token: number for number, token in enumerate(placeholders, 1)}
        roles = cls(np.zeros(len(source_words), ROLE), np.zeros(len(target_words), ROLE))
        for side, words in zip(roles, (source_words, target_words), strict=True):
            side["placeholder"] = [classes.get(word, 0) for word in words]
        return roles


def _linked(source: Ragged, target: Ragged, links: Ragged) -> Iterator[tuple[Ragged, Array, Array]]:
    """Yield shards of links, with the places of their two ends in the whole corpus."""
    for first, last in links.spans():
        part = links.between(first, last)
        pairs, (ours, theirs) = first + part.owners, ends(part.values)
        yield part, source.offsets[pairs] + ours, target.offsets[pairs] + theirs


def _shares(lines: Ragged, places: Iterator[Array], size: int) -> Array:
    """Return the share of each word's uses that are at these places."""
    counts = sum(np.bincount(lines.values[np.unique(some)], minlength=size) for some in places)
    return counts / np.maximum(lines.frequencies(size), 1)


def _count_in_lines(lines: Ragged, flags: Array) -> Array:
    shards = lines.shards()
    return np.concatenate([np.bincount(s.owners[flags[s.values]], None, s.size) for s in shards])


def without_stray_negations(source: Ragged, target: Ragged, links: Ragged, roles: Roles) -> Ragged:
    """Unlink negations from words that are seldom negated.

    The aligner must put the negation of "infinite" somewhere, and may choose the "is" before it.
    That link would excuse the pair "the set is ||| the set is not".
    """
    negates = roles.theirs["negates"]
    if not negates.any():
        return links
    # Beside a negation, as "found" is in "not found", a word shows nothing of itself.
    lines = np.flatnonzero(_count_in_lines(source, roles.ours["negates"]) == 0)
    plain = source.take(lines), target.take(lines), links.take(lines)
    places = (ours[negates[plain[1].values[theirs]]] for _, ours, theirs in _linked(*plain))
    shares = _shares(plain[0], places, len(roles.ours))
    is_negative = roles.ours["may_negate"] | (shares >= _LEAST_NEGATED)

    def kept(part: Ragged, ours: Array, theirs: Array) -> Ragged:
        stays = ~negates[target.values[theirs]] | is_negative[source.values[ours]]
        lengths = np.bincount(part.owners[stays], minlength=part.size)
        return Ragged(part.values[stays], offsets_of(lengths))

    return Ragged.join(kept(*shard) for shard in _linked(source, target, links))


def mark_content(source: Ragged, target: Ragged, links: Ragged, roles: Roles) -> None:
    """Find the words that nearly always have a counterpart other than a grammar word."""
    lines = source, target
    for own, other in ((0, 1), (1, 0)):
        is_grammar = roles[other]["is_grammar"]
        places = (
            both[own][~is_grammar[lines[other].values[both[other]]]]
            for _, *both in _linked(source, target, links)
        )
        is_usual = _shares(lines[own], places, len(roles[own])) >= _LEAST_TRANSLATED
        roles[own]["is_content"] = is_usual & ~roles[own]["is_grammar"]
    is_grammar = roles.theirs["is_grammar"]
    linked = (
        ours[~is_grammar[target.values[theirs]]]
        for _, ours, theirs in _linked(source, target, links)
    )
    twice = (places[1:][np.diff(places) == 0] for places in map(np.sort, linked))
    roles.ours["needs_two"] = _shares(source, twice, len(roles.ours)) >= _LEAST_TRANSLATED


def are_faithful(sources: Ragged, targets: Ragged, links: Ragged, roles: Roles) -> Array:
    faithful = np.empty(sources.size, np.bool_)
    _check(read_only(sources), read_only(targets), read_only(links), *roles, faithful)
    return faithful


@inlined
def _keeps_placeholders(source: Array, target: Array, links: Array, roles: Roles) -> bool:
    paired, in_source, in_target = 0, 0, 0
    for link in links:
        kind = roles.theirs[target[target_of(link)]].placeholder
        paired += kind > 0 and kind == roles.ours[source[source_of(link)]].placeholder
    for word in source:
        in_source += roles.ours[word].placeholder > 0
    for word in target:
        in_target += roles.theirs[word].placeholder > 0
    return paired == in_source and paired == in_target


@inlined
def _keeps_negations(source: Array, target: Array, links: Array, roles: Roles) -> bool:
    denies, is_denied, may_be_denied, linked, last = 0, 0, 0, 0, -1
    for word in source:
        denies += roles.ours[word].negates
    for word in target:
        is_denied += roles.theirs[word].negates
        may_be_denied += roles.theirs[word].may_negate
    for link in links:  # a link explains a negation, as one from "nonzero" does
        linked += roles.theirs[target[target_of(link)]].negates and target_of(link) != last
        last = target_of(link)
    return denies <= may_be_denied and is_denied <= max(denies, linked)


@inlined
def _concepts(words: Array, roles: Array) -> tuple[int, int]:
    says, may, unsays = 0, 0, 0
    for word in words:
        says, may, unsays = (
            says | roles[word].says,
            may | roles[word].may,
            unsays | roles[word].unsays,
        )
    return says & ~unsays, may


@inlined
def _untranslated(words: Array, roles: Array, translated: int) -> tuple[bool, bool]:
    """Say whether a content word has no counterpart, and whether any non-grammar word has none."""
    content, other = False, False
    for place in range(len(words)):
        if not translated >> place & 1:
            content |= roles[words[place]].is_content
            other |= not roles[words[place]].is_grammar
    return content, other


@inlined
def _keeps_content(source: Array, target: Array, links: Array, roles: Roles) -> bool:
    """Where each side has a word left over, the aligner has only missed their link."""
    ours, theirs, twice = 0, 0, 0
    for link in links:
        here, there = source_of(link), target_of(link)
        counterpart = (not roles.theirs[target[there]].is_grammar) << here
        ours, twice = ours | counterpart, twice | (ours & counterpart)
        theirs |= (not roles.ours[source[here]].is_grammar) << there
    loses, has_spare_source = _untranslated(source, roles.ours, ours)
    for place in range(len(source)):
        loses |= roles.ours[source[place]].needs_two and not twice >> place & 1
    invents, has_spare_target = _untranslated(target, roles.theirs, theirs)
    return (has_spare_target or not loses) and (has_spare_source or not invents)


@kernel
def _check(
    sources: Ragged, targets: Ragged, links: Ragged, ours: Array, theirs: Array, faithful: Array
) -> None:
    roles = Roles(ours, theirs)
    for entry in range(len(faithful)):
        source, target, own = row_of(sources, entry), row_of(targets, entry), row_of(links, entry)
        (says, may), (is_said, may_be_said) = _concepts(source, ours), _concepts(target, theirs)
        faithful[entry] = (
            not (says & ~may_be_said or is_said & ~may)
            and _keeps_placeholders(source, target, own, roles)
            and _keeps_negations(source, target, own, roles)
            and _keeps_content(source, target, own, roles)
        )
