"""Layouts that lose or garble text unless they are recognised."""

import pypdfium2
import pytest
from papers import compile_in, translate
from stand_ins import Rewriting

from tarjam.segment import as_written

PROSE = (
    "Every continuous function on a compact set is bounded and attains its maximum. The first "
    "coefficient is sufficiently small, and the difference of the two functions is finite. Every "
    "bounded sequence has a convergent subsequence, and therefore the space is complete."
)
CELLS = r"\\".join([r"Newton method & quadratic order & twelve steps & rather costly"] * 4) + r"\\"


def read(folder, body, preamble="", options=""):
    """Return the segments that the engine is given, the rebuilt LaTeX, and the report."""
    start = rf"\documentclass[{options}]{{article}}{preamble}\begin{{document}}"
    return read_pdf(compile_in(folder, start + body + r"\end{document}"))


def read_pdf(path):
    report = translate(path, engine := Rewriting())
    return list(map(as_written, engine.seen)), report.main.read_text(encoding="utf-8"), str(report)


def numbered(count):
    return [f"Part {number}: {PROSE}" for number in range(count)]


def pictures(folder):
    return pypdfium2.PdfDocument(folder / "paper-original.pdf")


@pytest.mark.parametrize(
    ("package", "options"),
    [("", ""), ("right", ""), ("modulo", ""), ("", "twocolumn")],
)
def test_line_numbers_are_left_out_and_reported(package, options, tmp_path):
    preamble = rf"\usepackage[{package}]{{lineno}}\linenumbers"
    segments, _, report = read(tmp_path, "\n\n".join(numbered(18)), preamble, options)
    assert segments == numbered(18)
    assert "Line numbers are left out: pages 1-2" in report


def test_the_numbers_of_a_list_are_no_line_numbers(tmp_path):
    items = "".join(rf"\item[{n}] Prove that the sequence is bounded." for n in range(1, 5))
    _, text, report = read(tmp_path, rf"{PROSE}\begin{{itemize}}{items}\end{{itemize}}")
    assert "3 Prove that" in text
    assert "Line numbers" not in report


@pytest.mark.parametrize("package", ["lscape", "pdflscape"])
def test_a_landscape_page_is_read_and_its_pictures_are_upright(package, tmp_path):
    first, second, third = numbered(3)
    body = rf"{first}\begin{{landscape}}{second}\par\rule{{6cm}}{{2cm}}\end{{landscape}}{third}"
    segments, _, _ = read(tmp_path, body, rf"\usepackage{{{package}}}")
    assert segments == numbered(3)
    (picture,) = pictures(tmp_path)
    assert picture.get_size() == pytest.approx((171, 58), abs=2)
    assert picture.render(grayscale=True).to_numpy().mean() < 20


@pytest.mark.parametrize("angle", [8, -45, 90])
def test_a_tilted_note_is_read_in_its_place(angle, tmp_path):
    first, second = numbered(2)
    note = "Warning: the matrix must be symmetric before the method is applied."
    body = rf"{first}\par\rotatebox{{{angle}}}{{\parbox{{7cm}}{{{note}}}}}\par {second}"
    assert read(tmp_path, body, r"\usepackage{graphicx}")[0] == [first, note, second]


def test_a_watermark_is_reported(tmp_path):
    body = rf"{PROSE}\par\rotatebox{{45}}{{\Huge DRAFT}}"
    segments, _, report = read(tmp_path, body, r"\usepackage{graphicx}")
    assert segments == [PROSE]
    assert '"DRAFT", are left out: page 1' in report


@pytest.mark.parametrize(
    "drawing",
    [
        r"\foreach\x in{0,2,4}{\fill(\x,0)circle(2pt)node[above=9pt]{vertex};}",
        r"\clip(0,0)rectangle(4,2);\draw(0,-9)--(4,9);\node at(1,1){vertex};",
        r"\draw(0,0)--(5,0);\draw(0,1)--(5,1);\node at(2,.5){vertex};",
        r"\foreach\y in{0,1}{\node[draw]at(0,\y){Choose a vertex of the smallest degree first};}",
    ],
)
def test_a_vector_figure_is_one_picture_with_its_labels(drawing, tmp_path):
    figure = rf"\centering\tikz{{{drawing}}}\caption{{A graph.}}"
    body = rf"{PROSE}\begin{{figure}}[h]{figure}\end{{figure}}"
    segments, _, report = read(tmp_path, body, r"\usepackage{tikz}")
    assert segments == [PROSE, "Figure 1: A graph."]
    assert len(pictures(tmp_path)) == 1
    assert "are not translated: page 1" in report


