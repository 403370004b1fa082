"""A document gives the same passages however it was saved."""

import gzip
import textwrap

import pytest

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.documents.document import ReadOptions, Style
from tarjam.documents.formats import read_document
from tarjam.segment import Mark, as_written
from tarjam.translator.outputs import destination

SENTENCE = "The theorem of Poincaré is true."
PROSE = (
    "Every bounded sequence of real numbers has a convergent subsequence, as Bolzano and "
    "Weierstrass showed. The proof halves an interval, e.g. the unit interval, again and again, "
    "so that $a_n + b_n$ tends to a limit."
)


def opened(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_document(folder / name, ReadOptions(target="ar"))


def texts(document):
    return [as_written(passage.segment) for passage in document.passages]


def latex(preamble=""):
    return (
        f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{SENTENCE}\n\\end{{document}}"
    )


def catalogue(charset):
    header = f'msgid ""\nmsgstr "Content-Type: text/plain; charset={charset}\\n"\n\n'
    return f'{header}msgid "{SENTENCE}"\nmsgstr ""\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", SENTENCE),
        ("a.tex", latex()),
        ("a.tex", latex(r"\usepackage[latin1]{inputenc}")),
        ("a.po", catalogue("ISO-8859-1")),
        ("a.po", catalogue("CHARSET")),
    ],
    ids=range(5),
)
def test_the_bytes_decide_the_encoding(name, text, encoding, tmp_path):
    document = opened(tmp_path, name, text.encode(encoding))
    assert texts(document) == [SENTENCE]
    rendering = document.render([p.segment for p in document.passages], Style("en", "ar"))
    assert "Poincaré" in rendering.files[rendering.main].decode()


def test_utf8_with_a_stray_byte_is_not_taken_for_a_code_page(tmp_path):
    with pytest.raises(InputError, match="line 2: this is not UTF-8"):
        opened(tmp_path, "a.txt", "المجموعة مفتوحة\n".encode() + b"caf\xe9\n")


@pytest.mark.parametrize("start", [b"", b"%" + b"x" * 70 + b"\n"])
def test_bytes_that_resemble_utf16_are_refused(start, tmp_path):
    content = start + "The sum is \udcdd real.".encode("utf-16-be", "surrogatepass")
    with pytest.raises(InputError, match="this is not UTF"):
        opened(tmp_path, "a.tex", content)


def test_a_comment_does_not_decide_the_encoding(tmp_path):
    content = ("% " + "é" * 30 + "\n").encode("latin-1") + latex().encode()
    assert texts(opened(tmp_path, "a.tex", content)) == [SENTENCE]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1256"])
def test_lines_are_whole_across_blocks(encoding, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_BLOCK_BYTES", 101)
    lines = ["plain"] * 60 + [f"المجموعة {n} مفتوحة" * (n % 20) for n in range(50)]
    (tmp_path / "a").write_bytes("\r\n".join(lines).encode(encoding))
    assert files.read_lines(tmp_path / "a", ["cp1252", "cp1256"]) == lines


@pytest.mark.parametrize(
    ("name", "stem"),
    [("2401.012v2", "2401.012v2"), ("2401.012.gz", "2401.012"), ("p.tex.gz", "p"), ("p.tex", "p")],
)
def test_a_gzipped_paper_is_read_under_any_name(name, stem, tmp_path):
    document = opened(tmp_path, name, gzip.compress(latex().encode()))
    assert texts(document) == [SENTENCE]
    rendering = document.render([p.segment for p in document.passages], Style("en", "ar"))
    assert destination(tmp_path / name, rendering, "ar", None)[0] == tmp_path / f"{stem}.ar"


@pytest.mark.parametrize("width", [25, 40, 60, 72, 80, 100])
def test_wrapped_sentences_are_translated_whole(width, tmp_path):
    text = f"Sequences\n\n{textwrap.fill(PROSE, width)}\n\n- one\n- two.\n"
    document = opened(tmp_path, "a.txt", text)
    assert " ".join(texts(document)[1:-2]) == PROSE
    assert all(own.endswith((" showed.", " limit.")) for own in texts(document)[1:-2])
    same = document.render([p.segment for p in document.passages], Style("en", "fr"))
    assert same.files["a.txt"].decode() == text
    other = document.render([("X",)] * len(document.passages), Style("en", "fr"))
    assert other.files["a.txt"].decode().replace("X\nX\n\n", "X\n\n") == "X\n\nX\n\nX\nX\n"


def test_wrapping_is_seen_in_a_script_without_capitals(tmp_path):
    text = "لكل متتالية محدودة من الأعداد الحقيقية متتالية جزئية متقاربة نحو نهاية حقيقية وحيدة."
    assert texts(opened(tmp_path, "a.txt", textwrap.fill(text, 60))) == [text]


def test_a_word_broken_at_the_margin_is_mended(tmp_path):
    text = "Each con-\ntinuous map is well-\ndefined and mea\u00ad\nsurable.\n"
    expected = "Each continuous map is well-defined and measurable."
    assert texts(opened(tmp_path, "a.txt", text)) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Open set\nring\nfield",
        "A chapter on the theory of compact operators\nThe set is open.",
        "the first line of a corpus in lower case\nand its second line , which has a stop .",
        "Prove the following\na) the set is open\nb) the map is onto.",
        "Save as\nin the last\nOpen\nClose\nQuit\nRecord audio discs from the lists of songs.",
        "The set is open.\nits closure is compact.",
    ],
)
def test_separate_lines_stay_separate(text, tmp_path):
    assert texts(opened(tmp_path, "a.txt", text)) == text.split("\n")


@pytest.mark.parametrize(
    ("text", "formulae"),
    [
        ("It costs $5 and $10.", []),
        ("It costs $5, and the other one US$10.", []),
        ("It costs $ 5 and $ 10.", []),
        ("It costs $.50 or $.75.", []),
        ("Pay 5$ or 10$.", []),
        ("Pay $5 for each of $n$ pens.", ["$n$"]),
        ("Pay $5 (or $x$) and $10.", ["$x$"]),
        ("Prices in $ are lower than $5.", []),
        ("Take $5$ and $10$, then $2 + x$ and $ 5 $.", ["$5$", "$10$", "$2 + x$", "$ 5 $"]),
    ],
)
def test_prices_are_not_formulae(text, formulae, tmp_path):
    [passage] = opened(tmp_path, "a.txt", text).passages
    assert [piece.source for piece in passage.segment if isinstance(piece, Mark)] == formulae
