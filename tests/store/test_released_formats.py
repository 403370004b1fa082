"""format-1.tar.xz is a toy project as commit d7717e8 stored it: adapted, corrected and uploaded."""

import shutil
from pathlib import Path

import pytest

from tarjam import Translator
from tarjam.core.project import Project
from tarjam.smt.decode.ini import read_ini
from tarjam.store.additions import read_additions
from tarjam.store.models import INI, Model

ADDED = "The real lemma defines a short graph.", "La lemme réelle définit une carte courte."
CORRECTED = "The curve $c$ gives a line.", "De la courbe $c$ sort une droite."


@pytest.fixture
def stored(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-1.tar.xz"), tmp_path, filter="data")
    return Project(tmp_path).system(tmp_path / "toy.yaml")


def translated(tarjam, system, text):
    result = tarjam("translate", "--system", system.config, "--workdir", system.project, stdin=text)
    assert result.status == 0, result.err
    return result


def test_the_model_and_corrections_are_used_without_training(tarjam, stored):
    result = translated(tarjam, stored, f"{ADDED[0]}\n{CORRECTED[0]}\n")
    assert result.out.splitlines() == [ADDED[1], CORRECTED[1]] and "Training" not in result.err
    weights = read_ini(Model.current(stored).folder / INI).own_weights
    assert weights["WordOrder"] and weights["WordChoice"]


def test_the_addition_and_corrections_survive_training_again(tarjam, stored):
    shutil.rmtree(stored.models)
    assert [addition.given for addition in read_additions(stored)] == [["more.tsv"]]
    result = translated(tarjam, stored, f"{ADDED[0]}\n{CORRECTED[0]}\n")
    assert result.out.splitlines() == [ADDED[1], CORRECTED[1]]


def test_the_addition_can_be_rolled_back(tarjam, stored):
    result = tarjam("adapt", "--rollback", "--system", stored.config, "--workdir", stored.project)
    assert result.status == 0, result.err
    (translation,) = Translator.load(stored.config, workdir=stored.project).translate([ADDED[0]])
    assert "lemma" in translation
