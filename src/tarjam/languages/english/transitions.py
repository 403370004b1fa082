"""Dependency parsing with arc-hybrid transitions and a dynamic oracle (Goldberg and Nivre, 2013).

The arcs are named afterwards, when the whole tree can be seen.
"""

from tarjam.core.arrays.kernel import inlined, subroutine
from tarjam.core.arrays.ragged import Array
from tarjam.languages.english.perceptron import (
    AHEAD,
    BEHIND,
    CUE,
    GAP,
    LEFTS,
    NOWHERE,
    PART,
    RIGHTS,
    WORD,
    best,
    correct,
    score,
    templates,
)
from tarjam.languages.english.tagger import BOUNDARY, FINITE, OPENER

SHIFT, LEFT, RIGHT = range(3)
# Columns of a tree: a word's head and relation, its outermost children, and the stack.
HEAD, RELATION, FIRST, SECOND, LAST, STACK = range(6)
_BARRED = -1e30

# s is the stack and b the buffer; l and r are outermost children, and p is the word before.
MOVES = templates(
    "s0 s1 s2 b0 b1 b2 b3 s0l s0m s0r s1l s1r b0l b0m b0p s0p s0n".split(),  # noqa: SIM905
    """s0.word s0.tag s0.word+s0.tag s1.word s1.tag b0.word b0.tag b1.word b1.tag b2.word
    s0.tag+b0.tag s0.stem+b0.tag s0.tag+b0.word s0.stem+b0.stem s0.tag+s1.tag s0.stem+s1.tag
    s0.tag+s1.stem s0.stem+s1.stem s0.tag+s1.tag+b0.tag s0.tag+s1.tag+b0.word s0.word+s1.tag+b0.tag
    s0.tag+b0.tag+b1.tag s0.part+b0.word+b1.tag s0.part+b0.tag+b1.word s0.part+b0.word+b1.word
    s0.stem+b0.word+b1.part s0.part+b0.part+b1.part+b2.part s0.part+b0.word+b1.part+b2.part+b3.part
    s0.tag+s1.tag+s2.tag s0.part+s1.part+s2.part+b0.part s0.part+s1.word+s2.part+b0.part
    s0.part+s1.part+b0.part+b1.part s0.part+s1.word+b0.word s0.part+s1.part+s2.word
    s0.tag+s0l.word s0.tag+s0l.word+b0.tag s0.part+s0l.word+s1.tag s0l.word+s1.stem
    s0l.word+s1.stem+s0.part s0l.word+s2.stem+s1.part s0l.word+s0.stem+s1.part
    s0l.word+s0.stem+s1.stem
    s0l.word+s0m.word+s0.part+s1.part s0l.word+s1l.word+s0.part+s1.part s0l.word+b0.word+s0.part
    s0.stem+b0.word+s1.part s1.stem+b0.word+s0.part s0l.word+b0.word+s0.part+s1.part
    s0.tag+s0r.tag+b0.tag s0.tag+s1.tag+s1r.tag s1.tag+s1l.word+s0.tag s0.part+b0.tag+b0l.word
    s0.word+b0.part+b0l.tag s0.part+b0.part+b0l.tag+b0m.tag s0l.word+b0l.word+s0.part+b0.part
    s0.tag+s0.lefts s0.tag+s0.rights+b0.part s1.tag+s1.rights+s0.part s0.part+b0.tag+b0.lefts
    s0.part+s0.lefts+b0.part+b0.lefts s0.part+s0.lefts+s1.part+s1.lefts s0.part+s0.lefts+s1.part
    s0.part+s0.lefts+b0.tag s0.word+b0.part+b0.lefts s1.stem+s1.rights+s0.part
    s0.gap+s0.tag+b0.tag s0.gap+s0.word s1.gap+s0.part+s1.part s1.gap+s0l.word+s1.part
    b0.ahead+s0.part+b0.word b0.ahead+s0.word+b0.part b0.ahead+s0.part+s1.part+b0.part
    b0.behind+s0.part+b0.word b0.behind+s0.part+s1.part+b0.part b0.behind+s0l.word+s0.part+b0.part
    b0.behind+s0.word+b0.part b0p.tag+b0.tag+s0.tag s0p.word+s0.tag+b0.tag s0n.word+s0.tag+b0.part
    s0.end3+b0.tag+s1.part s0.tag+b0.end3+b1.part""",
    salt=2,
)
# c is the child and h its head.
RELATIONS = templates(
    "c h cl cm cr hl hh cp cn".split(),  # noqa: SIM905
    """c.word+c.gap c.tag+c.gap c.tag+h.tag+c.gap c.word+h.tag c.tag+h.stem+c.gap c.stem+h.stem
    cl.word+c.part+h.part cl.word+h.stem cl.word+cm.word+c.part c.lefts+c.tag+h.part
    c.part+h.tag+h.lefts+c.gap c.part+h.rights+h.part+c.gap cp.word+c.part+h.part
    cn.word+c.part+h.tag cp.tag+c.tag+cn.tag c.part+h.part+hh.part+c.gap hl.word+c.part+c.gap
    cr.tag+c.tag+h.part cl.tag+cm.tag+c.tag+h.tag cl.word+h.tag+c.gap""",
    salt=3,
)


