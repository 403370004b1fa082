"""What the search is given: a model, and a batch of sentences."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.smt.context.model import Hints
from tarjam.smt.ngram.automaton import Automaton
from tarjam.smt.phrases.table import Entries

WINDOW = 60  # no jump is longer, so that coverage fits in 64 bits

# A translation for one span of one sentence, beside those of the table.
GIVEN = np.dtype([("start", np.int32), ("end", np.int32), ("penalty", np.float32)])
# Words from `start` to `end` wait until those from `first` to `last` are translated. A zone has
# `first` -1 instead: once begun, it is finished before anything outside it.
RULE = np.dtype([(name, np.int32) for name in ("start", "end", "first", "last")])
ZONE = -1


class Model(NamedTuple):
    source_index: Array
    first_entry: Array
    entries: Entries
    # Padded with repeats, since Numba would compile anew for each length.
    automata: tuple[Automaton, ...]
    # For each LM, its number for each target word; then for any other word, and the end.
    lm_words: Array
    weights: Array


class Limits(NamedTuple):
    pops: int
    stack: int
    distortion: int
    translations: int  # kept for each source phrase
    longest_phrase: int
    beam: float  # how far below a stack's best a hypothesis may be
    paths: int
    distinct: bool


class Batch(NamedTuple):
    sentences: Ragged
    reach: Array  # for each word, the longest phrase of the table that may start there
    hints: Hints
    given: Array
    given_entries: Entries
    first_given: Array  # of each sentence
    rules: Array
    first_rule: Array
