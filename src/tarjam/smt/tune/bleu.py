"""BLEU on arrays: statistics for each hypothesis, and a score from their sum."""

import math

import numpy as np

from tarjam.core.arrays.hashing import MISSING, find, find_or_add, mix, new_table
from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array, Ragged, row_of

ORDER = 4
# Matches for each order, then n-grams for each order, then the reference's length.
MATCHES, TOTALS, REFERENCE_LENGTH = 0, ORDER, 2 * ORDER
STATISTICS = 2 * ORDER + 1
JOINS_NEXT, JOINS_PREVIOUS = 1, 2


def statistics(
    hypotheses: Ragged, first_of_sentence: Array, references: Ragged, joins: Array
) -> tuple[Array, Array]:
    """Return each hypothesis's statistics and a digest of its words.

    `joins` flags the tokens that are parts of words: it is whole words that count.
    """
    longest = int(max(hypotheses.lengths.max(initial=0), references.lengths.max(initial=0))) + 1
    stats, digests = (
        np.zeros((hypotheses.size, STATISTICS), np.float32),
        np.zeros(hypotheses.size, np.int64),
    )
    scratch = (
        new_table(ORDER * longest),
        np.empty((2, ORDER * longest), np.int32),
        np.empty(longest, np.int64),
    )
    _count(hypotheses, first_of_sentence, references, joins, *scratch, stats, digests)
    return stats, digests


@inlined
def _whole_words(tokens: Array, joins: Array, words: Array) -> int:
    count, is_open = 0, False
    for token in tokens:
        if not (is_open or (count and joins[token] & JOINS_PREVIOUS)):
            words[count] = 0
            count += 1
        words[count - 1] = mix(words[count - 1], token)
        is_open = joins[token] & JOINS_NEXT != 0
    return count


@kernel
def _count(
    hypotheses: Ragged,
    first_of_sentence: Array,
    references: Ragged,
    joins: Array,
    table: Array,
    tallies: Array,
    words: Array,
    stats: Array,
    digests: Array,
) -> None:
    allowed, used = tallies[0], tallies[1]
    for sentence in range(len(first_of_sentence) - 1):
        for slot in table:
            slot.number = 0
        allowed[:] = 0
        size, kinds = _whole_words(row_of(references, sentence), joins, words), 0
        for start in range(size):
            digest = 0
            for word in words[start : min(start + ORDER, size)]:
                digest = mix(digest, word)
                kind = find_or_add(table, digest, kinds)
                kinds += kind == kinds
                allowed[kind] += 1
        for row in range(first_of_sentence[sentence], first_of_sentence[sentence + 1]):
            used[:kinds] = 0
            length = _whole_words(row_of(hypotheses, row), joins, words)
            for start in range(length):
                digest, digests[row] = 0, mix(digests[row], words[start])
                for order in range(min(ORDER, length - start)):
                    digest = mix(digest, words[start + order])
                    kind = find(table, digest)
                    if kind == MISSING:
                        break
                    used[kind] += 1
                    stats[row, MATCHES + order] += used[kind] <= allowed[kind]
            for order in range(ORDER):
                stats[row, TOTALS + order] = max(length - order, 0)
            stats[row, REFERENCE_LENGTH] = size


@inlined
def bleu_of(stats: Array) -> float:
    # A little smoothing keeps tiny dev sets, which may have no 4-gram right, from scoring 0.
    precision = 1.0
    for order in range(ORDER):
        precision *= (stats[MATCHES + order] + 0.01) / (stats[TOTALS + order] + 0.01)
    brevity = min(0.0, 1 - stats[REFERENCE_LENGTH] / (stats[TOTALS] + 1e-9))
    return math.sqrt(math.sqrt(precision)) * (math.exp(brevity) if brevity else 1.0)


@kernel
def bleu(stats: Array) -> float:
    return bleu_of(stats)