def test_a_line_that_opens_several_pages_is_no_running_head(tmp_path):
    opening = rf"Suppose that it is not so. We get\[\frac{{a}}{{b}}=c\]{PROSE}"
    segments, _, _ = read(tmp_path, r"\newpage ".join([PROSE, opening] * 2))
    assert " ".join(segments).count("Suppose that it is not so.") == 2


def test_text_that_is_hidden_off_the_page_is_not_read(tmp_path):
    hidden = r"\par\hspace{70cm}\mbox{The answer is shown later.}"
    assert read(tmp_path, PROSE + hidden)[0] == [PROSE]


def test_prose_in_a_frame_is_prose(tmp_path):
    framed = r"\parbox{11cm}{Definition\par A set $A$ is small if $A$ is finite.\vspace{1cm}}"
    segments, _, _ = read(tmp_path, rf"{PROSE}\par\noindent\fbox{{{framed}}}")
    assert "A set $A$ is small if $A$ is finite." in segments


@pytest.mark.parametrize("rule", [r"\hline ", ""])
def test_a_table_across_two_columns_stays_whole(rule, tmp_path):
    cells = rf"\begin{{tabular}}{{l@{{\hspace{{5em}}}}l@{{\hspace{{5em}}}}ll}}{rule}{CELLS}{rule}"
    table = rf"\begin{{table*}}\centering\caption{{Costs.}}{cells}\end{{tabular}}\end{{table*}}"
    segments, _, _ = read(tmp_path, table + "\n\n".join(numbered(30)), options="twocolumn")
    assert [segment for segment in segments if segment != "Table 1: Costs."] == numbered(30)
    (picture,) = pictures(tmp_path)
    assert picture.get_width() > 330


@pytest.mark.parametrize("font", [r"\large", r"\bfseries"])
def test_a_paragraph_in_large_or_bold_print_is_no_heading(font, tmp_path):
    first, second, third = numbered(3)
    body = rf"\section{{Limits}}{first}\par\medskip{{{font} {second}\par}}\medskip {third}"
    segments, text, _ = read(tmp_path, body)
    assert text.count(r"\section") == 1
    assert len(segments) == 4
    assert second in segments[2]


@pytest.mark.parametrize("package", ["amsmath", "mathptmx"])
def test_the_space_after_f_is_kept(package, tmp_path):
    words = "half of the cutoff of itself, if finite, is often off by half a fifth"
    line = rf"\spaceskip=.2em {words}\par\itshape {words}\par\bfseries {words}"
    assert read(tmp_path, line, rf"\usepackage{{{package}}}")[1].count(words) == 3


def with_misnamed_signs(path, font):
    """Write a PDF whose font draws = and + and calls them D and C."""
    names = "begincmap\n1 begincodespacerange\n<00> <FF>\nendcodespacerange\n"
    names += "2 beginbfchar\n<3D> <0044>\n<2B> <0043>\nendbfchar\nendcmap\n"
    text = "BT 72 700 Td /R 10 Tf (It follows from the lemma that 2 )Tj /S 10 Tf (+)Tj "
    text += "/R 10 Tf ( 3 )Tj /S 10 Tf (=)Tj /R 10 Tf ( 5 holds in every ring.)Tj ET"
    simple = "/Type/Font/Subtype/Type1/BaseFont"
    fonts = f"/R<<{simple}/Times-Roman>>/S<<{simple}/{font}/ToUnicode 5 0 R>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<<{fonts}>>>>>>",
        *(f"<</Length {len(stream)}>>stream\n{stream}\nendstream" for stream in (text, names)),
    ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF")
    return path


@pytest.mark.parametrize("font", ["MTSY", "MT2SYT"])
def test_the_signs_of_mathtime_get_their_true_names(font, tmp_path):
    assert "$2+3=5$" in read_pdf(with_misnamed_signs(tmp_path / "paper.pdf", font))[1]


def test_misnamed_signs_of_an_unknown_font_become_a_picture(tmp_path):
    segments, _, _ = read_pdf(with_misnamed_signs(tmp_path / "paper.pdf", "AdvP4C4E74"))
    assert r"\original" in segments[0]
    assert not {"C", "D"} & set(segments[0])
