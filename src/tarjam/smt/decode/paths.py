"""The best paths through a lattice, found from the end backwards.

Each is an earlier path's end, one detour, and then the best arcs back to the start. Two ends with
the same words at the same place lead to the same translations, so a distinct list drops the worse.
"""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.hashing import find_or_add, mix, new_table
from tarjam.core.arrays.kernel import inlined, subroutine
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.lattice import NONE, ROOT, Lattice
from tarjam.smt.decode.model import Limits
from tarjam.smt.decode.options import Options, words_of

# An arc and the rest of its path: `later` is the link that follows it.
LINK = np.dtype(
    [("score", np.float64), ("words", np.int64), ("arc", np.int32), ("later", np.int32)]
)


class Paths(NamedTuple):
    links: Array
    heap: Array  # of links that are detours
    seen: Array
    found: Array  # the first link of each whole path


def new_paths(room: int, limits: Limits) -> Paths:
    seen = new_table(room // 4 if limits.distinct and limits.paths > 1 else 0)
    return Paths(
        np.empty(room, LINK), np.empty(room, np.int32), seen, np.empty(limits.paths, np.int32)
    )


@subroutine
def best_paths(lattice: Lattice, options: Options, limits: Limits, size: int, paths: Paths) -> int:
    """Return how many were found, or -1 if the links do not fit."""
    links, final = paths.links, lattice.stacks[size].node
    if final == lattice.stacks[size + 1].node:
        return 0
    distinct = limits.distinct and limits.paths > 1
    for slot in paths.seen:
        slot.number = 0
    used, waiting, found, visits = 0, 0, 0, 0
    link, node, way, score, digest = NONE, final, 0, lattice.nodes[final].exit[0], 0
    while True:
        if link != NONE:
            arc = lattice.arcs[links[link].arc]
            node, way, score, digest = (
                arc.origin,
                arc.orientation,
                links[link].score,
                links[link].words,
            )
            words = words_of(options, arc.option)
            for place in range(len(words) - 1, -1, -1):
                digest = mix(digest, words[place])
        fresh = True
        if distinct:
            if visits >= len(links) // 4:
                return -1
            where = node * 4 + way if node != ROOT else 0
            fresh = find_or_add(paths.seen, mix(digest, ~where), visits) == visits
            visits += fresh
        if fresh and node != ROOT:
            later, link, number = link, NONE, lattice.nodes[node].last_arc
            while number != NONE:
                if used == len(links):
                    return -1
                arc, new = lattice.arcs[number], links[used]
                leaving = 0.0 if node == final else options.records[arc.option].leave[way]
                loss = lattice.nodes[node].exit[way] - (arc.score + leaving)
                new.score, new.words, new.arc, new.later = score - loss, digest, number, later
                if loss == 0 and link == NONE:
                    link = used
                    used += 1
                elif limits.paths > 1:
                    _push(paths, waiting, used)
                    waiting += 1
                    used += 1
                number = arc.earlier_arc
            continue
        if fresh:
            paths.found[found] = link
            found += 1
        if found == limits.paths or not waiting:
            return found
        waiting -= 1
        link = _pop(paths, waiting)


@inlined
def _push(paths: Paths, place: int, link: int) -> None:
    heap, links = paths.heap, paths.links
    while place and links[heap[(place - 1) >> 1]].score < links[link].score:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = link


@inlined
def _pop(paths: Paths, remaining: int) -> int:
    heap, links, best, place = paths.heap, paths.links, paths.heap[0], 0
    while 2 * place + 1 < remaining:
        child = 2 * place + 1
        child += child + 1 < remaining and links[heap[child + 1]].score > links[heap[child]].score
        heap[place] = heap[child]
        place = child
    _push(paths, place, heap[remaining])
    return best
