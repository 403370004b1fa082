import random

import pytest
from toy import toy_pairs, write_pairs

from tarjam.config import read_config
from tarjam.evaluation.grid import ENGINE, UNUSED, Axis, corpora_axis, listed, make_grid

pytestmark = pytest.mark.usefixtures("no_report")

GREEK = str.maketrans("aoetiks", "αοετικσ")


@pytest.fixture(scope="module")
def two_fields(project):
    """The general corpus has other senses of two of the field's words."""
    general = [
        (source, target.replace("droite", "ligne").replace("suite", "séquence"))
        for source, target in toy_pairs(600, seed=3)
    ]
    write_pairs(project / "general.tsv", general)
    config = (project / "toy.yaml").read_text()
    corpora = "[train.tsv, {path: general.tsv, domain: general}]"
    (project / "fields.yaml").write_text(config.replace("[train.tsv]", corpora))
    return "fields.yaml"


def test_orders_share_all_but_their_lm_and_weights_and_leave_the_model_alone(
    scored, tarjam, project
):
    tarjam("train", "--system", project / "toy.yaml", "--workdir", project)
    current = (project / "models/toy/current.json").read_bytes()
    result = scored("compare", "--orders", "1,4")
    assert result.stages == ["lm", "tune", "lm", "tune"]
    assert result.of("BLEU", "order") == ["1", "4"]
    unigram, four_gram = result.scores("perplexity")
    assert four_gram < unigram / 2
    assert result.of("perplexity", "p") == ["", "0.005"]
    assert all(row["signature"].endswith("|lm.classes:0") for row in result.rows)
    assert (project / "models/toy/current.json").read_bytes() == current
    again = scored("compare", "--orders", "1,4", "--baseline", 2)
    assert again.stages == []
    assert again.of("perplexity", "p") == ["0.005", ""]


def test_corpora_by_domain_and_by_name_give_the_same_systems(scored, two_fields, project):
    named = "--corpus", "mine", project / "train.tsv"
    result = scored("compare", "--corpora", "general,in", *named, system=two_fields)
    assert result.of("BLEU", "corpus") == ["general", "in", "mine"]
    general, technical, mine = result.scores("BLEU")
    assert general < 90 < technical == mine
    assert result.stages.count("align") == 2
    written = (result.folder / "translations/test/1-general.txt").read_text(encoding="utf-8")
    assert "ligne" in written and written.count("\n") == 20


def test_a_test_set_named_on_the_command_line_is_kept_out_of_training(scored, write):
    secret = [("The zebra gives a sum.", "Le zèbre donne une somme.")]
    corpus = write("corpus.tsv", [*toy_pairs(100), *secret])
    given = "--corpus", "leaky", corpus, "--set", "tune.rounds", "0"
    assert scored("compare", *given, "--test", write("t.tsv", secret)).scores("unknown %") == [20]


def test_a_test_set_that_training_never_saw_trains_nothing_again(scored, write):
    scored("compare", "--orders", "3")
    test = write("t.tsv", [("The zebra gives a sum.", "Le zèbre donne une somme.")])
    assert scored("compare", "--orders", "3", "--test", test).stages == []


def test_a_variant_that_fails_does_not_cost_the_others(scored, write, project):
    corpora = "--corpus", "empty", write("empty.tsv", []), "--corpus", "full", project / "train.tsv"
    result = scored("compare", *corpora)
    assert result.status == 1
    assert result.of("BLEU", "corpus") == ["full"]
    assert "No result for empty: " in result.err


def test_the_class_lm_is_dropped_only_where_it_would_blur(toy_config):
    def classes(*axes, fixed=None):
        grid = make_grid(read_config(toy_config), "phrase", axes, fixed or {})
        return [variant.config.lm.classes for variant in grid.variants]

    orders = listed("order", "lm.order", "2,3")
    assert classes(orders) == classes(listed("tool", "backends.lm", "tarjam,irstlm")) == [0, 0]
    assert classes(orders, fixed={"lm.classes": "5"}) == [5, 5]
    assert classes(orders, listed("classes", "lm.classes", "0,5")) == [0, 5, 0, 5]
    assert classes(listed("seed", "seed", "1,2")) == [8, 8]


