"""The n-grams that the continuous-space LM learns from and scores, as rows of word numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.smt.align.links import ends

EDGE = 0  # beyond either end of a sentence
BATCH = 4096


class View(NamedTuple):
    """A way to read a sentence pair: the words of one side, each given some others."""

    order: int
    window: int  # of the other side, around the word's links
    is_backward: bool = False
    is_inverse: bool = False  # the source's words are the ones predicted

    def ngrams(self, source: Ragged, target: Ragged, links: Ragged) -> Array:
        """Return a row for each word and sentence end: its window, the words before, itself."""
        here, there = ends(links.values)
        if self.is_inverse:
            source, target, here, there = target, source, there, here
        owners = links.owners
        if self.is_backward:
            here, there = source.lengths[owners] - 1 - here, target.lengths[owners] - 1 - there
            source, target = _backward(source), _backward(target)
        firsts = target.offsets + np.arange(target.size + 1)
        lines = np.repeat(np.arange(target.size), target.lengths + 1)
        # A word belongs to the middle of its links; one with none goes with the next word.
        rows = np.append(firsts[owners] + there, firsts[1:] - 1)
        linked = np.bincount(rows, minlength=len(lines))
        sums = np.bincount(rows, np.append(here, source.lengths), len(lines)).astype(np.int64)
        anchors = np.flatnonzero(linked)
        centres = np.repeat(sums[anchors] // linked[anchors], np.diff(anchors, prepend=-1))
        places = np.arange(len(lines)) - firsts[lines]
        around = _windows(source, lines, centres - self.window // 2, self.window)
        return np.hstack([around, _windows(target, lines, places - self.order + 1, self.order)])


def _backward(text: Ragged) -> Ragged:
    mirrors = (text.offsets[:-1] + text.offsets[1:] - 1)[text.owners]
    return Ragged(text.values[mirrors - np.arange(len(mirrors))], text.offsets)


def _windows(text: Ragged, lines: Array, starts: Array, size: int) -> Array:
    """Return `size` words of each given line from each start, with EDGE outside the line."""
    gap = size + 1
    spaced = np.full(len(text.values) + gap * (text.size + 1), EDGE, np.int32)
    spaced[np.arange(len(text.values)) + gap * (text.owners.astype(np.int64) + 1)] = text.values
    windows = np.lib.stride_tricks.sliding_window_view(spaced, size)
    return windows[text.offsets[lines] + gap * (lines + 1) + starts]


@dataclass(frozen=True)
class Ngrams:
    """Examples for training. A batch has its share of each view's n-grams."""

    views: Sequence[Array]

    def batches(self, generator: np.random.Generator) -> list[Array]:
        size = max(map(len, self.views))
        return np.array_split(generator.permutation(size), max(size // BATCH, min(16, size)))

    def tensors(self, rows: Array) -> Sequence[Tensor]:
        return [torch.from_numpy(ngrams[rows[rows < len(ngrams)]]) for ngrams in self.views]
