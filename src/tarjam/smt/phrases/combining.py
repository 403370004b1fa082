"""Several phrase tables as one, with the scores of each side by side, as Moses reads them."""

from collections.abc import Sequence

import numpy as np

from tarjam.core.arrays import columns
from tarjam.core.arrays.grouping import Groups, group, group_runs
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.smt.phrases.table import Entries, PhraseTable


def combined(tables: Sequence[PhraseTable], needs_all: bool) -> PhraseTable:
    """Keep the pairs that every table has, or else each table's pairs with 0 for other scores."""
    sources = Text.join([Text(t.sources.take(t.source_of_entry), t.source_words) for t in tables])
    targets = Text.join([Text(t.entries.targets, t.target_words) for t in tables])
    entries = Entries(
        targets.lines,
        Ragged.join([table.entries.links for table in tables]),
        _side_by_side([table.entries.scores for table in tables]),
        np.concatenate([table.entries.reordering for table in tables]),
    )
    phrases, rows = _alike(sources.lines), np.arange(targets.lines.size)
    if needs_all:
        keys = phrases.of_item.astype(np.int64) * len(rows) + _alike(targets.lines).of_item
        pairs = group(keys)
        summed = np.add.reduceat(entries.scores[pairs.members], pairs.offsets[:-1])
        entries.scores[pairs.examples] = summed
        rows = pairs.examples[np.diff(pairs.offsets) >= len(tables)]
    rows = rows[np.argsort(phrases.of_item[rows], kind="stable")]
    distinct, kept = sources.lines.take(phrases.examples), columns.taken(entries, rows)
    return PhraseTable.of(distinct, phrases.of_item[rows], kept, sources.words, targets.words)


def _alike(rows: Ragged) -> Groups:
    return group_runs(
        rows.values, rows.offsets[:-1], rows.lengths, int(rows.values.max(initial=0)) + 1
    )


def _side_by_side(blocks: Sequence[Array]) -> Array:
    scores = np.zeros(np.sum([block.shape for block in blocks], axis=0), np.float32)
    row = column = 0
    for block in blocks:
        scores[row : row + block.shape[0], column : column + block.shape[1]] = block
        row, column = row + block.shape[0], column + block.shape[1]
    return scores
