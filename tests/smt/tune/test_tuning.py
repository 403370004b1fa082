import random

import numpy as np
import pytest
from sacrebleu.metrics import BLEU

from tarjam.core.arrays.ragged import Ragged
from tarjam.smt.tune.bleu import JOINS_NEXT, statistics
from tarjam.smt.tune.mira import pool_bleu
from tarjam.smt.tune.pool import Pool
from tarjam.smt.tune.rounds import OPTIMISERS

NO_JOINS = np.zeros(100, np.int8)


@pytest.mark.parametrize("seed", range(10))
def test_statistics_are_those_of_sacrebleu(seed):
    generator = random.Random(seed)
    ours, theirs = (generator.choices(range(3), k=generator.randint(0, 15)) for _ in range(2))
    (stats,), _ = statistics(Ragged.of([ours]), np.array([0, 1]), Ragged.of([theirs]), NO_JOINS)
    score = BLEU(tokenize="none").corpus_score(
        [" ".join(map(str, ours))], [[" ".join(map(str, theirs))]]
    )
    assert stats.tolist() == [*score.counts, *score.totals, score.ref_len]


def test_a_word_with_the_wrong_prefix_is_wrong():
    joins = np.array([JOINS_NEXT, JOINS_NEXT, 0, 0], np.int8)
    (stats,), _ = statistics(
        Ragged.of([[0, 2, 3]]), np.array([0, 1]), Ragged.of([[1, 2, 3]]), joins
    )
    assert stats.tolist() == [1, 0, 0, 0, 2, 1, 0, 0, 2]


@pytest.mark.parametrize("method", OPTIMISERS)
def test_weight_moves_to_the_feature_that_tells_good_from_bad(method):
    generator = np.random.default_rng(0)
    errors = generator.integers(0, 8, 600)
    hypotheses = Ragged.of([[99] * wrong + list(range(wrong, 12)) for wrong in errors])
    stats, digests = statistics(
        hypotheses, np.arange(61) * 10, Ragged.of([range(12)] * 60), NO_JOINS
    )
    features = np.stack([generator.normal(size=600), -errors, generator.normal(size=600)], axis=1)
    pool = Pool.of(np.full(60, 10), features, stats, digests)
    start, free = np.array([0.01, -0.1, 0.5]), np.array([False, True, True])
    tuned = OPTIMISERS[method](pool, start, free, generator)
    assert tuned[0] == pytest.approx(0.01)
    assert (
        pool_bleu(pool, tuned)
        > 0.98 * pool_bleu(pool, np.array([0, 1.0, 0]))
        > pool_bleu(pool, start)
    )
