"""Trusting rare phrase pairs less than their counts suggest (Foster and others, 2006)."""

import math

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array
from tarjam.smt.ngram.estimate import FALLBACK_DISCOUNTS, discounts
from tarjam.smt.phrases.pairs import AFTER, BEFORE, COUNT, MOST_TALLIED
from tarjam.smt.phrases.table import ORIENTATIONS

_GOOD_TURING_COUNTS = MOST_TALLIED - 1
_ORIENTATION_PRIOR = 0.5
_ORIENTATION_BACKOFF = 3.0


def kept_share(occurrences: Array, pairs_seen: Array, smoothing: str) -> Array:
    """Return the part of each pair's count that is left after discounting."""
    if smoothing == "kneser-ney":
        # Where no pair was seen four times, the estimate takes all from those seen three times.
        by_count = discounts(pairs_seen) if pairs_seen[4] else np.array(FALLBACK_DISCOUNTS)
        taken = by_count.astype(np.float32)[np.minimum(occurrences, 3)]
        return 1 - taken / occurrences.astype(np.float32)
    shares = np.ones(_GOOD_TURING_COUNTS + 1, np.float32)
    if smoothing == "good-turing":
        seen, counts = pairs_seen + 0.1, np.arange(1, _GOOD_TURING_COUNTS)
        estimates = np.clip((counts + 1) / counts * seen[counts + 1] / seen[counts], 0.01, 1)
        shares[counts] = np.maximum.accumulate(estimates)
    return shares[np.minimum(occurrences, _GOOD_TURING_COUNTS)]


def orientation_scores(
    counts: Array, of_source: Array, of_target: Array, overall: Array, leans: bool
) -> Array:
    """Return the log probability of each orientation, from rows of counts.

    Most pairs occur once, so each `leans` on those with the same source, and with the same target.
    Otherwise this is Moses's constant smoothing.
    """
    scores = np.empty((len(counts), 2 * ORIENTATIONS), np.float32)
    usual = (overall + _ORIENTATION_PRIOR) / (overall[COUNT] + ORIENTATIONS * _ORIENTATION_PRIOR)
    _smooth(counts, of_source, of_target, usual * _ORIENTATION_BACKOFF, leans, scores)
    return scores


@kernel
def _smooth(
    counts: Array, of_source: Array, of_target: Array, prior: Array, leans: bool, scores: Array
) -> None:
    for pair in range(len(counts)):
        for first in (BEFORE, AFTER):
            total = 0.0
            for way in range(first, first + ORIENTATIONS):
                added = _ORIENTATION_PRIOR
                if leans:
                    added = _lent(of_source, pair, way, prior) + _lent(of_target, pair, way, prior)
                scores[pair, way - BEFORE] = counts[pair, way] + added
                total += counts[pair, way] + added
            for way in range(first - BEFORE, first - BEFORE + ORIENTATIONS):
                scores[pair, way] = math.log(np.float32(scores[pair, way] / total))


@inlined
def _lent(pool: Array, pair: int, way: int, prior: Array) -> float:
    share = (pool[pair, way] + prior[way]) / (pool[pair, COUNT] + _ORIENTATION_BACKOFF)
    return share * _ORIENTATION_BACKOFF / 2
