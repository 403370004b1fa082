import hashlib
import json
import shutil
import subprocess
import sys

import pytest
from latex_documents import write_paper

from tarjam.adapt.documents import read_prose
from tarjam.core.errors import InputError
from tarjam.core.guard import Guard


@pytest.fixture
def book(desk):
    (desk.folder / "a.tex").write_text("One is odd. Two is even.\n")
    (desk.folder / "b.tex").write_text("Three is prime.\n")
    desk.write(r"\input{a} \input{b}")
    return desk.folder / "paper.ar"


def test_an_edit_follows_its_sentence_to_another_file(desk, book):
    desk.edit("IS EVEN", "mine", path=book / "a.tex")
    desk.edit("IS PRIME", "ours", path=book / "b.tex")
    (desk.folder / "a.tex").write_text("One is odd.\n")
    (desk.folder / "c.tex").write_text("Two is even.\n")
    desk.write(r"\input{a} \input{c}")
    assert (book / "c.tex").read_text() == "TWO mine.\n"
    assert not (book / "b.tex").exists()
    assert (book / "b.tex.1.bak").read_text() == "THREE ours.\n"


def test_merging_needs_only_what_lies_beside_the_output(desk, book, tmp_path_factory):
    desk.edit("IS EVEN", "mine", path=book / "a.tex")
    desk.folder = shutil.move(desk.folder, tmp_path_factory.mktemp("colleague") / "moved")
    (desk.folder / "b.tex").write_text("Four.\n")
    desk.write()
    texts = [(desk.folder / "paper.ar" / name).read_text() for name in ("a.tex", "b.tex")]
    assert texts == ["ONE IS ODD. TWO mine.\n", "FOUR.\n"]
    assert not (desk.folder / ".cache").exists()


def test_edits_stay_when_one_file_grows_into_several(desk):
    desk.write("One is odd. Two is even.")
    desk.edit("IS EVEN", "mine")
    (desk.folder / "a.tex").write_text("Two is even.\n")
    desk.write("One is odd.\n\\input{a}")
    assert (desk.folder / "paper.ar/a.tex").read_text() == "TWO mine.\n"


@pytest.mark.parametrize("written", range(4))
def test_a_run_that_was_killed_is_finished_by_the_next(desk, book, monkeypatch, written):
    desk.edit("IS EVEN", "mine", path=book / "a.tex")
    (desk.folder / "a.tex").write_text("Zero.\n\nOne is odd. Two is even.\n")
    (desk.folder / "b.tex").write_text("Four.\n")
    puts = iter([Guard.put] * written)
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(Guard, "put", lambda *arguments: next(puts)(*arguments))
        desk.write()
    (desk.folder / "a.tex").write_text("One is odd. Two is even.\n")
    (desk.folder / "b.tex").write_text("Five.\n")
    desk.write()
    texts = [(book / name).read_text() for name in ("a.tex", "b.tex")]
    assert texts == ["ONE IS ODD. TWO mine.\n", "FIVE.\n"]


def test_what_a_killed_run_left_is_removed_by_the_next(desk, book):
    program = "import os, pathlib, sys; from tarjam.core import files\n"
    program += "with files.writing(pathlib.Path(sys.argv[1])): os._exit(9)"
    subprocess.run([sys.executable, "-c", program, book / "a.tex"], check=False)
    assert list(book.glob(".partial-*"))
    desk.write()
    assert not list(book.glob(".partial-*"))


def test_force_starts_afresh_and_keeps_each_copy(desk):
    for word in ("mine", "ours"):
        assert desk.translate("Some words.", force=True) == "SOME WORDS."
        desk.edit("SOME", word)
    desk.write(force=True)
    copies = sorted(desk.folder.glob("*.bak"))
    assert ["mine" in copies[0].read_text(), "ours" in copies[1].read_text()] == [True, True]


@pytest.mark.parametrize("record", [None, "<<<<<<< HEAD", "[{}]"])
def test_without_its_record_an_output_is_left_alone(desk, record):
    desk.write("Some words.")
    desk.edit("SOME", "mine")
    (path := desk.folder / "paper.ar.tex.tarjam").unlink()
    if record:
        path.write_text(record)
    with pytest.raises(InputError, match="already exists"):
        desk.write("Other words.")
    assert "mine WORDS" in desk.report.main.read_text()


