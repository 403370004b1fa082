import re

import pytest
from latex_documents import body_of, needs_tex, read, render, words_on_page, write_paper
from stand_ins import Rewriting, in_arabic_letters

from tarjam.documents.document import Style
from tarjam.documents.hook import Rewritten
from tarjam.documents.latex.typeset import typeset
from tarjam.segment import marks


def written(tmp_path, body, *pieces, target="ar", **style):
    """The body when its first segment becomes `pieces`, where a number stands for a mark."""
    document = read(write_paper(tmp_path, body))
    first, *rest = (passage.segment for passage in document.passages)
    translation = tuple(p if isinstance(p, str) else marks(first)[p] for p in pieces)
    rendering = document.render([translation, *rest], Style("en", target, **style))
    return body_of(rendering.files["paper.tex"])


@pytest.mark.parametrize(
    ("body", "pieces", "expected"),
    [
        ("text", [r"5% & $ _ {#} \input"], r"5\% \& \$ \_ \{\#\} \textbackslash{}input"),
        ("text", ["a\n\nb ^^5c"], r"a b \textasciicircum{}\textasciicircum{}5c"),
        (r"use \LaTeX.", [0, "ب"], r"\LaTeX{}ب"),
        (r"use \LaTeX.", [0, " ب"], r"\LaTeX{} ب"),
        (r"\item$x$ is", ["و", 0], r"\item و$x$"),
        (r"\item text", ["[0, 1)"], r"\item \relax [0, 1)"),
        (r"\item[text] a", ["x] y"], r"\item[{x] y}] a"),
        ("one% why\n, two", ["a", 0, " b"], "a% why\n{} b"),
        ("one% why\n, two\nx", ["a", 0], "a% why\n{}"),
        (r"see~\ref{a}", ["x ", 0], r"x~\ref{a}"),
        (r"\index{text}", ["a!b"], r'\index{a"!b}'),
        (r"\todo[caption=text]{}", ["a, b=c"], r"\todo[caption={a, b=c}]{}"),
        (r"$\text{ otherwise }$", ["وإلا"], r"$\text{ \tarjamtext{وإلا} }$"),
        (r"an \emph{open} set", ["x ", 0, "y", 1], r"x \emph{y}"),
    ],
)
def test_a_translation_stays_text_wherever_it_lands(tmp_path, body, pieces, expected):
    assert written(tmp_path, body, *pieces) == expected


def test_french_punctuation_is_tied_to_its_word(tmp_path):
    assert written(tmp_path, "text", "« oui » : non ?", target="fr") == "«~oui~»~: non~?"


def test_emphasis_can_be_dropped_without_touching_formulae(tmp_path):
    document = read(write_paper(tmp_path, r"\emph{all} or {\bf some} of $\textbf{x}$"))
    rendering = render(document, Rewriting(str.upper), emphasis=False)
    assert body_of(rendering.files["paper.tex"]) == r"{ALL} OR { SOME} OF $\textbf{x}$"


def test_a_notation_sees_each_formula_with_the_macros_then_in_force(tmp_path):
    class Recorder:
        right_to_left = for_arabtex = False

        def rewrite(self, formulae, macros):
            self.seen = [(f.opening, f.body, f.line, f.macros[r"\a"].body) for f in formulae]
            return Rewritten(["F", "G"], ["% added"], {"extra.sty": "x"}, ["done"])

    body = "\\def\\a{1}Let $x$ be.\n\\def\\a{2}\\[y \\text{ if $z$}\\]"
    notation = Recorder()
    rendering = render(read(write_paper(tmp_path, body)), Rewriting(str.upper), notation=notation)
    assert notation.seen == [("$", "x", 3, "1"), (r"\[", r"\text{\tarjamtext{$y$ IF $z$}}", 4, "2")]
    assert body_of(rendering.files["paper.tex"]) == "\\def\\a{1}LET F BE.\n\\def\\a{2}G"
    assert b"% added\n\\begin{document}" in rendering.files["paper.tex"]
    assert (rendering.files["extra.sty"], rendering.report) == (b"x", ["done"])


@needs_tex
def test_the_page_runs_from_the_right_but_formulae_code_and_diagrams_do_not(tmp_path):
    preamble = r"""\usepackage[T1]{fontenc}\usepackage[english]{babel}
        \usepackage{lmodern,amsmath,tikz-cd}"""
    body = r"""
        First $111$ then $222 \quad 333$ and {\tt call(x);} too.
        \begin{align*} 444 &= 0 \end{align*}
        \begin{center}\begin{tikzcd} 555 \arrow[r] & 666 \end{tikzcd}\end{center}
        \begin{verbatim}
left(side);
\end{verbatim}
        \begin{thebibliography}{9}\bibitem{a} Writer, Title.\end{thebibliography}"""
    document = read(write_paper(tmp_path, body, preamble))
    build = typeset(render(document, Rewriting(in_arabic_letters)), "lualatex", once=True)
    left = {word: place[0] for word, place in words_on_page(build.pdf).items()}
    assert left["222"] < left["333"] < left["111"]
    assert 250 < left["444"] < 310
    assert left["555"] < left["666"]
    assert "call(x);" in left
    assert left["left(side);"] < 150
    assert left["[1]"] < left["Writer,"] < left["Title."] < 250


@needs_tex
@pytest.mark.parametrize(("target", "program"), [("ar", "lualatex"), ("fr", "pdflatex")])
def test_a_bilingual_page_has_the_source_after_each_paragraph(tmp_path, target, program):
    body = r"""\section{Heading} Alpha\footnote{Note} is \begin{equation}x\label{a}\end{equation}

        Beta has \begin{equation}y\end{equation}"""
    document = read(write_paper(tmp_path, body, r"\usepackage{amsmath,hyperref}"))
    rewrite = in_arabic_letters if target == "ar" else str.upper
    rendering = render(document, Rewriting(rewrite), target, bilingual=True)
    words = words_on_page(typeset(rendering, program, once=True).pdf)
    assert words["Heading"][1] < words["Alpha"][1] < words["Beta"][1]
    assert {word for word in words if re.fullmatch(r"\(\d\)", word)} == {"(1)", "(2)"}
    assert body_of(rendering.files["paper.tex"]).count(r"\footnote") == 1


@needs_tex
def test_the_authors_own_names_outlast_the_set_up(tmp_path):
    preamble = r"\usepackage{amsthm}\renewcommand{\proofname}{Answer}\def\strong#1#2{#2#1}"
    document = read(write_paper(tmp_path, r"\begin{proof}\strong{1}{2}\end{proof}", preamble))
    build = typeset(render(document, Rewriting(str.upper)), "lualatex", once=True)
    assert {"ANSWER", "21"} <= {word.strip(".") for word in words_on_page(build.pdf)}


@needs_tex
def test_a_running_head_is_unharmed_when_the_page_ends_inside_code(tmp_path):
    preamble = r"\pagestyle{myheadings}\markright{Writer}"
    body = "\\begin{verbatim}\n" + "code\n" * 60 + "\\end{verbatim}"
    rendering = render(read(write_paper(tmp_path, body, preamble)), Rewriting())
    words = words_on_page(typeset(rendering, "lualatex", once=True).pdf)
    assert set(words) == {"Writer", "code", "1", "2"}
