"""Writing out a path: its words, its phrases and its feature values."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import subroutine
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.features.language_models import language_model
from tarjam.smt.decode.features.lexical_reordering import entering, leaving
from tarjam.smt.decode.features.scoring import score_given, score_in_context, score_jump, score_pair
from tarjam.smt.decode.features.vector import (
    WORD_CHOICE,
)
from tarjam.smt.decode.lattice import NONE, ROOT, Lattice
from tarjam.smt.decode.model import Batch, Model
from tarjam.smt.decode.options import Options, words_of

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
    offset: int,
    options: Options,
    lattice: Lattice,
    order_costs: Array,
    cache: Array,
    links: Array,
    link: int,
    number: int,
    out: Derivations,
) -> bool:
    """`offset` is the sentence's first word in the batch. Return False if `out` is full."""
    features, word_at, step_at = (
        out.features[number],
        out.first_word[number],
        out.first_step[number],
    )
    features[:] = 0
    weights = model.weights
    while link != NONE:
        arc = lattice.arcs[links[link].arc]
        entry, words = options.records[arc.option].entry, words_of(options, arc.option)
        if max(word_at + len(words), step_at + 1) > len(out.words):
            return False
        for word in words:
            out.words[word_at] = word
            word_at += 1
        end, taken = arc.start + arc.length, out.steps[step_at]
        taken[START], taken[END], taken[ENTRY], taken[LENGTH] = arc.start, end, entry, len(words)
        step_at += 1
        origin = lattice.nodes[arc.origin].group
        score_jump(weights, features, order_costs, lattice.groups, origin, arc.start, end)
        if entry < 0:
            entries, row = batch.given_entries, -1 - entry
            score_given(weights, features, batch, row)
        else:
            entries, row = model.entries, entry + 0
            score_pair(weights, features, entries, row)
            if weights[WORD_CHOICE]:
                score_in_context(model, features, batch, offset + arc.start, row, words)
        entering(weights, features, entries, row, arc.orientation)
        link = links[link].later
        if link != NONE:
            leaving(weights, features, entries, row, lattice.arcs[links[link].arc].orientation)
    words = out.words[out.first_word[number] : word_at]
    for lm in range(len(cache)):
        language_model(model, features, cache, lm, lattice.states[ROOT, lm], words, True)
    out.first_word[number + 1], out.first_step[number + 1] = word_at, step_at
    return True
