"""Predicting a word's translation from the source words around it (after Mauser and others, 2009).

A phrase sees only itself, but "the" three words back decides an Arabic adjective's article, and
"we" a verb's form. For each source word, this says how much likelier than usual each of its
commonest translations is here. What it learns of a translation's shape holds for rare words too.
"""

import math
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.grouping import group
from tarjam.core.arrays.hashing import home, mix
from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array, Ragged, read_only
from tarjam.core.arrays.scanning import Text
from tarjam.languages.english import syntax as en
from tarjam.languages.english.syntax import fact
from tarjam.smt.align.links import ends
from tarjam.smt.context.features import (
    CLASS,
    ENDING,
    IS_GRAMMAR,
    SYNTAX,
    WEIGHT,
    WORD,
    new_weights,
    nudge,
    trait,
)
from tarjam.smt.ngram.classes import word_shapes

CHOICES = 16
NO_WORD = -1

_MOST_WEIGHTS, _WEIGHTS_A_LINK = 1 << 23, 8
_SHAPES = 256
_CONTEXTS, _PARSED_CONTEXTS = 13, 10
_NEGLIGIBLE = 0.01


class Menu(NamedTuple):
    """Each source word's commonest translations. The last row is for unknown words."""

    words: Array
    shapes: Array
    log_priors: Array


def learn_choice(source: Text, traits: Array, target: Text, links: Ragged) -> tuple[Menu, Array]:
    """`traits` has a row for each word of the corpus."""
    (sources, targets), lines = ends(links.values), links.owners
    ours = source.lines.values[sources + source.lines.offsets[lines]]
    theirs = target.lines.values[targets + target.lines.offsets[lines]]
    menu, ranks = _menu(ours, theirs, len(source.words), word_shapes(target.words) % _SHAPES)
    examples = np.column_stack([lines, sources, ranks]).astype(np.int32)
    examples = examples[(ranks < CHOICES) & (menu.words[ours, 1] != NO_WORD)]
    turns = np.random.default_rng(0).permutation(links.size)[examples[:, 0]]
    weights = new_weights(len(ours), _WEIGHTS_A_LINK, _MOST_WEIGHTS, _SHAPES)
    scratch = _new_slots(traits), np.empty(CHOICES)
    _learn(traits, source.lines, examples[group(turns).members], menu, *scratch, weights)
    return menu, read_only(weights[:, WEIGHT])


def _menu(ours: Array, theirs: Array, vocabulary: int, shapes: Array) -> tuple[Menu, Array]:
    """Return the menu, and the rank in it of each link's target word."""
    pairs = group(ours.astype(np.int64) * len(shapes) + theirs)
    counts, word_of = np.diff(pairs.offsets), ours[pairs.examples]
    ranks = np.empty(pairs.size, np.int64)
    ranks[np.lexsort((-counts, word_of))] = np.arange(pairs.size) - np.searchsorted(
        word_of, word_of
    )
    kept, size = ranks < CHOICES, (vocabulary + 1, CHOICES)
    cells, counts, word_of = (word_of[kept], ranks[kept]), counts[kept], word_of[kept]
    words, log_priors = np.full(size, NO_WORD, np.int32), np.zeros(size, np.float32)
    words[cells] = theirs[pairs.examples[kept]]
    log_priors[cells] = np.log(counts / np.bincount(word_of, counts)[word_of])
    return read_only(Menu(words, shapes[words].astype(np.uint8), log_priors)), ranks[pairs.of_item]


def choice_gains(menu: Menu, weights: Array, numbers: Array, traits: Array) -> Array:
    """Return log p(choice | sentence) - log p(choice) for each word of a sentence."""
    gains = np.zeros((len(numbers), CHOICES), np.float32)
    _predict(traits, numbers, menu, weights, _new_slots(traits), gains)
    return gains


def _new_slots(traits: Array) -> Array:
    return np.empty((_CONTEXTS + _PARSED_CONTEXTS * (traits.shape[1] > SYNTAX), 2), np.int64)


@inlined
def _place(slots: Array, number: int, context: tuple[int, int], word: int, room: int) -> None:
    key = mix(mix(mix(0, number), context[0]), context[1])
    slots[number, 0], slots[number, 1] = home(mix(key, word), room), home(key, room)


