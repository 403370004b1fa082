"""Word classes that predict one another well, by the exchange algorithm (Martin and others, 1998).

An LM over classes sees agreement and word order further back than a small corpus shows for words.
"""

import math
import re
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.grouping import group
from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of
from tarjam.core.arrays.scanning import Text
from tarjam.core.resources.budget import budget

_PASSES = 6
_LONGEST_TERM = 3  # a longer line is a sentence
_FEWEST_USES, _FREQUENT = 3, 30
# The article, the letter that marks a verb or a participle, and the endings of gender and number.
_ARABIC_AFFIXES = re.compile("(ال)?([متينأ])?[\u0621-\u064a]+?(ية|ات|ين|ون|ان|[ةيا])?")
_TABULATED = 1 << 16
_BYTES_A_WORD = 250  # several times what is needed, since more text hardly changes the classes


class _Neighbours(NamedTuple):
    words: Ragged
    counts: Array
    by_class: Array  # scratch: the current word's neighbours, summed by class
    classes: Array  # scratch: the classes that it has any in


def word_classes(text: Text, count: int) -> Array:
    """Return each word's class. One that sentences hardly show joins those that look like it."""
    lengths = text.lines.lengths
    is_sentence = lengths > _LONGEST_TERM
    is_word_list = 2 * lengths[is_sentence].sum() <= len(text.lines.values)
    most = budget().at_once // _BYTES_A_WORD
    if is_word_list and len(text.lines.values) <= most:
        return _cluster(text, count)
    sentences = text.take(text.lines.sample(np.flatnonzero(is_sentence | is_word_list), most))
    classes = _cluster(sentences, count)
    uses = sentences.frequencies
    shape_of = word_shapes(text.words)
    votes = np.zeros((shape_of.max() + 1, count))
    np.add.at(votes, (shape_of, classes), (uses > 0) & (uses < _FREQUENT))
    usual = (votes + votes.sum(axis=0) / (votes.sum() + 1)).argmax(axis=1)
    return np.where(uses >= _FEWEST_USES, classes, usual[shape_of])


def word_shapes(words: list[str]) -> Array:
    """Number words by their affixes, which tell much of how a rare one is used."""
    shapes: dict[str, int] = {}
    return np.array([shapes.setdefault(_shape(word), len(shapes)) for word in words])


def _shape(word: str) -> str:
    if match := _ARABIC_AFFIXES.fullmatch(word):
        return "-".join(match.groups(""))
    return "A" * word[0].isupper() + word[-2:]


def _cluster(text: Text, count: int) -> Array:
    """The edge of a sentence has a class to itself."""
    edge = len(text.words)
    tokens = np.insert(text.lines.values, text.lines.offsets, edge).astype(np.int64)
    frequencies = np.bincount(tokens)
    by_frequency = np.argsort(-frequencies[:edge], kind="stable")
    classes = np.full(edge + 1, count, np.int32)
    classes[by_frequency] = np.minimum(np.arange(edge), count - 1)
    # Repeats of one word are left out: they would move with it.
    differ = tokens[:-1] != tokens[1:]
    lefts, rights = tokens[:-1][differ], tokens[1:][differ]
    following, preceding = (
        _neighbours(*pair, edge + 1, count + 1) for pair in ((lefts, rights), (rights, lefts))
    )
    cells = np.bincount(classes[lefts] * (count + 1) + classes[rights], minlength=(count + 1) ** 2)
    # Kept both ways round, so that the inner loops run along rows.
    bigrams = np.stack([cells.reshape(count + 1, -1), cells.reshape(count + 1, -1).T]).copy()
    sizes = np.bincount(classes, frequencies, count + 1).astype(np.int64)
    table = np.arange(_TABULATED) * np.log(np.maximum(np.arange(_TABULATED), 1))
    gains = np.empty(count)
    for _ in range(_PASSES):
        _exchange(
            by_frequency, frequencies, following, preceding, classes, bigrams, sizes, table, gains
        )
    return classes[:edge]


def _neighbours(words: Array, others: Array, vocabulary: int, classes: int) -> _Neighbours:
    pairs = group(words * vocabulary + others)
    offsets = offsets_of(np.bincount(words[pairs.examples], minlength=vocabulary))
    rows = Ragged(others[pairs.examples].astype(np.int32), offsets)
    return _Neighbours(rows, np.diff(pairs.offsets), *np.zeros((2, classes), np.int64))


@kernel
def _exchange(
    order: Array,
    frequencies: Array,
    following: _Neighbours,
    preceding: _Neighbours,
    classes: Array,
    bigrams: Array,
    sizes: Array,
    table: Array,
    gains: Array,
) -> None:
    for word in order:
        after, before = _gather(following, word, classes), _gather(preceding, word, classes)
        sizes[classes[word]] -= frequencies[word]
        _move(bigrams, 0, following, after, classes[word], -1)
        _move(bigrams, 1, preceding, before, classes[word], -1)
        for candidate in range(len(gains)):
            gains[candidate] = -2 * _growth(table, sizes[candidate], frequencies[word])
        _add_gains(bigrams[1], following, after, table, gains)
        _add_gains(bigrams[0], preceding, before, table, gains)
        for candidate in range(len(gains)):
            if gains[candidate] > gains[classes[word]]:
                classes[word] = candidate
        sizes[classes[word]] += frequencies[word]
        _move(bigrams, 0, following, after, classes[word], 1)
        _move(bigrams, 1, preceding, before, classes[word], 1)


@inlined
def _gather(neighbours: _Neighbours, word: int, classes: Array) -> int:
    neighbours.by_class[:] = 0
    count = 0
    for place in range(neighbours.words.offsets[word], neighbours.words.offsets[word + 1]):
        kind = classes[neighbours.words.values[place]]
        if not neighbours.by_class[kind]:
            neighbours.classes[count] = kind
            count += 1
        neighbours.by_class[kind] += neighbours.counts[place]
    return count


@inlined
def _move(
    bigrams: Array, way: int, neighbours: _Neighbours, count: int, own: int, sign: int
) -> None:
    for kind in neighbours.classes[:count]:
        bigrams[way, own, kind] += sign * neighbours.by_class[kind]
        bigrams[1 - way, kind, own] += sign * neighbours.by_class[kind]


@inlined
def _add_gains(
    bigrams: Array, neighbours: _Neighbours, count: int, table: Array, gains: Array
) -> None:
    for kind in neighbours.classes[:count]:
        for candidate in range(len(gains)):
            gains[candidate] += _growth(table, bigrams[kind, candidate], neighbours.by_class[kind])


@inlined
def _growth(table: Array, count: int, added: int) -> float:
    """Return how much n log n grows."""
    total = count + added
    if total < len(table):
        return table[total] - table[count]
    return total * math.log(total) - count * math.log(max(count, 1))
