"""Leaving out the phrase pairs that are too rare, or that chance could have made."""

import math

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array

_EPSILON = 0.01


def are_significant(together: Array, sources: Array, targets: Array, total: float) -> Array:
    """Fisher's exact test over all extracted pairs (after Johnson and others, 2007).

    A pair must be less likely by chance than one of two phrases that were each seen once.
    """
    found = np.empty(len(together), np.bool_)
    both, source, target = (column.astype(np.float64) for column in (together, sources, targets))
    _test(both, source, target, total, -math.log(total) - _EPSILON, found)
    return found


@kernel
def _test(
    together: Array, sources: Array, targets: Array, total: float, threshold: float, found: Array
) -> None:
    for pair in range(len(found)):
        both, source, target = together[pair], sources[pair], targets[pair]
        found[pair] = (
            both > 1
            and both * total > source * target
            and _log_tail(both, source, target, total) < threshold
        )


@inlined
def _log_tail(both: float, source: float, target: float, total: float) -> float:
    """Return the log chance of meeting `both` times or more, which is more than is expected."""
    first = _log_choose(source, both) + _log_choose(total - source, target - both)
    term = tail = 1.0
    while term > 1e-9 * tail:
        term *= (
            (source - both) * (target - both) / (both + 1) / (total - source - target + both + 1)
        )
        tail += term
        both += 1
    return first - _log_choose(total, target) + math.log(tail)


@inlined
def _log_choose(many: float, few: float) -> float:
    return math.lgamma(many + 1) - math.lgamma(few + 1) - math.lgamma(many - few + 1)


def best_of_words(is_word: Array, source_of: Array, counts: Array) -> Array:
    """Flag the commonest translations of single words, so that pruning makes no word unknown."""
    best = np.zeros(int(source_of.max()) + 1, counts.dtype)
    np.maximum.at(best, source_of[is_word], counts[is_word])
    return is_word & (counts == best[source_of])
