"""The decoder against a search that tries everything."""

import random

import numpy as np
import pytest

from tarjam.core.arrays.ragged import Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.smt.context.model import Hints
from tarjam.smt.decode.decoder import Decoder, TargetModel
from tarjam.smt.decode.request import ReorderingConstraint, Request, Settings, TranslationOption
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.estimate import estimate
from tarjam.smt.phrases.table import Entries, PhraseTable

SOURCE, TARGET = list("abc"), list("wxyz")


class World:
    def __init__(self, seed, lms=2, **settings):
        self.random = generator = random.Random(seed)
        sources = [(n,) for n in range(3)] + [(0, 1), (1, 1), (2, 0), (0, 1, 2)]
        self.pairs = [
            (
                source,
                [generator.randrange(4) for _ in range(generator.randint(1, 2))],
                [-3 * generator.random() for _ in range(8)],
            )
            for source in sources
            for _ in range(2)
        ]
        targets = Ragged.of([target for _, target, _ in self.pairs])
        scores = np.array([scores for *_, scores in self.pairs], np.float32)
        entries = Entries(targets, Ragged.of([[0]] * targets.size), scores[:, :2], scores[:, 2:])
        table = PhraseTable.of(
            Ragged.of(sources), np.arange(targets.size) // 2, entries, SOURCE, TARGET
        )
        text = Text.of([" ".join(generator.choices(TARGET, k=6)) for _ in range(20)])
        self.lms = [LanguageModel.compile(estimate(text, 3 - n % 3)) for n in range(lms)]
        self.weights = np.array([1] + [generator.uniform(-0.2, 1) for _ in range(13 + lms)])
        models = [TargetModel(lm) for lm in self.lms]
        self.decoder = Decoder(table, models, self.weights, Settings(**settings))

    def decode(self, request, count=1, distinct=True):
        ((hypotheses,),) = self.decoder.decode([request], count, distinct)
        return hypotheses

    def derivations(self, words, limit, done=frozenset(), last_end=0):
        if len(done) == len(words):
            yield []
            return
        gap = min(set(range(len(words))) - done)
        for pair in self.pairs:
            for start in range(len(words)):
                span = range(start, start + len(pair[0]))
                fits = [SOURCE[n] for n in pair[0]] == words[start : span.stop] and not done & {
                    *span
                }
                if (
                    fits
                    and abs(start - last_end) <= limit
                    and (start == gap or span.stop - gap <= limit)
                ):
                    for rest in self.derivations(words, limit, done | {*span}, span.stop):
                        yield [(span, pair), *rest]

    def scored(self, derivations, hints):
        lines = [" ".join(TARGET[n] for _, pair in steps for n in pair[1]) for steps in derivations]
        features = np.zeros((len(lines), len(self.weights)))
        for number, lm in enumerate(self.lms):
            features[:, 12 + number] = lm.line_scores(Text.of(lines))
        for row, steps in zip(features, derivations, strict=True):
            previous, leaving = range(0), None
            turn = {at: number for number, (span, _) in enumerate(steps) for at in span}
            for (left, apart), swaps in np.ndenumerate(hints.swap_odds):
                lead = turn[left] - turn.get(left + apart + 1, turn[left])
                row[4] += min(np.sign(lead) * swaps, 0)
            for span, (_, target, scores) in steps:
                way = 0 if span.start == previous.stop else 1 if span.stop == previous.start else 2
                row[1:4] += -len(target), 1, -abs(span.start - previous.stop)
                row[6 + way] += scores[2 + way]
                row[9 + way] += leaving[way] if leaving else 0
                row[5] += hints.gains[span.start, target[0]]
                row[-2:] += scores[:2]
                previous, leaving = span, scores[5:]
        return sorted(zip((features @ self.weights).tolist(), lines, strict=True), reverse=True)


@pytest.mark.parametrize("seed", range(24))
def test_n_best_lists_are_exact_when_nothing_is_pruned(seed):
    limit = seed % 5
    world = World(seed, lms=1 + seed % 2, pop_limit=20_000, distortion_limit=limit)
    words = world.random.choices(SOURCE, k=world.random.randint(1, 5))
    odds, choices, gains = hints = Hints.none(len(words))
    odds[:], gains[:] = (np.random.default_rng(seed).normal(size=a.shape) for a in (odds, gains))
    choices[:, : len(TARGET)] = range(len(TARGET))
    odds[np.add(*np.indices(odds.shape)) + 1 >= len(words)] = 0  # past the end
    expected = world.scored(list(world.derivations(words, limit)), hints)
    found = world.decode(Request(words, hints=hints), 30, distinct=False)
    assert [h.score for h in found] == pytest.approx(
        [score for score, _ in expected[:30]], abs=1e-4
    )
    best_of = {line: score for score, line in reversed(expected)}
    found = world.decode(Request(words, hints=hints), 30)
    assert [h.score for h in found] == pytest.approx(sorted(best_of.values())[::-1][:30], abs=1e-4)
    assert all(h.score == pytest.approx(best_of[" ".join(h.words)], abs=1e-4) for h in found)


@pytest.mark.parametrize("seed", range(40))
def test_zones_and_walls_hold_and_never_leave_the_search_stranded(seed):
    world = World(seed, pop_limit=1 + seed % 4, distortion_limit=2 + seed % 6)
    size = 24
    a, b, c, d, e, wall = sorted(world.random.sample(range(1, size), 6))
    zones = [(a, d), (b, c), (d, e)]
    request = Request(
        world.random.choices(SOURCE, k=size),
        zones=zones,
        constraints=[ReorderingConstraint(wall, size, 0, wall)],
    )
    hypotheses = world.decode(request, 5)
    assert hypotheses
    for hypothesis in hypotheses:
        order = [at for phrase in hypothesis.phrases for at in range(phrase.start, phrase.end)]
        assert sorted(order[:wall]) + sorted(order[wall:]) == list(range(size))
        for start, end in zones:
            places = [order.index(at) for at in range(start, end)]
            assert max(places) - min(places) == end - start - 1


def test_a_very_long_sentence_is_translated_whole():
    world = World(0, pop_limit=20, distortion_limit=-1)
    (best,) = world.decode(Request(world.random.choices(SOURCE, k=3000)))
    assert sorted(at for p in best.phrases for at in range(p.start, p.end)) == list(range(3000))


def test_an_unknown_word_is_copied_or_dropped():
    (best,) = World(0).decode(Request(["a", "Gödel"]))
    assert "Gödel" in best.words
    assert (1, best.words.index("Gödel")) in best.links
    (best,) = World(0, drop_unknown=True).decode(Request(["Gödel"]))
    assert best.words == []


def test_an_exclusive_offer_shuts_out_the_table():
    request = Request(list("abc"), [TranslationOption(1, 2, ["forced"], exclusive=True)])
    assert all("forced" in hypothesis.words for hypothesis in World(0).decode(request, 20))


def test_an_empty_sentence_has_an_empty_translation():
    assert [hypothesis.words for hypothesis in World(0).decode(Request([]), 3)] == [[]]


def test_threads_and_neighbours_change_nothing():
    world = World(1, pop_limit=10)
    requests = [Request(world.random.choices([*SOURCE, "?"], k=n % 90)) for n in range(200)]
    together = [
        best.words for batch in world.decoder.decode(requests, threads=3) for (best,) in batch
    ]
    assert together == [
        World(1, pop_limit=10).decode(request)[0].words for request in requests[::1]
    ]
