import os
import subprocess
import sys

import pytest

SENTENCE = "Let $x+12$ be a number.\n"


@pytest.fixture
def translate(tarjam, en_ar, workdir):
    return lambda *words, **stdin: tarjam("translate", "--workdir", workdir, *words, **stdin)


def test_formulae_stay_as_they_are_unless_a_notation_is_chosen(translate):
    assert "$x+12$" in translate(stdin=SENTENCE).out
    assert "س+١٢" in translate("--notation", "mirrored", "--digits", "eastern", stdin=SENTENCE).out


def test_the_notation_reaches_a_document(translate, tmp_path):
    body = f"\\documentclass{{article}}\n\\begin{{document}}\n{SENTENCE}\\end{{document}}\n"
    (tmp_path / "a.tex").write_text(body)
    assert translate(tmp_path / "a.tex", "--notation", "mirrored").status == 0
    assert "س+12" in (tmp_path / "a.ar.tex").read_text(encoding="utf-8")


def test_an_input_is_never_overwritten(translate, tmp_path):
    (notes := tmp_path / "notes.txt").write_text(SENTENCE)
    assert translate(notes, "--output", notes, "--force").status == 1
    assert notes.read_text() == SENTENCE


def test_a_project_and_a_report_in_arabic_survive_a_windows_code_page(toy_config, tmp_path):
    (folder := tmp_path / "مشروع").mkdir()
    (notes := folder / "ملاحظات.txt").write_text("A sum.")
    command = [sys.executable, "-m", "tarjam", "translate", notes, "--system", toy_config]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run([*command, "--workdir", folder], capture_output=True, env=environment)
    assert result.returncode == 0 and "ملاحظات.fr.txt" in result.stdout.decode()
