"""Pairing the sentences of a document with those of its translation.

A bead joins a few sentences of each side, and the best chain of beads is found by dynamic
programming (Gale and Church, 1993). Beads are scored by their lengths, by where paragraphs begin,
and by their anchors. Each pass learns more anchors from the one before (Moore, 2002).
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tarjam.adapt.anchors import Anchors, Words, find_anchors, unique_matches
from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of

MOST_SENTENCES = 50_000
# Source sentences, target sentences, and how often such a bead occurs.
_KINDS = (
    (1, 1, 0.8),
    (1, 0, 0.04),
    (0, 1, 0.04),
    (2, 1, 0.05),
    (1, 2, 0.05),
    (2, 2, 0.004),
    (3, 1, 0.005),
    (1, 3, 0.005),
)
_SHAPES = np.array([kind[:2] for kind in _KINDS])
_PRIORS = np.log([kind[2] for kind in _KINDS])
_PASSES = 3
_FIRST_MARGIN, _LATER_MARGIN, _WIDEST_MARGIN = 60, 25, 1000  # sentences on each side of the guide
_PARAGRAPH = 0.7  # nats for beginning a paragraph on both sides, and against it on one
_VARIANCE = 3.0  # of the difference in length, for each character
_UNRELATED_SPREAD = 0.8  # of the log ratio of unrelated sentences' lengths


class Sentence(NamedTuple):
    words: Words
    length: int
    opens_paragraph: bool = False


class Bead(NamedTuple):
    source: range
    target: range


class _Side(NamedTuple):
    anchors: Ragged
    lengths: Array  # running totals
    misses: Array  # running totals of the evidence if no anchor were matched
    opens: Array


class _Tally(NamedTuple):
    gain: Array
    unmatched: Array  # scratch, by anchor


class _Band(NamedTuple):
    """The cells near the guide. Cell (i, j) stands for the first i and j sentences."""

    first: Array  # the lowest j of each i
    offsets: Array
    scores: Array
    kinds: Array


def align_sentences(source: Sequence[Sentence], target: Sequence[Sentence]) -> list[Bead]:
    """Return the beads that have sentences on both sides, in order."""
    if not source or not target:
        return []
    words = [sentence.words for sentence in source], [sentence.words for sentence in target]
    points, margin, beads = _rising(unique_matches(*words)), _FIRST_MARGIN, list[Bead]()
    ours, theirs = (np.array([s.length + 1.0 for s in side]) for side in (source, target))
    ratio = np.median(theirs) / np.median(ours)
    for _ in range(_PASSES):
        anchors = find_anchors(*words, beads)
        sides = (
            _side(source, ours * math.sqrt(ratio), anchors.source, anchors),
            _side(target, theirs / math.sqrt(ratio), anchors.target, anchors),
        )
        band = _band(points, len(source), len(target), margin)
        tally = _Tally(anchors.gain, np.zeros(len(anchors.gain), np.int32))
        _search(*sides, _SHAPES, _PRIORS, tally, band)
        if not (beads := _trace(band, len(source), len(target))):
            break
        points, margin = [(bead.source.start, bead.target.start) for bead in beads], _LATER_MARGIN
        ratio = np.median([theirs[b.target].sum() / ours[b.source].sum() for b in beads])
    return beads


def _side(sentences: Sequence[Sentence], lengths: Array, own: Ragged, anchors: Anchors) -> _Side:
    misses = np.bincount(own.owners, anchors.miss[own.values], own.size)
    opens = np.array([sentence.opens_paragraph for sentence in sentences], np.bool_)
    # Where every sentence has its own line, lines say nothing.
    opens &= opens.mean() < 0.9
    return _Side(own, np.append(0, np.cumsum(lengths)), np.append(0.0, np.cumsum(misses)), opens)


def _rising(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return the longest chain of points that rises on both sides."""
    points = sorted(points, key=lambda point: (point[0], -point[1]))
    ends: list[int] = []
    depths = []
    for _, height in points:
        depths.append(depth := bisect_left(ends, height))
        ends[depth : depth + 1] = [height]
    chain: list[tuple[int, int]] = []
    for point, depth in zip(reversed(points), reversed(depths), strict=True):
        if depth == len(ends) - 1 - len(chain):
            chain.append(point)
    return chain[::-1]


