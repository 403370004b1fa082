"""The hypotheses of one sentence.

A group's hypotheses can be continued in the same ways. Those of a group that also agree in every
LM's state are recombined into a node. They may still differ in what leaving their last phrase
costs, so a node keeps the best score for each orientation:
fewer nodes than Moses's rule gives, and as exact.
"""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.ragged import Array
from tarjam.smt.phrases.table import ORIENTATIONS

NONE = -1
ROOT = 0

GROUP = np.dtype(
    [
        ("bits", np.int64),
        ("future", np.float64),  # of the untranslated words
        ("rest", np.float64),  # that, and the jumps that are needed to reach them
        ("gap", np.int32),
        ("end", np.int32),  # of the last phrase
        ("start", np.int32),  # of the last phrase if the next can swap with it, or NONE
        ("first_node", np.int32),  # in `ranking`
        ("nodes", np.int32),
    ],
    align=True,
)
NODE = np.dtype(
    [
        ("exit", np.float64, (ORIENTATIONS,)),
        ("future_score", np.float64),  # the score so far plus the future cost
        ("group", np.int32),
        ("last_arc", np.int32),
    ]
)
ARC = np.dtype(
    [
        ("score", np.float64),  # of the best path that ends with this arc
        ("origin", np.int32),
        ("option", np.int32),
        ("start", np.int32),
        ("earlier_arc", np.int32),  # into the same node
        ("length", np.int16),
        ("orientation", np.int16),
    ],
    align=True,
)
# Where each stack starts in the other arrays. Stack n has translated n words.
STACK = np.dtype([("group", np.int32), ("node", np.int32), ("arc", np.int32)])


class Lattice(NamedTuple):
    groups: Array
    nodes: Array
    states: Array  # by node and LM
    ranking: Array  # each group's nodes, best first
    arcs: Array
    stacks: Array


def new_lattice(room: int, length: int, lms: int) -> Lattice:
    return Lattice(
        np.empty(room, GROUP),
        np.empty(room, NODE),
        np.empty((room, lms), np.int32),
        np.empty(room, np.int32),
        np.empty(room, ARC),
        np.zeros(length + 2, STACK),
    )
