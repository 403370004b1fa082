import math
from collections import Counter

import numpy as np
import pytest
from kenlm_models import load_kenlm
from toy import ADJECTIVES, NOUNS, VERBS, toy_pairs

from tarjam.core import files
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import InputError
from tarjam.smt.ngram.arpa import arpa_chunks, read_arpa
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.classes import word_classes
from tarjam.smt.ngram.estimate import estimate

TRAIN = [source for source, _ in toy_pairs(300)]
UNSEEN = [source for source, _ in toy_pairs(20, seed=5)] + ["an unknown word", ""]


def entries(arpa):
    cells = (line.split("\t") for line in arpa.splitlines() if "\t" in line)
    return {row[1]: [float(number) for number in row[::2]] for row in cells}


def test_probabilities_are_those_of_lmplz(tarjam, moses_small):
    ours = entries(tarjam("lm", "--order", 4, stdin=(moses_small / "train.ar").read_bytes()).out)
    theirs = entries(files.read_text(moses_small / "lm.arpa.gz"))
    assert ours.keys() == theirs.keys()
    assert (
        max(abs(a - b) for key in ours for a, b in zip(ours[key], theirs[key], strict=True)) < 5e-6
    )


@pytest.mark.parametrize("order", range(1, 9))
@pytest.mark.parametrize("corpus", [TRAIN, ["one short line"]], ids=["toy", "tiny"])
@pytest.mark.parametrize("min_count", [1, 3])
def test_every_context_gives_a_distribution(order, corpus, min_count):
    table = estimate(Text.of(corpus), order, min_count)
    model, words = LanguageModel.compile(table), [w for w in table.words if w != "<s>"]
    for context in ["", corpus[0], corpus[0].rsplit(" ", 2)[0], "never seen"]:
        size = len(context.split())
        scores = model.word_scores(Text.of([f"{context} {word}" for word in words]))
        assert np.exp(scores[size :: size + 2]).sum() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("order", range(1, 9))
def test_the_arpa_file_scores_as_the_model_does_for_us_and_for_kenlm(order, tmp_path):
    table, arpa = estimate(Text.of(TRAIN), order), tmp_path / "lm.arpa"
    files.write_chunks(arpa, arpa_chunks(table))
    model, text = LanguageModel.compile(table), Text.of(UNSEEN)
    ours = model.line_scores(text)
    assert LanguageModel.compile(read_arpa(arpa)).line_scores(text) == pytest.approx(ours, abs=1e-4)
    if 2 <= order <= 6:
        theirs = [score * math.log(10) for score in map(load_kenlm(arpa).score, UNSEEN)]
        assert ours == pytest.approx(theirs, abs=1e-4)
        scored = [word for line in UNSEEN for word in load_kenlm(arpa).full_scores(line)]
        known = [score for score, _, is_unknown in scored if not is_unknown]
        assert model.perplexity(text) == pytest.approx(10 ** (-sum(known) / len(known)), rel=1e-4)


@pytest.mark.parametrize(("order", "min_count"), [(1, 1), (2, 1), (4, 1), (5, 2)])
def test_a_compiled_model_gives_its_arpa_file_back(order, min_count):
    table = estimate(Text.of(TRAIN), order, min_count)
    first, again = (
        entries(b"".join(arpa_chunks(one)).decode())
        for one in (table, LanguageModel.compile(table).table(order))
    )
    assert again.keys() == first.keys()
    assert all(again[key] == pytest.approx(first[key], abs=1e-5) for key in first)


def test_pruning_keeps_exactly_the_frequent_ngrams_and_kenlm_agrees(tmp_path):
    table, arpa = estimate(Text.of(TRAIN), 5, min_count=2), tmp_path / "lm.arpa"
    files.write_chunks(arpa, arpa_chunks(table))
    lines = [["<s>", *line.split(), "</s>"] for line in TRAIN]
    seen = Counter(
        " ".join(line[at : at + n])
        for line in lines
        for n in range(1, 6)
        for at in range(len(line) - n + 1)
    )
    frequent = {ngram for ngram, count in seen.items() if count > 1 or ngram.count(" ") < 2}
    assert entries(arpa.read_text()).keys() == frequent | {"<unk>"}
    theirs = [score * math.log(10) for score in map(load_kenlm(arpa).score, UNSEEN)]
    assert LanguageModel.compile(table).line_scores(Text.of(UNSEEN)) == pytest.approx(
        theirs, abs=1e-4
    )


PRUNED = """\\data\\
ngram 1=4
ngram 2=1
ngram 3=1

\\1-grams:
-99 <s> -0.5
-1 </s>
-1 a -0.25
-2 b

\\2-grams:
-0.5 <s> a -0.1

\\3-grams:
-0.2 <s> a b

\\end\\
"""


def test_a_pruned_model_may_lack_suffixes_and_unk(tmp_path):
    (tmp_path / "lm.arpa").write_text(PRUNED)
    model = LanguageModel.compile(read_arpa(tmp_path / "lm.arpa"))
    scores = model.line_scores(Text.of(["a b", "a a", "c"])) / math.log(10)
    assert scores == pytest.approx([-1.7, -0.5 - 1.35 - 1.25, -101.5], abs=1e-4)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\end\\", "", "cut short"),
        ("-0.2 <s> a b", "-0.2 b a b", "line 16: this n-gram's context"),
        ("-2 b", "two b", "line 10: 'two' stands where a number should"),
        ("-2 b", "nan b", "line 10: 'nan' stands where a number should"),
        ("\\1-grams:", "mmap", "not an ARPA file"),
    ],
)
def test_a_damaged_arpa_file_is_explained(old, new, message, tmp_path):
    (tmp_path / "lm.arpa").write_text(PRUNED.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_arpa(tmp_path / "lm.arpa")


@pytest.mark.parametrize(("text", "message"), [("", "no text"), ("a\nb </s>\n", "Line 2 has </s>")])
def test_text_that_cannot_be_modelled_is_refused(tarjam, text, message):
    result = tarjam("lm", stdin=text)
    assert result.status == 1
    assert message in result.err


def test_classes_follow_parts_of_speech():
    text = Text.of([line.lower().replace(".", " .") for line in TRAIN])
    classes = dict(zip(text.words, word_classes(text, 6).tolist(), strict=True))
    found = [{classes[word] for word in words} for words in (NOUNS, ADJECTIVES, VERBS)]
    assert [len(kinds) for kinds in found] == [1, 1, 1]
    assert len(set.union(*found)) == 3
