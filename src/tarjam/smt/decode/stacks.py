"""Filling the stacks by cube pruning (Huang and Chiang, 2007)."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.hashing import following, home, mix
from tarjam.core.arrays.kernel import inlined, subroutine
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.coverage import cover
from tarjam.smt.decode.edges import EDGE, future_score_of, list_edges, swappable_start
from tarjam.smt.decode.features.language_models import language_model
from tarjam.smt.decode.features.vector import LANGUAGE_MODELS
from tarjam.smt.decode.future import Future
from tarjam.smt.decode.lattice import NONE, ROOT, Lattice
from tarjam.smt.decode.model import Limits, Model
from tarjam.smt.decode.options import Options, words_of
from tarjam.smt.decode.queue import (
    BUCKETS,
    Queue,
    bucket_of,
    clear,
    first_filled,
    new_queue,
    pop,
    push,
)
from tarjam.smt.ngram.automaton import sentence_start
from tarjam.smt.phrases.table import DISCONTINUOUS, MONOTONE, ORIENTATIONS, SWAP

_BUCKETS_PER_UNIT = 48  # for a total weight of 1 on the model's log probabilities


class Scratch(NamedTuple):
    """Needed for one stack at a time."""

    edges: Array
    queue: Queue
    group_slots: Array
    node_slots: Array


def new_scratch(pops: int, edges: int) -> Scratch:
    slots = np.empty((2, 2 * pops + 1), np.int32)
    return Scratch(np.empty(edges, EDGE), new_queue(edges + 2 * pops), slots[0], slots[1])


@subroutine
def search(
    model: Model,
    limits: Limits,
    options: Options,
    future: Future,
    rules: Array,
    size: int,
    cache: Array,
    scratch: Scratch,
    lattice: Lattice,
) -> bool:
    """Return False if the edges do not fit. The last stack has one node: the finished sentence."""
    _plant(model, future, lattice)
    scale = 1e-6
    for weight in model.weights[LANGUAGE_MODELS:]:
        scale += abs(weight)
    grain = _BUCKETS_PER_UNIT / scale
    for covered in range(1, size + 1):
        count = list_edges(
            lattice, options, future, rules, limits, model.weights, covered, size, scratch.edges
        )
        if count < 0:
            return False
        lattice.stacks[covered + 1] = lattice.stacks[covered]
        best = _fill(model, limits, options, cache, scratch, lattice, count, covered, size, grain)
        _rank(lattice, scratch.queue.heads, covered, best, limits, grain)
    return True


@inlined
def _plant(model: Model, future: Future, lattice: Lattice) -> None:
    group, node, after = lattice.groups[ROOT], lattice.nodes[ROOT], lattice.stacks[1]
    group.gap = group.bits = group.end = group.first_node = 0
    group.start, group.nodes, group.future = NONE, 1, future.to_end[0]
    node.exit[:] = 0
    node.group, node.last_arc = ROOT, NONE
    lattice.ranking[0] = ROOT
    for lm in range(lattice.states.shape[1]):
        lattice.states[ROOT, lm] = sentence_start(model.automata[lm])
    after.group = after.node = 1
    after.arc = 0


@subroutine
def _fill(
    model: Model,
    limits: Limits,
    options: Options,
    cache: Array,
    scratch: Scratch,
    lattice: Lattice,
    count: int,
    covered: int,
    size: int,
    grain: float,
) -> float:
    """Pop cells in order of their future score, and return the best among the new nodes."""
    queue, edges, top, best = scratch.queue, scratch.edges, -np.inf, -np.inf
    clear(queue)
    scratch.group_slots[:] = NONE
    scratch.node_slots[:] = NONE
    for edge in range(count):
        top = max(top, edges[edge].future_score)
    for edge in range(count):
        bucket = bucket_of(top - edges[edge].future_score, grain)
        first_node = lattice.groups[edges[edge].origin].first_node
        push(queue, edge, bucket, edge, first_node, edges[edge].first_option)
    bucket, cells = 0, count
    for _ in range(limits.pops):
        bucket = first_filled(queue, bucket)
        if bucket == BUCKETS or top - bucket / grain < best - limits.beam:
            break
        cell = queue.cells[pop(queue, bucket)]
        edge, node_rank, option_rank = cell.edge, cell.node_rank, cell.option_rank
        future_score = _expand(
            model, options, cache, scratch, lattice, edge, node_rank, option_rank, covered, size
        )
        best = max(best, future_score)
        # Each cell has one predecessor, so none is queued twice.
        group = lattice.groups[edges[edge].origin]
        if option_rank + 1 < edges[edge].last_option:
            future_score = future_score_of(
                lattice, options, edges, edge, node_rank, option_rank + 1
            )
            place = max(bucket, bucket_of(top - future_score, grain))
            push(queue, cells, place, edge, node_rank, option_rank + 1)
            cells += 1
        if (
            option_rank == edges[edge].first_option
            and node_rank + 1 < group.first_node + group.nodes
        ):
            future_score = future_score_of(
                lattice, options, edges, edge, node_rank + 1, option_rank
            )
            place = max(bucket, bucket_of(top - future_score, grain))
            push(queue, cells, place, edge, node_rank + 1, option_rank)
            cells += 1
    return best


@inlined
def _expand(
    model: Model,
    options: Options,
    cache: Array,
    scratch: Scratch,
    lattice: Lattice,
    edge_number: int,
    node_rank: int,
    option_rank: int,
    covered: int,
    size: int,
) -> float:
    """Add the arc that a cell stands for, and return its future score."""
    edge, used, finished = scratch.edges[edge_number], lattice.stacks[covered + 1], covered == size
    way, origin = edge.orientation, lattice.ranking[node_rank]
    chosen = options.records[option_rank].ranked[way]
    option, words = options.records[chosen], words_of(options, chosen)
    if edge.target == NONE:
        edge.target = _find_group(lattice, scratch, edge_number, covered, finished)
    score = lattice.nodes[origin].exit[way] + edge.jump + option.score + option.enter[way]
    digest = edge.target
    for lm in range(len(cache)):
        before = lattice.states[origin, lm]
        gain, state = language_model(model, None, cache, lm, before, words, finished)
        score += gain
        lattice.states[used.node, lm] = state
        digest = mix(digest, state)
    node = lattice.nodes[_find_node(lattice, scratch.node_slots, edge.target, digest, covered)]
    arc = lattice.arcs[used.arc]
    arc.score, arc.origin, arc.option, arc.orientation = score, origin, chosen, way
    arc.start, arc.length, arc.earlier_arc = edge.start, edge.length, node.last_arc
    node.last_arc = used.arc
    used.arc += 1
    for leaving in range(ORIENTATIONS):
        cost = 0.0 if finished else option.leave[leaving]
        node.exit[leaving] = max(node.exit[leaving], score + cost)
    group = lattice.groups[edge.target]
    likely = node.exit[MONOTONE if group.gap == group.end else DISCONTINUOUS]
    if group.start != NONE:
        likely = max(likely, node.exit[SWAP])
    node.future_score = likely + group.rest
    return node.future_score


@inlined
def _find_group(
    lattice: Lattice, scratch: Scratch, edge_number: int, covered: int, finished: bool
) -> int:
    edge, used, slots = scratch.edges[edge_number], lattice.stacks[covered + 1], scratch.group_slots
    origin, end = lattice.groups[edge.origin], edge.start + edge.length
    gap, bits = cover(origin.gap, origin.bits, edge.start, end)
    start, end = swappable_start(gap, bits, edge.start), gap if finished else end
    slot = home(mix(bits, gap << 42 ^ end << 21 ^ start), len(slots))
    while slots[slot] != NONE:
        group = lattice.groups[slots[slot]]
        if group.bits == bits and group.gap == gap and group.end == end and group.start == start:
            return slots[slot]
        slot = following(slot, len(slots))
    slots[slot] = used.group
    used.group += 1
    group = lattice.groups[slots[slot]]
    group.gap, group.bits, group.end, group.start = gap, bits, end, start
    group.future, group.rest, group.nodes = edge.future, edge.rest, 0
    return slots[slot]


@inlined
def _find_node(lattice: Lattice, slots: Array, group: int, digest: int, covered: int) -> int:
    """Return the node with the states that were just written in the next free node's place."""
    used, slot = lattice.stacks[covered + 1], home(digest, len(slots))
    while slots[slot] != NONE:
        same = lattice.nodes[slots[slot]].group == group
        for lm in range(lattice.states.shape[1]):
            same &= lattice.states[slots[slot], lm] == lattice.states[used.node, lm]
        if same:
            return slots[slot]
        slot = following(slot, len(slots))
    slots[slot] = used.node
    used.node += 1
    node = lattice.nodes[slots[slot]]
    node.group, node.last_arc = group, NONE
    node.exit[:] = -np.inf
    return slots[slot]


