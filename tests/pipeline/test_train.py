import re
import shutil
import signal
import subprocess
import sys

import pytest
from toy import toy_pairs, write_pairs

from tarjam import Translator

SENTENCE, TRANSLATION = "The real curve gives a sum.", "La courbe réelle donne une somme."


@pytest.fixture
def train(tarjam, toy_config):
    return lambda: tarjam("train", "--system", toy_config, "--workdir", toy_config.parent)


def stages_run(result):
    return re.findall(r"Running (\w+)", result.err)


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_training_writes_moses_files_and_sums_up(train, tarjam, tmp_path, toy_config):
    summary = train().out
    assert all(fact in summary for fact in ("pairs kept", "duplicate", "vocabulary", "dev BLEU"))
    assert list((tmp_path / "lm" / "toy").glob("*/words.arpa.compiled"))
    decoded = tarjam(
        "decode", "-f", tmp_path / "models/toy/moses.ini", stdin="the real curve gives a sum ."
    )
    assert decoded.out == "la courbe réelle donne une somme . \n"
    assert "100.0" in tarjam("evaluate", "--system", toy_config, "--workdir", tmp_path).out


def test_only_the_stages_that_a_change_touches_run_again(train, toy_config):
    train()
    (toy_config.parent / "train.tsv").touch()
    assert stages_run(train()) == []
    edit(toy_config, "order: 3", "order: 4")
    assert stages_run(train()) == ["lm", "tune"]


def test_the_same_inputs_give_the_same_model(tarjam, toy_config, tmp_path):
    def model(name):
        tarjam("train", "--system", toy_config, "--workdir", tmp_path / name)
        (folder,) = (tmp_path / name / "models" / "toy").glob("model-*")
        return {
            path.relative_to(folder): path.read_bytes()
            for path in folder.rglob("*.*")
            if path.suffix in (".ini", ".npy")
        }

    assert model("one") == model("two") != {}


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("toy.yaml", "order:", "ordre:", "line 7: there is no key lm.ordre. Did you mean order?"),
        ("toy.yaml", "train:", "trian:", "line 3: there is no key trian. Did you mean train?"),
        ("toy.yaml", "order: 3", "order: 9", "line 7: lm.order"),
        ("toy.yaml", "dev: dev.tsv", "dev: dev.tsv\ndev: dev.tsv", "line 5: dev is given twice"),
        ("toy.yaml", "[train.tsv]", "[train.tsv", "this is not YAML"),
        ("toy.yaml", "train.tsv", "gone.tsv", "gone.tsv: there is no such file"),
        ("toy.yaml", "train.tsv", "empty.tsv", "empty.tsv: this corpus is empty"),
        ("toy.yaml", "train.tsv", "latin.tsv", "latin.tsv, line 1: this is not UTF-8"),
        ("toy.yaml", "train.tsv", "[train.tsv, dev.tsv]", "has 400 lines but"),
        ("toy.yaml", "target: fr", "target: ar", "400 for wrong script"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_the_model(train, tmp_path, name, old, new, message):
    train()
    before = (tmp_path / "models/toy/moses.ini").read_text()
    (tmp_path / "empty.tsv").write_text("\n")
    (tmp_path / "latin.tsv").write_bytes("réel\t".encode() + "réelle\n".encode("latin-1"))
    edit(tmp_path / name, old, new)
    result = train()
    assert result.status == 1
    assert message in result.err.splitlines()[-1]
    assert (tmp_path / "models/toy/moses.ini").read_text() == before
    assert Translator.load("toy", workdir=tmp_path).translate([SENTENCE]) == [TRANSLATION]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_the_model_and_resumes(train, toy_config, tmp_path, stop):
    train()
    write_pairs(tmp_path / "train.tsv", toy_pairs(5000, seed=3))
    command = [
        sys.executable,
        "-m",
        "tarjam",
        "train",
        "--system",
        toy_config,
        "--workdir",
        tmp_path,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "Running align" in line)
        process.send_signal(stop)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode != 0
    assert Translator.load("toy", workdir=tmp_path).translate([SENTENCE]) == [TRANSLATION]
    assert set(stages_run(train())) - {"align", "phrases"} == {"tune"}
    assert not list(tmp_path.rglob(".partial-*"))


def test_a_dev_set_is_set_aside_if_none_is_named(train, toy_config):
    write_pairs(toy_config.parent / "train.tsv", toy_pairs(1500))
    edit(toy_config, "dev: dev.tsv\n", "")
    assert re.search(r"set aside as dev.*dev BLEU", train().out, re.DOTALL)


def test_three_pairs_are_enough_for_a_model(tmp_path):
    write_pairs(tmp_path / "a.tsv", [("a cat", "en katt"), ("a dog", "en hund"), ("cat", "katt")])
    (tmp_path / "a.yaml").write_text("source: en\ntarget: no\ntrain: a.tsv\n")
    assert Translator.load(tmp_path / "a.yaml", workdir=tmp_path).translate(["a dog"]) == [
        "en hund"
    ]


def test_a_changed_corpus_is_learned_before_the_next_translation(train, toy_config, tmp_path):
    train()
    edit(tmp_path / "train.tsv", "somme", "addition")
    assert "addition" in Translator.load(toy_config, workdir=tmp_path).translate([SENTENCE])[0]


def test_a_model_can_be_moved_without_its_config_or_corpora(train, tmp_path):
    train()
    moved = tmp_path / "elsewhere" / "models" / "toy"
    shutil.copytree(
        tmp_path / "models/toy",
        moved,
        ignore=shutil.ignore_patterns("stages"),
        copy_function=shutil.copy,
    )
    for folder in ("models", "lm"):
        shutil.rmtree(tmp_path / folder)
    (tmp_path / "train.tsv").unlink()
    assert Translator.load("toy", workdir=tmp_path / "elsewhere").translate([SENTENCE]) == [
        TRANSLATION
    ]


def test_a_copied_project_is_not_trained_again(train, tmp_path, tmp_path_factory, capfd):
    train()
    copy = tmp_path_factory.mktemp("copy") / "project"
    shutil.copytree(
        tmp_path, copy, ignore=shutil.ignore_patterns("stages"), copy_function=shutil.copy
    )
    assert Translator.load(copy / "toy.yaml", workdir=copy).translate([SENTENCE]) == [TRANSLATION]
    assert "Training" not in capfd.readouterr().err


def test_a_replaced_corpus_is_learned_though_the_old_one_is_gone(train, toy_config, tmp_path):
    train()
    edit((tmp_path / "train.tsv").rename(tmp_path / "new.tsv"), "somme", "addition")
    edit(toy_config, "train.tsv", "new.tsv")
    assert "addition" in Translator.load(toy_config, workdir=tmp_path).translate([SENTENCE])[0]
