"""The features that need no state, by what each must know. The LMs and reordering have state."""

from tarjam.core.arrays.kernel import inlined
from tarjam.core.arrays.ragged import Array, row_of
from tarjam.smt.decode.features.distortion import distortion
from tarjam.smt.decode.features.penalties import length_penalties, unknown_word_penalty
from tarjam.smt.decode.features.translation_model import phrase_scores
from tarjam.smt.decode.features.vector import (
    WORD_ORDER,
    Values,
)
from tarjam.smt.decode.features.word_choice import word_choice
from tarjam.smt.decode.features.word_order import word_order
from tarjam.smt.decode.model import Batch, Model
from tarjam.smt.phrases.table import Entries


@inlined
def score_pair(weights: Array, values: Values, entries: Entries, entry: int) -> float:
    """Of a phrase pair, wherever it stands."""
    score = length_penalties(weights, values, len(row_of(entries.targets, entry)))
    return score + phrase_scores(weights, values, entries, entry)


@inlined
def score_given(weights: Array, values: Values, batch: Batch, given: int) -> float:
    """Of an option that came with the request."""
    score = score_pair(weights, values, batch.given_entries, given)
    return score + unknown_word_penalty(weights, values, batch.given[given].penalty)


@inlined
def score_in_context(
    model: Model, values: Values, batch: Batch, start: int, entry: int, words: Array
) -> float:
    """Of a pair of the table, at the batch's word `start`."""
    links = row_of(model.entries.links, entry)
    return word_choice(model.weights, values, batch.hints, start, links, words)


@inlined
def score_jump(
    weights: Array,
    values: Values,
    order_costs: Array,
    groups: Array,
    origin: int,
    start: int,
    end: int,
) -> float:
    """Of translating a span next, after the hypotheses of the group `origin`."""
    group = groups[origin]
    score = distortion(weights, values, abs(start - group.end))
    if weights[WORD_ORDER] or values is not None:
        score += word_order(weights, values, order_costs, group.gap, group.bits, start, end)
    return score
