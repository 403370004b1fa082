"""Mathematics outside math mode, in lines of text and in documents."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from latex_documents import body_of, needs_tex, read, render, write_paper
from page_order import glyphs_of, order_faults
from stand_ins import Rewriting, in_arabic_letters

from tarjam.documents.direction import with_direction_marks
from tarjam.documents.latex.typeset import typeset
from tarjam.languages.placeholders import class_of
from tarjam.languages.sides import tokeniser_for
from tarjam.segment import as_written
from tarjam.tex.inline import read_line

TOKENISER = tokeniser_for("en", "ar")
WHOLE = {
    "statement": [
        *(r"{\tt mono} = $-1$", "(P) = $f(x)$"),
        *("3 $<$ 7", "3 < 7", "2 + 3 = 5", "7 - 2 = 5", "2x + 3 = 7", "$x =$ 5", "|x| < 5"),
        *("P(heads $|$ fair) = $0.5$", "5 m + 3 m = 8 m", "mean $<$ median", "5! = 120"),
    ],
    "term": [
        "max(a, b)",
        *(r"8 $\div$ 2", "10$^{-3}$", r"2$\times 10^{-3}$", r"10\textsuperscript{3}", "f(x)"),
        *("(2, 5)", "[0, 1)", r"95.2 $\pm$ 0.3", "3 x 4", "n-1", r"2$\pi$", "3(x - 1)"),
    ],
    "number": [
        *("-5", "$-$0.75", "3-7", "2021-03-15", "1 250 000", "1/2", "3:4", "1.5e-3", r"\$5"),
    ],
    "literal": [
        *("C++", "$^{14}$C", "H$_2$O", r"CO\textsubscript{2}", r"AT\&T", "/usr/local/bin"),
        *("+44 20 7946 0000", "A[index(i,j)]"),
    ],
}
EXPRESSIONS = [(kind, text) for kind, texts in WHOLE.items() for text in texts]


def classes(segment):
    return [class_of(word) or word for word in TOKENISER.words(segment).words]


@pytest.mark.parametrize(
    ("kind", "text"),
    [*EXPRESSIONS, ("literal", r"C:\Users\me\notes.txt"), ("literal", "R&D"), ("number", "$5")],
)
def test_an_expression_is_one_word_of_a_line(kind, text):
    words = TOKENISER.words(read_line(f"Take {text} now."))
    assert [class_of(word) or word for word in words.words] == ["Take", f"@{kind}@", "now", "."]
    assert as_written((words.written[1],)) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a 5-year plan", "a @number@ @-@ year plan"),
        ("so $x$ - a good thing", "so @term@ - a good thing"),
        ("the relation $<$ is total", "the relation @term@ is total"),
        ("the $x$-axis (if x > 0)", "the @term@ @-@ axis ( if @statement@ )"),
        ("it is -5 or -6", "it is @number@ or @number@"),
        ("$5 and $10 each", "@number@ and @number@ each"),
        ("see http://a.org/1-2?x=3 now", "see @literal@ now"),
    ],
)
def test_the_words_beside_an_expression_stay_words(text, expected):
    assert classes(read_line(text)) == expected.split()


def test_both_sides_of_a_corpus_name_an_expression_alike():
    english = TOKENISER.line(read_line("at (2, 5) and 3-7")).split()
    arabic = tokeniser_for("ar", "en").line(read_line("عند (2، 5) و3-7")).split()
    assert list(filter(class_of, english)) == list(filter(class_of, arabic))


@pytest.mark.parametrize("text", [text for _, text in EXPRESSIONS] + [r"10\,000", "10--20"])
def test_an_expression_is_set_from_the_left_as_it_was_typed(tmp_path, text):
    document = read(write_paper(tmp_path, f"Take {text}, then stop.\n\n{text}"))
    body = body_of(
        render(document, Rewriting(lambda w: "خذ" if w == "Take" else w)).files["paper.tex"]
    )
    assert body.count(rf"\tarjamltr{{{text}}}") == 2


@pytest.mark.parametrize(
    "body",
    [
        r"\begin{tabular}{lS} Text & -1.25\end{tabular}",
        r"Text \begin{picture}(9,9)\put(0,0){\line(1,0){5}}\end{picture}",
        r"Text\index{C++ code}\hypersetup{pdftitle={The C++ book}}",
        "Text\n\n\\psline(0,0)(1,1)",
    ],
)
def test_what_tex_must_read_bare_is_not_wrapped(tmp_path, body):
    rendering = render(read(write_paper(tmp_path, body)), Rewriting(str.upper))
    assert "tarjamltr" not in body_of(rendering.files["paper.tex"])


def test_an_arrow_between_words_points_the_way_that_they_run(tmp_path):
    body = r"Compact $\implies$ closed, and the arrow $\to$ stays."
    rendering = render(read(write_paper(tmp_path, body)), Rewriting(str.upper))
    expected = r"COMPACT \tarjammirrored{$\implies$} CLOSED, AND THE ARROW $\to$ STAYS."
    assert body_of(rendering.files["paper.tex"]) == expected


def test_plain_text_marks_only_what_unicode_would_scramble():
    [text] = with_direction_marks(("لدينا 1 250 000 وC++ و2x + 3 = 7 و3 < 7 و-5",))
    assert text.split("\u200e")[1::2] == ["1 250 000", "C++", "2x + 3 = 7"]
    assert with_direction_marks(("nous avons 1 250 000",)) == ("nous avons 1 250 000",)


FRAGMENTS = st.sampled_from([
    *("the", "set", "x", "is", "12", "3.5", "$y$", "$y>0$", r"\(z\)", "one,", "(see)", "-", "+"),
    *(r"Poincar\'e's", r"Erd\H{o}s", r"G{\"o}del", r"Gau\ss{}", r"Fran\c{c}ois", r"na\"{\i}ve"),
    *("Theorem~3", r"see~\ref{a}", r"i.e.\ so", "pages 10--20", "so---then", "``open''"),
    *(r"{\em open set}", r"{\bf a $y$ set}", r"\emph{non}linear", r"\textbf{5}", r"{\tt code}"),
    *(r"\cite[3]{a}", r"set\label{a}", r"\LaTeX", r"\url{a.org}", r"\verb|a b|", r"10\,000"),
    *(text for _, text in EXPRESSIONS),
])  # fmt: skip


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(FRAGMENTS, max_size=6))
def test_a_line_and_a_document_are_tokenised_alike(tmp_path_factory, fragments):
    text = " ".join(["Take", *fragments, "there."])
    [passage] = read(write_paper(tmp_path_factory.getbasetemp(), text)).passages
    assert classes(read_line(text)) == classes(passage.segment)


@needs_tex
def test_nothing_is_reversed_on_the_page(tmp_path):
    body = "\n\n".join(f"Take {text} there." for _, text in EXPRESSIONS if "P(" not in text)
    body += (
        "\n\n"
        + r"Take $\implies$ there \begin{tabular}{rrr} &4&7\\ +&2&5\\ \hline &7&2\end{tabular}"
    )
    document = read(write_paper(tmp_path, body, r"\usepackage{amsmath,fontspec}"))
    engine = Rewriting(lambda word: in_arabic_letters(word) if word in ("Take", "there") else word)
    rendering = render(document, engine)
    assert r"\tarjamfigures\begin{tabular}" in body_of(rendering.files["paper.tex"])
    original, translation = (
        typeset(r, "lualatex", once=True) for r in (document.original(), rendering)
    )
    assert not order_faults(glyphs_of(original.pdf), glyphs_of(translation.pdf))
