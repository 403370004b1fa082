import subprocess

import pytest
from latex_documents import body_of, needs_tex, words_on_page, write_paper
from stand_ins import Rewriting

from tarjam.core.errors import TarjamError
from tarjam.notation.options import NotationOptions
from tarjam.translator.documents import DocumentOptions, translate_document

ENGINE = Rewriting(lambda word: {"Let": "ليكن", "if": "إذا"}.get(word, word))


def translate(path, target="ar", **notation):
    chosen = NotationOptions(**notation)
    options = DocumentOptions("en", target, cache=path.parent / "cache", notation=chosen)
    return translate_document(path, ENGINE, options)


def test_a_paper_is_converted_and_gets_its_style_file(tmp_path):
    paper = write_paper(tmp_path, r"Let $x\in\R$", r"\newcommand\R{\mathbb{R}}")
    report = translate(paper, notation="mirrored")
    assert body_of(report.main) == r"ليكن $س\in\mathstruck{ح}$"
    assert {"tarjam-math.sty", "tarjam-math.lua"} < {path.name for path in report.written}
    assert r"\arabmath\warabnum\alpwithdots\funwithdots" in report.main.read_text("utf-8")


def test_the_report_lists_the_letters_and_what_stayed_with_its_line(tmp_path):
    report = translate(write_paper(tmp_path, "$x$\n\n\\[\\foo+y\\]"), notation="alphabetic")
    assert [line.replace("\u200e", "") for line in report.remarks] == [
        "1 of 2 formulae are in alphabetic notation",
        "Letters: x → س, y → ص",
        r"paper.tex, line 5: the formula stays left to right: \foo has no rule.",
    ]
    assert r"\begin{latinmath}\[\foo+ص\]\end{latinmath}" in body_of(report.main)


def test_each_formula_gets_the_definition_in_force(tmp_path):
    paper = write_paper(tmp_path, r"$\v$\renewcommand\v{y}$\v$", r"\renewcommand\v{x}")
    assert body_of(translate(paper, notation="mirrored").main) == r"$س$\renewcommand\v{y}$ص$"


def test_a_saved_meaning_is_not_confused_with_the_new_one(tmp_path):
    paper = write_paper(tmp_path, r"$x\old y$ $\div$", r"\let\old\div\renewcommand\div{z}")
    assert body_of(translate(paper, notation="mirrored").main) == r"{\latinmath$س\old ص$} $ع$"


def test_a_label_is_mirrored_unless_it_points_at_its_picture(tmp_path):
    body = r"\begin{tikzpicture}\node{$x<1$};\node{$\to$};\end{tikzpicture}"
    written = body_of(translate(write_paper(tmp_path, body), notation="mirrored").main)
    assert r"\node{{\arabmath$س<1$}};\node{{\latinmath$\to$}};" in written


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"digits": "eastern"}, "ليكن $x=١٫٥$ ١٬٢٠٠٫٥ H2O\r\n\r\n\\[\\sum y\\]\r\n"),
        ({"notation": "alphabetic"}, "ليكن $س=1{,}5$ 1,200.5 H2O\r\n\r\n\\[\\csum ص\\]\r\n"),
    ],
)
def test_a_text_file_is_converted_line_for_line(tmp_path, options, expected):
    (tmp_path / "notes.txt").write_bytes(b"Let $x=1.5$ 1,200.5 H2O\r\n\r\n\\[\\sum y\\]\r\n")
    assert translate(tmp_path / "notes.txt", **options).main.read_bytes().decode() == expected


@pytest.mark.parametrize(("encoding", "code"), [("utf-8", "utf8"), ("iso-8859-6", "iso8859-6")])
def test_the_arabtex_dialect_writes_for_rydarab(tmp_path, encoding, code):
    paper = write_paper(tmp_path, r"Let $\sum x$")
    report = translate(paper, notation="alphabetic", dialect="arabtex", encoding=encoding)
    text = report.main.read_bytes().decode(encoding)
    assert r"\begin{RLtext}ليكن $\csum س$\end{RLtext}" in text
    assert r"\usepackage{rydarab}" in text and rf"\setcode{{{code}}}" in text
    assert "babel" not in text
    assert report.written == [report.main]


def test_a_character_that_the_encoding_lacks_is_named_and_nothing_is_written(tmp_path):
    paper = write_paper(tmp_path, "Let Erdős")
    with pytest.raises(TarjamError, match=r"ISO-8859-6 lacks 'ő' \(U\+0151"):
        translate(paper, notation="mirrored", dialect="arabtex", encoding="iso-8859-6")
    assert not (tmp_path / "paper.ar.tex").exists()


def test_another_language_has_no_arabic_notation(tmp_path):
    with pytest.raises(TarjamError, match="are for Arabic"):
        translate(write_paper(tmp_path, "$x$"), "fr", notation="mirrored")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Let 3 $<$ 7 if x + 1 = -2.5", r"ليكن $٣ < ٧$ إذا $س + ١ = -٢٫٥$"),
        (r"$80\cdot 8$ $x\cdot y$", r"$٨٠\times ٨$ $س\cdot ص$"),
        ("if$x$", "إذا~$س$"),
        ("Let H$_2$O", r"ليكن \tarjamltr{H$_2$O}"),
        (r"$x$\tikz{\node{x};\node{y};}", r"$س$\tikz{\node{{\arabmath$س$}};\node{y};}"),
    ],
)
def test_arabic_notation_leaves_nothing_to_be_misread(tmp_path, body, expected):
    report = translate(write_paper(tmp_path, body), notation="mirrored", digits="eastern")
    assert body_of(report.main) == expected


def test_a_column_sum_is_not_mirrored(tmp_path):
    body = r"\[\begin{array}{rrr} &4&7\\ +&2&5\\ \hline &7&2\end{array}\]"
    report = translate(write_paper(tmp_path, body), notation="mirrored")
    assert body_of(report.main) == rf"\begin{{latinmath}}{body}\end{{latinmath}}"


@needs_tex
@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-6"])
def test_the_arabtex_dialect_compiles_under_arabtex(tmp_path, encoding):
    preamble = r"""\usepackage{amsmath}\newtheorem{theorem}{Let}
        \newcommand\R{\ensuremath{\mathbf{Q}}}\newcommand\term[1]{\textbf{#1}}"""
    body = r"""\section{Let $x$}\label{s}
        Let~\ref{s} \R\ \term{Let \emph{if}} {\em if} 50\% Smith\footnote{Let~\ref{s}.} \verb|a_b|
        \begin{theorem}[Let] Let \(x\) \[\begin{cases} 1 & \text{if } x>0\end{cases}\] if.
        \end{theorem}"""
    paper = write_paper(tmp_path, body, preamble)
    main = translate(paper, dialect="arabtex", encoding=encoding).main
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", main.name]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout.decode("latin-1")[-2000:]
    assert {"Q", "Smith"} <= words_on_page(main.with_suffix(".pdf").read_bytes()).keys()
