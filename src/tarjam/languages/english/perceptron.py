"""An averaged perceptron over hashed features, which the tagger and the parser share.

A sentence is a table of `cells`, a row for each word. A decision looks at a few words, its `focus`,
and a template names the cells that make one feature. The weights of a feature's classes lie side
by side from its hash, so one read of memory scores them all.
"""

from collections.abc import Sequence

import numpy as np

from tarjam.core.arrays.hashing import home, mix
from tarjam.core.arrays.kernel import inlined, subroutine
from tarjam.core.arrays.ragged import Array

# The first columns are facts about a word, and the others are filled in as it is analysed.
COLUMNS = [
    *("word", "stem", "kinds", "family", "end1", "end2", "end3", "end4", "start", "shape", "cue"),
    *("tag", "part", "ahead", "behind", "gap", "lefts", "rights"),
]
WORD, STEM, KINDS, FAMILY = range(4)
CUE, TAG, PART, AHEAD, BEHIND, GAP, LEFTS, RIGHTS = range(COLUMNS.index("cue"), len(COLUMNS))
NOWHERE = -1
MOST_CLASSES = 128
_WIDEST = 5


def templates(focus: Sequence[str], text: str, salt: int) -> Array:
    """Compile features such as `s0.word+b0.tag` to rows of a seed and (word, column) pairs."""
    rows = np.full((len(text.split()), 1 + 2 * _WIDEST), NOWHERE, np.int64)
    for number, feature in enumerate(text.split()):
        row = [salt << 10 | number]
        for cell in feature.split("+"):
            word, column = cell.split(".")
            row += [focus.index(word), COLUMNS.index(column)]
        rows[number, : len(row)] = row
    return rows


@subroutine
def score(
    weights: Array, shapes: Array, cells: Array, focus: Array, slots: Array, scores: Array
) -> None:
    """Fill in the slot of each feature and the score of each class."""
    for number in range(len(shapes)):
        digest = mix(0, shapes[number, 0])
        for cell in range(1, shapes.shape[1], 2):
            if shapes[number, cell] == NOWHERE:
                break
            at = focus[shapes[number, cell]]
            value = cells[at, shapes[number, cell + 1]] if 0 <= at < len(cells) else -7
            digest = mix(digest, value)
        slots[number] = home(digest, len(weights) - MOST_CLASSES)
    for choice in range(len(scores)):
        scores[choice] = 0
    for number in range(len(shapes)):
        row = weights[slots[number] : slots[number] + len(scores)]
        for choice in range(len(scores)):
            scores[choice] += row[choice]


@inlined
def best(scores: Array) -> int:
    found = 0
    for choice in range(len(scores)):
        if scores[choice] > scores[found]:
            found = choice
    return found


@subroutine
def correct(
    weights: Array, totals: Array, time: float, slots: Array, right: int, wrong: int
) -> None:
    """`time` runs from 0 to 1 over training, so that `weights - totals` ends as the average."""
    for slot in slots:
        weights[slot + right] += 1
        weights[slot + wrong] -= 1
        totals[slot + right] += time
        totals[slot + wrong] -= time
