"""Minimum error rate training by exact line search (Och, 2003)."""

import numpy as np

from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.ragged import Array
from tarjam.smt.tune.bleu import STATISTICS, bleu_of
from tarjam.smt.tune.mira import pool_bleu
from tarjam.smt.tune.pool import Pool

_SWEEPS = 4
_FURTHEST = 1.0  # along a line: the weights sum to 1, and the lists say nothing of further away


def mert(pool: Pool, weights: Array, free: Array, generator: np.random.Generator) -> Array:
    """Return better weights; only the `free` ones change."""
    best_bleu = pool_bleu(pool, weights)
    crossings, rows = np.empty(len(pool.features)), np.empty((len(pool.features), 2), np.int64)
    for _ in range(_SWEEPS):
        axes = np.eye(len(weights))[free]
        started_at = best_bleu
        for direction in [
            *generator.permutation(axes),
            *generator.normal(size=axes.shape) * free / 4,
        ]:
            stats = np.zeros(STATISTICS)
            lines = pool.features @ weights, pool.features @ direction
            count = _envelopes(pool, *lines, stats, crossings, rows)
            order = np.argsort(crossings[:count], kind="stable")
            distance, score = _best_interval(pool, stats, crossings[order], rows[order])
            if score > best_bleu + 1e-6:
                weights, best_bleu = weights + distance * direction, score
        if best_bleu < started_at + 1e-4:
            break
    return weights


@kernel
def _envelopes(
    pool: Pool, heights: Array, slopes: Array, stats: Array, crossings: Array, rows: Array
) -> int:
    """Sum the statistics at the line's start, and list where each sentence's best changes."""
    count = 0
    for sentence in range(len(pool.first) - 1):
        first, last = pool.first[sentence], pool.first[sentence + 1]
        top, at = first, -_FURTHEST
        for row in range(first, last):
            if heights[row] + at * slopes[row] > heights[top] + at * slopes[top]:
                top = row
        for column in range(STATISTICS if first < last else 0):
            stats[column] += pool.stats[top, column]
        while True:
            successor, soonest = -1, _FURTHEST
            for row in range(first, last):
                if slopes[row] > slopes[top]:
                    crossing = (heights[top] - heights[row]) / (slopes[row] - slopes[top])
                    if crossing < soonest:
                        successor, soonest = row, crossing
            if successor < 0:
                break
            at = max(at, soonest)
            crossings[count], rows[count, 0], rows[count, 1] = at, top, successor
            top, count = successor, count + 1
    return count


@kernel
def _best_interval(pool: Pool, stats: Array, crossings: Array, rows: Array) -> tuple[float, float]:
    start, best, best_bleu = -_FURTHEST, 0.0, -1.0
    for event in range(len(crossings) + 1):
        end = crossings[event] if event < len(crossings) else _FURTHEST
        if end > start + 1e-7 and bleu_of(stats) > best_bleu:
            best, best_bleu = (start + end) / 2, bleu_of(stats)
        for column in range(STATISTICS if event < len(crossings) else 0):
            stats[column] += pool.stats[rows[event, 1], column] - pool.stats[rows[event, 0], column]
        start = end
    return best, best_bleu
