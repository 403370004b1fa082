"""An option does what it says, or is refused before anything is written."""

import gzip

import pytest


@pytest.fixture
def run(tarjam, toy_config, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.txt").write_text("The sum is real.\n")
    (tmp_path / "t.tex").write_text("The sum is real.\n")
    (tmp_path / "t.md").write_text("The sum is real.\n")
    return lambda words: tarjam(
        *words.split(), "--system", toy_config, "--workdir", tmp_path, stdin="A sum.\n"
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("translate t.tex --output o.pdf", "add --pdf"),
        ("translate t.txt --output o.docx", "End its name with .txt"),
        ("translate t.md --output o.html", "End its name with .md"),
        ("translate t.txt --output -", "- is none"),
        ("translate t.txt --doubts o.xlsx", "not a .xlsx file"),
        ("translate t.tex --notation-rules no.yaml", "does nothing"),
        ("translate t.tex --trust", "Add --pdf"),
        ("translate t.txt --root .", "folder of a .tex file"),
        ("translate --bilingual", "does nothing to standard input"),
        ("translate --keep-edits", "does nothing to standard input"),
        ("corpus t.txt t.tex --output p.tmx", "not a .tmx file"),
        ("corpus t.txt t.tex --side target", "lone document"),
        ("corpus t.txt --output -", "- is none"),
    ],
)
def test_an_option_that_cannot_do_what_it_says_is_refused(run, words, message, tmp_path):
    result = run(words)
    assert result.status and message in result.err
    assert not [name for name in ("-", "o.*", "p.*", "t.fr.*") if list(tmp_path.glob(name))]


def test_a_corpus_is_packed_if_its_name_says_so(run, tmp_path):
    assert run("corpus t.txt --output c.txt.gz").status == 0
    assert gzip.decompress((tmp_path / "c.txt.gz").read_bytes()) == b"The sum is real.\n"
