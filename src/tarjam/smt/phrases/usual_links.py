"""Choosing, among the occurrences of a phrase pair, one with the commonest links inside it."""

import numpy as np

from tarjam.core.arrays.grouping import Groups
from tarjam.core.arrays.kernel import inlined, kernel, trailing_zeros
from tarjam.core.arrays.ragged import Array, Ragged, row_of
from tarjam.smt.align.links import source_of, target_of
from tarjam.smt.phrases.table import LONGEST_PHRASE


def usual_occurrences(pairs: Groups, links: Ragged) -> tuple[Array, Array]:
    """Return one for the inverse scores and one for the direct.

    They differ in a tie, which Moses breaks by comparing links word by word along one side.
    """
    chosen = np.stack([pairs.examples] * 2)
    tally = np.empty((int(np.diff(pairs.offsets).max(initial=0)), 2), np.int32)
    _choose(pairs, links, tally, chosen)
    return chosen[0], chosen[1]


@kernel
def _choose(pairs: Groups, links: Ragged, tally: Array, chosen: Array) -> None:
    for pair in range(chosen.shape[1]):
        if pairs.offsets[pair + 1] - pairs.offsets[pair] == 1:
            continue
        kinds, most = 0, 0
        for member in pairs.members[pairs.offsets[pair] : pairs.offsets[pair + 1]]:
            kind = 0
            while kind < kinds and not _are_equal(links, member, tally[kind, 0]):
                kind += 1
            if kind == kinds:
                tally[kind, 0], tally[kind, 1] = member, 0
                kinds += 1
            tally[kind, 1] += 1
        for kind in range(kinds):
            member, count = tally[kind, 0], tally[kind, 1]
            for side in range(2):
                if count > most or (
                    count == most and _follows(links, member, chosen[side, pair], side == 1)
                ):
                    chosen[side, pair] = member
            most = max(most, count)


@inlined
def _are_equal(links: Ragged, one: int, another: int) -> bool:
    ours, theirs = row_of(links, one), row_of(links, another)
    equal = len(ours) == len(theirs)
    for place in range(len(ours) if equal else 0):
        equal &= ours[place] == theirs[place]
    return equal


@inlined
def _follows(links: Ragged, one: int, another: int, along_target: bool) -> bool:
    for word in range(LONGEST_PHRASE):
        ours = _partners(row_of(links, one), word, along_target)
        theirs = _partners(row_of(links, another), word, along_target)
        if ours != theirs:
            # As sorted lists: the one with the first differing link is less, unless the other ends.
            differing = trailing_zeros(ours ^ theirs)
            return theirs >> differing == 0 if ours >> differing & 1 else ours >> differing != 0
    return False


@inlined
def _partners(links: Array, word: int, along_target: bool) -> int:
    """Return a bit for each word that this one is linked to."""
    bits = 0
    for link in links:
        if word == (target_of(link) if along_target else source_of(link)):
            bits |= 1 << (source_of(link) if along_target else target_of(link))
    return bits