@subroutine
def attach(
    weights: Array,
    totals: Array,
    time: float,
    shapes: Array,
    cells: Array,
    tree: Array,
    gold: Array,
    focus: Array,
    slots: Array,
    scores: Array,
) -> None:
    """Fill in each word's head, and learn from the `gold` heads if there are any."""
    _look_ahead(cells, tree)
    depth, front = 0, 0
    while front < len(cells) or depth > 1:
        _focus_on(cells, tree, depth, front, focus)
        top, under = focus[0], focus[1]
        score(weights, shapes, cells, focus, slots, scores)
        if front == len(cells):
            scores[SHIFT] = scores[LEFT] = _BARRED
        if depth < 1:
            scores[LEFT] = _BARRED
        if depth < 2:
            scores[RIGHT] = _BARRED
        move = best(scores)
        if len(gold):
            right = _oracle(gold, tree, depth, front, scores)
            if right != move:
                correct(weights, totals, time, slots[: len(shapes)], right, move)
                move = move if time > 0.1 else right  # later, learn to recover from mistakes
        if move == SHIFT:
            tree[depth, STACK] = front
            depth, front = depth + 1, front + 1
        elif move == LEFT:
            tree[top, HEAD], depth = front, depth - 1
            tree[front, SECOND], tree[front, FIRST] = tree[front, FIRST], top
            cells[front, LEFTS] |= 1 << cells[top, PART]
        else:
            tree[top, HEAD], tree[under, LAST], depth = under, top, depth - 1
            cells[under, RIGHTS] |= 1 << cells[top, PART]


@subroutine
def _look_ahead(cells: Array, tree: Array) -> None:
    """Note the next two verbs or ends of clauses after each word."""
    first, second = 0, 0
    for at in range(len(cells) - 1, -1, -1):
        cells[at, AHEAD], cells[at, BEHIND] = first, (first * 31 + second) & 0x7FFFFFFF
        cells[at, LEFTS] = cells[at, RIGHTS] = 0
        tree[at, HEAD] = tree[at, FIRST] = tree[at, SECOND] = tree[at, LAST] = NOWHERE
        if cells[at, PART] == FINITE:
            first, second = 1, first
        elif cells[at, PART] == OPENER or cells[at, CUE] == BOUNDARY:
            first, second = cells[at, WORD] + 0, first


@inlined
def _child(tree: Array, at: int, column: int) -> int:
    return tree[at, column] + 0 if 0 <= at < len(tree) else NOWHERE


@inlined
def _distance(words: int) -> int:
    return min(words, 4) + (words > 6) + (words > 11)


@subroutine
def _focus_on(cells: Array, tree: Array, depth: int, front: int, focus: Array) -> None:
    for place in range(3):
        focus[place] = _child(tree, depth - 1 - place, STACK)
    for place in range(4):
        focus[3 + place] = front + place
    top, under = focus[0], focus[1]
    focus[7], focus[8] = _child(tree, top, FIRST), _child(tree, top, SECOND)
    focus[9] = _child(tree, top, LAST)
    focus[10], focus[11] = _child(tree, under, FIRST), _child(tree, under, LAST)
    focus[12], focus[13] = _child(tree, front, FIRST), _child(tree, front, SECOND)
    focus[14], focus[15], focus[16] = front - 1, top - 1, top + 1
    if depth > 0:
        cells[top, GAP] = _distance(front - top)
    if depth > 1:
        cells[under, GAP] = _distance(top - under)


@subroutine
def _oracle(gold: Array, tree: Array, depth: int, front: int, scores: Array) -> int:
    """Return the best-scoring move among those that lose the fewest gold arcs."""
    shift, left, right = 0, 0, 0
    if front < len(gold):
        shift += gold[front] == NOWHERE and depth > 0
        for place in range(depth):
            shift += gold[tree[place, STACK]] == front
            shift += gold[front] == tree[place, STACK] and place < depth - 1
    if depth > 0:
        top = tree[depth - 1, STACK]
        for later in range(front, len(gold)):
            right += gold[later] == top
        holds = gold[top] == NOWHERE if depth == 1 else gold[top] == tree[depth - 2, STACK]
        left = right + (gold[top] > front or holds)
        right += gold[top] >= front
    found, least = NOWHERE, len(gold) + 2
    for move in range(3):
        cost = shift if move == SHIFT else left if move == LEFT else right
        is_better = cost < least or (cost == least and scores[move] > scores[found])
        if scores[move] > _BARRED / 2 and is_better:
            found, least = move, cost
    return found


@subroutine
def name_arcs(
    weights: Array,
    totals: Array,
    time: float,
    shapes: Array,
    cells: Array,
    tree: Array,
    gold: Array,
    focus: Array,
    slots: Array,
    scores: Array,
) -> None:
    """Fill in each word's relation. `gold` has rows of a head and a relation, to learn from."""
    for at in range(len(cells)):
        head = tree[at, HEAD]
        focus[0], focus[1], focus[7], focus[8] = at, head, at - 1, at + 1
        focus[2], focus[3], focus[4] = tree[at, FIRST], tree[at, SECOND], tree[at, LAST]
        focus[5], focus[6] = _child(tree, head, FIRST), _child(tree, head, HEAD)
        cells[at, GAP] = min(max(head - at, -2), 2)
        score(weights, shapes, cells, focus, slots, scores)
        tree[at, RELATION] = found = best(scores)
        if len(gold) and gold[at, HEAD] == head and gold[at, RELATION] != found:
            correct(weights, totals, time, slots[: len(shapes)], gold[at, RELATION], found)
