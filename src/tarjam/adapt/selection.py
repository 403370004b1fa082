"""Ranking a pool of sentences by how like a domain they are, and choosing how many to keep.

A sentence's score is its cross-entropy under an LM of the domain less that under an LM of the pool
(Moore and Lewis, 2010). A pair's is the sum over its sides (Axelrod and others, 2011).
"""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.ragged import Array
from tarjam.core.arrays.scanning import Text
from tarjam.core.resources.budget import budget
from tarjam.core.resources.shards import spread
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.estimate import estimate
from tarjam.smt.ngram.table import NgramTable

SHARES = (1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1.0)
_SCORING_ORDER, _CURVE_ORDER = 2, 3
_BYTES_A_WORD = 200
_TOLERANCE = 1.02  # a smaller share wins if its perplexity is this close to the best


class Sides(NamedTuple):
    """One language of the domain's text, and the same language of the pool."""

    domain: Text
    pool: Text


def differences(sides: Sequence[Sides], seed: int = 1) -> Array:
    """Return each line's score, in nats a word. The lowest are the most like the domain."""
    total = np.zeros(sides[0].pool.lines.size)
    for domain, pool in sides:
        if len(domain.lines.values) and len(pool.lines.values):
            total += _differences(domain, pool, seed)
    return total


def _differences(domain: Text, pool: Text, seed: int) -> Array:
    both, size = Text.join([domain, pool]), domain.lines.size
    # Both LMs know only the domain's own words, so neither gains by having fewer unknown ones.
    seen = np.bincount(both.lines.between(0, size).values, minlength=len(both.words))
    least = 2 if (seen > 1).sum() > 100 else 1
    both = both.respelt([f"w{word}" if n >= least else "rare" for word, n in enumerate(seen)])
    rows = np.arange(pool.lines.size)
    shuffled = np.random.default_rng(seed).permutation(rows[pool.lines.lengths > 0])
    enough = np.searchsorted(np.cumsum(pool.lines.lengths[shuffled]), len(domain.lines.values)) + 1
    count = max(min(int(enough), len(shuffled) // 2), 1)
    sample, other_sample = shuffled[:count], shuffled[-count:]
    scored = both.between(size, both.lines.size)

    def log_probs(trained_on: Text, text: Text) -> Array:
        table = estimate(trained_on, _SCORING_ORDER)
        spans = text.lines.spans(budget().shard_size(_BYTES_A_WORD))
        shards = (text.between(*span) for span in spans)
        return np.concatenate(list(spread(partial(_log_probs, table), shards, threads=1)))

    general = log_probs(scored.take(sample), scored)
    # An LM flatters the sentences that it was estimated from.
    general[sample] = log_probs(scored.take(other_sample), scored.take(sample))
    in_domain = log_probs(both.between(0, size), scored)
    return (general - in_domain) / (pool.lines.lengths + 1)


def _log_probs(table: NgramTable, text: Text) -> Array:
    return LanguageModel.compile(table).line_scores(text)


def best_share(scores: Array, share: float) -> Array:
    """Return the rows with the lowest scores, best first."""
    return np.argsort(scores, kind="stable")[: math.ceil(share * len(scores))]


def perplexities(pool: Text, scores: Array, dev: Text) -> dict[float, float]:
    """Return the dev perplexity of an LM of each best share of the pool.

    Every LM has the words of the whole pool and of dev, so their perplexities can be compared.
    """
    both = Text.join([pool.compacted(), dev.compacted()])
    both = both.respelt([f"w{number}" for number in range(len(both.words))])
    dev = both.take(np.arange(pool.lines.size, both.lines.size))
    parts = ((share, both.take(best_share(scores, share))) for share in SHARES)
    return {
        share: LanguageModel.compile(estimate(part, _CURVE_ORDER)).perplexity(dev)
        for share, part in parts
        if len(part.lines.values)
    }


def chosen_share(curve: dict[float, float]) -> float:
    lowest = min(curve.values(), default=0)
    return min((share for share in curve if curve[share] <= _TOLERANCE * lowest), default=1.0)


def describe(curve: dict[float, float], share: float, kept: int, size: int) -> str:
    line = f"{kept:,} of {size:,} kept ({share:.1%})"
    if share not in curve:
        return line
    return f"{line}: dev perplexity {curve[share]:,.1f}, against {curve[1.0]:,.1f} from all"
