import shutil
from pathlib import Path
from random import Random

import pytest
from latex_documents import needs_tex
from random_edits import ENGINE, revise

from tarjam.notation.options import NotationOptions
from tarjam.translator.documents import DocumentOptions, translate_document

PAPER = Path(__file__).parents[3] / "examples/paper.tex"
NOTATIONS = [{}, {"notation": "mirrored", "digits": "eastern"}]


@pytest.mark.parametrize("seed", range(12))
def test_random_edits_on_both_sides_lose_nothing(tmp_path, seed):
    paper, notation = shutil.copy(PAPER, tmp_path / "paper.tex"), NOTATIONS[seed % 2]
    options = {"notation": NotationOptions.choose(**notation), "bilingual": seed % 4 == 2}
    _, faults, stayed, _ = revise(paper, tmp_path / "out", Random(seed), 3, 10, **options)
    assert faults == []
    assert stayed > 5


@needs_tex
def test_the_merged_paper_compiles(tmp_path):
    paper = shutil.copy(PAPER, tmp_path / "paper.tex")
    revise(paper, tmp_path / "out", Random(0), 3, 10)
    options = DocumentOptions("en", "ar", tmp_path / "out", pdf=True)
    report = translate_document(paper, ENGINE, options)
    assert (report.kept > 5, report.pdf.read_bytes()[:4]) == (True, b"%PDF")
