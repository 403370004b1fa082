"""Each engine that we train, from a config to a translation, on the toy language."""

import re

import numpy as np
import pytest
from toy import toy_pairs, write_toy_system

from tarjam import Translator
from tarjam.config import read_config
from tarjam.core.arrays.ragged import Ragged
from tarjam.core.project import Project
from tarjam.pipeline.neural.networks import plan_network
from tarjam.pipeline.runner import run_stages
from tarjam.smt.align.links import link
from tarjam.tex.inline import read_line

SMALL = "neural: {width: 64, layers: 1, dropout: 0.05, vocabulary: 400, epochs: 12}"
UNSEEN = toy_pairs(40, seed=9)


@pytest.fixture(scope="module")
def config(torch, tmp_path_factory):
    path = write_toy_system(tmp_path_factory.mktemp("neural"))
    path.write_text(path.read_text() + SMALL)
    return path


def share_right(translator):
    sources, references = zip(*UNSEEN, strict=True)
    return np.mean(np.array(translator.translate(sources)) == np.array(references))


@pytest.mark.parametrize("engine", ["transformer", "gru"])
def test_a_network_learns_the_toy_language(config, engine):
    translator = Translator.load(config, engine=engine, workdir=config.parent)
    assert share_right(translator) >= 0.85
    assert translator.engine.handed_over.total() <= 2  # so it was the network that did it
    assert (translator.model.folder / "loss.png").read_bytes().startswith(b"\x89PNG")
    (ranked,) = translator.alternatives(["The real curve gives a norm."], 3)
    assert len(set(ranked)) == 3
    assert translator.translate(["", "$x$"]) == ["", "$x$"]


def test_a_document_goes_through_and_the_report_counts_what_was_handed_over(config, tarjam):
    paper = config.with_name("paper.tex")
    long = "The curve" + " gives a norm" * 9
    paper.write_text(
        "\\documentclass{article}\n\\begin{document}\n"
        f"The real curve $f$ gives a norm. {long}.\n\\end{{document}}\n"
    )
    done = tarjam(
        "translate", paper, "--system", config, "--workdir", config.parent, "--engine", "gru"
    )
    assert "La courbe réelle $f$ donne une norme." in config.with_name("paper.fr.tex").read_text()
    assert "1 of 2 sentences went to the phrase-based engine: too long" in done.err


def test_the_grus_attention_is_drawn(config, tarjam):
    plot = config.with_name("plot.svg")
    arguments = "--system", config, "--workdir", config.parent, "--output", plot
    assert tarjam("attention", "The real curve gives a norm.", *arguments).status == 0
    assert "réelle" in plot.read_text()
    assert list(config.parent.glob("models/toy/gru/model-*/attention-1.png"))


def test_a_network_takes_as_much_of_the_corpus_as_fits_the_memory(torch, tmp_path, monkeypatch):
    monkeypatch.setattr("tarjam.pipeline.neural.sample._BYTES_A_BYTE", 10**6)
    path = write_toy_system(tmp_path)
    settings = path.read_text() + "neural: {width: 32, epochs: 1}\nmemory: "

    def report(memory):
        path.write_text(settings + memory)
        config = read_config(path)
        stage = plan_network(config, Project(tmp_path).system(path), "gru")
        run_stages([stage], config)
        return stage.report

    part, whole, again = map(report, ("10GB", "100GB", "200GB"))
    share = float(re.search(r"a sample of (.*)% of the pairs", part["summary"])[1])
    pairs = [int(re.search(r"(?m)^(\d+) pairs", one["summary"])[1]) for one in (part, whole)]
    assert pairs[0] / pairs[1] == pytest.approx(share / 100, abs=0.1)
    assert share < 50
    assert "sample" not in whole["summary"]
    assert len(whole["curve"]) == 1  # it did not go on from the sample's checkpoint
    assert again["training_seconds"] == whole["training_seconds"]  # but this did from the whole's


@pytest.fixture(scope="module")
def rescoring(torch, tmp_path_factory):
    path = write_toy_system(tmp_path_factory.mktemp("rescoring"))
    path.write_text(path.read_text() + "neural: {rescore: true, epochs: 2, hypotheses: 20}")
    return Translator.load(path, workdir=path.parent)


def test_the_continuous_space_lm_learns_which_translation_is_right(rescoring):
    from tarjam.engines.neural.cslm import Cslm

    lm = Cslm.load(rescoring.model.folder / "cslm.safetensors")
    source = lm.numbers(["the", "curve", "gives", "a", "norm", "."], is_target=False)
    lines = ["la courbe donne une norme .", "la norme donne une courbe ."]
    right, wrong = lm.score(
        Ragged.of([source] * 2),
        Ragged.of([lm.numbers(line.split(), is_target=True) for line in lines]),
        Ragged.of([link(np.arange(6), np.arange(6))] * 2),
    )
    assert right > -16  # nearly all of it from the network that cannot see the source
    assert wrong < right - 12
    assert share_right(rescoring) >= 0.95


def test_the_last_feature_of_a_hypothesis_is_the_lms_score_of_its_words_and_links(rescoring):
    from tarjam.engines.neural.cslm import Cslm

    lm, engine = Cslm.load(rescoring.model.folder / "cslm.safetensors"), rescoring.engine
    lines = ["The real curve $f$ gives a zebra.", "A short proof follows the sum."]
    requests = [engine.question(read_line(line)).request for line in lines]
    by_lm_alone = engine.searcher.reweighted(np.eye(len(engine.searcher.weights))[-1])
    (decoded,) = by_lm_alone.decode(requests, 5)
    for request, hypotheses in zip(requests, decoded, strict=True):
        scores = [hypothesis.features[-1] for hypothesis in hypotheses]
        assert len(scores) == 5
        assert scores == sorted(scores, reverse=True)
        for hypothesis in hypotheses:
            (alone,) = lm.score(
                Ragged.of([lm.numbers(request.words, is_target=False)]),
                Ragged.of([lm.numbers(hypothesis.words, is_target=True)]),
                Ragged.of([link(*np.transpose(hypothesis.links))]),
            )
            assert hypothesis.features[-1] == pytest.approx(alone, abs=1e-3)
