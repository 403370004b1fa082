"""Interpolated modified Kneser-Ney estimation (Chen and Goodman, 1998)."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.mapped import zeros
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import blocks, in_threads
from tarjam.smt.ngram.counting import count_ngrams
from tarjam.smt.ngram.table import BEGIN, EMPTY, MAX_ORDER, SPECIAL_WORDS, Ngrams, NgramTable

# For corpora too small to show how often n-grams come once, twice, three and four times.
FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
_FIRST_PRUNED_ORDER = 3
_BLOCK = 1 << 18


class _Counts(NamedTuple):
    occurrences: Array
    predecessors: Array  # the distinct words before an n-gram; none at the top order or after <s>
    first_child: Array  # the n-grams that continue one stand together


def estimate(text: Text, order: int, min_count: int = 1) -> NgramTable:
    """From order 3 up, n-grams seen less than `min_count` times give their share to back-off."""
    if not 1 <= order <= MAX_ORDER:
        raise TarjamError(f"A language model's order is from 1 to {MAX_ORDER}, not {order}.")
    if not len(text.lines.values):
        raise TarjamError("There is no text to estimate a language model from.")
    for mark in SPECIAL_WORDS[BEGIN:]:
        if mark in text.words:
            line = text.line_of(int(np.argmax(text.lines.values == text.number(mark))))
            raise TarjamError(f"Line {line} has {mark}, which the model adds itself. Remove it.")
    lines, words = Text.join([Text(Ragged.of([]), list(SPECIAL_WORDS)), text])
    (context, word, occurrences), offsets = count_ngrams(lines, len(words), order)
    del lines
    size = len(word)
    ngrams = Ngrams(
        context,
        word,
        zeros(size, np.int32),
        zeros(size, np.float32),
        zeros(size, np.float32),
        offsets,
    )
    counts = _Counts(occurrences, zeros(size, np.int32), zeros(offsets[-2] + 1, np.int32))
    _link(ngrams, counts)
    _interpolate(ngrams, counts, min_count)
    if min_count > 1 and order >= _FIRST_PRUNED_ORDER:
        _prune(ngrams, occurrences, min_count, counts.predecessors)
        ngrams = Ngrams(*(column[: offsets[-1]] for column in ngrams[:-1]), offsets)  # type: ignore[call-arg]
    return NgramTable(ngrams, words)


def discounts(seen: Array) -> Array:
    """Return what to take from a count of 0, 1, 2, and 3 or more, given how many have each."""
    if not seen[1:4].all():
        return np.array(FALLBACK_DISCOUNTS)
    scale = seen[1] / (seen[1] + 2 * seen[2])
    found = np.array([0, *(k - (k + 1) * scale * seen[k + 1] / seen[k] for k in (1, 2, 3))])
    return found if (found[1:] > 0).all() else np.array(FALLBACK_DISCOUNTS)


def _blocks(first: int, last: int) -> list[tuple[int, int]]:
    return [(first + start, first + end) for start, end in blocks(last - first, _BLOCK)]


def _link(ngrams: Ngrams, counts: _Counts) -> None:
    ngrams.suffix[: ngrams.offsets[1]] = EMPTY
    _find_children(ngrams, counts.first_child)
    for level in pairwise(ngrams.offsets[1:].tolist()):
        list(in_threads(lambda b: _find_suffixes(ngrams, counts.first_child, *b), _blocks(*level)))
    _count_predecessors(ngrams, counts.predecessors)


@kernel
def _find_children(ngrams: Ngrams, first_child: Array) -> None:
    child = ngrams.offsets[1]
    for context in range(len(first_child)):
        while child < len(ngrams.context) and ngrams.context[child] < context:
            child += 1
        first_child[context] = child


@kernel
def _find_suffixes(ngrams: Ngrams, first_child: Array, first: int, last: int) -> None:
    """An n-gram's suffix continues its context's suffix."""
    for ngram in range(first, last):
        word, shorter = ngrams.word[ngram], ngrams.suffix[ngrams.context[ngram]]
        if shorter == EMPTY:
            ngrams.suffix[ngram] = word
            continue
        low = np.int64(first_child[shorter])
        size = first_child[shorter + 1] - low
        while size > 1:
            half = size >> 1
            low += half * (ngrams.word[low + half] <= word)
            size -= half
        ngrams.suffix[ngram] = low


@kernel
def _count_predecessors(ngrams: Ngrams, predecessors: Array) -> None:
    for suffix in ngrams.suffix[ngrams.offsets[1] :]:
        predecessors[suffix] += 1


@inlined
def _adjusted(counts: _Counts, ngram: int) -> int:
    return counts.predecessors[ngram] or counts.occurrences[ngram]


def _interpolate(ngrams: Ngrams, counts: _Counts, min_count: int) -> None:
    """Until the end, the arrays hold plain probabilities and weights."""
    offsets = ngrams.offsets.tolist()
    for order, level in enumerate(pairwise(offsets), 1):
        seen = np.zeros(6, np.int64)
        _count_counts(counts, *level, seen)
        taken, least = discounts(seen), min_count if order >= _FIRST_PRUNED_ORDER else 0
        contexts = _blocks(*offsets[order - 2 : order]) if order > 1 else [(EMPTY, 0)]
        list(in_threads(lambda b: _share_out(ngrams, counts, taken, least, *b), contexts))  # noqa: B023
    np.log10(ngrams.log_prob, out=ngrams.log_prob)
    np.log10(ngrams.backoff[: offsets[-2]], out=ngrams.backoff[: offsets[-2]])
    ngrams.log_prob[BEGIN] = 0


@kernel
def _count_counts(counts: _Counts, first: int, last: int, seen: Array) -> None:
    for ngram in range(first, last):
        seen[min(_adjusted(counts, ngram), len(seen) - 1)] += 1


@kernel
def _share_out(
    ngrams: Ngrams, counts: _Counts, taken: Array, least: int, first: int, last: int
) -> None:
    vocabulary = ngrams.offsets[1]
    for context in range(first, last):
        start = 0 if context == EMPTY else counts.first_child[context]
        end = counts.first_child[context + 1]
        total, freed = 0.0, 0.0
        for ngram in range(start, end):
            count = _adjusted(counts, ngram)
            total += count
            freed += count if counts.occurrences[ngram] < least else taken[min(count, 3)]
        for ngram in range(start, end):
            count, suffix = _adjusted(counts, ngram), ngrams.suffix[ngram]
            lower = 1 / (vocabulary - 1) if suffix == EMPTY else ngrams.log_prob[suffix]
            ngrams.log_prob[ngram] = min((count - taken[min(count, 3)] + freed * lower) / total, 1)
        if context != EMPTY:
            ngrams.backoff[context] = freed / total if total else 1


@kernel
def _prune(ngrams: Ngrams, occurrences: Array, least: int, numbers: Array) -> None:
    """Close the gaps. The context and suffix of an n-gram that stays are at least as frequent."""
    kept = start = ngrams.offsets[_FIRST_PRUNED_ORDER - 1]
    for ngram in range(start):
        numbers[ngram] = ngram
    for order in range(_FIRST_PRUNED_ORDER, len(ngrams.offsets)):
        end = ngrams.offsets[order]
        for ngram in range(start, end):
            if occurrences[ngram] >= least:
                numbers[ngram] = kept
                ngrams.context[kept] = numbers[ngrams.context[ngram]]
                ngrams.suffix[kept] = numbers[ngrams.suffix[ngram]]
                ngrams.word[kept], ngrams.backoff[kept] = ngrams.word[ngram], ngrams.backoff[ngram]
                ngrams.log_prob[kept] = ngrams.log_prob[ngram]
                kept += 1
        ngrams.offsets[order], start = kept, end
