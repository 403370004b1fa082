import pytest
from latex_documents import body_of, needs_tex, read, render, words_on_page, write_paper
from stand_ins import Rewriting

from tarjam.documents.latex.typeset import typeset
from tarjam.segment import as_written


@pytest.mark.parametrize(
    ("formula", "sentences"),
    [
        (r"\begin{cases} 1 & \text{if } x>0, \\ 0 & \text{otherwise}\end{cases}",
         ["if $x>0$,", "otherwise"]),
        (r"\begin{array}{lll} 1 & \mbox{if} & x>0\end{array}", ["if $x>0$"]),
        (r"a = 1 \quad\text{only if}\quad b = 2 \label{q}", ["$a = 1$ only if $b = 2$"]),
        (r"\begin{split} a &= b \text{ for all } x \end{split}", ["for all $x$"]),
        (r"S = \{ n : n \text{ is odd} \}", ["$n$ is odd"]),
        (r"\left( \text{if $p$ divides } n \right)", ["if $p$ divides $n$"]),
        (r"f \text{ on } ]0, 1[", ["$f$ on $]0, 1[$"]),
        (r"2 \cdot \text{number of sides} + x_{\text{in}}", ["number of sides", "in"]),
    ],
)  # fmt: skip
def test_the_words_of_a_formula_are_read_with_what_they_join(tmp_path, formula, sentences):
    document = read(write_paper(tmp_path, rf"\[{formula}\]"))
    assert [as_written(passage.segment) for passage in document.passages] == sentences


def test_in_french_the_mathematics_stays_outside_the_text(tmp_path):
    document = read(write_paper(tmp_path, r"$1 \text{ if } x>0$"))
    rendering = render(document, Rewriting(lambda word: "si"), "fr")
    assert body_of(rendering.files["paper.tex"]) == r"$ 1 \text{ si } x>0 $"


@needs_tex
def test_if_stands_on_the_right_of_its_condition(tmp_path):
    body = r"\[\begin{cases} 111 & \text{if } 222 \text{ and } 333\end{cases}\]"
    document = read(write_paper(tmp_path, body, r"\usepackage{amsmath}"))
    rendering = render(document, Rewriting({"if": "د", "and": "و"}.get))
    page = words_on_page(typeset(rendering, "lualatex", once=True).pdf)
    order = ["111", "333", "و", "222", "د"]
    assert sorted(order, key=lambda word: page[word][0]) == order