@inlined
def _parsed_contexts(words: Array, at: int) -> tuple[tuple[int, int], ...]:
    head, subject = fact(words, at, en.HEAD), fact(words, at, en.CONTROLLER)
    form, relation = fact(words, at, en.FORM), fact(words, at, en.RELATION)
    return (
        (form, relation),
        (fact(words, head, en.WORD), relation),
        (fact(words, fact(words, head, en.HEAD), en.WORD), relation),
        (fact(words, at, en.DETERMINER), fact(words, at, en.DEPENDENTS)),
        (fact(words, at, en.MARKER), form),
        (fact(words, at, en.AUXILIARY), form),
        (fact(words, subject, en.WORD), form),
        (fact(words, subject, en.DETERMINER), relation),
        (fact(words, subject, en.FORM), relation),
        (fact(words, fact(words, at, en.OBJECT), en.WORD), 0),
    )


@inlined
def _contexts(traits: Array, at: int, room: int, slots: Array) -> None:
    """Find where each context's weights begin: for this word's choices, and for any shape."""
    # The nearest grammar words bound the noun phrase, whose last word is its head.
    left, right = at - 1, at + 1
    while trait(traits, left, IS_GRAMMAR) == 0:
        left -= 1
    while trait(traits, right, IS_GRAMMAR) == 0:
        right += 1
    is_head = int(right == at + 1)
    head, kind = -1 if is_head else right - 1, trait(traits, at, CLASS)
    contexts = (
        (trait(traits, at - 1, WORD), 0),
        (trait(traits, at + 1, WORD), 0),
        (trait(traits, at - 2, WORD), 0),
        (trait(traits, at + 2, WORD), 0),
        (trait(traits, at - 1, CLASS), kind),
        (trait(traits, at + 1, CLASS), kind),
        (trait(traits, at - 1, CLASS), trait(traits, at - 2, CLASS)),
        (trait(traits, at + 1, CLASS), trait(traits, at + 2, CLASS)),
        (trait(traits, left, WORD), is_head),
        (trait(traits, left, WORD), 2 * trait(traits, right, WORD) + is_head),
        (trait(traits, head, WORD), 0),
        (trait(traits, head, ENDING), 0),
        (trait(traits, left - 1, WORD), 0),
    )
    for number in range(_CONTEXTS):
        _place(slots, number, contexts[number], traits[at, WORD], room)
    if len(slots) > _CONTEXTS:
        for number, context in enumerate(_parsed_contexts(traits[:, SYNTAX:], at)):
            _place(slots, _CONTEXTS + number, context, traits[at, WORD], room)


@inlined
def _gains(menu: Menu, word: int, slots: Array, weights: Array, gains: Array) -> int:
    """Fill `gains`, and return the number of choices."""
    count, total = 0, 0.0
    while count < CHOICES and menu.words[word, count] != NO_WORD:
        gain, shape = 0.0, menu.shapes[word, count]
        for number in range(len(slots)):
            gain += weights[slots[number, 0] + count] + weights[slots[number, 1] + shape]
        gains[count] = gain
        total += math.exp(gain + menu.log_priors[word, count])
        count += 1
    for rank in range(count):
        gains[rank] -= math.log(total)
    return count


@kernel
def _learn(
    traits: Array,
    lines: Ragged,
    examples: Array,
    menu: Menu,
    slots: Array,
    gains: Array,
    weights: Array,
) -> None:
    for example in examples:
        line, at, chosen = example[0], example[1], example[2]
        word = lines.values[lines.offsets[line] + at]
        _contexts(
            traits[lines.offsets[line] : lines.offsets[line + 1]], at, len(weights) - _SHAPES, slots
        )
        for rank in range(_gains(menu, word, slots, weights[:, WEIGHT], gains)):
            error = (rank == chosen) - math.exp(gains[rank] + menu.log_priors[word, rank])
            for number in range(len(slots) if abs(error) > _NEGLIGIBLE else 0):
                nudge(weights, slots[number, 0] + rank, error)
                nudge(weights, slots[number, 1] + menu.shapes[word, rank], error)


@kernel
def _predict(
    traits: Array, numbers: Array, menu: Menu, weights: Array, slots: Array, gains: Array
) -> None:
    for at in range(len(traits)):
        _contexts(traits, at, len(weights) - _SHAPES, slots)
        _gains(menu, numbers[at], slots, weights, gains[at])
