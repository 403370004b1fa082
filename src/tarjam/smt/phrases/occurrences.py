"""The first step of scoring: write out each occurrence of a phrase pair in one shard."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of
from tarjam.core.arrays.shuffle import by_part
from tarjam.smt.align.links import link
from tarjam.smt.phrases.bitext import Aligned, Bitext
from tarjam.smt.phrases.extract import extract
from tarjam.smt.phrases.lexical import Lexicon
from tarjam.smt.phrases.ordering import Ordering


class Occurrences(NamedTuple):
    sources: Ragged
    targets: Ragged
    links: Ragged
    source_weight: Array  # lexical
    target_weight: Array
    before: Array  # orientations
    after: Array
    weight: Array  # of the sentence pair
    in_domain: Array


def occurrences_of(
    max_length: int, lexicon: Lexicon, ordering: Ordering, edges: Array, shard: Aligned
) -> tuple[Occurrences, Array]:
    """Return the occurrences in the order of their targets' parts, and where each part starts."""
    bitext = Bitext.of(shard.source, shard.target, shard.links)
    found = extract(bitext, max_length)
    keys = ordering.keys(shard.target.values, found["target_start"], found["target_length"])
    rows, starts = by_part(keys, edges)
    found = found.take(rows)
    runs = [
        (found[f"{side}_start"].astype(np.int64), found[f"{side}_length"].astype(np.int64))
        for side in ("source", "target")
    ]
    lexical = np.empty((2, len(found)), np.float32)
    for by_word, run, sums in zip(lexicon.weights(bitext), runs, lexical, strict=True):
        _add_up(by_word, *run, sums)
    sentence = shard.source.owners[runs[0][0]]
    return Occurrences(
        Ragged.gather(shard.source.values, *runs[0]),
        Ragged.gather(shard.target.values, *runs[1]),
        _links_inside(bitext, found),
        lexical[0],
        lexical[1],
        found["before"].copy(),
        found["after"].copy(),
        shard.weights[sentence],
        shard.in_domain[sentence],
    ), starts


@kernel
def _add_up(by_word: Array, starts: Array, lengths: Array, sums: Array) -> None:
    for run in range(len(starts)):
        total = 0.0
        for place in range(starts[run], starts[run] + lengths[run]):
            total += by_word[place]
        sums[run] = total


def _links_inside(bitext: Bitext, found: Array) -> Ragged:
    first_link = offsets_of(
        np.bincount(bitext.linked_targets, minlength=len(bitext.target.pattern))
    )
    starts = first_link[found["target_start"]]
    lengths = first_link[found["target_start"] + found["target_length"]] - starts
    # Positions in the whole corpus overflow when packed, but alike, so their difference is right.
    inside = Ragged.gather(_wrapped(bitext.linked_sources, bitext.linked_targets), starts, lengths)
    corners = _wrapped(found["source_start"], found["target_start"])
    return Ragged(inside.values - np.repeat(corners, lengths), inside.offsets)


def _wrapped(sources: Array, targets: Array) -> Array:
    return link(np.zeros_like(sources), targets) + sources
