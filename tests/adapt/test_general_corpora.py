import re
from unittest.mock import Mock

import pytest
from toy import write_pairs

from tarjam import Translator
from tarjam.adapt import weighting
from tarjam.core import files
from tarjam.core.errors import TarjamError
from tarjam.core.project import Project
from tarjam.pipeline import tune as tuning
from tarjam.pipeline.stage import in_order
from tarjam.pipeline.train import config_of, plan_model
from tarjam.store.models import Model

CONFIG = """source: en
target: fr
train: [{path: train.tsv, domain: general}, domain.tsv]
dev: dev.tsv
tune: {rounds: 1}
lm: {order: 3, classes: 8}
"""


@pytest.fixture
def config(toy_config, astronomy):
    pairs = astronomy(140, 5)
    write_pairs(toy_config.with_name("domain.tsv"), pairs[:100])
    write_pairs(toy_config.with_name("dev.tsv"), pairs[100:])
    toy_config.write_text(CONFIG)
    return toy_config


def stages(config, section):
    config.write_text(f"{CONFIG}adapt: {section}\n")
    system = Project(config.parent).system(config)
    return in_order([plan_model(config_of(system), system)[0]])


def test_train_uses_the_combination_that_is_best_on_dev(config, tarjam):
    done = tarjam("train", "--system", config, "--workdir", config.parent)
    tried = re.findall(r"dev BLEU ([\d.]+), chrF ([\d.]+) (\(used\))?", done.out.split("choose")[1])
    merits = [float(bleu) + float(chrf) for bleu, chrf, _ in tried]
    assert len(tried) == 3
    assert tried[merits.index(max(merits))][2]
    assert (Model.current(Project(config.parent).system(config)).folder / "selection.svg").exists()


@pytest.mark.parametrize(("methods", "word"), [("[]", "droite"), ("[weight]", "raie")])
def test_weighting_lets_the_domain_outvote_a_larger_corpus(config, methods, word, tarjam):
    config.write_text(CONFIG.replace("rounds: 1", "rounds: 0") + f"adapt: {{methods: {methods}}}")
    table = Translator.load(config, workdir=config.parent).model.folder / "phrase-table.gz"
    tarjam("export", "--system", config, "--workdir", config.parent)
    rows = [line.split(" ||| ") for line in files.read_lines(table) if line.startswith("line |")]
    assert max(rows, key=lambda row: float(row[2].split()[2]))[1] == word


def test_methods_share_the_alignment_and_only_run_what_they_need(config):
    plans = [stages(config, f"{{methods: {m}}}") for m in ("[]", "select", "[weight]")]
    assert len({s.folder for plan in plans for s in plan if s.name == "align"}) == 1
    assert len({s.folder for plan in plans for s in plan if s.name == "phrases"}) == 3
    special = [{s.name for s in plan} & {"select", "weigh"} for plan in plans]
    assert special == [set(), {"select"}, {"weigh"}]


@pytest.mark.parametrize(
    ("enough", "tune", "is_corrected", "unit"),
    [(10, "", True, "letter"), (10, ", unit: word", True, "word"), (400, "", False, None)],
)
def test_a_dev_set_of_held_out_pairs_alone_is_trusted_less(
    config, monkeypatch, enough, tune, is_corrected, unit
):
    monkeypatch.setattr("tarjam.pipeline.adaptation.domain._ENOUGH_TO_TUNE", enough)
    monkeypatch.setattr(weighting, "for_new_documents", correct := Mock(side_effect=lambda w, _: w))
    monkeypatch.setattr(tuning, "assemble", assemble := Mock(wraps=tuning.assemble))
    section = "adapt: {methods: weight, hold_out: true}\n"
    config.write_text(CONFIG.replace("rounds: 1", f"rounds: 1{tune}") + section)
    Translator.load(config, workdir=config.parent)
    assert (correct.called, assemble.call_args.args[0].tune.unit) == (is_corrected, unit)


def test_self_training_without_text_names_the_key(config):
    with pytest.raises(TarjamError, match=r"adapt\.source_text"):
        stages(config, "{methods: [self-train]}")
