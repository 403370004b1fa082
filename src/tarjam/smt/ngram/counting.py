"""Counting n-grams in shards. Those that begin alike meet in one part, which is counted alone."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays import columns
from tarjam.core.arrays.grouping import group
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.mapped import Growing
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of, value_blocks
from tarjam.core.arrays.shuffle import Shuffle, by_part, part_edges
from tarjam.core.errors import TarjamError
from tarjam.core.resources.budget import budget
from tarjam.core.resources.shards import spread
from tarjam.smt.ngram.table import BEGIN, EMPTY, END

MOST_NGRAMS = 2**31 - 2
_PAST_THE_END = -1
_BYTES_A_WORD, _BYTES_AN_ORDER = 80, 24
_SAMPLED_WORDS = 200  # for each part, to find where parts begin


class Counted(NamedTuple):
    """N-grams, order by order and then as in a dictionary."""

    context: Array
    word: Array
    occurrences: Array


class _Windows(NamedTuple):
    words: Array  # the longest n-gram that starts at each place


def count_ngrams(lines: Ragged, vocabulary: int, order: int) -> tuple[Counted, Array]:
    """Return the n-grams, and where each order starts."""
    occurrences = lines.frequencies(vocabulary)
    occurrences[END] = lines.size  # BEGIN is never predicted
    words = np.arange(vocabulary, dtype=np.int32)
    unigrams = Counted(np.full_like(words, EMPTY), words, occurrences.astype(np.int32))
    levels = [unigrams, *_longer(lines, vocabulary, order)]
    offsets = offsets_of(np.array([len(level.word) for level in levels]))
    if offsets[-1] > MOST_NGRAMS:
        raise TarjamError(
            f"The text has {offsets[-1]:,} n-grams, and a model holds {MOST_NGRAMS:,}. "
            "Choose a lower order, or a part of the text."
        )

    def renumbered() -> Iterator[Counted]:
        for start in [0, *offsets[:-2].tolist()]:
            level = levels.pop(0)
            for block in value_blocks(len(level.word)):
                piece = columns.between(level, *block)
                yield piece._replace(context=piece.context + np.int32(start))

    return columns.joined(renumbered()), offsets


def _longer(lines: Ragged, vocabulary: int, order: int) -> list[Counted]:
    """Return the orders from 2 up. A context is numbered within the order below."""
    if order == 1:
        return []
    size = budget().shard_size(_BYTES_A_WORD + _BYTES_AN_ORDER * order)
    size = min(size, math.ceil(len(lines.values) / budget().threads))
    parts = math.ceil(len(lines.values) / size)
    sample = lines.take(np.arange(0, lines.size, max(1, size // _SAMPLED_WORDS)))
    edges = part_edges(_first_words(sample)[2], parts)
    shuffle = Shuffle[_Windows]()
    for windows, starts in spread(partial(_windows, order, edges), lines.shards(size)):
        shuffle.add(windows, starts)
    levels = [[Growing(np.empty(0, np.int32)) for _ in Counted._fields] for _ in range(order - 1)]
    for found in spread(partial(_count_part, vocabulary), shuffle.parts()):
        before = [0, *(level[0].length for level in levels)]
        for level, piece, start in zip(levels, found, before, strict=False):
            renumbered = piece._replace(context=piece.context + np.int32(start))
            for column, values in zip(level, renumbered, strict=True):
                column.append(values)
    return [Counted(*(column.finished() for column in level)) for level in levels]


def _first_words(lines: Ragged) -> tuple[Array, Array, Array]:
    """Return the text with its sentence marks, where bigrams start, and a key for each."""
    offsets = offsets_of(lines.lengths + 2)
    tokens = np.full(offsets[-1], END, np.int32)
    tokens[offsets[:-1]] = BEGIN
    tokens[np.arange(len(lines.values)) + 2 * lines.owners + 1] = lines.values
    places = np.flatnonzero(tokens != END)
    return tokens, places, tokens[places].astype(np.int64) << 32 | tokens[places + 1]


def _windows(order: int, edges: Array, lines: Ragged) -> tuple[_Windows, Array]:
    tokens, places, keys = _first_words(lines)
    rows, starts = by_part(keys, edges)
    windows = np.full((len(places), order), _PAST_THE_END, np.int32)
    _copy_windows(tokens, places[rows], windows)
    return _Windows(windows), starts


@kernel
def _copy_windows(tokens: Array, places: Array, windows: Array) -> None:
    for row in range(len(places)):
        for column in range(windows.shape[1]):
            windows[row, column] = tokens[places[row] + column]
            if windows[row, column] == END:
                break


def _count_part(vocabulary: int, part: _Windows) -> list[Counted]:
    rows, context, levels = np.arange(len(part.words), dtype=np.int32), part.words[:, 0], []
    for column in part.words.T[1:]:
        word = column[rows]
        goes_on = np.flatnonzero(word != _PAST_THE_END)
        rows, context, word = rows[goes_on], context[goes_on], word[goes_on]
        groups = group(context.astype(np.int64) * vocabulary + word)
        first, sizes = groups.examples, np.diff(groups.offsets).astype(np.int32)
        levels.append(Counted(context[first], word[first], sizes))
        context = groups.of_item
    return levels
