import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.nist_score import corpus_nist
from nltk.translate.ribes_score import corpus_ribes
from sacrebleu.metrics import BLEU, CHRF, TER
from toy import toy_pairs

from tarjam.core.errors import TarjamError
from tarjam.metrics.bootstrap import Estimate
from tarjam.metrics.catalogue import USUAL, maker
from tarjam.metrics.edits import confusions
from tarjam.metrics.metric import Conventions, Scale, percentage
from tarjam.metrics.sacre import scores

ALL = [*USUAL["word"], *USUAL["character"]]
REFERENCES = [target.replace("$", "").replace(".", " .") for _, target in toy_pairs(60)]


def spoilt(lines, rate, seed=0):
    generator = random.Random(seed)

    def spoil(words):
        if generator.random() < rate:
            words = words[2:] + words[:2]
        kept = (word for word in words if generator.random() > rate / 2)
        return " ".join("chose" if generator.random() < rate else word for word in kept)

    return [spoil(line.split()) for line in lines]


def metric(name, references, **conventions):
    listed = [[theirs] if isinstance(theirs, str) else theirs for theirs in references]
    return maker(name)(listed, Conventions(**conventions))


def estimate(name, translations, references=REFERENCES, resamples=1000):
    bound = metric(name, references)
    return Estimate.of(bound.scale, bound.statistics(translations), resamples)


@pytest.mark.parametrize(
    ("name", "oracle"),
    [
        ("bleu", BLEU(tokenize="intl")),
        ("bleu-2", BLEU(tokenize="intl", max_ngram_order=2)),
        ("bleu6", BLEU(tokenize="intl", max_ngram_order=6)),
        ("chrf", CHRF()),
        ("ter", TER()),
    ],
)
def test_scores_are_sacrebleus_with_one_or_two_references(name, oracle):
    ours, second = spoilt(REFERENCES, 0.2), spoilt(REFERENCES, 0.2, seed=1)
    second[::3] = [None] * 20
    both = [list(filter(None, theirs)) for theirs in zip(REFERENCES, second, strict=True)]
    one, two = metric(name, REFERENCES).score(ours), metric(name, both).score(ours)
    assert one == pytest.approx(oracle.corpus_score(ours, [REFERENCES]).score)
    assert two == pytest.approx(oracle.corpus_score(ours, [REFERENCES, second]).score)


def test_nist_and_ribes_are_nltks():
    ours = spoilt(REFERENCES, 0.3)
    split = [[line.split()] for line in REFERENCES], [line.split() for line in ours]
    assert metric("nist", REFERENCES).score(ours) == pytest.approx(corpus_nist(*split))
    assert metric("ribes", REFERENCES).score(ours) == pytest.approx(100 * corpus_ribes(*split))


def test_nist_takes_matches_from_every_reference():
    # Four words, each worth log2(4); the one bigram is in neither reference.
    assert metric("nist", [["a b", "c d"]]).score(["a d"]) == pytest.approx(2)


def test_ribes_counts_the_pairs_in_order_and_rewards_a_right_single_word():
    assert metric("ribes", ["a b c d"]).score(["c d a b"]) == pytest.approx(100 * 2 / 6)
    assert metric("ribes", ["Save", "Open"]).score(["Save", "Close"]) == 50


def test_localisation_bleu_has_a_linear_penalty_and_stops_at_trigrams():
    loc = metric("bleu-loc", ["a b c d e f g h"])
    assert loc.score(["a b c x"]) == pytest.approx(100 * 4 / 8 * math.cbrt(3 / 4 * 2 / 3 * 1 / 2))
    assert loc.score(["a b c d e f g h x"]) == pytest.approx(100 * math.cbrt(8 / 9 * 7 / 8 * 6 / 7))
    assert loc.score(["a b x c d x e f"]) == 0


@pytest.mark.parametrize("name", USUAL["word"])
def test_a_formula_counts_as_one_token(name):
    with_formula = metric(name, ["soit $a + b = c$ une somme de deux termes"])
    with_word = metric(name, ["soit X une somme de deux termes"])
    assert with_formula.score(["soit $a + b = c$ une suite de deux termes"]) == pytest.approx(
        with_word.score(["soit X une suite de deux termes"])
    )


