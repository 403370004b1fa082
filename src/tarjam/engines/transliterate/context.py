"""Scoring the spellings of running words by language models over words."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array
from tarjam.smt.ngram.automaton import NO_CONTEXT, Automaton, advance

_BEAM = 8
_MARGIN = 12.0  # a path this far below the best does not recover


class Choices(NamedTuple):
    """For each running word, the rows of its spellings."""

    first: Array
    last: Array
    follows: Array  # whether the word before it is its context
    numbers: Array  # for each model, its word for each row


def best_path(models: tuple[Automaton, ...], weights: Array, choices: Choices, own: Array) -> Array:
    """Return each word's row on the best path. `own` is what each row scores out of context."""
    size = len(choices.first)
    rows, parents = np.zeros((size, _BEAM), np.int32), np.zeros((size, _BEAM), np.int8)
    states, scores = np.zeros((2, _BEAM + 1, len(models)), np.int32), np.zeros((2, _BEAM))
    chosen = np.zeros(size, np.int64)
    _search(models, weights, choices, own, states, scores, rows, parents, chosen)
    return chosen


@kernel
def _search(
    models: tuple[Automaton, ...],
    weights: Array,
    choices: Choices,
    own: Array,
    states: Array,
    scores: Array,
    rows: Array,
    parents: Array,
    chosen: Array,
) -> None:
    size, leader = 1, 0
    for word in range(len(chosen)):
        old, new = word & 1, ~word & 1
        reached, filled, best = states[new, _BEAM], 0, -np.inf
        for row in range(choices.first[word], choices.last[word]):
            for parent in range(size):
                if scores[old, parent] < scores[old, leader] - _MARGIN:
                    continue
                score = scores[old, parent] + own[row]
                for lm in range(len(models)):
                    state = states[old, parent, lm] if choices.follows[word] else NO_CONTEXT
                    log_prob, reached[lm] = advance(models[lm], state, choices.numbers[lm, row])
                    score += weights[lm] * log_prob
                if score < best - _MARGIN:
                    continue
                best = max(best, score)
                slot = _rival(states[new], scores[new], filled)
                if slot == filled or score > scores[new, slot]:
                    filled += slot == filled
                    scores[new, slot], rows[word, slot], parents[word, slot] = score, row, parent
                    for lm in range(len(models)):
                        states[new, slot, lm] = reached[lm]
        size, leader = filled, 0
        for slot in range(size):
            leader = slot if scores[new, slot] > scores[new, leader] else leader
    for word in range(len(chosen) - 1, -1, -1):
        chosen[word], leader = rows[word, leader], parents[word, leader]


@inlined
def _rival(states: Array, scores: Array, filled: int) -> int:
    """Return the slot with the same states as the spare one, or else a free one, or the worst."""
    worst = 0
    for slot in range(filled):
        same = True
        for lm in range(states.shape[1]):
            same &= states[slot, lm] == states[_BEAM, lm]
        if same:
            return slot
        worst = slot if scores[slot] < scores[worst] else worst
    return filled if filled < _BEAM else worst


def among_neighbours(
    models: tuple[Automaton, ...], order: int, choices: Choices, chosen: Array
) -> Array:
    """Return each model's score for every spelling of every word, the others being `chosen`."""
    out = np.zeros(((choices.last - choices.first).sum(), len(models)))
    for lm, model in enumerate(models):
        _vary(model, order, choices, choices.numbers[lm], chosen, out[:, lm])
    return out


@kernel
def _vary(
    model: Automaton, order: int, choices: Choices, numbers: Array, chosen: Array, out: Array
) -> None:
    at, before = 0, NO_CONTEXT
    for word in range(len(chosen)):
        before = before if choices.follows[word] else NO_CONTEXT
        for row in range(choices.first[word], choices.last[word]):
            out[at], state = advance(model, before, numbers[row])
            for later in range(word + 1, min(word + order, len(chosen))):
                if not choices.follows[later]:
                    break
                log_prob, state = advance(model, state, numbers[chosen[later]])
                out[at] += log_prob
            at += 1
        before = advance(model, before, numbers[chosen[word]])[1]