@subroutine
def _rank(
    lattice: Lattice, tally: Array, covered: int, best: float, limits: Limits, grain: float
) -> None:
    """Keep the stack's best nodes, and list each group's in order."""
    first, last, nodes = lattice.stacks[covered], lattice.stacks[covered + 1], lattice.nodes
    floor = best - limits.beam
    if last.node - first.node > limits.stack:
        tally[:] = 0
        for node in range(first.node, last.node):
            tally[bucket_of(best - nodes[node].future_score, grain)] += 1
        bucket, kept = 0, 0
        while kept < limits.stack:
            kept += tally[bucket]
            bucket += 1
        floor = max(floor, best - bucket / grain)
    for node in range(first.node, last.node):
        lattice.groups[nodes[node].group].nodes += nodes[node].future_score >= floor
    place = first.node
    for group in lattice.groups[first.group : last.group]:
        group.first_node = place
        place += group.nodes
        group.nodes = 0
    # Nodes were made nearly in order, which suits an insertion sort.
    for node in range(first.node, last.node):
        future_score, group = nodes[node].future_score, lattice.groups[nodes[node].group]
        if future_score >= floor:
            place = group.first_node + group.nodes
            group.nodes += 1
            while (
                place > group.first_node
                and nodes[lattice.ranking[place - 1]].future_score < future_score
            ):
                lattice.ranking[place] = lattice.ranking[place - 1]
                place -= 1
            lattice.ranking[place] = node
