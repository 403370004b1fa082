"""Each back end, for real. Moses's tests run when MOSES_ROOT and MOSES_TOOLS name an install."""

import re
import sys
from pathlib import Path

import pytest
from toy import toy_pairs, write_pairs

from tarjam import TarjamError, Translator
from tarjam.config.moses import Install
from tarjam.engines.moses.programs import find, run
from tarjam.smt.decode.ini import read_ini


def program(name):
    try:
        return find(Install(), name)
    except TarjamError:
        pytest.skip(f"{name} is not installed, or not named by MOSES_ROOT and MOSES_TOOLS")


def with_settings(config, settings, **options):
    config.write_text(f"{config.read_text()}{settings}\n")
    return Translator.load(config, workdir=config.parent, **options)


@pytest.mark.parametrize(
    ("backend", "needs"),
    [
        ("lm: irstlm", "tlm"),
        ("lm: lmplz", "lmplz"),
        ("align: giza", "GIZA++"),
        ("align: mgiza", "mgiza"),
        ("align: fast_align", "fast_align"),
        ("phrases: moses", "train-model.perl"),
        ("decode: moses", "moses"),
        ("decode: moses2", "moses2"),
    ],
)
def test_each_back_end_gives_a_working_system(toy_config, backend, needs):
    program(needs)
    glossary = write_pairs(toy_config.parent / "terms.tsv", [("norm", "jauge d'unité")])
    translator = with_settings(toy_config, f"backends: {{{backend}}}", glossary=[glossary])
    texts = [r"The real curve $f$ gives \emph{a sum} $g$.", "The Zork follows a norm."]
    assert translator.translate(texts) == [
        r"La courbe réelle $f$ donne \emph{une somme} $g$.",
        "La Zork suit une jauge d'unité.",
    ]


def test_moses_runs_our_model_with_the_same_scores(toy, tarjam, tmp_path):
    moses, folder = program("moses"), toy.model.folder.parent
    lines = [source.lower().replace(".", " .").replace("$", "") for source, _ in toy_pairs(20, 9)]
    (tmp_path / "in").write_text("\n".join([*lines, "the courbe gives a sum ."]) + "\n")
    flags = ["-f", folder / "moses.ini", "-i", tmp_path / "in", "-n-best-list"]
    run([moses, *flags, tmp_path / "theirs", 1], folder)
    tarjam("decode", *flags, tmp_path / "ours", 1)
    ours, theirs = (
        [float(n) for n in re.findall(r" (-?\d[\d.e-]*)", (tmp_path / name).read_text("utf-8"))]
        for name in ("ours", "theirs")
    )
    assert ours == pytest.approx(theirs, abs=0.002)


def test_a_missing_program_is_named(toy_config, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(TarjamError, match=r"Cannot run lmplz: it is not in .*nowhere"):
        with_settings(toy_config, "backends: {lm: lmplz}\nmoses: {root: nowhere}")


def test_a_failing_program_gives_its_command_and_the_end_of_its_log(toy_config):
    (lmplz := toy_config.parent / "bin" / "lmplz").parent.mkdir()
    lmplz.write_text("#!/bin/sh\nseq 100 >&2\necho out of memory >&2\nexit 3\n")
    lmplz.chmod(0o755)
    with pytest.raises(TarjamError, match=r"(?s)status 3:\n\S*lmplz -o 3 .*100\nout of memory"):
        with_settings(toy_config, "backends: {lm: lmplz}\nmoses: {root: .}")


def test_mert_moses_tunes_with_our_decoder(toy_config, tmp_path):
    script, mert = program("mert-moses.pl"), program("mert")
    Translator.load(toy_config, workdir=tmp_path)
    ini = read_ini(tmp_path / "models" / "toy" / "moses.ini")
    # The script works in a folder of its own, so like Moses's own it needs absolute paths.
    text = ini.path.read_text().replace("path=", f"path={ini.path.parent}/")
    (tmp_path / "start.ini").write_text(re.sub(r"(LM\d)= .*", r"\1= -0.1", text))
    for side, name in enumerate(("in", "ref")):
        lines = (
            re.sub(r" \$.\$", "", p[side].lower()).replace(".", " .") for p in toy_pairs(30, 4)
        )
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    decoder = Path(sys.executable).with_name("tarjam-decode")
    options = ["--mertdir", mert.parent, "--no-filter-phrase-table", "--maximum-iterations", 4]
    run([script, "in", "ref", decoder, "start.ini", *options], tmp_path)
    run([decoder, "-f", "mert-work/moses.ini"], tmp_path, tmp_path / "in", tmp_path / "out")
    tuned, first = ((tmp_path / name).read_text("utf-8") for name in ("out", "mert-work/run1.out"))
    assert first.split() != (tmp_path / "ref").read_text("utf-8").split() == tuned.split()
