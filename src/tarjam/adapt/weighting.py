"""How much each pair counts towards translation probabilities (Foster and others, 2010)."""

import numpy as np

from tarjam.core.arrays.ragged import Array

# Counts are noisy, so they follow the LMs' weights and the selection scores only part of the way.
_CORPUS_POWER, _SENTENCE_SLOPE = 0.5, 0.5
_HEAVIEST = 30.0
_FLATTERY = 3.0


def for_new_documents(mixture: Array, is_general: Array) -> Array:
    """Correct LM weights that were learned on sentences held out of the domain's own text.

    The rest of their documents is in training, so they flatter it as no new document would.
    """
    weights = np.where(is_general, _FLATTERY * mixture, mixture)
    return weights / weights.sum()


def corpus_weight(in_domain: tuple[float, int], general: tuple[float, int]) -> float:
    """Return what an in-domain pair counts for, from each corpus's LM weight and its words."""
    ratio = (in_domain[0] / in_domain[1]) / (general[0] / general[1])
    return float(np.clip(ratio**_CORPUS_POWER, 1, _HEAVIEST))


def sentence_weights(scores: Array) -> Array:
    """Turn selection scores into weights whose mean is 1."""
    weights = 1 / (1 + np.exp(np.clip(_SENTENCE_SLOPE * scores, -8, 8)))
    return weights / weights.mean()
