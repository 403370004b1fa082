import pytest
from latex_documents import needs_tex, words_on_page
from stand_ins import Rewriting, in_arabic_letters

from tarjam.notation.options import NotationOptions
from tarjam.segment import Concern, Doubt, Translation, as_written
from tarjam.store.post_edits import PostEdits

WAS = "% tarjam was: "
# The source, the edit to its translation, the new source, and what must come of them.
CASES = {
    "a neighbour changes": (
        "One is odd. Two is even.", ("ONE IS ODD", "mine"), "One is odd. Two is prime.",
        "mine. TWO IS PRIME.",
    ),
    "the sentence moves": (
        "One is odd. Two is even.\n\nThree.", ("IS ODD", "mine"),
        "Two is even.\n\nThree. One is odd.", "TWO IS EVEN.\n\nTHREE. ONE mine.",
    ),
    "its source changes": (
        "One is odd. Two is even.", ("IS EVEN", "mine"), "One is odd. Two is not odd.",
        f"{WAS}TWO mine.\nONE IS ODD. TWO IS NOT ODD.",
    ),
    "its source changes, and the translation does not": (
        "Let a be odd.", ("BE", "mine"), "Let A be odd.", f"{WAS}LET A mine ODD.\nLET A BE ODD.",
    ),
    "its source is removed": (
        "One is odd.\n\nTwo is even.", ("IS EVEN", "mine"), "One is odd.",
        f"ONE IS ODD.\n{WAS}TWO mine.",
    ),
    "a formula and a number change": (
        "Add $x$ to 3 and $y$.", ("ADD $x$ TO 3 AND $y$", "$y$ or 3 with $x$"),
        "Add $z^2$ to 12 and $y$.", "$y$ or 12 with $z^2$.",
    ),
    "two formulae change places": (
        "So $a$ divides $b$.", ("SO $a$ DIVIDES $b$", "$b$ is a multiple of $a$"),
        "So $b$ divides $a$.", "$a$ is a multiple of $b$.",
    ),
    "one of two like formulae changes": (
        "So $a$ divides $a$.", ("SO $a$ DIVIDES $a$", "$a$ has $a$"), "So $a$ divides $b$.",
        f"{WAS}$a$ has $a$.\nSO $a$ DIVIDES $b$.",
    ),
    "a number that was spelt out changes": (
        "Take 2 sets.", ("2 SETS", "a pair"), "Take 3 sets.", f"{WAS}TAKE a pair.\nTAKE 3 SETS.",
    ),
    "a display with words changes": (
        "We have \\[x \\text{ if so } y\\] here.", ("WE HAVE", "mine"),
        "We have \\[x \\text{ if so } z\\] here.",
        "mine\n\\[\\text{\\tarjamtext{$x$ IF SO $z$}}\\]\nHERE.",
    ),
    "a footnote changes beside an edit": (
        "One\\footnote{A note. And more.} is odd.", ("IS ODD", "mine", "A NOTE", "ours"),
        "One\\footnote{A note. And less.} is odd.", "ONE\\footnote{ours. AND LESS.} mine.",
    ),
    "a paragraph is added beside an edit": (
        "One is odd.\n\nTwo is even.", ("TWO IS", "My own is even.\n\n\\medskip\nbis IS"),
        "One is odd.\n\nTwo is prime.",
        f"ONE IS ODD.\n\nMy own is even.\n\n\\medskip\n{WAS}bis IS EVEN.\nTWO IS PRIME.",
    ),
    "a sentence is added": (
        "One is odd. Two is even.", ("ODD.", "ODD. Mine is odd."), "One is small. Two is big.",
        "ONE IS SMALL. Mine is odd. TWO IS BIG.",
    ),
    "a comment gets a new neighbour": (
        "One is odd.", ("ODD.", "ODD. % check"), "One is odd. Two is even.",
        "ONE IS ODD. % check\n TWO IS EVEN.",
    ),
    "a deleted sentence stays deleted": (
        "One is odd. Two is even. Three.", ("TWO IS EVEN. ", ""), "One is odd. Two is even. Four.",
        "ONE IS ODD. FOUR.",
    ),
    "a span reaches over a change": (
        "One is odd. Two is even.", ("IS ODD", "\\textbf{IS ODD", "TWO IS", "TWO} IS"),
        "One is odd. Two is big.", f"{WAS}TWO}} IS EVEN.\nONE \\textbf{{IS ODD. }}TWO IS BIG.",
    ),
    "the lines are wrapped anew": (
        "One is odd. Two is even.", ("IS ODD", "\nmine", "IS EVEN", "IS\nEVEN"),
        "One is odd. Two is big.", "ONE \nmine. TWO IS BIG.",
    ),
    "the second of two like sentences": (
        "First. It is so.\n\nLast. It is so.", ("LAST. IT IS SO", "LAST. mine"),
        "Last. It is so.\n\nFirst. It is so.", "LAST. mine.\n\nFIRST. IT IS SO.",
    ),
    "a cell and a heading": (
        "\\section{Sets}\n\\begin{tabular}{ll}Name & Size\\end{tabular}",
        ("SETS", "SETS too", "NAME", "who"),
        "\\section{Sets}\n\\begin{tabular}{ll}Name & Age\\end{tabular}",
        "\\section{SETS too}\n\\begin{tabular}{ll}who & AGE\\end{tabular}",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("first", "edit", "second", "merged"), CASES.values(), ids=CASES)
def test_an_edit_outlives_a_change_of_the_source(desk, first, edit, second, merged):
    desk.translate(first)
    desk.edit(*edit)
    assert desk.translate(second) == merged
    assert desk.translate() == merged


def test_the_report_names_the_line_of_the_old_edit(desk):
    desk.translate("One is odd.\n\nTwo is even.")
    desk.edit("IS EVEN", "mine")
    desk.translate("One is odd.\n\nTwo is big.")
    (note,) = desk.report.revised
    assert desk.report.main.read_text().split("\n")[note.line - 1] == f"{WAS}TWO mine."
    assert f"paper.ar.tex, line {note.line}: the source has changed" in desk.report.summary()


def test_lines_added_to_the_preamble_stay_while_the_set_up_changes(desk):
    desk.translate("One is odd.")
    desk.edit(
        "\n\\begin{document}", "\n\\usepackage{mine}\n\\begin{document}", "% Tr", "% me\n% Tr"
    )
    desk.translate("One is odd.", r"\usepackage{listings,tikz}", review=True)
    merged = desk.report.main.read_text()
    desk.translate(review=True, force=True)
    assert merged.startswith("% me\n")
    assert (
        merged[5:].replace("\\usepackage{mine}\n", "") == desk.report.main.read_text() != merged[5:]
    )


def test_another_model_changes_only_what_was_not_edited(desk):
    desk.translate("One is odd. Two is even.")
    desk.edit("IS ODD", "mine")
    desk.engine = Rewriting(str.swapcase)
    assert desk.translate() == "ONE mine. tWO IS EVEN."


def test_a_doubt_and_its_colour_go_with_their_sentence(desk):
    class Doubting(Rewriting):
        def translate_segments(self, segments, count=1):
            ranked = super().translate_segments(segments)
            texts = [as_written(best.pieces) for (best,) in ranked]
            doubts = [(Doubt(Concern.MEANING, "3 is lost", "", text),) for text in texts]
            return [
                [Translation(b.pieces, doubts=d)] for (b,), d in zip(ranked, doubts, strict=True)
            ]

    desk.engine = Doubting(str.upper)
    desk.translate("Take $x$ here.", review=True)
    desk.edit("% tarjam [!] 3 is lost\n", "", "TAKE", "mine")
    assert desk.translate("Take $y$ here.", review=True).endswith("mine $y$ HERE.\\tarjamsure{}")
    assert desk.translate() == "mine $y$ HERE."


@pytest.mark.parametrize(
    "chosen",
    [
        {"notation": "mirrored", "digits": "eastern"},
        {"notation": "mirrored", "dialect": "arabtex"},
        {"notation": "mirrored", "dialect": "arabtex", "encoding": "iso-8859-6"},
    ],
)
def test_a_formula_changes_under_an_edit_in_any_notation(desk, chosen):
    def translated(body, **options):
        notation = NotationOptions.choose(**chosen)
        desk.write(body, notation=notation, **options)
        return desk.report.main.read_bytes()

    desk.engine = Rewriting(in_arabic_letters)
    word, mine = (
        w.encode(chosen.get("encoding", "utf-8")) for w in (in_arabic_letters("add"), "يي")
    )
    first = translated("We add $x+1$ to 3 sets. One more.")
    desk.report.main.write_bytes(first.replace(word, mine))
    merged = translated(second := "We add $y^2$ to 14 sets. One less.")
    assert desk.report.main.parent == desk.folder
    assert merged == translated(second, force=True).replace(word, mine)


def test_text_keeps_its_edits_and_the_editors_line_ends(desk):
    (path := desk.folder / "notes.txt").write_text("One is odd. Two.\nThree is $x$.\nFour.\n")
    desk.write(path=path)
    desk.report.main.write_bytes("\ufeffmine. TWO.\r\n$x$ ours.\r\nfour!\r\n".encode())
    path.write_text("Zero.\nOne is odd. Two.\nThree is $y$.\nFive.\n")
    desk.write(path=path)
    merged = "\ufeffZERO.\r\nmine. TWO.\r\n$y$ ours.\r\n# tarjam was: four!\r\nFIVE.\r\n"
    assert desk.report.main.read_bytes() == merged.encode()


def test_edits_become_corrections_when_asked(desk):
    desk.engine, store = Rewriting(in_arabic_letters), PostEdits(desk.folder / "e.db", "en", "ar")
    notation = NotationOptions.choose(notation="mirrored", digits="eastern")
    desk.translate(r"We add $x+1$ to \emph{3} sets, or 5\%. One more.", notation=notation)
    desk.edit(in_arabic_letters("add"), "نجمع")
    desk.translate(notation=notation, corrections=store)
    (edit,) = store.in_force()
    expected = as_written(desk.engine.translate(edit.source))
    assert as_written(edit.target) == expected.replace(in_arabic_letters("add"), "نجمع")


@needs_tex
def test_the_pdf_has_the_edits_and_what_they_read(desk):
    desk.translate("One is odd. Two is even.")
    (desk.folder / "own.tex").write_text("ours")
    desk.edit("IS ODD.", "mine. \\input{own}")
    desk.translate("One is odd. Two is big.", pdf=True)
    assert {"mine", "ours", "BIG"} <= {
        w.strip(".") for w in words_on_page(desk.report.pdf.read_bytes())
    }
