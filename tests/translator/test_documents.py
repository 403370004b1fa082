import pytest
from latex_documents import body_of, write_paper
from stand_ins import Rewriting

from tarjam.core.errors import InputError, TarjamError
from tarjam.segment import Translation
from tarjam.translator.documents import DocumentOptions, translate_document


@pytest.fixture
def translate(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")

    def run(path, engine=None, **options):
        options = DocumentOptions("en", "ar", cache=cache, **{"engine_id": "one", **options})
        return translate_document(path, engine or Rewriting(str.upper), options)

    return run


def test_one_file_is_written_beside_its_source(tmp_path, translate):
    (tmp_path / "paper.bbl").write_text("entries")
    (tmp_path / "plot.png").write_text("png")
    report = translate(write_paper(tmp_path, r"Some words. \includegraphics{plot}"))
    assert report.written == [tmp_path / "paper.ar.tex", tmp_path / "paper.ar.bbl"]
    assert body_of(report.main) == r"SOME WORDS. \includegraphics{plot}"


def test_a_file_written_elsewhere_takes_its_figures_along(tmp_path, translate):
    (tmp_path / "plot.png").write_text("png")
    translate(write_paper(tmp_path, r"\includegraphics{plot}"), output=tmp_path / "out/new.tex")
    names = {path.name for path in (tmp_path / "out").iterdir()}
    assert names == {"new.tex", "new.tex.tarjam", "plot.png"}


def test_several_files_go_into_a_folder_that_is_not_read_next_time(tmp_path, translate):
    (tmp_path / "part.tex").write_text("More words.")
    report = translate(write_paper(tmp_path, r"\input{part}"))
    assert report.main == tmp_path / "paper.ar/paper.tex"
    assert (tmp_path / "paper.ar/part.tex").read_text() == "MORE WORDS."
    assert len(translate(tmp_path, output=tmp_path / "again").written) == 3


def test_a_path_out_of_the_folder_still_leads_to_the_same_file(tmp_path, translate):
    paper = write_paper(tmp_path / "sheet", r"\input{../macros}\graphicspath{{../figures/}}")
    report = translate(paper, output=tmp_path / "out/deep")
    assert body_of(report.main) == r"\input{../../macros}\graphicspath{{../../figures/}}"
    assert "lies outside the document's folder" in report.summary()


@pytest.mark.parametrize("output", ["paper.tex", "other.tex", "."])
def test_no_input_is_overwritten_even_by_force(tmp_path, translate, output):
    (tmp_path / "part.tex").write_text("More words.")
    paper = write_paper(tmp_path, r"\input{part}")
    with pytest.raises(InputError, match="one of the inputs"):
        translate(paper, output=tmp_path / output, force=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["paper.tex", "part.tex"]


def test_after_an_edit_only_the_changed_segment_is_translated(tmp_path, translate):
    translate(write_paper(tmp_path, "First $x$ part.\n\nSecond part."))
    paper, engine = write_paper(tmp_path, "New part.\n\nFirst $x$ part."), Rewriting(str.upper)
    report = translate(paper, engine)
    assert engine.seen == [("New part.",)]
    assert body_of(report.main) == "NEW PART.\n\nFIRST $x$ PART."
    assert "2 segments, 1 unchanged" in report.summary()
    assert translate(paper, engine_id="two").remembered == 0


def test_the_report_lists_unknown_words_by_frequency(tmp_path, translate):
    class Ignorant:
        def translate_segments(self, segments, count=1):
            return [[Translation(s, unknown=tuple(s[0].split()))] for s in segments]

    report = translate(write_paper(tmp_path, "rare sheaf\n\nsheaf"), Ignorant())
    assert "2 unknown words: sheaf (2), rare (1)" in report.summary()


def test_a_translation_that_loses_a_formula_is_not_used(tmp_path, translate):
    class Forgetful(Rewriting):
        def translate(self, segment):
            return ("lost",)

    report = translate(write_paper(tmp_path, "Let $x$ be."), Forgetful())
    assert body_of(report.main) == "Let $x$ be."
    assert "paper.tex, line 3: left untranslated" in report.summary()


def test_a_text_file_keeps_its_lines_and_formulae(tmp_path, translate):
    path = tmp_path / "notes.TXT"
    path.write_bytes("\ufeff  let $x$ be 5%\r\n\r\nan \\emph{odd} one".encode())
    assert translate(path).main.read_bytes() == b"  LET $x$ BE 5%\r\n\r\nAN \\emph{ODD} ONE"
    both = translate(path, bilingual=True, emphasis=False).main.read_bytes()
    assert both.endswith(b"AN ODD ONE\r\nan \\emph{odd} one")
    with pytest.raises(TarjamError, match="Leave out --pdf"):
        translate(path, pdf=True)


def test_an_unknown_extension_lists_the_known_ones(tmp_path, translate):
    (tmp_path / "paper.odt").touch()
    with pytest.raises(InputError, match=r"one of .*\.tex"):
        translate(tmp_path / "paper.odt")


def test_python_translates_a_file_as_the_command_does(toy, tmp_path):
    (path := tmp_path / "notes.txt").write_text("The real curve $c$ gives a sum.\n")
    report = toy.translate_file(str(path))
    assert report.main == tmp_path / "notes.fr.txt"
    assert report.main.read_text(encoding="utf-8") == "La courbe réelle $c$ donne une somme.\n"
    with pytest.raises(TarjamError, match="mirrored"):
        toy.translate_file(path, notation="backwards")
