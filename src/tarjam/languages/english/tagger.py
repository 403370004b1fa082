"""Tagging parts of speech from left to right.

The hard choice in mathematics is between noun and verb ("the sequence converges", "the map
preserves sums"), so each word is told whether its clause has had a verb, and whether one is ahead.
"""

from tarjam.core.arrays.hashing import mix
from tarjam.core.arrays.kernel import subroutine
from tarjam.core.arrays.ragged import Array
from tarjam.languages.english.perceptron import (
    AHEAD,
    BEHIND,
    CUE,
    GAP,
    PART,
    TAG,
    WORD,
    best,
    correct,
    score,
    templates,
)

# What a word's spelling alone says of the clause around it.
PLAIN, MAYBE_VERB, VERB, BOUNDARY = range(4)
# Coarse parts of speech. The rest take the numbers after these.
FINITE, OPENER = 0, 1

_FOCUS = ["l3", "l2", "l1", "w", "r1", "r2", "r3"]
FEATURES = templates(
    _FOCUS,
    """w.word w.stem w.kinds w.family+w.end2 w.end1 w.end2 w.end3 w.end4 w.start w.shape+l1.part
    l1.tag l1.tag+l2.tag l1.part+l2.part+l3.part+w.end1 l1.tag+w.word l1.tag+w.kinds l1.tag+w.end2
    l1.word l2.word r1.word r2.word r1.kinds r1.end3 l1.word+w.word w.word+r1.word
    l1.word+w.kinds w.kinds+r1.word w.word+r1.kinds w.end2+r1.kinds r1.kinds+r2.kinds+w.kinds
    l1.tag+w.kinds+r1.kinds l1.tag+l2.word+w.end1 l1.tag+w.end1+r1.word r1.kinds+r2.kinds+r3.kinds
    w.behind+w.ahead+w.end1 w.behind+w.ahead+w.kinds w.behind+l1.tag+w.end1 w.ahead+w.word
    w.behind+w.ahead+l1.tag+w.family w.ahead+l1.tag+w.end2 w.behind+w.word w.gap+w.end1+l1.word""",
    salt=1,
)


@subroutine
def tag(
    weights: Array,
    totals: Array,
    time: float,
    shapes: Array,
    parts: Array,
    cells: Array,
    gold: Array,
    focus: Array,
    slots: Array,
    scores: Array,
) -> None:
    """Fill in each word's tag, and learn from the `gold` tags if there are any."""
    _look_ahead(cells)
    opener, has_verb, last_verb = 0, False, -1
    for at in range(len(cells)):
        cells[at, BEHIND] = 2 * (opener >> 1) + has_verb
        cells[at, GAP] = last_verb
        for place in range(7):
            focus[place] = at + place - 3
        score(weights, shapes, cells, focus, slots, scores)
        found = best(scores)
        if len(gold) and found != gold[at]:
            correct(weights, totals, time, slots[: len(shapes)], gold[at], found)
        cells[at, TAG], cells[at, PART] = found, parts[found]
        if parts[found] == FINITE:
            has_verb, last_verb = True, found
        elif parts[found] == OPENER or cells[at, CUE] == BOUNDARY:
            opener, has_verb = cells[at, WORD], False


@subroutine
def _look_ahead(cells: Array) -> None:
    """Note the surest sign of a verb between each word and the end of its clause, and that end."""
    surest, end = PLAIN, 0
    for at in range(len(cells) - 1, -1, -1):
        cells[at, AHEAD] = mix(end, surest) & 0x7FFFFFFF
        if cells[at, CUE] == BOUNDARY:
            surest, end = PLAIN, cells[at, WORD] + 0
        else:
            surest = max(surest, cells[at, CUE])
