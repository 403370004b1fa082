"""Batch MIRA on n-best lists (Cherry and Foster, 2012)."""

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array
from tarjam.smt.tune.bleu import STATISTICS, bleu, bleu_of
from tarjam.smt.tune.pool import Pool

_EPOCHS = 30
_LARGEST_STEP = 0.01
_DECAY = 0.999


def mira(pool: Pool, weights: Array, free: Array, generator: np.random.Generator) -> Array:
    """Return better weights; only the `free` ones change."""
    current, total = weights.astype(np.float32), np.zeros(len(weights))
    background, scratch = np.ones(STATISTICS), np.empty(STATISTICS)
    sentences = np.flatnonzero(np.diff(pool.first))
    best, best_bleu = weights, -1.0
    for epoch in range(1, _EPOCHS + 1):
        _epoch(pool, generator.permutation(sentences), free, current, total, background, scratch)
        if epoch % 3 == 0:
            averaged = total / (epoch * len(sentences))
            if (score := pool_bleu(pool, averaged)) > best_bleu:
                best, best_bleu = averaged, score
    return best


def pool_bleu(pool: Pool, weights: Array) -> float:
    stats = np.zeros(STATISTICS)
    _sum_best(pool, weights.astype(np.float32), stats)
    return bleu(stats)


@inlined
def _model_score(pool: Pool, row: int, weights: Array) -> float:
    score = 0.0
    for column in range(len(weights)):
        score += pool.features[row, column] * weights[column]
    return score


@inlined
def _gain(pool: Pool, row: int, background: Array, scratch: Array) -> float:
    """Return the BLEU of recent translations with this one, scaled up to count in words."""
    for column in range(STATISTICS):
        scratch[column] = background[column] + pool.stats[row, column]
    return bleu_of(scratch) * scratch[STATISTICS - 1]


@kernel
def _epoch(
    pool: Pool,
    order: Array,
    free: Array,
    weights: Array,
    total: Array,
    background: Array,
    scratch: Array,
) -> None:
    for sentence in order:
        hope = fear = chosen = pool.first[sentence]
        most_hope = most_fear = most = -np.inf
        for row in range(pool.first[sentence], pool.first[sentence + 1]):
            score, gain = _model_score(pool, row, weights), _gain(pool, row, background, scratch)
            if score + gain > most_hope:
                hope, most_hope = row, score + gain
            if score - gain > most_fear:
                fear, most_fear = row, score - gain
            if score > most:
                chosen, most = row, score
        loss = _gain(pool, hope, background, scratch) - _gain(pool, fear, background, scratch)
        loss -= _model_score(pool, hope, weights) - _model_score(pool, fear, weights)
        norm = 0.0
        for column in range(len(weights)):
            norm += free[column] * (pool.features[hope, column] - pool.features[fear, column]) ** 2
        step = min(_LARGEST_STEP, loss / norm) if loss > 0 and norm > 0 else 0.0
        for column in range(len(weights)):
            change = pool.features[hope, column] - pool.features[fear, column]
            weights[column] += step * free[column] * change
            total[column] += weights[column]
        for column in range(STATISTICS):
            background[column] = background[column] * _DECAY + pool.stats[chosen, column]


@kernel
def _sum_best(pool: Pool, weights: Array, stats: Array) -> None:
    for sentence in range(len(pool.first) - 1):
        chosen, most = -1, -np.inf
        for row in range(pool.first[sentence], pool.first[sentence + 1]):
            score = _model_score(pool, row, weights)
            if score > most:
                chosen, most = row, score
        for column in range(STATISTICS if chosen >= 0 else 0):
            stats[column] += pool.stats[chosen, column]
