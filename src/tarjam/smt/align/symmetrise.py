"""Merging the two directions of an alignment by Moses's heuristics (Koehn and others, 2003)."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array, Ragged, row_of
from tarjam.smt.align.heuristics import HEURISTICS, Heuristic
from tarjam.smt.align.links import ends, packed, source_of, target_of

_FORWARD, _BACKWARD, _CHOSEN = 1, 2, 4
# As (target, source) steps. The order decides between rival links, so it is Moses's.
_NEIGHBOURS = np.array([(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)])


class _Grid(NamedTuple):
    """Has a margin of one cell, so that every link has eight neighbours."""

    cells: Array
    linked_sources: Array
    linked_targets: Array
    union: Array  # the links of either direction, in order


def symmetrise(forward: Ragged, backward: Ragged, heuristic: str) -> Ragged:
    """`forward` has at most one link for each target word, `backward` for each source word."""
    return Ragged.join(
        _merged(forward.between(*span), backward.between(*span), heuristic)
        for span in forward.spans()
    )


def _merged(forward: Ragged, backward: Ragged, heuristic: str) -> Ragged:
    sources, targets = ends(np.concatenate([forward.values, backward.values]))
    width, height = int(sources.max(initial=0)) + 3, int(targets.max(initial=0)) + 3
    grid = _Grid(
        np.zeros((height, width), np.int8),
        np.zeros(width, np.bool_),
        np.zeros(height, np.bool_),
        np.zeros(int((forward.lengths + backward.lengths).max(initial=0)), np.int32),
    )
    merged = Ragged(np.empty(len(sources), np.int32), np.zeros_like(forward.offsets))
    _symmetrise(forward, backward, HEURISTICS[heuristic], grid, merged)
    return merged.between(0, merged.size)


@kernel
def _symmetrise(
    forward: Ragged, backward: Ragged, heuristic: Heuristic, grid: _Grid, merged: Ragged
) -> None:
    written = 0
    for pair in range(len(forward.offsets) - 1):
        count = _enter(grid, 0, forward, pair, _FORWARD)
        union = grid.union[: _enter(grid, count, backward, pair, _BACKWARD)]
        for link in union:
            source, target = source_of(link) + 1, target_of(link) + 1
            if heuristic.seeds >> grid.cells[target, source] & 1:
                _choose(grid, source, target)
        while _grow(grid, union, heuristic.neighbours):
            pass
        if heuristic.final:
            _finish(grid, union, _FORWARD, heuristic.final)
            _finish(grid, union, _BACKWARD, heuristic.final)
        for link in union:
            source, target = source_of(link) + 1, target_of(link) + 1
            if grid.cells[target, source] & _CHOSEN:
                merged.values[written] = packed(source - 1, target - 1)
                written += 1
            grid.cells[target, source] = 0
            grid.linked_sources[source] = grid.linked_targets[target] = False
        merged.offsets[pair + 1] = written


@inlined
def _enter(grid: _Grid, count: int, links: Ragged, pair: int, direction: int) -> int:
    for link in row_of(links, pair):
        source, target = source_of(link) + 1, target_of(link) + 1
        if not grid.cells[target, source]:
            place = count
            while place and grid.union[place - 1] > link:
                grid.union[place] = grid.union[place - 1]
                place -= 1
            grid.union[place] = link
            count += 1
        grid.cells[target, source] |= direction
    return count


@inlined
def _choose(grid: _Grid, source: int, target: int) -> None:
    grid.cells[target, source] |= _CHOSEN
    grid.linked_sources[source] = grid.linked_targets[target] = True


@inlined
def _free_ends(grid: _Grid, source: int, target: int) -> int:
    return 2 - grid.linked_sources[source] - grid.linked_targets[target]


@inlined
def _grow(grid: _Grid, union: Array, neighbours: int) -> bool:
    grew = False
    for link in union:
        if grid.cells[target_of(link) + 1, source_of(link) + 1] & _CHOSEN:
            for step in range(neighbours):
                target = target_of(link) + 1 + _NEIGHBOURS[step, 0]
                source = source_of(link) + 1 + _NEIGHBOURS[step, 1]
                if grid.cells[target, source] and _free_ends(grid, source, target):
                    _choose(grid, source, target)
                    grew = True
    return grew


@inlined
def _finish(grid: _Grid, union: Array, direction: int, free_ends: int) -> None:
    for link in union:
        source, target = source_of(link) + 1, target_of(link) + 1
        if (
            grid.cells[target, source] == direction
            and _free_ends(grid, source, target) >= free_ends
        ):
            _choose(grid, source, target)
