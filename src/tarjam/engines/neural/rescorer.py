"""A decoder whose n-best lists are ranked again, with a continuous-space LM as one more feature."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tarjam.core.arrays.ragged import Array, Ragged, offsets_of, ranges
from tarjam.engines.neural.cslm import Cslm
from tarjam.smt.align.links import link
from tarjam.smt.decode.decoder import Decoder, Prepared
from tarjam.smt.decode.derivations import ENTRY, LENGTH, START, Derivations
from tarjam.smt.decode.hypotheses import Decoded
from tarjam.smt.decode.request import Request


@dataclass(frozen=True)
class Rescorer:
    """The decoder keeps its own weights, which were tuned for it. These rank what it finds."""

    decoder: Decoder
    lm: Cslm
    weights: Array
    hypotheses: int

    @property
    def words(self) -> Sequence[str]:
        return self.decoder.words

    @cached_property
    def _lm_numbers(self) -> Array:
        return self.lm.numbers(self.words, is_target=True)

    def reweighted(self, weights: Array) -> "Rescorer":
        return replace(self, weights=weights)

    def knows(self, word: str) -> bool:
        return self.decoder.knows(word)

    def decode(self, requests: Iterable[Request], count: int) -> Iterator[Decoded]:
        return self.search(self.prepare(requests), count)

    def prepare(self, requests: Iterable[Request]) -> Iterator[Prepared]:
        return self.decoder.prepare(requests)

    def search(self, batches: Iterable[Prepared], count: int) -> Iterator[Decoded]:
        for decoded in self.decoder.search(batches, max(count, self.hypotheses)):
            found = decoded.found
            sizes = np.diff(found.first_of_sentence)
            sentences = np.repeat(np.arange(len(sizes)), sizes)
            scores = self._lm_scores(decoded, sentences)
            features = np.column_stack([found.features[: len(sentences)], scores])
            ranked = np.lexsort((-features @ self.weights, sentences))
            kept = np.minimum(sizes, count)
            rows = ranked[ranges(found.first_of_sentence[:-1], kept)]
            words = Ragged(found.words, found.first_word).take(rows)
            lengths = np.diff(found.first_step)[rows]
            steps = found.steps[ranges(found.first_step[rows], lengths)]
            best = Derivations(offsets_of(kept), features[rows], *words, steps, offsets_of(lengths))
            yield replace(decoded, found=best, weights=self.weights)

    def _lm_scores(self, decoded: Decoded, sentences: Array) -> Array:
        found, lm, total = decoded.found, self.lm, len(sentences)
        sources = Ragged.of([lm.numbers(r.words, False).tolist() for r in decoded.requests])
        numbers = np.append(self._lm_numbers, lm.numbers(decoded.new_words, is_target=True))
        targets = Ragged(found.words, found.first_word).between(0, total).mapped(numbers)
        return lm.score(sources.take(sentences), targets, _links(decoded, total))


def _links(decoded: Decoded, total: int) -> Ragged:
    """Return what `Hypothesis.links` does, packed, for all hypotheses at once."""
    found = decoded.found
    phrases = Ragged(found.steps, found.first_step).between(0, total)
    steps = phrases.values
    entries, offered = steps[:, ENTRY], steps[:, ENTRY] < 0
    here, there = (
        Ragged.of([[pair[side] for pair in option.links] for option in decoded.options])
        for side in (0, 1)
    )
    options = Ragged(link(here.values, there.values), here.offsets)
    both = Ragged.join(
        [decoded.table_links.take(entries[~offered]), options.take(~entries[offered])]
    )
    inside = both.take(np.argsort(np.argsort(offered, kind="stable")))
    places = offsets_of(steps[:, LENGTH])[:-1] - found.first_word[phrases.owners]
    shifts = link(steps[:, START], places)
    return Ragged(inside.values + shifts[inside.owners], inside.offsets[phrases.offsets])
