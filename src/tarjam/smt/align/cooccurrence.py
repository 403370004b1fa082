"""Numbering the word pairs that meet in a sentence pair, so that sampling never hashes."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.grouping import group
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of, row_of


class Cooccurrences(NamedTuple):
    cells: Ragged  # for each sentence pair, a source-by-target matrix of word pair numbers
    source_word: Array
    target_word: Array


def cooccurrences(source: Ragged, target: Ragged) -> Cooccurrences:
    offsets = offsets_of(source.lengths * target.lengths)
    cells = Ragged(np.empty(offsets[-1], np.int32), offsets)
    # Pages of these two are only taken as they are written.
    found = Cooccurrences(cells, np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.int32))
    latest = np.full(int(target.values.max(initial=0)) + 1, -1, np.int32)
    by_word = group(source.values.astype(np.int64)).members
    count = _number(source, target, by_word, source.owners, latest, found)
    return Cooccurrences(cells, found.source_word[:count], found.target_word[:count])


@kernel
def _number(
    source: Ragged,
    target: Ragged,
    by_word: Array,
    owners: Array,
    latest: Array,
    found: Cooccurrences,
) -> int:
    """Going by source word keeps its pairs together in memory, and needs no hash table."""
    count, first_of_word, word = 0, 0, -1
    for token in by_word:
        if source.values[token] != word:
            word, first_of_word = source.values[token], count
        pair = owners[token]
        partners = row_of(target, pair)
        row = found.cells.offsets[pair] + (token - source.offsets[pair]) * len(partners)
        for column, partner in enumerate(partners):
            if latest[partner] < first_of_word:
                latest[partner] = count
                found.source_word[count], found.target_word[count] = word, partner
                count += 1
            found.cells.values[row + column] = latest[partner]
    return count
