"""What the Arabic pages show, on each TeX Live that is at hand."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
from latex_documents import needs_tex, write_paper
from page_order import ARABIC, glyphs_of, order_faults
from stand_ins import Rewriting, in_arabic_letters
from tex_versions import INSTALLATIONS, compile_once, name_of

from tarjam.notation.options import NotationOptions
from tarjam.translator.documents import DocumentOptions, translate_document

pytestmark = needs_tex
each_tex = pytest.mark.parametrize("tex", INSTALLATIONS, ids=name_of)
PACKAGES = Path(__file__).parent / "packages"
MIRRORED = NotationOptions(notation="mirrored", digits="eastern")


def translate(paper, folder, notation=None):
    """Words that start with X stay Latin, as names that an engine does not know."""
    engine = Rewriting(lambda word: word if word[0] == "X" else in_arabic_letters(word))
    options = DocumentOptions(
        "en", "ar", folder / "out", cache=folder / "cache", notation=notation or NotationOptions()
    )
    return translate_document(paper, engine, options).main


def glyphs_on_pages(main, tex=None, program="lualatex"):
    built = compile_once(main, tex, program)
    assert (built.error, built.missing) == ("", [])
    return glyphs_of(built.pdf)


def from_the_left(glyphs, page):
    """Return a page of one line as it is seen, with an underscore for each Arabic word."""
    seen = ""
    for glyph in sorted((g for g in glyphs if g.page == page), key=lambda g: g.left):
        if ARABIC.match(glyph.text) or ("Amiri" in glyph.font and not glyph.text.isdigit()):
            seen = seen.removesuffix("_") + "_"
        else:
            seen += glyph.text
    return seen


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = shutil.copytree(PACKAGES, tmp_path_factory.mktemp("originals"), dirs_exist_ok=True)
    return cache(lambda name: glyphs_on_pages(folder / f"{name}.tex", program="pdflatex"))


@each_tex
@pytest.mark.parametrize("name", sorted(path.stem for path in PACKAGES.glob("*.tex")))
def test_common_packages_compile_with_nothing_reversed(tmp_path, original, name, tex):
    glyphs = glyphs_on_pages(translate(PACKAGES / f"{name}.tex", tmp_path), tex)
    assert order_faults(original(name), glyphs) == []


@each_tex
@pytest.mark.parametrize("name", ["paper", "tables", "slides", "algorithms"])
def test_they_do_so_in_arabic_notation(tmp_path, original, name, tex):
    glyphs = glyphs_on_pages(translate(PACKAGES / f"{name}.tex", tmp_path, MIRRORED), tex)
    assert order_faults(original(name), glyphs, mirrored=True) == []


# \as hides its text from the reader, as an installed package would, so only the set-up orders it.
LINES = {
    r"one \as{XC++} two": "_XC++_",
    r"one \as{12-5} two \as{.5} three": "_.5_12-5_",
    r"one \as{10$^{-3}$} two \as{$^{14}$XC} three": "_14XC_10-3_",
    r"one \as{$a$/$b$} two \as{[0, 1)} three": "_[0,1)_a/b_",
    r"one \as{Xf()} two \as{Xa/Xb/} three/Xc": "Xc/_Xa/Xb/_Xf()_",
    r"one \as{$5$\%} two": "_5%_",
    r"one Xsmith (2001) two.": "._Xsmith(2001)_",
    r"one (two Xa) three": "_(Xa_)_",
    r"one $a<b$ two $c$": "c_a<b_",
    r"one \underline{two $a<b$ three 12} four": "_12_a<b_",
    r"one \setbox0\hbox{two (three 12) four}\unhbox0": "_(12_)_",
    r"one \uline{Xone Xtwo} \sout{Xthree Xfour two}": "_XoneXtwoXthreeXfour_",
    r"Xlatin Xwords $x$ Xalone.": "XlatinXwordsxXalone.",
    r"$a{\scriptsize\mbox{one 12 two}}$": "a_12_",
    r"\begin{tabular}{ll}1&$a<b$\end{tabular}": "a<b1",
    r"\begin{tabular}{r@{ $<$ }l}$a$&$b$\end{tabular}": "a<b",
    r"\begin{tabular}{rcl}$a$&$<$&$b$\end{tabular}": "a<b",
    r"\begin{tabular}{l}\diagbox{$r$}{$c$}\end{tabular}": "cr",
    r"one \xymatrix{a\ar@{}[r]&b} \ytableaushort{12}": "12ab_",
}


@each_tex
def test_each_piece_of_a_line_stands_on_its_side(tmp_path, tex):
    preamble = r"""\usepackage{diagbox,ytableau,xy}\xyoption{all}\usepackage[normalem]{ulem}
        \pagestyle{empty}
        \expandafter\let\csname as\expandafter\endcsname\csname @firstofone\endcsname"""
    paper = write_paper(tmp_path, "\\newpage\n".join(LINES), preamble)
    glyphs = glyphs_on_pages(translate(paper, tmp_path), tex)
    assert {line: from_the_left(glyphs, page) for page, line in enumerate(LINES, 1)} == LINES
    assert order_faults([], glyphs) == []


def test_an_exam_prints_no_english_labels(tmp_path):
    glyphs = glyphs_on_pages(translate(PACKAGES / "examination.tex", tmp_path))
    latin = "".join(g.text for g in glyphs if g.text.isascii() and g.text.isalpha())
    assert latin.partition("Run")[0] == "i"  # a subpart; then the class asks for a second pass
    assert "Page" not in latin


def test_a_plain_paper_gets_no_set_up_for_packages_that_it_lacks(tmp_path):
    text = translate(write_paper(tmp_path, "Some words."), tmp_path).read_text(encoding="utf-8")
    assert not [
        name for name in ("diagbox", "siunitx", "beamer", "thebibliography") if name in text
    ]


def test_under_pdflatex_the_first_error_says_to_choose_lualatex(tmp_path):
    main = translate(write_paper(tmp_path, "Some words."), tmp_path)
    assert compile_once(main, program="pdflatex").error.startswith("! This document needs LuaLaTeX")


@pytest.mark.skipif(not shutil.which("latexmk"), reason="latexmk is not installed")
def test_a_folder_compiles_when_latexmk_is_asked_for_pdflatex_as_on_overleaf(tmp_path):
    paper = write_paper(tmp_path / "paper", "Some words.")
    (paper.parent / "latexmkrc").write_text("$jobname = 'own';")
    main = translate(paper.parent, tmp_path)
    command = ["latexmk", "-pdf", "-interaction=batchmode", main.name]
    assert subprocess.run(command, cwd=main.parent, capture_output=True).returncode == 0
    assert ARABIC.match(glyphs_of((main.parent / "own.pdf").read_bytes())[0].text)


REVERSED = {
    "3 $<$ 7": r"\back{3}\back{$<$ }\back{7 }",
    "10$^{-3}$": r"\back{10}\back{$^{-3}$}",
    "1 250 000": r"\back{1}\back{250 }\back{000 }",
    "C++": r"\back{C}\back{+}\back{+}",
    "Jane Smith": r"\back{Jane}\back{Smith }",
    r"\begin{tabular}{rrr}+&2&5\end{tabular}": r"\back{+}\back{2\quad}\back{5\quad}",
}


def test_the_order_check_finds_what_is_reversed_and_nothing_else(tmp_path):
    back = r"\def\back#1{\setbox0\hbox{#1}\kern-\wd0\copy0\kern-\wd0}\pagestyle{empty}"
    right, wrong = (
        glyphs_on_pages(
            write_paper(tmp_path, "".join(rf"\leavevmode {b}\newpage " for b in bodies), back),
            program="pdflatex",
        )
        for bodies in (REVERSED, REVERSED.values())
    )
    assert order_faults(right, right) == []
    pages = {fault.partition(":")[0] for fault in order_faults(right, wrong)}
    assert pages == {f"page {number + 1}" for number in range(len(REVERSED))}
    letters = [glyph._replace(text="ب") for glyph in right if glyph.page == 5]
    assert "runs from the left" in order_faults([], letters)[0]
