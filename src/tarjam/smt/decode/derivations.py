"""Writing out a path: its words, its phrases and its feature values."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import subroutine
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.lattice import NONE, ROOT, Lattice
from tarjam.smt.decode.lm import END_OF_SENTENCE, extend, step
from tarjam.smt.decode.model import (
    DISTORTION,
    ENTERING,
    LANGUAGE_MODELS,
    LEAVING,
    PHRASES,
    UNKNOWN_WORDS,
    WORD_CHOICE,
    WORD_ORDER,
    WORDS,
    Batch,
    Model,
)
from tarjam.smt.decode.options import Options, words_of
from tarjam.smt.decode.order import order_cost
from tarjam.smt.phrases.table import ORIENTATIONS

# Columns of `steps`: a source span, its entry (as in an option), and its number of target words.
START, END, ENTRY, LENGTH = range(4)


class Derivations(NamedTuple):
    first_of_sentence: Array
    features: Array
    words: Array
    first_word: Array
    steps: Array
    first_step: Array


def new_derivations(sentences: int, count: int, features: int, room: int) -> Derivations:
    return Derivations(
        np.zeros(sentences + 1, np.int64),
        np.zeros((count, features)),
        np.empty(room, np.int32),
        np.zeros(count + 1, np.int64),
        np.empty((room, 4), np.int32),
        np.zeros(count + 1, np.int64),
    )


@subroutine
def write_path(
    model: Model,
    batch: Batch,
    options: Options,
    lattice: Lattice,
    order_costs: Array,
    cache: Array,
    links: Array,
    link: int,
    number: int,
    out: Derivations,
) -> bool:
    """Return False if `out` is full."""
    features, word_at, step_at = (
        out.features[number],
        out.first_word[number],
        out.first_step[number],
    )
    features[:] = 0
    end = 0
    while link != NONE:
        arc = lattice.arcs[links[link].arc]
        entry, words = options.records[arc.option].entry, words_of(options, arc.option)
        if max(word_at + len(words), step_at + 1) > len(out.words):
            return False
        for word in words:
            out.words[word_at] = word
            word_at += 1
        features[DISTORTION] -= abs(arc.start - end)
        end = arc.start + arc.length
        origin = lattice.groups[lattice.nodes[arc.origin].group]
        features[WORD_ORDER] += order_cost(order_costs, origin.gap, origin.bits, arc.start, end)
        features[WORD_CHOICE] += options.records[arc.option].gain
        taken = out.steps[step_at]
        taken[START], taken[END], taken[ENTRY], taken[LENGTH] = arc.start, end, entry, len(words)
        step_at += 1
        entries, row = model.entries, entry + 0
        if entry < 0:
            entries, row = batch.offered, -1 - entry
            features[UNKNOWN_WORDS] += batch.offers[row].penalty
        for column, score in enumerate(entries.scores[row]):
            features[LANGUAGE_MODELS + len(cache) + column] += score
        features[ENTERING + arc.orientation] += entries.reordering[row, arc.orientation]
        link = links[link].later
        if link != NONE:
            way = lattice.arcs[links[link].arc].orientation
            features[LEAVING + way] += entries.reordering[row, ORIENTATIONS + way]
    words = out.words[out.first_word[number] : word_at]
    features[WORDS], features[PHRASES] = -len(words), step_at - out.first_step[number]
    for lm in range(len(cache)):
        log_prob, state = extend(model, cache, lm, lattice.states[ROOT, lm], words)
        features[LANGUAGE_MODELS + lm] = (
            log_prob + step(model, cache, lm, state, END_OF_SENTENCE)[0]
        )
    out.first_word[number + 1], out.first_step[number + 1] = word_at, step_at
    return True
