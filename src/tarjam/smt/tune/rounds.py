"""Tuning's outer loop: translate the dev set, add to the pool, optimise, and again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.parallel import Progress, unwatched
from tarjam.languages.preprocessor import is_prefix, is_suffix, letters_of
from tarjam.smt.decode.decoder import Prepared
from tarjam.smt.decode.features.vector import UNKNOWN_WORDS
from tarjam.smt.decode.hypotheses import Decoded
from tarjam.smt.decode.request import Request
from tarjam.smt.tune.bleu import JOINS_NEXT, JOINS_PREVIOUS, bleu, statistics
from tarjam.smt.tune.mert import mert
from tarjam.smt.tune.mira import mira
from tarjam.smt.tune.pool import Pool

OPTIMISERS: dict[str, Callable[[Pool, Array, Array, np.random.Generator], Array]] = {
    "mira": mira,
    "mert": mert,
}
_HYPOTHESES = 100
_AVERAGED = 3  # the best rounds: their mean is steadier on new text than the very best


class Tunable(Protocol):
    """A decoder, or something that ranks its hypotheses again."""

    @property
    def words(self) -> Sequence[str]: ...

    @property
    def weights(self) -> Array: ...

    def reweighted(self, weights: Array) -> "Tunable": ...

    def prepare(self, requests: Iterable[Request]) -> Iterator[Prepared]: ...

    def search(self, prepared: Iterable[Prepared], count: int, /) -> Iterator[Decoded]: ...


class Tuned(NamedTuple):
    weights: Array
    bleu_by_round: list[float]


class _DevSet:
    def __init__(
        self,
        decoder: Tunable,
        requests: Sequence[Request],
        references: Sequence[Sequence[str]],
        unit: str | None,
    ) -> None:
        self._batches: list[Prepared] = list(decoder.prepare(requests))
        numbers = dict[str, int]()

        def numbered(words: Sequence[str]) -> list[int]:
            return [numbers.setdefault(word, len(numbers)) for word in words]

        self._known_words = np.array(numbered(decoder.words), np.int32)
        self._references = Ragged.of([numbered(reference) for reference in references])
        self._new_words = [np.array(numbered(batch.new_words), np.int32) for batch in self._batches]
        self._joins = np.array(
            [is_prefix(word) * JOINS_NEXT | is_suffix(word) * JOINS_PREVIOUS for word in numbers],
            np.int8,
        )
        self._letters = None
        if unit == "letter":
            self._letters = Ragged.of([list(map(ord, letters_of(word))) for word in numbers])
            self._joins = np.zeros(self._letters.values.max() + 1, np.int8)
            self._references = self._counted(self._references)

    def _counted(self, lines: Ragged) -> Ragged:
        """Return lines in the units whose n-grams are matched."""
        return lines if self._letters is None else self._letters.spliced(lines)

    def translate(self, decoder: Tunable, count: int) -> Pool:
        sizes, features, hypotheses = [], [], []
        for decoded, new_words in zip(
            decoder.search(self._batches, count), self._new_words, strict=True
        ):
            found, total = decoded.found, decoded.found.first_of_sentence[-1]
            words = np.append(self._known_words, new_words)[found.words[: found.first_word[total]]]
            sizes.append(np.diff(found.first_of_sentence))
            features.append(found.features[:total])
            hypotheses.append(Ragged(words, found.first_word[: total + 1]))
        counts = np.concatenate(sizes)
        first = np.append(0, np.cumsum(counts))
        counted = self._counted(Ragged.join(hypotheses))
        stats, digests = statistics(counted, first, self._references, self._joins)
        return Pool.of(counts, np.concatenate(features), stats, digests)


def tune(
    decoder: Tunable,
    requests: Sequence[Request],
    references: Sequence[Sequence[str]],
    *,
    method: str = "mira",
    rounds: int = 8,
    unit: str | None = None,
    seed: int = 1,
    progress: Progress = unwatched,
) -> Tuned:
    dev, generator = _DevSet(decoder, requests, references, unit), np.random.default_rng(seed)
    free = np.arange(len(decoder.weights)) != UNKNOWN_WORDS
    weights, pool = _normalised(decoder.weights, free), None
    tried, scores = [], []
    for number in range(rounds + 1):
        new = dev.translate(decoder.reweighted(weights), _HYPOTHESES if number < rounds else 1)
        firsts = new.first[:-1][np.diff(new.first) > 0]
        tried.append(weights)
        scores.append(100 * bleu(new.stats[firsts].sum(axis=0, dtype=np.float64)))
        progress((number + 1) / (rounds + 1))
        if number < rounds:
            pool = pool.joined(new) if pool else new
            weights = _normalised(OPTIMISERS[method](pool, weights, free, generator), free)
    ranked = np.argsort(-np.array(scores), kind="stable")[:_AVERAGED]
    close = [tried[number] for number in ranked if scores[number] > max(scores) - 0.3]
    return Tuned(np.mean(close, axis=0), scores)


def _normalised(weights: Array, free: Array) -> Array:
    return np.where(free, weights / np.abs(weights[free]).sum(), 1.0)