def test_training_reports_the_same_bleu_and_chrf():
    ours = spoilt(REFERENCES, 0.2)
    assert scores(ours, REFERENCES) == {
        "BLEU": metric("bleu", REFERENCES).score(ours),
        "chrF": metric("chrf", REFERENCES).score(ours),
    }


def test_letter_and_word_error_are_edits_over_the_reference():
    theirs, ours = ["كتاب جديد", "ظهر"], ["كتب جديدة", "طهر"]
    assert metric("letter-error", theirs).score(ours) == pytest.approx(100 * 3 / 11)
    assert metric("word-error", theirs).score(ours) == 100
    assert metric("letter-error", [["ab", "xyz"]]).score(["xy"]) == pytest.approx(100 / 3)
    assert metric("letter-error", ["مرّ"]).score(["مر"]) == pytest.approx(100 / 3)
    found = confusions(ours, [[line] for line in theirs], Conventions())
    assert found == {("ا", ""): 1, ("", "ة"): 1, ("ظ", "ط"): 1}


def test_signatures_tell_apart_all_that_changes_a_score():
    changes = [{}, {"lowercase": True}, {"tokeniser": "13a"}]
    names = ["bleu", "bleu-3", "bleu-loc", "nist", "ribes"]
    signatures = {
        metric(name, references, **change).scale.signature
        for name in names
        for change in changes
        for references in (["a"], [["a", "b"]])
    }
    assert len(signatures) == len(names) * len(changes) * 2


def test_an_unknown_metric_is_refused_with_the_choices():
    with pytest.raises(TarjamError, match=r"no metric blue\. Choose from bleu,"):
        maker("blue")


lines = st.lists(st.sampled_from(["a", "b", "C", ".", "$x$", "ب"]), max_size=6).map(" ".join)


@given(st.lists(st.tuples(lines, lines.filter(bool)), min_size=1, max_size=3))
def test_nothing_scores_better_than_the_reference_and_nothing_fails(pairs):
    ours, theirs = zip(*pairs, strict=True)
    for name in ALL:
        bound = metric(name, theirs)
        assert 0 <= bound.score(ours) < math.inf
        if name in ("chrf", "ter", "letter-error", "word-error"):
            best = 0 if bound.scale.lower_is_better else 100
            assert bound.score(theirs) == pytest.approx(best)


def test_the_interval_is_sacrebleus():
    ours = spoilt(REFERENCES, 0.2)
    low, high = estimate("bleu", ours).interval
    theirs = BLEU(tokenize="intl").corpus_score(ours, [REFERENCES], n_bootstrap=1000)
    assert low < theirs.score < high
    assert (high - low) / 2 == pytest.approx(theirs._ci, rel=0.02)


def test_a_small_steady_gain_is_significant_though_the_intervals_overlap():
    worse = spoilt(REFERENCES, 0.4)
    better = [f"{line} {theirs.split()[1]}" for line, theirs in zip(worse, REFERENCES, strict=True)]
    one, other = estimate("chrf", worse), estimate("chrf", better)
    assert other.interval[0] < one.interval[1]
    assert other.p_value(one) == one.p_value(other) < 0.01
    assert one.p_value(estimate("chrf", worse)) == 1


def test_equally_good_systems_are_seldom_called_different():
    systems = [
        estimate("word-error", spoilt(REFERENCES, 0.3, s), resamples=200) for s in range(400)
    ]
    alarms = sum(a.p_value(b) < 0.05 for a, b in zip(systems[::2], systems[1::2], strict=True))
    assert 4 <= alarms <= 18  # 10 of 200 are expected


@pytest.mark.parametrize(("factor", "p_value"), [(1 + 1e-7, 1), (1.01, 1 / 101)])
def test_a_steady_difference_is_significant_unless_it_is_rounding(factor, p_value):
    scale, statistics = Scale("mean", "", percentage), np.array([[1.0, 3], [2, 5], [3, 7]])
    ours, theirs = (Estimate.of(scale, statistics * [f, 1], 100) for f in (factor, 1))
    assert ours.p_value(theirs) == p_value
