"""The second step: merge the occurrences of a range of targets, and total each target's counts."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.grouping import group
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.smt.phrases.occurrences import Occurrences
from tarjam.smt.phrases.ordering import Ordering
from tarjam.smt.phrases.table import ORIENTATIONS
from tarjam.smt.phrases.usual_links import usual_occurrences

# Columns of a row of counts. All but the first are weighted.
SEEN, COUNT, BEFORE = range(3)
AFTER = BEFORE + ORIENTATIONS
_COLUMNS = AFTER + ORIENTATIONS
MOST_TALLIED = 11


class Pairs(NamedTuple):
    sources: Ragged
    targets: Ragged
    links: Ragged
    source_weight: Array
    target_weight: Array
    in_domain: Array
    counts: Array
    target_counts: Array  # summed over all pairs with this target


class Totals(NamedTuple):
    counts: Array
    pairs_seen: Array  # how many pairs were seen once, twice, and so on


def merged(
    source_order: Ordering, target_order: Ordering, edges: Array, found: Occurrences
) -> tuple[Pairs, Array, Totals]:
    """Return the pairs in order, where each part of the sources starts, and their totals."""
    by_source, by_target = source_order.grouped(found.sources), target_order.grouped(found.targets)
    pairs = group(by_source.of_item.astype(np.int64) * by_target.size + by_target.of_item)
    inverse, direct = usual_occurrences(pairs, found.links)
    counts = np.zeros((pairs.size, _COLUMNS), np.float32)
    _tally(pairs.members, pairs.offsets, found.weight, found.before, found.after, counts)
    sources, target_of = found.sources.take(direct), by_target.of_item[direct]
    keys = source_order.keys(sources.values, sources.offsets[:-1], sources.lengths)
    seen = np.minimum(np.diff(pairs.offsets), MOST_TALLIED)
    return (
        Pairs(
            sources,
            found.targets.take(direct),
            found.links.take(direct),
            found.source_weight[inverse],
            found.target_weight[direct],
            np.bincount(pairs.of_item, found.in_domain) > 0,
            counts,
            summed_by(target_of, counts),
        ),
        np.concatenate([[0], np.searchsorted(keys, edges), [len(keys)]]),
        Totals(counts.sum(axis=0, dtype=np.float64), np.bincount(seen, None, MOST_TALLIED + 1)),
    )


@kernel
def _tally(
    members: Array, offsets: Array, weight: Array, before: Array, after: Array, counts: Array
) -> None:
    for pair in range(len(counts)):
        counts[pair, SEEN] = offsets[pair + 1] - offsets[pair]
        total = 0.0
        for one in members[offsets[pair] : offsets[pair + 1]]:
            total += weight[one]
            counts[pair, BEFORE + before[one]] += weight[one]
            counts[pair, AFTER + after[one]] += weight[one]
        counts[pair, COUNT] = total


def summed_by(phrase_of: Array, counts: Array) -> Array:
    """Return for each pair the sum of the rows of all that have its phrase."""
    sums = np.zeros((int(phrase_of.max()) + 1, _COLUMNS))
    _sum(phrase_of, counts, sums)
    return sums.astype(np.float32).take(phrase_of, axis=0)


@kernel
def _sum(phrase_of: Array, counts: Array, sums: Array) -> None:
    for pair in range(len(counts)):
        for column in range(_COLUMNS):
            sums[phrase_of[pair], column] += counts[pair, column]
