"""The hypotheses that can be extended into a stack, each with a span that it may translate next."""

import numpy as np

from tarjam.core.arrays.kernel import inlined, subroutine, trailing_zeros
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.coverage import cover, hole_around, is_covered, low_bits, obeys
from tarjam.smt.decode.features.distortion import distortion
from tarjam.smt.decode.features.scoring import score_jump
from tarjam.smt.decode.future import Future, cost_of
from tarjam.smt.decode.lattice import NONE, Lattice
from tarjam.smt.decode.model import Limits
from tarjam.smt.decode.options import Options, promise_of
from tarjam.smt.phrases.table import DISCONTINUOUS, MONOTONE, SWAP

EDGE = np.dtype(
    [
        ("future", np.float64),
        ("rest", np.float64),
        ("future_score", np.float64),  # of the best node with the best option
        ("jump", np.float32),  # the weighted distortion and word order
        ("origin", np.int32),
        ("target", np.int32),  # a group, once the edge is first used
        ("start", np.int32),
        ("length", np.int32),
        ("first_option", np.int32),
        ("last_option", np.int32),
        ("orientation", np.int32),
    ]
)


@subroutine
def list_edges(
    lattice: Lattice,
    options: Options,
    future: Future,
    rules: Array,
    limits: Limits,
    weights: Array,
    covered: int,
    size: int,
    edges: Array,
) -> int:
    """List the edges into the stack that has `covered` words; return -1 if they do not fit."""
    count = 0
    for length in range(1, min(covered, limits.longest_phrase) + 1):
        stack = covered - length
        for origin in range(lattice.stacks[stack].group, lattice.stacks[stack + 1].group):
            group = lattice.groups[origin]
            # Only a phrase at the gap may end further from it than the distortion limit.
            reachable = low_bits(max(limits.distortion - length + 1, 1))
            starts = future.starts[group.gap, length] & reachable & ~group.bits
            while starts and group.nodes:
                start = group.gap + trailing_zeros(starts)
                starts &= starts - 1
                end, jump = start + length, abs(start - group.end)
                if jump > limits.distortion or group.bits >> (start - group.gap) & low_bits(length):
                    continue
                if len(rules) and not obeys(
                    rules, group.gap, group.bits, start, end, limits.distortion
                ):
                    continue
                if count == len(edges):
                    return -1
                edge, span = edges[count], options.of_span[start, length]
                left, right = hole_around(group.gap, group.bits, start, size)
                remaining = group.future - cost_of(future, left, right, size)
                remaining += future.short[left, start - left] + cost_of(future, end, right, size)
                if not remaining > -np.inf:
                    continue  # it would strand words that can only be translated together
                gap, _ = cover(group.gap, group.bits, start, end)
                way = MONOTONE if jump == 0 else SWAP if end == group.start else DISCONTINUOUS
                edge.origin, edge.target, edge.orientation = origin, NONE, way
                edge.start, edge.length = start, length
                edge.jump = score_jump(
                    weights, None, future.order_costs, lattice.groups, origin, start, end
                )
                edge.first_option, edge.last_option = span.first, span.first + span.count
                edge.future = remaining
                edge.rest = remaining + distortion(
                    weights, None, _jumps_ahead(gap, end, covered, size)
                )
                edge.future_score = future_score_of(
                    lattice, options, edges, count, group.first_node, span.first
                )
                count += 1
    return count


@inlined
def _jumps_ahead(gap: int, end: int, covered: int, size: int) -> int:
    """Count the way to the gap, and over the words beyond it (Moore and Quirk, 2007)."""
    return 0 if covered == size else abs(end - gap) + covered - gap


@inlined
def future_score_of(
    lattice: Lattice, options: Options, edges: Array, edge: int, node_rank: int, option_rank: int
) -> float:
    way = edges[edge].orientation
    option = options.records[option_rank].ranked[way]
    so_far = lattice.nodes[lattice.ranking[node_rank]].exit[way] + edges[edge].jump
    return so_far + promise_of(options.records, option, way) + edges[edge].rest


@inlined
def swappable_start(gap: int, bits: int, start: int) -> int:
    return NONE if is_covered(gap, bits, start - 1) else start