def test_an_axis_is_not_multiplied_out_where_it_changes_nothing(toy_config):
    axes = [
        Axis(ENGINE, ENGINE, {"rules": "rules", "phrase": "phrase"}),
        listed("rerank", "transliterate.rerank", "false,true"),
        listed("nbest", "transliterate.nbest", "2,5"),
    ]
    grid = make_grid(read_config(toy_config), "phrase", axes, {})
    assert [tuple(variant.labels.values()) for variant in grid.variants] == [
        ("rules", UNUSED, UNUSED),
        ("phrase", "false", UNUSED),
        ("phrase", "true", "2"),
        ("phrase", "true", "5"),
    ]


def test_a_first_file_is_not_taken_for_a_corpus_name(toy_config):
    paths = [toy_config.with_name(name) for name in ("train.tsv", "dev.tsv")]
    axis = corpora_axis(read_config(toy_config), [], [list(map(str, paths))])
    assert axis.values == {"train.tsv+dev.tsv": paths}


def test_a_value_may_be_a_list_of_files_beside_the_user(toy_config, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    for name in "ab":
        (tmp_path / f"here/{name}.txt").touch()
    axis = listed("monolingual", "monolingual", "[], [a.txt, b.txt]")
    none, both = make_grid(read_config(toy_config), "phrase", [axis], {}).variants
    assert (none.labels["monolingual"], both.labels["monolingual"]) == ("none", "a.txt+b.txt")
    assert both.config.monolingual == [tmp_path / "here/a.txt", tmp_path / "here/b.txt"]
    assert both.config.train[0].path == tmp_path / "train.tsv"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--orders 2,99", "lm.order: Input should be less than or equal to 8"),
        ("--vary lm.ordre 2,3", "there is no key lm.ordre. Did you mean order?"),
        ("--vary seed.low 2,3", "seed"),
        ("--vary train.path a,b", "train holds no keys"),
        ("--vary seed [1", "is not a value"),
        ("--orders 2,3 --set lm.order 4", "lm.order is given twice"),
        ("--vary target de,fr", "cannot differ from their system in target"),
        ("--engines phrase,bert", "There is no engine bert"),
        ("--lm-tools srilm", "'tarjam', 'lmplz' or 'irstlm'"),
        ("--corpora general", "no corpus with domain: general"),
        ("--corpus train.tsv --corpus train.tsv", "Two corpora are called train.tsv"),
        ("--corpus a train.tsv --corpus b absent.tsv", "absent.tsv: there is no such file"),
        ("--adaptation none,select", "Adaptation needs general and in-domain"),
        ("--orders 2,3 --baseline 3", "a row from 1 to 2"),
        (f"--orders 2,3,4 --vary seed {','.join(map(str, range(99)))}", "297 variants"),
    ],
)
def test_a_slip_is_refused_before_anything_is_trained(
    tarjam, toy_config, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    result = tarjam("compare", "--system", toy_config, "--workdir", ".", *arguments.split())
    assert result.status == 1 and message in result.err
    assert "Running" not in result.err


def test_weighting_beats_corpora_that_are_simply_joined(scored, two_fields):
    grid = "--corpora", "general,all", "--adaptation", "none,weight", "--baseline", 2
    result = scored("compare", *grid, "--set", "lm.classes", 0, system=two_fields)
    assert result.of("BLEU", "adaptation") == [UNUSED, "none", "weight"]
    _, joined, weighted = result.scores("perplexity")
    assert weighted < joined
    general, _, weighted = result.scores("BLEU")
    assert general < 90 < weighted


def test_a_character_system_is_set_against_its_rules_with_and_without_reranking(scored, project):
    # Here c is written k, but s before e, which no table of letters can say.
    generator = random.Random(0)

    def pairs(count):
        for _ in range(count):
            words = ("".join(generator.choices(["ca", "co", "ce", "ti"], k=3)) for _ in range(4))
            line = " ".join(words)
            yield line, line.replace("ce", "se").replace("c", "k").translate(GREEK)

    write_pairs(project / "letters.tsv", pairs(100))
    write_pairs(project / "letters-test.tsv", pairs(10))
    (project / "letters.yaml").write_text(
        "source: it\ntarget: el\nunit: character\ntrain: letters.tsv\ntest: letters-test.tsv\n"
    )
    result = scored("compare", system="letters.yaml")
    assert result.of("word error", "engine") == ["rules", "phrase", "phrase"]
    assert result.of("word error", "rerank") == [UNUSED, "false", "true"]
    rules, model, reranked = result.scores("letter error")
    assert rules > 5 > model >= reranked
    assert ["σ", "κ"] in [line.split()[:2] for line in result.out.splitlines()]
    assert result.stages.count("align") == 1