def _band(points: list[tuple[int, int]], height: int, width: int, margin: int) -> _Band:
    across, down = np.array([(0, 0), *points, (height, width)]).T
    rows = np.arange(height + 1)
    centre = np.interp(rows, across, down)
    # Between two points, as many sentences may be missing in a row as one side has fewer.
    missing = np.abs(np.diff(across) - np.diff(down))
    stretch = np.minimum(np.searchsorted(across, rows, "right"), len(missing)) - 1
    reach = np.minimum(margin + missing[stretch], _WIDEST_MARGIN)
    first = np.clip(centre - reach, 0, width).astype(np.int64)
    last = np.clip(centre + reach, 0, width).astype(np.int64)
    first[0], last[-1] = 0, width
    last[:-1] = np.maximum(last[:-1], first[1:])  # so that a path always exists
    offsets = offsets_of(last - first + 1)
    size = offsets[-1]
    return _Band(first, offsets, np.full(size, -np.inf), np.zeros(size, np.int8))


@inlined
def _cell(band: _Band, row: int, column: int) -> int:
    place = band.offsets[row] + column - band.first[row]
    return place if band.offsets[row] <= place < band.offsets[row + 1] else -1


@kernel
def _search(
    source: _Side, target: _Side, shapes: Array, priors: Array, tally: _Tally, band: _Band
) -> None:
    band.scores[0] = 0
    for row in range(len(band.first)):
        for cell in range(band.offsets[row], band.offsets[row + 1]):
            column = band.first[row] + cell - band.offsets[row]
            for kind in range(len(priors)):
                top, left = row - shapes[kind, 0], column - shapes[kind, 1]
                before = _cell(band, top, left) if top >= 0 else -1
                if before < 0:
                    continue
                score = band.scores[before] + priors[kind]
                if top < row and left < column:
                    score += _evidence(source, target, tally, top, row, left, column)
                elif band.kinds[before] == kind:
                    score -= priors[kind] / 2  # omissions come in runs
                if score > band.scores[cell]:
                    band.scores[cell], band.kinds[cell] = score, kind


@inlined
def _evidence(
    source: _Side, target: _Side, tally: _Tally, top: int, row: int, left: int, column: int
) -> float:
    """Return the log odds that these sentences translate each other."""
    ours = source.lengths[row] - source.lengths[top]
    theirs = target.lengths[column] - target.lengths[left]
    # The log ratio of the lengths has heavy tails, since translations are often loose.
    gap, spread = abs(math.log(ours / theirs)), math.sqrt(_VARIANCE / (ours + theirs) + 0.005)
    odds = math.log(_UNRELATED_SPREAD / spread) - gap / spread + gap / _UNRELATED_SPREAD
    odds += source.misses[row] - source.misses[top] + target.misses[column] - target.misses[left]
    # More sentences share an anchor by chance more often.
    chance = math.log((row - top) * (column - left)) / 2
    own = source.anchors.values[source.anchors.offsets[top] : source.anchors.offsets[row]]
    for anchor in own:
        tally.unmatched[anchor] += 1
    for place in range(target.anchors.offsets[left], target.anchors.offsets[column]):
        anchor = target.anchors.values[place]
        if tally.unmatched[anchor]:
            tally.unmatched[anchor] -= 1
            odds += max(tally.gain[anchor] - chance, 0)
    for anchor in own:
        tally.unmatched[anchor] = 0
    for i in range(top + 1, row):
        odds -= _PARAGRAPH * source.opens[i]
    for j in range(left + 1, column):
        odds -= _PARAGRAPH * target.opens[j]
    both, either = source.opens[top] and target.opens[left], source.opens[top] or target.opens[left]
    return odds + _PARAGRAPH * (2 * both - either)


def _trace(band: _Band, row: int, column: int) -> list[Bead]:
    beads = []
    while row or column:
        down, across, _ = _KINDS[band.kinds[band.offsets[row] + column - band.first[row]]]
        if down and across:
            beads.append(Bead(range(row - down, row), range(column - across, column)))
        row, column = row - down, column - across
    return beads[::-1]
