import csv
import shutil

import pytest
from stand_ins import Rewriting

from tarjam.core.errors import InputError
from tarjam.meaning.choosing import CheckedEngine
from tarjam.segment import Concern, Doubt
from tarjam.translator.documents import DocumentOptions, translate_document
from tarjam.translator.doubts import PlacedDoubt, write_table

WORDS = {"It": "إنها", "is": "هي", "open": "مفتوحة", "closed": "مغلقة", "not": "حقًا"}
PAPER = r"""\documentclass{article}\usepackage{hyperref}
\begin{document}\tableofcontents
\section{It is not open}
It is closed. \emph{It} is not open $x$. It is open.

\begin{tabular}{ll} It is not open & closed \\ It is not open & open \end{tabular}
\end{document}
"""


def translated(path, text, **options):
    """Translate with an engine that drops every negation."""
    path.write_text(text, encoding="utf-8")
    engine = CheckedEngine(Rewriting(lambda word: WORDS.get(word, word)), "en", "ar")
    given = DocumentOptions("en", "ar", cache=path.parent / "cache", engine_id="one", **options)
    report = translate_document(path, engine, given)
    return report, report.main.read_text(encoding="utf-8")


def test_a_doubt_is_reported_and_stands_beside_its_sentence_on_every_run(tmp_path):
    for remembered in (False, True):
        report, text = translated(tmp_path / "paper.tex", PAPER)
        assert bool(report.remembered) == remembered
        assert "[!] paper.tex, line 4: 'not' has no counterpart" in report.summary()
        assert "مغلقة. % tarjam [!] 'not' has no counterpart\n\\emph{إنها}" in text
        assert "tarjamdoubt" not in text


@pytest.mark.skipif(not shutil.which("lualatex"), reason="needs TeX")
def test_a_review_compiles_with_doubts_in_headings_and_cells(tmp_path):
    report, text = translated(tmp_path / "paper.tex", PAPER, review=True, pdf=True)
    assert "\\tarjamdoubt{}\\emph{إنها} هي حقًا مفتوحة $x$.\\tarjamsure{} إنها" in text
    assert (report.pdf.exists(), list(report.restored), len(report.doubts)) == (True, [], 4)


def test_text_is_marked_only_for_a_review(tmp_path):
    text = "It is open. It is not open.\n"
    assert "[!]" not in translated(tmp_path / "one.txt", text)[1]
    assert ". [!] إنها هي حقًا" in translated(tmp_path / "two.txt", text, review=True)[1]


def test_a_catalogue_gets_a_translator_comment(tmp_path):
    _, text = translated(tmp_path / "app.pot", '#: a.c:1\nmsgid "It is not open"\nmsgstr ""\n')
    assert "# tarjam [!] 'not' has no counterpart\n#, fuzzy\nmsgid \"It is not" in text


def test_the_table_holds_text_and_replaces_only_another_table(tmp_path):
    doubt = Doubt(Concern.MEANING, "why", '=SUM(A1)\tis "not"\nopen', "نص")
    for _ in range(2):
        write_table(tmp_path / "doubts.tsv", [PlacedDoubt("a.txt", 3, doubt)])
    with (tmp_path / "doubts.tsv").open(encoding="utf-8") as table:
        assert list(csv.reader(table, delimiter="\t")) == [
            ["file", "line", "source", "translation", "reason"],
            ["a.txt", "3", '\'=SUM(A1) is "not" open', "نص", "why"],
        ]
    (tmp_path / "notes.txt").write_text("My work")
    with pytest.raises(InputError, match="not a table of doubts"):
        write_table(tmp_path / "notes.txt", [])
