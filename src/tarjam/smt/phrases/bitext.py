"""A word-aligned corpus, seen from each of its words."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays import columns
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.smt.align.links import ends


class Aligned(NamedTuple):
    """Sentence pairs."""

    source: Ragged
    target: Ragged
    links: Ragged
    weights: Array  # how much each counts
    in_domain: Array

    @classmethod
    def of(
        cls,
        source: Ragged,
        target: Ragged,
        links: Ragged,
        weights: Array | None = None,
        in_domain: Array | None = None,
    ) -> "Aligned":
        weights = np.ones(links.size) if weights is None else weights
        in_domain = np.ones(links.size, np.bool_) if in_domain is None else in_domain
        return cls(source, target, links, weights.astype(np.float32), in_domain)

    def shards(self, source_words: int | None = None) -> Iterator["Aligned"]:
        return (columns.between(self, *span) for span in self.source.spans(source_words))


class Side(NamedTuple):
    """Words are counted through all the lines, on both sides."""

    lines: Ragged
    first_link: Array  # the first word of the other side that a word is linked to, or -1
    last_link: Array
    pattern: Array  # a bit for each linked word, from the first


class Bitext(NamedTuple):
    source: Side
    target: Side
    linked_sources: Array  # the two ends of each link, in order of target
    linked_targets: Array

    @classmethod
    def of(cls, source: Ragged, target: Ragged, links: Ragged) -> "Bitext":
        sources, targets = ends(links.values)
        pairs = links.owners
        sources = (sources + source.offsets[pairs]).astype(np.int32)
        targets = (targets + target.offsets[pairs]).astype(np.int32)
        return cls(
            _side(source, sources, targets), _side(target, targets, sources), sources, targets
        )


def _side(lines: Ragged, here: Array, there: Array) -> Side:
    size = len(lines.values)
    unlinked = np.full(size, -1, np.int32)
    side = Side(lines, unlinked, unlinked.copy(), np.zeros(size, np.int64))
    _note_links(side, here, there)
    return side


@kernel
def _note_links(side: Side, here: Array, there: Array) -> None:
    for link in range(len(here)):
        word = here[link]
        if side.first_link[word] < 0:
            side.first_link[word] = there[link]
        side.last_link[word] = there[link]
        side.pattern[word] |= 1 << min(there[link] - side.first_link[word], 62)
