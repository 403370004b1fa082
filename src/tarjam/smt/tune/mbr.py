"""Minimum Bayes risk: the hypothesis with the best BLEU to be expected against the others."""

from collections.abc import Sequence

import numpy as np

from tarjam.core.arrays.ragged import Ragged
from tarjam.smt.decode.hypotheses import Hypothesis
from tarjam.smt.tune.bleu import MATCHES, ORDER, REFERENCE_LENGTH, TOTALS, statistics


def least_risky(hypotheses: Sequence[Hypothesis], scale: float) -> Hypothesis:
    numbers: dict[str, int] = {}
    rows = Ragged.of([[numbers.setdefault(w, len(numbers)) for w in h.words] for h in hypotheses])
    size = rows.size
    against_each = rows.take(np.tile(np.arange(size), size))
    stats, _ = statistics(
        against_each, np.arange(size + 1) * size, rows, np.zeros(len(numbers), np.int8)
    )
    smoothing = np.arange(ORDER) > 0
    matches, totals = (
        stats[:, MATCHES:TOTALS] + smoothing,
        stats[:, TOTALS:REFERENCE_LENGTH] + smoothing,
    )
    brevity = np.minimum(0, 1 - stats[:, REFERENCE_LENGTH] / np.maximum(totals[:, 0], 1))
    bleu = (matches / np.maximum(totals, 1)).prod(axis=1) ** (1 / ORDER) * np.exp(brevity)
    scores = scale * np.array([hypothesis.score for hypothesis in hypotheses])
    return hypotheses[int(np.argmax(np.exp(scores - scores.max()) @ bleu.reshape(size, size)))]
