"""Making a PDF with pdfLaTeX, and translating it."""

import shutil
import subprocess

import pytest
from stand_ins import Rewriting

from tarjam.translator.documents import DocumentOptions, translate_document


def compile_in(folder, source):
    if not shutil.which("pdflatex"):
        pytest.skip("pdfLaTeX is not installed")
    (folder / "paper.tex").write_text(source)
    command = ["pdflatex", "-interaction=batchmode", "paper.tex"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "paper.pdf"


def translate(path, engine=None, target="fr", **options):
    settings = DocumentOptions("en", target, cache=path.parent / "cache", **options)
    return translate_document(path, engine or Rewriting(), settings)
