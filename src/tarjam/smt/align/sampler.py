"""A collapsed Gibbs sampler for IBM model 1, then an HMM, then fertility.

The model is that of Östling and Tiedemann (2016). In one direction each `emitted` word comes
from one `given` word of the other sentence, or from none.
"""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array, Ragged, row_of
from tarjam.core.arrays.randomness import draw

LEXICAL, JUMPS, FERTILITY = range(3)
NULL = -1
VOTES_PER_SWEEP = 8  # a certain link gains this many; a byte then holds 31 sweeps

LEXICAL_PRIOR = 0.001
_NULL_PRIOR = 0.2
_JUMP_PRIOR = 0.5
_FERTILITY_PRIOR = 0.5
_MAX_FERTILITY = 7


class Direction(NamedTuple):
    given: Ragged
    emitted: Ragged
    cells: Ragged
    given_is_source: bool
    origins: Array  # for each emitted word, its given word's position, or NULL
    pair_counts: Array  # the counts include their priors
    given_counts: Array
    null_counts: Array  # by emitted word; the last entry is their total
    jump_counts: Array  # centred; the last entry is their total
    fertility_counts: Array  # by given word and number of words emitted
    fertility_odds: Array  # of a given word's emitting one more
    weights: Array  # scratch, by given position
    fertilities: Array  # scratch, by given position


def new_direction(
    given: Ragged,
    emitted: Ragged,
    cells: Ragged,
    given_is_source: bool,
    priors: Array,
    owner: Array,
) -> Direction:
    """`priors` are pseudo-counts for each word pair, whose given word is `owner`."""
    given_words = int(given.values.max(initial=0)) + 1
    emitted_words = int(emitted.values.max(initial=0)) + 1
    longest = int(given.lengths.max(initial=0)) + 2
    smoothing = LEXICAL_PRIOR * emitted_words
    null_counts = np.append(np.bincount(emitted.values, minlength=emitted_words), 0) + LEXICAL_PRIOR
    null_counts[-1] = null_counts[:-1].sum()
    jump_counts = np.full(2 * longest + 2, _JUMP_PRIOR)
    jump_counts[-1] = jump_counts[:-1].sum()
    return Direction(
        given,
        emitted,
        cells,
        given_is_source,
        origins=np.full(len(emitted.values), NULL, np.int16),
        pair_counts=(priors + LEXICAL_PRIOR).astype(np.float32),
        given_counts=np.bincount(owner, priors, given_words) + smoothing,
        null_counts=null_counts,
        jump_counts=jump_counts,
        fertility_counts=np.zeros((given_words, _MAX_FERTILITY + 1), np.int32),
        fertility_odds=np.ones((given_words, _MAX_FERTILITY + 1), np.float32),
        weights=np.zeros(longest),
        fertilities=np.zeros(longest, np.int32),
    )


def resample_fertility(direction: Direction, generator: np.random.Generator) -> None:
    """Draw each word's distribution of fertilities from its posterior."""
    shares = generator.standard_gamma(direction.fertility_counts + _FERTILITY_PRIOR) + 1e-10
    direction.fertility_odds[:, :-1] = shares[:, 1:] / shares[:, :-1]
    direction.fertility_odds[:, -1] = 1e-10


@kernel
def sweep(model: Direction, stage: int, seed: int, scatter: bool, votes: Array) -> None:
    """Draw every link again, at random if `scatter`; add to `votes` unless it is empty."""
    model.fertility_counts[:] = 0
    for pair in range(len(model.cells.offsets) - 1):
        given = row_of(model.given, pair)
        first, last = model.emitted.offsets[pair], model.emitted.offsets[pair + 1]
        origins = model.origins[first:last]
        across, down = (len(origins), 1) if model.given_is_source else (1, len(given))
        model.fertilities[:] = 0
        for origin in origins:
            model.fertilities[origin] += 1  # NULL counts in a spare last place
        before = -1
        for place in range(len(origins)):
            word, row = (
                model.emitted.values[first + place],
                model.cells.offsets[pair] + place * down,
            )
            after = _next_origin(origins, place, len(given))
            _count(model, given, word, row, across, before, origins[place], after, -1)
            total = _weigh(model, stage, given, word, row, across, before, after)
            chance, seed = draw(seed)
            origin = _pick(model.weights, len(given), chance * total)
            if scatter and len(given):
                origin = int(chance * len(given))
            if len(votes):
                seed = _vote(model.weights[: len(given)], total, votes, row, across, seed)
            origins[place] = origin
            _count(model, given, word, row, across, before, origin, after, 1)
            before = before if origin == NULL else origin
        for position, word in enumerate(given):
            model.fertility_counts[word, min(model.fertilities[position], _MAX_FERTILITY)] += 1


