"""Sentence pairs as padded tensors, in batches of like length."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from tarjam.core.arrays.ragged import Array, Ragged

PADDING = -1  # in batches; each network maps it to what it needs


def padded(rows: Ragged) -> Tensor:
    table = np.full((rows.size, rows.lengths.max()), PADDING, np.int64)
    table[np.arange(table.shape[1]) < rows.lengths[:, None]] = rows.values
    return torch.from_numpy(table)


def filled(order: Array, lengths: Array, size: int) -> list[Array]:
    """Cut `order` into runs that come to at most `size` once padded, or to a single row."""
    cuts, start, longest = [], 0, 0
    for at, length in enumerate(lengths[order].tolist()):
        longest = max(longest, length)
        if at > start and longest * (at + 1 - start) > size:
            cuts.append(at)
            start, longest = at, length
    return np.split(order, cuts) if len(order) else []


@dataclass(frozen=True)
class Pairs:
    source: Ragged
    target: Ragged
    batch_size: int

    def batches(self, generator: np.random.Generator) -> list[Array]:
        ours, theirs = self.source.lengths, self.target.lengths
        longer = np.maximum(ours, theirs)
        order = np.lexsort((generator.random(len(ours)), longer))
        # A small corpus still needs several steps an epoch.
        batches = filled(order, longer, min(self.batch_size, int(longer.sum()) // 16))
        return [batches[number] for number in generator.permutation(len(batches))]

    def tensors(self, rows: Array) -> Sequence[Tensor]:
        return padded(self.source.take(rows)), padded(self.target.take(rows))
