import re
import shutil
from pathlib import Path

import pypdfium2
import pytest
from papers import compile_in, translate
from stand_ins import Rewriting

from tarjam.core.errors import InputError
from tarjam.documents.pdf.hyphens import Hyphens
from tarjam.segment import as_written

PAPER = Path(__file__).with_name("paper.tex").read_text()
FILLER = " ".join(re.search(r"Paragraph #1(.*?)\\par", PAPER, re.DOTALL)[1].split())
ORDINALS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SETTINGS = {
    "two columns": PAPER,
    "one column": PAPER.replace("twocolumn,", ""),
    "times": PAPER.replace("amssymb", "amssymb,mathptmx"),
}


@pytest.fixture(scope="module", params=SETTINGS)
def paper(request, tmp_path_factory):
    """The LaTeX that is rebuilt from the paper, and the segments that the engine was given."""
    engine = Rewriting()
    report = translate(compile_in(tmp_path_factory.mktemp("pdf"), SETTINGS[request.param]), engine)
    return report.main.read_text(encoding="utf-8"), list(map(as_written, engine.seen))


def test_the_front_matter_and_headings_are_found(paper):
    text, _ = paper
    assert r"\title{Bounded Sequences and Their Limits}" in text
    assert r"\author{First Author\qquad Second Author\\" in text
    assert re.search(r"\\begin\{abstract\}\nWe show that .* to find it\.\n\\end\{abstract\}", text)
    headings = re.findall(r"section\{([\d.]+)\}\\\w+\{(.*)\}", text)
    assert headings == [("1", "Introduction"), ("1.1", "A table of values"), ("2", "Conclusion")]


def test_paragraphs_are_whole_and_in_order_across_columns_pages_and_figures(paper):
    _, segments = paper
    found = [segment for segment in segments if "Paragraph" in segment]
    assert found == [f"Paragraph {number} {FILLER}" for number in ORDINALS]


def test_running_heads_and_page_numbers_are_dropped(paper):
    text, _ = paper
    assert "Journal" not in text
    assert not re.search(r"(?m)^(?:\\\[ )?\d+(?: \\\])?$", text)


def test_simple_formulae_are_written_out_and_others_are_pictures(paper):
    text, segments = paper
    assert r"Let $x_n\in \mathbb{R}$ be a sequence with $|x_n|\le \alpha^2+1$ for all $n$." in text
    assert r"\[ E=mc^2, \tag{1} \]" in text
    assert re.search(r"its mean \\original\S* is given by\n\\\[ \\original", text)
    assert not any("secant" in segment for segment in segments)


def test_accents_notes_and_captions_are_prose(paper):
    segments = " ".join(paper[1])
    for part in ("Poincaré", "50% of the $n$-dimensional", "The others are left", "A black box"):
        assert part in segments


@pytest.mark.skipif(not shutil.which("lualatex"), reason="LuaLaTeX is not installed")
def test_a_picture_shows_the_same_part_of_the_page_in_arabic(tmp_path):
    source = PAPER.split(r"\section{Intro")[0] + r"\noindent\rule{3cm}{2cm}\end{document}"
    report = translate(compile_in(tmp_path, source), target="ar", pdf=True)
    pixels = pypdfium2.PdfDocument(report.pdf)[0].render(grayscale=True).to_numpy()
    assert (pixels < 10).sum() > 0.95 * (3 * 72 / 2.54) * (2 * 72 / 2.54)


def test_a_scan_is_explained(tmp_path):
    document = pypdfium2.PdfDocument.new()
    picture = pypdfium2.PdfImage.new(document)
    picture.set_bitmap(pypdfium2.PdfBitmap.new_native(8, 8, pypdfium2.raw.FPDFBitmap_Gray))
    picture.set_matrix(pypdfium2.PdfMatrix().scale(595, 842))
    page = document.new_page(595, 842)
    page.insert_obj(picture)
    page.gen_content()
    document.save(tmp_path / "scan.pdf")
    with pytest.raises(InputError, match="has no text; it may be a scan"):
        translate(tmp_path / "scan.pdf")


@pytest.mark.parametrize("content", [b"", b"%PDF-1.5\n1 0 obj", b"<html>"])
def test_a_damaged_file_is_explained(content, tmp_path):
    (tmp_path / "a.pdf").write_bytes(content)
    with pytest.raises(InputError, match="not a whole PDF"):
        translate(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("broken", "is_kept"),
    [
        ("approxi mation", False),
        ("non linear", True),
        ("sub space", False),
        ("well known", True),
        ("Cauchy Schwarz", True),
        ("state-of the-art", True),
        ("large scale", True),
    ],
)
def test_the_paper_decides_whether_a_hyphen_belongs_to_its_word(broken, is_kept):
    hyphens = Hyphens(["a non-linear subspace, large in scale"])
    assert hyphens.is_kept(*broken.split()) == is_kept


def test_prose_that_resumes_in_the_middle_of_a_line_is_no_second_column(tmp_path):
    lines = [
        rf"\makebox[8.1cm][r]{{This line has the index $x_{n}$}} and then goes on.\par"
        for n in (1, 2)
    ]
    lines += [rf"A short line that is number {n}.\par" for n in range(4)]
    preamble = PAPER.split(r"\pagestyle")[0].replace("twocolumn,", "")
    engine = Rewriting()
    source = preamble + "\n".join([r"\begin{document}", *lines, r"\end{document}"])
    translate(compile_in(tmp_path, source), engine)
    assert re.search(r"\$x_1\$ and then.*\$x_2\$ and then", " ".join(map(as_written, engine.seen)))


def test_a_picture_holds_its_formula_and_nothing_else_of_the_page(tmp_path):
    body = r"The salary is confidential, and it is large. We have \[\frac{a}{b}=\sqrt{x}\] So."
    source = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    translate(path := compile_in(tmp_path, source))
    first = (tmp_path / "paper-original.pdf").read_bytes()
    (page,) = pypdfium2.PdfDocument(first)
    darkest, lightest = page.render(4).to_pil().convert("L").getextrema()
    assert (page.get_textpage().count_chars(), darkest < 60, lightest) == (0, True, 255)
    assert page.get_width() < 60
    translate(path)
    assert (tmp_path / "paper-original.pdf").read_bytes() == first
