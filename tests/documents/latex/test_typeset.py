import pypdfium2
import pytest
from latex_documents import needs_tex, read, render, words_on_page, write_paper
from PIL import Image
from stand_ins import Rewriting, in_arabic_letters

from tarjam.core.errors import TarjamError
from tarjam.documents.latex.sandbox import is_sandboxed
from tarjam.documents.latex.typeset import typeset
from tarjam.translator.documents import DocumentOptions, translate_document

pytestmark = needs_tex


def into_french(paper, engine):
    options = DocumentOptions("en", "fr", pdf=True, cache=paper.parent / "cache")
    return translate_document(paper, engine, options)


def test_references_and_the_bibliography_are_resolved(tmp_path):
    (tmp_path / "refs.bib").write_text("@book{a, author={Writer}, title={Rings}, year=2000}")
    body = r"\setcounter{section}{6}See \ref{s} \cite{a} \section{End}\label{s}"
    paper = write_paper(tmp_path, body + r"\bibliographystyle{plain}\bibliography{refs}")
    words = words_on_page(into_french(paper, Rewriting(str.upper)).pdf.read_bytes())
    assert {"SEE", "[1]", "Writer.", "Références"} <= set(words)
    assert not [word for word in words if "?" in word]


def test_segments_that_break_the_build_go_back_and_are_named(tmp_path):
    paper = write_paper(tmp_path, "\n\n".join(["fine words"] * 9 + ["bad one", "fine", "bad two"]))
    # pdfLaTeX has no such character.
    report = into_french(paper, Rewriting(lambda word: "語" if word == "bad" else word.upper()))
    assert [(note.file, note.line) for note in report.restored] == [
        ("paper.tex", 21),
        ("paper.tex", 25),
    ]
    assert {"FINE", "bad", "one", "two"} <= set(words_on_page(report.pdf.read_bytes()))
    assert "語" not in report.main.read_text(encoding="utf-8")


def test_numbers_aligned_on_their_points_and_brackets_in_opened_boxes_read_rightly(tmp_path):
    body = r"""\begin{tabular}{lSD{.}{.}{2}} Name & 5.7 & 23.4\end{tabular}

        \begin{tabular}{lr@{.}l} Name & 6 & 8\end{tabular}

        \setbox0\hbox{one (two) three}\unhbox0"""
    document = read(write_paper(tmp_path, body, r"\usepackage{siunitx,dcolumn}"))
    pdf = typeset(render(document, Rewriting(in_arabic_letters)), "lualatex", once=True).pdf
    text = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    left = {text.get_text_range(at, 1): text.get_charbox(at)[0] for at in range(text.count_chars())}
    for number in "57", "234", "68":
        assert "".join(sorted(number, key=left.get)) == number
    assert left[")"] < left["("]  # in Arabic, PDFium gives a bracket as typed, not as drawn


def test_a_fault_of_the_original_is_called_so(tmp_path):
    with pytest.raises(TarjamError, match=r"original does not compile either: paper.tex, line 4"):
        into_french(write_paper(tmp_path, "Some words.\n\\undefinedthing"), Rewriting(str.upper))
    assert (tmp_path / "paper.fr.tex").exists()


def test_a_missing_tex_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(
        TarjamError, match="texlive-luatex, texlive-latex-recommended and fonts-hosny"
    ):
        into_french(write_paper(tmp_path, "Words."), Rewriting())


def test_a_document_that_loops_is_stopped(tmp_path):
    document = read(write_paper(tmp_path, r"\def\a{\a}\a"))
    assert typeset(document.original(), "pdflatex", seconds=1).fault.is_final


def test_tex_has_no_shell_escape(tmp_path):
    document = read(write_paper(tmp_path, r"escape\the\pdfshellescape"))
    assert "escape0" in words_on_page(typeset(document.original(), "pdflatex", once=True).pdf)


def test_in_the_sandbox_tex_sees_only_the_document(tmp_path):
    if not is_sandboxed():
        pytest.skip("bubblewrap is not available")
    (tmp_path / "private.tex").write_text("x")
    body = rf"\IfFileExists{{\detokenize{{{tmp_path}}}/private.tex}}{{seen}}{{hidden}}"
    document = read(write_paper(tmp_path / "paper", body))
    assert "hidden" in words_on_page(typeset(document.original(), "pdflatex", once=True).pdf)


def test_a_cropped_picture_shows_the_same_part_in_arabic(tmp_path):
    picture = Image.new("RGB", (100, 50), "blue")
    picture.paste("red", (0, 0, 50, 50))
    picture.save(tmp_path / "flag.png", dpi=(72, 72))
    body = r"Words \includegraphics[trim=0 0 55 0,clip,width=3cm]{flag}"
    paper = write_paper(tmp_path, body, r"\usepackage{graphicx}")
    options = DocumentOptions("en", "ar", pdf=True, cache=tmp_path / "cache")
    pdf = translate_document(paper, Rewriting(in_arabic_letters), options).pdf
    page = pypdfium2.PdfDocument(pdf)[0].render().to_pil().convert("RGB")
    colours = {colour for _, colour in page.getcolors(1 << 16)}
    assert ((255, 0, 0) in colours, (0, 0, 255) in colours) == (True, False)