@kernel
def count_first_jumps(model: Direction) -> None:
    """With every word unlinked, each sentence is one jump from its start to its end."""
    for pair in range(len(model.cells.offsets) - 1):
        _count_jump(model, model.given.offsets[pair + 1] - model.given.offsets[pair] + 1, 1)


@inlined
def _next_origin(origins: Array, place: int, end: int) -> int:
    for later in range(place + 1, len(origins)):
        if origins[later] != NULL:
            return origins[later]
    return end


@inlined
def _count_jump(model: Direction, jump: int, change: int) -> None:
    model.jump_counts[len(model.weights) + jump] += change
    model.jump_counts[-1] += change


@inlined
def _count(
    model: Direction,
    given: Array,
    word: int,
    row: int,
    across: int,
    before: int,
    origin: int,
    after: int,
    change: int,
) -> None:
    model.fertilities[origin] += change
    if origin == NULL:
        model.null_counts[word] += change
        model.null_counts[-1] += change
        _count_jump(model, after - before, change)
        return
    pair = model.cells.values[row + origin * across]
    # Large float32 counts lose their prior to rounding, and must not come back down to zero.
    model.pair_counts[pair] = max(model.pair_counts[pair] + change, LEXICAL_PRIOR)
    model.given_counts[given[origin]] += change
    _count_jump(model, origin - before, change)
    _count_jump(model, after - origin, change)


@inlined
def _weigh(
    model: Direction,
    stage: int,
    given: Array,
    word: int,
    row: int,
    across: int,
    before: int,
    after: int,
) -> float:
    """Fill `weights` with the running sum of each origin's odds; return their sum with NULL's."""
    jumps, centre, total = model.jump_counts, len(model.weights), 0.0
    for position in range(len(given)):
        # Unsigned indices spare Numba's test for negative ones, a third of this loop.
        origin = np.uint32(given[position])
        pair = np.uint32(model.cells.values[np.uint64(row + position * across)])
        odds = model.pair_counts[pair] / model.given_counts[origin]
        if stage >= JUMPS:
            odds *= jumps[np.uint32(centre + position - before)]
            odds *= jumps[np.uint32(centre + after - position)]
        if stage == FERTILITY:
            emitted = np.uint32(min(model.fertilities[position], _MAX_FERTILITY))
            odds *= model.fertility_odds[origin, emitted]
        total += odds
        model.weights[position] = total
    unlinked = _NULL_PRIOR * model.null_counts[word] / model.null_counts[-1]
    if stage >= JUMPS:
        unlinked *= jumps[-1] * jumps[centre + after - before]
    return total + unlinked


@inlined
def _pick(running_sums: Array, count: int, threshold: float) -> int:
    passed = 0
    for position in range(count):
        passed += running_sums[position] <= threshold
    return passed if passed < count else NULL


@inlined
def _vote(running_sums: Array, total: float, votes: Array, row: int, across: int, seed: int) -> int:
    """Share the sweep's votes out by systematic sampling."""
    chance, seed = draw(seed)
    for vote in range(VOTES_PER_SWEEP):
        origin = _pick(running_sums, len(running_sums), (vote + chance) * total / VOTES_PER_SWEEP)
        if origin != NULL:
            votes[row + origin * across] += 1
    return seed
