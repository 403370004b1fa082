"""Predicting which nearby source words will trade places (after Tromble and Eisner, 2009).

The reordering table knows a phrase but not its neighbours, and little of a rare one. This logistic
regression sees both words of a pair and their context, so it can turn a whole noun phrase round.
"""

import math

import numpy as np

from tarjam.core.arrays.hashing import home, mix
from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array, Ragged, read_only
from tarjam.languages.english import syntax as en
from tarjam.languages.english.syntax import fact
from tarjam.smt.align.links import ends
from tarjam.smt.context.features import (
    CLASS,
    ENDING,
    SYNTAX,
    WEIGHT,
    WORD,
    new_weights,
    nudge,
    trait,
)

REACH = 4  # the furthest apart that the two words of a pair are

_MOST_WEIGHTS, _WEIGHTS_A_WORD = 1 << 21, 4
_FEATURES, _PARSED_FEATURES = 16 + REACH, 7
_EPOCHS = 2


def learn_order(source: Ragged, traits: Array, links: Ragged) -> Array:
    """`traits` has a row for each word of the corpus."""
    sources, targets = ends(links.values)
    linked, size = sources + source.offsets[links.owners], len(source.values)
    with np.errstate(invalid="ignore"):
        places = np.bincount(linked, targets, size) / np.bincount(linked, minlength=size)
    weights, slots = new_weights(size, _WEIGHTS_A_WORD, _MOST_WEIGHTS), _new_slots(traits)
    generator = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        _learn(traits, source.offsets, generator.permutation(source.size), places, slots, weights)
    return read_only(weights[:, WEIGHT])


def swap_odds(weights: Array, traits: Array) -> Array:
    """Return the log odds that each word of a sentence comes out after each of the next few."""
    odds = np.zeros((len(traits), REACH), np.float32)
    _predict(traits, weights, _new_slots(traits), odds)
    return odds


def _new_slots(traits: Array) -> Array:
    return np.empty(_FEATURES + _PARSED_FEATURES * (traits.shape[1] > SYNTAX), np.int64)


@inlined
def _parsed_features(words: Array, left: int, right: int) -> tuple[tuple[int, int, int], ...]:
    """The order of two words is that of their branches, where those meet."""
    ours, theirs = _branch(words, left, right), _branch(words, right, left)
    fork = mix(mix(0, fact(words, ours, en.RELATION)), fact(words, theirs, en.RELATION))
    top = fact(words, ours, en.HEAD) if ours >= 0 else left + 0
    form, other_form = fact(words, left, en.FORM), fact(words, right, en.FORM)
    return (
        (fork, 0, right - left),
        (fork, form, other_form),
        (fork, fact(words, left, en.RELATION), fact(words, right, en.RELATION)),
        (fork, fact(words, left, en.WORD), 0),
        (fork, fact(words, right, en.WORD), 0),
        (fork, fact(words, top, en.MARKER), fact(words, top, en.RELATION)),
        (fork, fact(words, top, en.WORD), fact(words, top, en.FORM)),
    )


@inlined
def _branch(words: Array, word: int, other: int) -> int:
    """Return the highest ancestor of `word` that `other` is not under, or -1 if there is none."""
    branch, at = -1, word + 0
    while at >= 0:
        above = other + 0
        while above >= 0 and above != at:
            above = fact(words, above, en.HEAD)
        if above == at:
            break
        branch, at = at, fact(words, at, en.HEAD)
    return branch


@inlined
def _features(traits: Array, left: int, right: int, room: int, slots: Array) -> None:
    word, other_word = trait(traits, left, WORD), trait(traits, right, WORD)
    kind, other_kind = trait(traits, left, CLASS), trait(traits, right, CLASS)
    ending, other_ending = trait(traits, left, ENDING), trait(traits, right, ENDING)
    before, after = trait(traits, left - 1, CLASS), trait(traits, right + 1, CLASS)
    between = 0
    for at in range(left + 1, right):
        between = mix(between, traits[at, CLASS])
    kinds, apart = mix(mix(0, kind), other_kind), right - left
    near = min(apart, 2)
    features = (
        (0, 0, apart),
        (word, 0, near),
        (other_word, 0, near),
        (word, other_word, 0),
        (word, other_kind, near),
        (kind, other_word, near),
        (ending, other_ending, near),
        (ending, other_kind, near),
        (kind, other_ending, near),
        (kinds, 0, apart),
        (kinds, between, 0),
        (kinds, before, near),
        (kinds, after, near),
        (before, kind, near),
        (after, other_kind, near),
        (between, 0, apart),
    )
    for number in range(len(features)):
        one, other, distance = features[number]
        slots[number] = home(mix(mix(mix(0, number * 8 + distance), one), other), room)
    for gap in range(1, REACH + 1):
        # A preposition or comma between two words keeps them in order, wherever it stands.
        inside = traits[left + gap, WORD] if gap < apart else -gap
        slots[len(features) + gap - 1] = home(mix(-1, inside), room)
    if len(slots) > _FEATURES:
        for number, parsed in enumerate(_parsed_features(traits[:, SYNTAX:], left, right)):
            key = mix(mix(mix(mix(1, number), parsed[0]), parsed[1]), parsed[2])
            slots[_FEATURES + number] = home(key, room)


@kernel
def _learn(
    traits: Array, offsets: Array, lines: Array, places: Array, slots: Array, weights: Array
) -> None:
    for line in lines:
        first, size = offsets[line], offsets[line + 1] - offsets[line]
        for left in range(size):
            for right in range(left + 1, min(left + REACH + 1, size)):
                _features(traits[first : first + size], left, right, len(weights), slots)
                odds, lead = 0.0, places[first + left] - places[first + right]
                for slot in slots:
                    odds += weights[slot, WEIGHT]
                # Words that are unlinked, or linked to one word, teach indifference.
                truth = 1.0 if lead > 0 else 0.0 if lead < 0 else 0.5
                for slot in slots:
                    nudge(weights, slot, truth - 1 / (1 + math.exp(-odds)))


@kernel
def _predict(traits: Array, weights: Array, slots: Array, odds: Array) -> None:
    for left in range(len(traits)):
        for right in range(left + 1, min(left + REACH + 1, len(traits))):
            _features(traits, left, right, len(weights), slots)
            for slot in slots:
                odds[left, right - left - 1] += weights[slot]
