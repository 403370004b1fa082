"""Aligning a corpus in both directions.

Several samplers vote. Each sees the words cut to another length, so that rare forms share what is
known of their stems while frequent ones stay apart.
"""

import math
import unicodedata
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays import columns
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress, cores, in_threads, reporting, unwatched
from tarjam.core.resources.budget import DEFAULT_MEMORY, budget
from tarjam.core.resources.shards import spread
from tarjam.smt.align import sampler
from tarjam.smt.align.cooccurrence import cooccurrences
from tarjam.smt.align.links import packed

MAX_WORDS = 2000
# A cell is a source word and a target word that meet in a sentence pair.
_BYTES_A_CELL, _BYTES_A_WORD = 12.5, 100
_PROGRAM = 6 * 10**8  # bytes that are taken already
_STEM_LENGTHS = (4, 6, 99)
_SWEEPS = 2500  # divided by the square root of the number of pairs
_VOTING_SWEEPS = 8
_LOOK_ALIKE_PRIOR = 1.0
_OTHER_DIRECTION = 0.7  # what its vote counts for
_QUORUM = 0.8  # of one direction's votes


class Directions(NamedTuple):
    forward: Ragged  # at most one link for each target word
    backward: Ragged  # and for each source word


def align(source: Text, target: Text, seed: int = 1, progress: Progress = unwatched) -> Directions:
    """A corpus that is too large for the memory is cut into shards, each aligned by itself."""
    lengths = np.maximum(source.lines.lengths, target.lines.lengths)
    if lengths.max(initial=0) > MAX_WORDS:
        line = int(lengths.argmax()) + 1
        raise TarjamError(f"Line {line} has over {MAX_WORDS:,} words. Split it into sentences.")
    cells = np.cumsum(source.lines.lengths * target.lines.lengths)
    words = len(source.lines.values) + len(target.lines.values)
    needed = max(cells.max(initial=0) * _BYTES_A_CELL, words * _BYTES_A_WORD)
    count = max(1, math.ceil(needed / max(budget().at_once - _PROGRAM, budget().at_once / 2)))
    edges = [0, *np.searchsorted(cells, np.arange(1, count) * cells[-1:] // count), len(cells)]
    shards = (
        (source.between(*span).compacted(), target.between(*span).compacted())
        for span in pairwise(edges)
    )
    # A shard keeps two threads busy, one for each direction.
    together = max(1, min(cores() // 2, budget().memory // DEFAULT_MEMORY))
    found = spread(partial(_align_shard, seed), shards, together)
    return columns.joined(reporting(found, count, progress))


def _align_shard(seed: int, shard: tuple[Text, Text]) -> Directions:
    source, target = shard
    size = int((source.lines.lengths * target.lines.lengths).sum())
    votes = np.zeros(size, np.uint8), np.zeros(size, np.uint8)
    schedule = _schedule(source.lines.size)
    for run, length in enumerate(_STEM_LENGTHS):
        sides = _stems(source, length), _stems(target, length)
        _hold_vote(*sides, schedule, (seed, run), votes)
    ballots = sum(voting for _, voting in schedule) * sampler.VOTES_PER_SWEEP * len(_STEM_LENGTHS)
    forward = _elect(source.lines, target.lines, votes, ballots * _QUORUM, given_is_source=True)
    backward = _elect(
        target.lines, source.lines, votes[::-1], ballots * _QUORUM, given_is_source=False
    )
    return Directions(forward, backward)


def _schedule(pairs: int) -> list[tuple[int, bool]]:
    """Return each sweep's stage, and whether it votes. A larger corpus settles in fewer."""
    sweeps = min(max(round(_SWEEPS / math.sqrt(pairs + 1)), 4), 60)
    warm_up, voting = max(2, sweeps // 4), min(_VOTING_SWEEPS, sweeps // 2)
    stages = [sampler.LEXICAL] * (warm_up + 1) + [sampler.JUMPS] * warm_up
    stages += [sampler.FERTILITY] * sweeps
    return [(stage, number >= len(stages) - voting) for number, stage in enumerate(stages)]


def _stems(text: Text, length: int) -> Text:
    # Class tokens and escapes all start alike, so only words are cut.
    lowered = (word.lower() for word in text.words)
    return text.respelt([word[:length] if word[0].isalpha() else word for word in lowered])


def _look_alike(source: Text, target: Text, source_word: Array, target_word: Array) -> Array:
    """Names, numbers and cognates begin with the same letters, accents aside."""
    numbers: dict[str, int] = {}

    def shapes(words: list[str]) -> Array:
        plain = (unicodedata.normalize("NFD", word).encode("ascii", "ignore") for word in words)
        starts = (
            bare[:5].decode() if len(bare) > 3 and word[0].isalpha() else word
            for word, bare in zip(words, plain, strict=True)
        )
        return np.array([numbers.setdefault(start, len(numbers)) for start in starts], np.int32)

    return shapes(source.words)[source_word] == shapes(target.words)[target_word]


def _hold_vote(
    source: Text,
    target: Text,
    schedule: list[tuple[int, bool]],
    seed: tuple[int, int],
    votes: tuple[Array, Array],
) -> None:
    cells, source_word, target_word = cooccurrences(source.lines, target.lines)
    priors = _look_alike(source, target, source_word, target_word) * np.float32(_LOOK_ALIKE_PRIOR)

    def sample(forward: bool) -> None:
        given, emitted = (source, target) if forward else (target, source)
        owner = source_word if forward else target_word
        model = sampler.new_direction(given.lines, emitted.lines, cells, forward, priors, owner)
        generator = np.random.default_rng([*seed, forward])
        ballot = votes[not forward]
        sampler.count_first_jumps(model)
        for number, (stage, voting) in enumerate(schedule):
            if stage == sampler.FERTILITY:
                sampler.resample_fertility(model, generator)
            start = int(generator.integers(1 << 62))
            sampler.sweep(model, stage, start, number == 0, ballot if voting else ballot[:0])

    list(in_threads(sample, (True, False)))


def _elect(
    given: Ragged, emitted: Ragged, votes: tuple[Array, Array], quorum: float, given_is_source: bool
) -> Ragged:
    links = Ragged(np.empty(len(emitted.values), np.int32), np.zeros_like(emitted.offsets))
    _elect_links(given, emitted, *votes, given_is_source, quorum, links)
    return links.between(0, links.size)


@kernel
def _elect_links(
    given: Ragged,
    emitted: Ragged,
    own: Array,
    other: Array,
    given_is_source: bool,
    quorum: float,
    links: Ragged,
) -> None:
    """Link each emitted word to the word that both directions' votes favour, if enough do."""
    corner, count = 0, 0
    for pair in range(len(given.offsets) - 1):
        positions = given.offsets[pair + 1] - given.offsets[pair]
        places = emitted.offsets[pair + 1] - emitted.offsets[pair]
        across, down = (places, 1) if given_is_source else (1, positions)
        for place in range(places):
            best, most = -1, quorum
            for position in range(positions):
                cell = corner + place * down + position * across
                support = own[cell] + _OTHER_DIRECTION * other[cell]
                if support > most:
                    best, most = position, support
            if best >= 0:
                links.values[count] = (
                    packed(best, place) if given_is_source else packed(place, best)
                )
                count += 1
        corner += positions * places
        links.offsets[pair + 1] = count
