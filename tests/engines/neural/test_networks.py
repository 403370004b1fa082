"""The networks, the search and the training loop, on numbers alone."""

import itertools

import numpy as np
import pytest

pytest.importorskip("torch", reason="the neural extra is not installed")

from tarjam.config.neural import Neural
from tarjam.core.arrays.ragged import Ragged
from tarjam.core.errors import InputError
from tarjam.core.parallel import unwatched
from tarjam.engines.neural.batches import Pairs, padded
from tarjam.engines.neural.beam import beam_search
from tarjam.engines.neural.contexts import EDGE, View
from tarjam.engines.neural.cslm import Cslm, Vocabulary
from tarjam.engines.neural.fitting import Run, optimisers_from_scratch
from tarjam.engines.neural.network import Dropout, shifted
from tarjam.engines.neural.subwords import END
from tarjam.engines.neural.trained import new_network
from tarjam.smt.align.links import link


def network_of(torch, engine="gru"):
    torch.manual_seed(0)
    shape = {"engine": engine, "sizes": [12, 12], "width": 32, "layers": 2, "dropout": 0.1}
    return new_network(shape)


def random_rows(count, seed):
    generator = np.random.default_rng(seed)
    return Ragged.of(
        [[*generator.integers(3, 12, generator.integers(1, 7)), END] for _ in range(count)]
    )


def copying(count, seed):
    return Pairs(random_rows(count, seed), random_rows(count, seed), 100)


def fit(torch, checkpoint, dev=None, **limits):
    network = network_of(torch)
    run = Run(network, optimisers_from_scratch(network, 3e-3), checkpoint)
    return network, run.fit(copying(40, 0), dev or copying(8, 1), Neural(**limits), 1, unwatched)


@pytest.mark.parametrize("engine", ["transformer", "gru"])
def test_the_search_scores_a_hypothesis_as_training_would_alone_and_unpadded(torch, engine):
    network, sources = network_of(torch, engine).eval(), random_rows(5, 0)
    with torch.no_grad():
        network.target_words.weight.mul_(0.3)  # so that some hypotheses end
        beams = beam_search(network, padded(sources), 8)
        assert sum(map(len, beams)) >= 5
        for source, beam in zip(sources.rows(), beams, strict=True):
            assert beam == sorted(beam, reverse=True)
            for score, words in beam:
                target = torch.tensor([[*words, END]])
                logits = network.logits(network.decode(torch.tensor([source]), shifted(target)))
                expected = logits.log_softmax(2).gather(2, target[..., None]).mean()
                assert score == pytest.approx(float(expected), abs=1e-4)


def test_dropout_drops_its_share_and_keeps_the_mean(torch):
    torch.manual_seed(0)
    kept = Dropout(0.25)(torch.ones(50_000, 8))
    assert (kept == 0).float().mean(0).tolist() == pytest.approx([0.25] * 8, abs=0.01)
    assert float(kept.mean()) == pytest.approx(1, abs=0.01)


def test_an_epoch_has_each_pair_once_in_as_many_batches_of_like_length():
    pairs = Pairs(random_rows(500, 0), random_rows(500, 1), 60)
    first, second = (pairs.batches(np.random.default_rng(seed)) for seed in (0, 1))
    assert sorted(np.concatenate(first)) == list(range(500))
    assert len(first) == len(second)
    longer = np.maximum(pairs.source.lengths, pairs.target.lengths)
    assert all(np.ptp(longer[r]) <= 1 and longer[r].max() * len(r) <= 60 for r in first)


def test_a_resumed_run_ends_where_an_unbroken_one_does(torch, tmp_path):
    whole, unbroken = fit(torch, tmp_path / "whole", epochs=2)
    fit(torch, tmp_path / "parts", epochs=1)
    parts, resumed = fit(torch, tmp_path / "parts", epochs=2)
    assert (resumed.steps, resumed.stopped_by) == (unbroken.steps, "epochs")
    assert resumed.curve[0][0] == unbroken.steps / 2  # the first part was not run again
    assert all(map(torch.equal, whole.parameters(), parts.parameters()))


def test_training_stops_when_its_minutes_are_spent(torch, tmp_path, monkeypatch):
    monkeypatch.setattr("tarjam.engines.neural.fitting.monotonic", itertools.count(0, 10).__next__)
    _, history = fit(torch, tmp_path / "run", minutes=1)
    assert (history.steps, history.stopped_by) == (6, "minutes")
    assert history.exceeds(Neural(minutes=0.5))
    assert not history.exceeds(Neural(minutes=0.95))


def test_training_stops_early_when_dev_gets_no_better(torch, tmp_path):
    unrelated = Pairs(random_rows(8, 1), random_rows(8, 2), 100)
    _, history = fit(torch, tmp_path / "run", unrelated, patience=1)
    assert history.stopped_by == "patience"
    assert history.best_loss < history.curve[-1][2]


def test_a_damaged_checkpoint_is_named(torch, tmp_path):
    (tmp_path / "run").write_bytes(b"cut short")
    with pytest.raises(InputError, match="run"):
        fit(torch, tmp_path / "run")


SOURCES, TARGETS = Ragged.of([[2, 3, 4], [5]]), Ragged.of([[11, 12, 13], []])
LINKS = Ragged.of([link(np.array([2, 0]), np.array([0, 2])), []])


def test_the_lm_sees_the_words_before_and_the_source_around_each_link():
    assert View(order=3, window=3).ngrams(SOURCES, TARGETS, LINKS).tolist() == [
        [3, 4, EDGE, EDGE, EDGE, 11],
        [EDGE, 2, 3, EDGE, 11, 12],  # no link, so it goes with the next word
        [EDGE, 2, 3, 11, 12, 13],
        [4, EDGE, EDGE, 12, 13, EDGE],
        [5, EDGE, EDGE, EDGE, EDGE, EDGE],
    ]


def test_the_inverse_lm_reads_the_source_from_its_end():
    view = View(order=2, window=1, is_backward=True, is_inverse=True)
    assert view.ngrams(SOURCES, TARGETS, LINKS).tolist() == [
        [11, EDGE, 4],
        [13, 4, 3],
        [13, 3, 2],
        [EDGE, 2, EDGE],
        [EDGE, EDGE, 5],
        [EDGE, 5, EDGE],
    ]


@pytest.mark.parametrize("window", [0, 3])
def test_the_lm_scores_pairs_as_training_does_and_alike_once_stored(torch, tmp_path, window):
    words = Vocabulary(["", "", *"abcdefghijklmn"], rare=1)
    lm = Cslm(words, words, 3, window).eval()
    examples = lm.examples(SOURCES, TARGETS, LINKS)
    with torch.no_grad():
        losses = [lm(*examples.tensors(rows)) for rows in examples.batches(np.random.default_rng())]
    lm.save(tmp_path / "lm")
    scores = Cslm.load(tmp_path / "lm").score(SOURCES, TARGETS, LINKS)
    assert sum(size for _, size in losses) == 5 + 5 + 6 * bool(window)
    assert scores.sum() == pytest.approx(-sum(float(loss) for loss, _ in losses), abs=1e-3)
