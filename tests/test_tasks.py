import re
import subprocess
import sys

import pytest

from tarjam.config import read_config
from tarjam.core.project import Project, bundled
from tarjam.pipeline.train import Training

DODO = bundled() / "dodo.py"


@pytest.fixture
def doit(tarjam, toy_config):
    project = toy_config.parent
    tarjam("init", project)

    def run(*arguments, folder=project):
        command = [sys.executable, "-m", "doit", "-f", project / "dodo.py", *arguments]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)

    return run


def test_translate_trains_first_and_takes_options_after_the_file(doit, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    (folder / "a=b.txt").write_text("The real curve $c$ gives a sum.\n\nA line\n")
    result = doit("translate", "a=b.txt", "--system", "../toy.yaml", folder=folder)
    assert result.returncode == 0, result.stderr
    translated = (folder / "a=b.fr.txt").read_text(encoding="utf-8")
    assert translated == "La courbe réelle $c$ donne une somme.\n\nUne droite\n"
    assert (tmp_path / "models" / "toy" / "moses.ini").exists()


def test_a_fault_is_one_line_and_a_failing_status(doit):
    result = doit("translate", "missing.tex")
    assert result.returncode == 1
    assert result.stderr == "missing.tex: there is no such file. Check the path.\n"


def test_a_crash_is_not_silent(doit, tmp_path):
    with (tmp_path / "dodo.py").open("a") as dodo:
        dodo.write("import tarjam.commands.init\ntarjam.commands.init.run = lambda args: 1 / 0\n")
    result = doit("init")
    assert result.returncode == 1 and "ZeroDivisionError" in result.stderr


def test_the_verbs_are_listed(doit):
    listed = {line.split()[0] for line in doit("list").stdout.splitlines()}
    assert {"train", "translate", "evaluate"} <= listed


def statuses(doit, *more):
    rows = map(str.split, doit("list", "--all", "--status", *more).stdout.splitlines())
    return {row[1].removeprefix("train:"): row[0] for row in rows if row[1].startswith("train:")}


def ran(result):
    assert result.returncode == 0, result.stderr
    return [line.split()[1] for line in result.stderr.splitlines() if line.startswith("Running")]


def test_stages_are_listed_run_up_to_forced_found_and_cleaned(doit, tarjam, tmp_path):
    toy = "system=toy.yaml"
    assert ran(doit("train:lm", toy)) == ["clean", "tokenise", "lm"]
    found = statuses(doit, toy)
    assert [found[name] for name in ("lm", "align", "select", "tune")] == ["U", "R", "U", "R"]
    (folder,) = (tmp_path / "lm" / "toy").glob("lm-*")
    assert str(folder) in doit("info", "train:lm", toy).stdout
    assert ran(doit("-a", "-s", "train:lm", "--system", "toy.yaml")) == ["lm"]
    assert tarjam("train", "--system", tmp_path / "toy.yaml", "--workdir", tmp_path).status == 0
    assert ran(doit("train", toy)) == []
    doit("clean", "train", toy)
    assert not folder.exists() and not list((tmp_path / "models/toy/stages").glob("*-*"))
    assert (tmp_path / "models" / "toy" / "moses.ini").exists()


@pytest.mark.parametrize("kind", ["thread", "process"])
def test_stages_run_in_parallel_for_a_projects_only_config(doit, tmp_path, kind):
    config = (tmp_path / "toy.yaml").read_text()
    (tmp_path / "config" / "mine.yaml").write_text(re.sub(r"(\w+\.tsv)", r"../\1", config))
    result = doit("-n", "2", "-P", kind, "train")
    assert ran(result)[-1] == "tune" and "up to date" not in result.stdout
    assert (tmp_path / "models" / "mine" / "moses.ini").exists()


def test_an_unknown_task_is_answered_with_the_stages(doit):
    result = doit("info", "tune", "system=toy.yaml")
    assert "train:tune" in result.stderr and "Traceback" not in result.stderr


def test_dodo_shows_the_pipeline_as_it_is(tmp_path):
    stages = Training(Project(tmp_path).system("en-ar")).stages
    rows = re.findall(r"^train:(?=(\w+)).{10}(.{23})", DODO.read_text(), re.MULTILINE)
    shown = {name: needs.split() for name, needs in rows if name not in ("select", "publish")}
    assert shown == {stage.name: [need.name for need in stage.needs] for stage in stages}


def test_the_template_is_the_default_once_it_has_a_corpus(tarjam, tmp_path):
    tarjam("init", tmp_path)
    assert Project(tmp_path).system().name == "en-ar"
    (tmp_path / "corpora" / "pairs.tsv").write_text("a set\tمجموعة\n", encoding="utf-8")
    assert read_config(Project(tmp_path).system().config).inputs[0].name == "pairs.tsv"
