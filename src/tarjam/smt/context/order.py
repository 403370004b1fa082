"""Predicting which nearby source words will trade places (after Tromble and Eisner, 2009).

The reordering table knows a phrase but not its neighbours, and little of a rare one. This logistic
regression sees both words of a pair and their context, so it can turn a whole noun phrase round.
"""

import math

import numpy as np

from tarjam.core.arrays.hashing import home, mix
from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array, Ragged, read_only
from tarjam.smt.align.links import ends
from tarjam.smt.context.features import CLASS, ENDING, WEIGHT, WORD, nudge, trait

REACH = 4  # the furthest apart that the two words of a pair are

_WEIGHTS = 1 << 21
_FEATURES = 16 + REACH
_EPOCHS = 2


def learn_order(source: Ragged, traits: Array, links: Ragged) -> Array:
    """`traits` has a row for each word of the corpus."""
    sources, targets = ends(links.values)
    linked, size = sources + source.offsets[links.owners], len(source.values)
    with np.errstate(invalid="ignore"):
        places = np.bincount(linked, targets, size) / np.bincount(linked, minlength=size)
    weights, slots = np.zeros((_WEIGHTS, 2), np.float32), np.empty(_FEATURES, np.int64)
    generator = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        _learn(traits, source.offsets, generator.permutation(source.size), places, slots, weights)
    return read_only(weights[:, WEIGHT])


def swap_odds(weights: Array, traits: Array) -> Array:
    """Return the log odds that each word of a sentence comes out after each of the next few."""
    odds = np.zeros((len(traits), REACH), np.float32)
    _predict(traits, weights, np.empty(_FEATURES, np.int64), odds)
    return odds


@inlined
def _features(traits: Array, left: int, right: int, slots: Array) -> None:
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
        slots[number] = home(mix(mix(mix(0, number * 8 + distance), one), other), _WEIGHTS)
    for gap in range(1, REACH + 1):
        # A preposition or comma between two words keeps them in order, wherever it stands.
        inside = traits[left + gap, WORD] if gap < apart else -gap
        slots[len(features) + gap - 1] = home(mix(-1, inside), _WEIGHTS)


@kernel
def _learn(
    traits: Array, offsets: Array, lines: Array, places: Array, slots: Array, weights: Array
) -> None:
    for line in lines:
        first, size = offsets[line], offsets[line + 1] - offsets[line]
        for left in range(size):
            for right in range(left + 1, min(left + REACH + 1, size)):
                _features(traits[first : first + size], left, right, slots)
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
            _features(traits, left, right, slots)
            for slot in slots:
                odds[left, right - left - 1] += weights[slot]
