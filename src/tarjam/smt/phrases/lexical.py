"""Word translation probabilities, and the lexical weight of each word of a corpus."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays import columns
from tarjam.core.arrays.grouping import group
from tarjam.core.arrays.hashing import find, find_or_add, new_table, pair_key
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.ragged import Array
from tarjam.core.resources.shards import spread
from tarjam.smt.phrases.bitext import Aligned, Bitext


class WordCounts(NamedTuple):
    """How often two words were linked. Word numbers are one higher here; 0 is no word."""

    source: Array
    target: Array
    together: Array


class _Partners(NamedTuple):
    """The ends of each link, then each unlinked word with position -1, which is no word."""

    at_source: Array
    at_target: Array
    source_word: Array
    target_word: Array

    @classmethod
    def of(cls, bitext: Bitext) -> "_Partners":
        source, target = bitext.source, bitext.target
        lone_sources = np.flatnonzero(source.first_link < 0)
        lone_targets = np.flatnonzero(target.first_link < 0)
        at_source = np.concatenate(
            [bitext.linked_sources, lone_sources, np.full(len(lone_targets), -1)]
        )
        at_target = np.concatenate(
            [bitext.linked_targets, np.full(len(lone_sources), -1), lone_targets]
        )
        none = np.int32(0)
        return cls(
            at_source,
            at_target,
            np.append(source.lines.values + 1, none)[at_source],
            np.append(target.lines.values + 1, none)[at_target],
        )


def count_words(shards: Iterable[Aligned]) -> WordCounts:
    found: list[WordCounts] = []
    for counts in spread(_count_shard, shards):
        found.append(counts)
        if sum(len(later.source) for later in found[1:]) > len(found[0].source):
            found = [_summed(columns.joined(found))]
    total = _summed(columns.joined(found))
    return total._replace(together=total.together.astype(np.float32))


def _count_shard(shard: Aligned) -> WordCounts:
    partners = _Partners.of(Bitext.of(shard.source, shard.target, shard.links))
    weights = np.maximum(
        np.append(shard.weights[shard.source.owners], 0)[partners.at_source],
        np.append(shard.weights[shard.target.owners], 0)[partners.at_target],
    )
    return _summed(WordCounts(partners.source_word, partners.target_word, weights))


def _summed(counts: WordCounts) -> WordCounts:
    width = int(counts.target.max(initial=0)) + 1
    pairs = group(counts.source.astype(np.int64) * width + counts.target)
    first, sums = pairs.examples, np.bincount(pairs.of_item, counts.together)
    return WordCounts(counts.source[first], counts.target[first], sums.astype(np.float64))


class Lexicon(NamedTuple):
    rows: Array  # from two words to their place in `together`
    together: Array
    source_totals: Array
    target_totals: Array

    @classmethod
    def of(cls, counts: WordCounts) -> "Lexicon":
        rows = new_table(len(counts.together))
        _index(counts.source, counts.target, rows)
        totals = (np.bincount(side, counts.together) for side in (counts.source, counts.target))
        return cls(rows, counts.together, *totals)

    def weights(self, bitext: Bitext) -> tuple[Array, Array]:
        """Return log p(word | the words that it is linked to) for each source and target word.

        A phrase holds all the links of its words, so its lexical weight is the sum of theirs.
        """
        partners = _Partners.of(bitext)
        together = np.empty(len(partners.at_source))
        _look_up(self, partners.source_word, partners.target_word, together)

        def mean_log_prob(at: Array, totals: Array) -> Array:
            return np.log(np.bincount(at + 1, together / totals)[1:] / np.bincount(at + 1)[1:])

        return (
            mean_log_prob(partners.at_source, self.target_totals[partners.target_word]),
            mean_log_prob(partners.at_target, self.source_totals[partners.source_word]),
        )


@kernel
def _index(sources: Array, targets: Array, rows: Array) -> None:
    for row in range(len(sources)):
        find_or_add(rows, pair_key(sources[row], targets[row]), row)


@kernel
def _look_up(lexicon: Lexicon, sources: Array, targets: Array, together: Array) -> None:
    for at in range(len(sources)):
        together[at] = lexicon.together[find(lexicon.rows, pair_key(sources[at], targets[at]))]