def test_a_format_that_cannot_be_merged_keeps_its_edits(desk):
    (path := desk.folder / "app.pot").write_text('msgid "Open"\nmsgstr ""\n')
    desk.write(path=path)
    desk.edit('"OPEN"', '"mine"')
    desk.write(path=path)
    assert "mine" in desk.report.main.read_text()


def test_an_output_keeps_its_mode_and_its_link(desk):
    desk.write("Some words.")
    (real := desk.report.main.rename(desk.folder / "real.tex")).chmod(0o600)
    desk.report.main.symlink_to(real)
    desk.write("Other words.")
    assert "OTHER" in real.read_text()
    modes = [path.stat().st_mode & 0o777 for path in (real, *desk.folder.glob("*.tarjam"))]
    assert modes == [0o600, 0o600]


@pytest.mark.parametrize("is_one_run", [True, False])
def test_two_inputs_do_not_share_an_output(desk, is_one_run):
    first, second = (write_paper(desk.folder / word, f"{word} words.") for word in ("one", "two"))
    guard = Guard(force=True) if is_one_run else None
    desk.write(path=first, output=desk.folder / "out", guard=guard)
    with pytest.raises(InputError, match=r"one/paper\.tex"):
        desk.write(path=second, output=desk.folder / "out", guard=guard)
    assert "ONE WORDS" in desk.report.main.read_text()


def test_a_folder_gives_all_its_documents_and_nothing_that_they_do_not_use(desk):
    source = desk.folder / "p"
    write_paper(source, r"Main words. \input{a} \includegraphics{fig\thepage}", name="main.tex")
    write_paper(source, r"More words. \input{a}", name="supplement.tex")
    for name in ("a.tex", "fig1.png", "referee.txt", "salaries.pdf"):
        (source / name).write_text("Words.")
    desk.write(path=source)
    written = {path.name: path for path in desk.report.written}
    assert written.keys() == {"main.tex", "supplement.tex", "a.tex", "fig1.png", "latexmkrc"}
    assert "MORE WORDS" in written["supplement.tex"].read_text()
    assert "no document uses them: referee.txt, salaries.pdf" in desk.report.summary()


def test_an_output_of_the_first_release_is_merged_while_its_cache_knows_it(desk):
    def hashed(content):
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]

    paper = write_paper(desk.folder, "One is odd.\n\nTwo is big.\n\nFour.")
    (output := desk.folder / "paper.ar.tex").write_text(
        "% Translated by tarjam\n\\old\n\\documentclass{article}\n\n% Set-up for the translation\n"
        "\\makeatletter\n\\old\n\\makeatother\n\\usepackage{own}\n\\begin{document}\n"
        "UN mine.\n\nDEUX ours.\n\nQUATRE.\n\nCINQ EST PARTI.\n\\end{document}\n"
    )
    old = {"One is odd.": "UN IMPAIR.", "Two.": "DEUX.", "Four.": "QUATRE.", "5": "CINQ EST PARTI."}
    (cache := desk.folder / ".cache").mkdir()
    for key, entries in (
        (["written", str(output)], {str(output): "another digest"}),
        (
            ["segments", str(paper), "en", "ar"],
            {hashed(["id", [s]]): [[t], []] for s, t in old.items()},
        ),
    ):
        (cache / f"{hashed(key)}.json").write_text(json.dumps({"version": 1, "entries": entries}))
    before = output.read_text()
    assert desk.translate(earlier_engines=lambda: ["other", "id"]).split("\n\n") == [
        "UN mine.",
        "% tarjam was: DEUX ours.\nTWO IS BIG.",
        "FOUR.",
        "% tarjam was: CINQ EST PARTI.",
    ]
    assert ("\\old\n" in output.read_text(), "{own}" in output.read_text()) == (False, True)
    assert (desk.folder / "paper.ar.tex.1.bak").read_text() == before
    assert not list(cache.iterdir())


def test_a_corpus_takes_no_words_from_the_set_up(desk):
    desk.write("\\section{Measures}\nDraw the graph.", r"\usepackage{amsthm}")
    assert [line.text for line in read_prose(desk.report.main, "ar", {})] == [
        "MEASURES",
        "DRAW THE GRAPH.",
    ]
