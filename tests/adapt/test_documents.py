import random
import runpy
import textwrap
from pathlib import Path

import pytest

from tarjam.adapt.documents import line_of, read_prose
from tarjam.adapt.sentence_alignment import align_sentences
from tarjam.core import files
from tarjam.tex.inline import read_line

ROOT = Path(__file__).resolve().parents[2]
damaged = runpy.run_path(str(ROOT / "benchmarks" / "sentence_alignment.py"))["damaged"]

ENGLISH = r"""\documentclass{article}
\newcommand{\be}{\begin{equation}}\newcommand{\ee}{\end{equation}}
\begin{document}
\section{Groups}\label{groups}
Let $G$ be a \emph{finite} group. % a comment
This remark is for the English edition alone, and nobody has translated it.
The order of $H$ divides $|G|$ by Theorem~\ref{lagrange}.

We have \be a = b \ee for all elements. The proof is short. It uses $x^2$.
\end{document}
"""
ARABIC = r"""\documentclass{article}
\newcommand{\be}{\begin{equation}}\newcommand{\ee}{\end{equation}}
\begin{document}
\section{الزمر}\label{groups}
لتكن $G$ زمرة \emph{منتهية}. رتبة $H$ تقسم $|G|$ حسب المبرهنة~\ref{lagrange}.

لدينا \be a = b \ee لكل العناصر. البرهان قصير وهو يستعمل $x^2$.
\end{document}
"""


def corpus(name):
    return [line.split("\t") for line in files.read_lines(ROOT / "corpora" / "en-ar" / name)]


def aligned(*sides):
    return align_sentences(*([line_of(read_line(s)).sentence for s in side] for side in sides))


@pytest.mark.parametrize("name", ["analysis.tsv", "machine-learning.tsv"])
def test_merged_and_dropped_lines_are_found(name):
    *sides, truth = damaged(corpus(name)[:400], random.Random(2))
    beads = aligned(*sides)
    assert 2 * len(set(beads) & set(truth)) / (len(beads) + len(truth)) >= 0.95


def test_a_missing_chapter_does_not_shift_the_rest():
    sources, targets = zip(*corpus("analysis.tsv")[:600], strict=True)
    beads = aligned(sources, targets[:100] + targets[300:])
    right = sum(
        rows.start == columns.start + 200 * (columns.start >= 100) for rows, columns in beads
    )
    assert right >= 390


@pytest.mark.parametrize("sizes", [(0, 3), (1, 1), (1, 200), (200, 1), (7, 5)])
def test_beads_never_cross_or_overlap(sizes):
    pairs = corpus("logic.tsv")
    beads = aligned(*([pair[side] for pair in pairs[:size]] for side, size in enumerate(sizes)))
    assert bool(beads) == all(sizes)
    for side, size in enumerate(sizes):
        used = [at for bead in beads for at in bead[side]]
        assert used == sorted(set(used) & set(range(size)))


def test_two_latex_documents_become_pairs_with_their_formulae(tarjam, tmp_path):
    files.write_text(english := tmp_path / "en.tex", ENGLISH)
    files.write_text(arabic := tmp_path / "ar.tex", ARABIC)
    pairs = [line.split("\t") for line in tarjam("corpus", english, arabic).out.splitlines()]
    assert pairs[:2] == [
        ["Groups", "الزمر"],
        ["Let $G$ be a finite group.", "لتكن $G$ زمرة منتهية."],
    ]
    assert pairs[-1] == ["The proof is short. It uses $x^2$.", "البرهان قصير وهو يستعمل $x^2$."]
    assert len(pairs) == 5
    assert [piece.kind for piece in read_line(pairs[3][0])[1:-1]] == ["display"]
    assert len(tarjam("corpus", english).out.splitlines()) == 7
    assert tarjam("corpus", english, "--output", english).status == 1


def test_wrapped_text_gives_the_same_sentences_as_unwrapped(tmp_path):
    paragraph = " ".join(source for source, _ in corpus("word-problems.tsv")[:20])
    found = []
    for text in (paragraph, textwrap.fill(paragraph, 72, break_on_hyphens=False)):
        files.write_text(path := tmp_path / "notes.txt", f"Title\n\n{text}\n")
        found.append([line.text for line in read_prose(path, "en", {})])
    assert found[0] == found[1]
    assert len(found[0]) > 20
