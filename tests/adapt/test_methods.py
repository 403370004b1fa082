import random

import numpy as np
import pytest
from kenlm_models import load_kenlm
from toy import toy_pairs, write_pairs

from tarjam.adapt import selection, weighting
from tarjam.adapt.mixture import mix, mixture_weights
from tarjam.adapt.self_training import confident_pairs
from tarjam.core import files
from tarjam.core.arrays.scanning import Text
from tarjam.smt.ngram.arpa import arpa_chunks
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.estimate import estimate


def babble(words, lines, seed):
    generator = random.Random(seed)
    return [" ".join(generator.choices(words, k=generator.randint(1, 8))) for _ in range(lines)]


def model_of(lines, order=3):
    return LanguageModel.compile(estimate(Text.of(lines), order))


@pytest.mark.parametrize("seed", range(3))
def test_a_mixture_sums_to_one_in_every_context_as_kenlm_reads_it(tmp_path, seed):
    one, other = babble("abcd", 60, seed), babble("cdefg", 30, seed)
    table = mix(estimate(Text.of(one + other), 3), [(0.3, model_of(one)), (0.7, model_of(other))])
    files.write_chunks(tmp_path / "mix.arpa", arpa_chunks(table))
    model = load_kenlm(tmp_path / "mix.arpa")
    for context in ["", "a", "g", "a b", "a g", "e f", "c d", "z"]:
        following = [
            list(model.full_scores(f"{context} {word}", eos=False))[-1][0]
            for word in [*"abcdefg", "unknown", "</s>"]
        ]
        assert sum(10**score for score in following) == pytest.approx(1, abs=1e-3)


def test_a_mixture_is_the_weighted_mean_on_the_ngrams_that_it_lists():
    one, other = babble("abcd", 60, 1), babble("abcd", 30, 2)
    parts, seen = [(0.3, model_of(one)), (0.7, model_of(other))], Text.of(one + other)
    mixed = LanguageModel.compile(mix(estimate(seen, 3), parts))
    expected = sum(weight * np.exp(model.word_scores(seen)) for weight, model in parts)
    assert np.exp(mixed.word_scores(seen)) == pytest.approx(expected, rel=1e-4)


def test_mixture_weights_follow_what_dev_is_made_of():
    both = Text.of(babble("abcd", 200, 1) + babble("efgh", 200, 2))
    models = [
        LanguageModel.compile(estimate(both.take(np.arange(n, n + 200)), 1)) for n in (0, 200)
    ]
    dev = Text.of(babble("abcd", 160, 3) + babble("efgh", 40, 4))
    assert mixture_weights(models, dev) == pytest.approx([0.8, 0.2], abs=0.05)


def test_likelier_corpora_and_sentences_count_for_more():
    assert weighting.corpus_weight((0.8, 100), (0.2, 900)) > 1
    assert weighting.corpus_weight((0.01, 900), (0.99, 100)) == 1
    weights = weighting.sentence_weights(np.array([-1000, -1, 0, 2, 1000]))
    assert (np.diff(weights) < 0).all()
    assert weights.min() > 0
    assert weights.mean() == pytest.approx(1)


def test_weights_from_held_out_text_move_towards_the_general_corpus():
    weights = weighting.for_new_documents(np.array([0.6, 0.2, 0.2]), np.array([False, True, False]))
    assert weights == pytest.approx(np.array([3, 3, 1]) / 7)


def test_self_training_keeps_what_the_engine_understood(toy):
    known = sorted({source for source, _ in toy_pairs(10, 4)})
    kept = confident_pairs(
        toy.engine, [f"The quasar{n} gives a sum." for n in "abcdefghij"] + known
    )
    assert sorted(kept) == sorted(set(toy_pairs(10, 4)))


def test_the_smallest_share_that_is_as_good_wins():
    assert selection.chosen_share({0.125: 130, 0.25: 101, 0.5: 100, 1.0: 150}) == 0.25


@pytest.fixture
def pool(tmp_path, astronomy):
    """An eighth of it is astronomy."""
    english, french = (" ".join(side).split() for side in zip(*toy_pairs(30), strict=True))
    salad = zip(babble(english, 700, 1), babble(french, 700, 2), strict=True)
    pairs = [*astronomy(100, 1), *salad]
    return write_pairs(tmp_path / "pool.tsv", random.Random(0).sample(pairs, len(pairs)))


@pytest.mark.parametrize("columns", [(0, 1), (0,), (1,)])
def test_select_finds_the_domain_from_pairs_or_from_either_side(
    tarjam, tmp_path, pool, astronomy, columns
):
    domain, output = tmp_path / "domain.txt", tmp_path / "kept.tsv"
    files.write_lines(domain, ("\t".join(p[c] for c in columns) for p in astronomy(200, 3)))
    done = tarjam("select", "--in-domain", domain, "--pool", pool, "--output", output)
    kept = files.read_lines(output)
    assert done.status == 0
    assert set(kept) <= set(files.read_lines(pool))
    assert 50 <= len(kept) <= 200
    assert sum(any(w in line for w in ("star", "galaxy", "line")) for line in kept[:50]) >= 48
    assert "<svg" in files.read_text(tmp_path / "kept.tsv.svg")


def test_select_keeps_a_given_share_and_never_overwrites_its_input(tarjam, tmp_path, pool):
    files.write_lines(domain := tmp_path / "domain.txt", ["The star <s> gives a galaxy."])
    arguments = "select", "--in-domain", domain, "--pool", pool, "--output"
    assert "too few" in tarjam(*arguments, tmp_path / "kept").err
    assert tarjam(*arguments, tmp_path / "kept", "--share", "10%").status == 0
    assert len(files.read_lines(tmp_path / "kept")) == 80
    assert "would be overwritten" in tarjam(*arguments, pool).err
