import random
import shutil
import subprocess
from contextlib import suppress

import pytest
from latex_documents import CASES, body_of, needs_tex, read, render, write_paper
from stand_ins import Reordering, Rewriting

from tarjam.core.errors import InputError, TarjamError
from tarjam.documents import limits
from tarjam.segment import Kind

SHOWN = {Kind.OPEN: "<", Kind.CLOSE: ">"}


def shown(document):
    """Each segment as text, with its marks as their kinds."""
    return [
        "".join(p if isinstance(p, str) else SHOWN.get(p.kind, f"[{p.kind}]") for p in segment)
        for segment, _, _ in document.passages
    ]


@pytest.mark.parametrize(
    ("body", "segments"),
    [
        (
            "Let $f$ be \\emph{odd}~\\cite{a}, so\n\\[ x \\]\nand $x>0$.\\label{b}",
            ["Let [term] be <odd> [reference], so [display] and [statement]."],
        ),
        ("One line\nand more.\n\nNext % why\nline", ["One line and more.", "Next [silent]line"]),
        ("No\u00a0break~here", ["No break here"]),
        ("One %\n\nTwo", ["One", "Two"]),
        (
            r"Erd\H{o}s, {\O}re, na\"{\i}ve --- ``5\% \& more''\dots",
            ["Erdős, Øre, naïve — “5% & more”…"],
        ),
        (r"A {\bf bold word} and {\tt a code} here", ["A <bold word> and [literal] here"]),
        (r"\textbf{All of it.}", ["All of it."]),
        (r"A \emph{non}linear map on $\mathbf{x}$", ["A <nonlinear> map on [term]"]),
        ("\\emph{One part\n\nand another} ends", ["One part", "and another", "ends"]),
        (r"True\footnote{Or not.} indeed", ["True[silent] indeed", "Or not."]),
        (r"A title\\ on two lines.\\ Next line", ["A title[silent] on two lines.", "Next line"]),
        (r"It costs 10\,000\,000 or so", ["It costs 10 000 000 or so"]),
        (r"$\text{Hom}(A) + x_{\text{max}} = \text{the rest}$", ["the rest"]),
        (r"See \other{key:one} or \other{these two words}", ["See [literal] or <these two words>"]),
        (r"(a) & ii & 3 cm & $x$, $y$", []),
        (r"\newcommand{\mine}{our method}We use \mine.", ["our method", "We use [literal]."]),
        (r"\newcommand{\mine}{our key}We use \mine\label{\mine}.", ["We use [literal][silent]."]),
        (r"\newcommand{\R}{\ensuremath{R}}In \R{} too", ["In [term][silent] too"]),
        (
            r"\def\a#1{\ref{#1}}See \a{x} \def\a#1{\emph{#1}}\a{and this} too",
            ["See [reference]", "<and this> too"],
        ),
        (r"\let\old\emph\renewcommand{\emph}[1]{\old{#1}}An \emph{old one}", ["An <old one>"]),
        (r"\def\a{\b}\def\b{\a}\def\c{x\c\c}Loops \a\c end", ["Loops [literal][literal] end"]),
        (r"\def\newtheorem{\@ifstar\a\b}\newtheorem{lem}{Lemma}", ["Lemma"]),
        (r"$x \rlap{\quad (chain rule)}$", ["(chain rule)"]),
        (r"By (a) and (ii), f(x) is", ["By [literal] and [literal], f(x) is"]),
        (r"\begin{enumerate}[label=Step \arabic*]\end{enumerate}", ["Step [literal]"]),
        (r"\tableofcontents[currentsection]\maketitle[plain,wide] Go on", ["Go on"]),
        (r"\chapter[In the list][At the top]{In full}", ["In the list", "At the top", "In full"]),
        (r"\footnote[1][2pt]{Aside}", ["Aside"]),
        (r"\pagehead{plain}{Draft of it}", ["Draft of it"]),
        (r"\IEEEPARstart{T}{his} holds", ["This holds"]),
        (r"\renewcommand{\notesname}{Notes}\renewcommand{\stylename}{plain}", ["Notes"]),
        (r"It holds.\aside{A short note} So", ["It holds.[silent] So", "A short note"]),
        (r"one & two \\ three & four", ["one", "two", "three", "four"]),
        (r"\xymatrix@C=1em{big set \ar[r] & ring} holds", ["[display] holds"]),
        (r"See \protect\cite{a} here", ["See [reference] here"]),
        (r"\setbox0=\hbox{Boxed} and on", ["Boxed", "and on"]),
        (r"\newif\ifa\def\on{\atrue}\on\ifa Yes\else No\fi", ["Yes", "No"]),
        (
            r"\def\code{\bgroup\catcode`\$=12 }\let\endcode\egroup Run \code x = $ it \endcode now",
            ["Run", "now"],
        ),
    ],
)
def test_prose_is_cut_into_the_segments_that_a_reader_sees(tmp_path, body, segments):
    assert shown(read(write_paper(tmp_path, body))) == segments


def test_the_config_declares_what_a_macro_holds(tmp_path):
    paper = write_paper(tmp_path, r"See \gloss{two words}{ring} \begin{dump}raw $ text\end{dump}")
    macros = {r"\gloss": "span {keep} {text}", "dump": "verbatim"}
    assert shown(read(paper, macros=macros)) == ["See <ring>"]
    with pytest.raises(TarjamError, match="Cannot read the macro declaration"):
        read(paper, macros={r"\gloss": "span {prose}"})


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("Fine.\nLet $x be\n\nodd $y$.", r"paper.tex, line 4: the formula that \$ opens"),
        ("Fine.\n\\section{Open\n\nText", "paper.tex, line 4: this { is never closed"),
        ("\\begin{align} x", r"paper.tex, line 3: the formula that \\begin{align} opens"),
        ("\\begin{verbatim}\nx", r"paper.tex, line 3: \\begin{verbatim} is never closed"),
        ("{" * 300, "over 250 groups"),
        ("\\footnote{a " * 100 + "}" * 100, "nest over 60 deep"),
        (r"\def\a#1{\input{b}\a{#1#1}}\a{x}", "expands without end"),
    ],
)
def test_input_that_tex_cannot_read_is_refused_with_its_line(tmp_path, body, message):
    with pytest.raises(InputError, match=message):
        read(write_paper(tmp_path, body))


@pytest.mark.parametrize(
    ("body", "note"),
    [
        ("Text\n\\begin{quote} open", r"line 4: this \begin{quote} is not closed"),
        ("Text\n} more", "line 4: this } closes no group"),
        (r"\input{absent}", "line 3: there is no file 'absent'"),
        (r"\def\a#1{#1\label{#1}}\a{open set}", r"'open set' was kept, since \a also uses it"),
        (r"A \other{ring} here", r"line 3: 'ring' after \other may be a key"),
        (r"\declaretheorem{claim}", "line 3: this theorem's heading is its own name"),
    ],
)
def test_what_is_doubtful_is_noted_with_its_line(tmp_path, body, note):
    (found,) = read(write_paper(tmp_path, body)).notes
    assert note in str(found)


def test_a_word_that_a_preamble_hands_to_an_unknown_command_is_noted(tmp_path):
    (found,) = read(write_paper(tmp_path, "Text", r"\faculty{Science}")).notes
    assert "'Science' after \\faculty may be a key" in found.message


def test_text_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 50)
    with pytest.raises(InputError, match="Translate it in parts"):
        read(write_paper(tmp_path, "Some words."))


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_line_ends_and_a_byte_order_mark_change_no_segment(tmp_path, line_end, mark):
    paper = write_paper(tmp_path, "One % c\n  two\\\n\n\\textbf\n{Three} $x$ %\n\nFour")
    expected = shown(read(paper)), [passage.line for passage in read(paper).passages]
    paper.write_bytes((mark + paper.read_text().replace("\n", line_end)).encode())
    assert (shown(read(paper)), [passage.line for passage in read(paper).passages]) == expected


def test_an_encoding_declared_in_a_part_holds_for_the_main_file(tmp_path):
    (tmp_path / "head.tex").write_text(r"\usepackage[latin9]{inputenc}")
    paper = write_paper(tmp_path, "Söger's œuvre", r"\input{head}")
    paper.write_bytes(paper.read_text(encoding="utf-8").encode("iso8859-15"))
    rendering = render(read(paper), Rewriting())
    assert body_of(rendering.files["paper.tex"]) == "Söger's œuvre"
    assert rendering.files["head.tex"] == rb"\usepackage[utf8]{inputenc}"


def test_stray_bytes_are_refused_in_prose_but_not_in_comments(tmp_path):
    paper = write_paper(tmp_path, "Fine % café\nSöger")
    text = paper.read_text(encoding="utf-8")
    paper.write_bytes(text.encode().replace(b"ger", b"\xe9"))
    with pytest.raises(InputError, match="line 4: this is not UTF-8"):
        read(paper)
    paper.write_bytes(text.replace("ö", "o").encode("latin-1"))
    assert body_of(render(read(paper), Rewriting()).files["paper.tex"]) == "Fine % café\nSoger"


def test_damaged_documents_are_refused_or_come_back_identical(tmp_path):
    chance = random.Random(1)
    texts = [case.read_text("latin-1").partition("\\begin{document}")[2][:1500] for case in CASES]
    survivors = 0
    for _ in range(600):
        parts = []
        for text in chance.choices(texts, k=chance.randint(1, 4)):
            start = chance.randrange(len(text))
            parts.append(text[start : start + chance.randint(1, 150)])
        body = "".join(parts)
        with suppress(InputError):
            document = read(write_paper(tmp_path, body))
            assert body_of(render(document, Rewriting()).files["paper.tex"]) == body
            render(document, Reordering(str.upper), bilingual=True, emphasis=False)
            survivors += 1
    assert survivors > 200


@needs_tex
def test_copies_of_published_packages_beside_a_paper_change_nothing(tmp_path):
    packages = "natbib algorithm2e algpseudocode url amsthm amsmath listings hyperref comment"
    names = ["amsart.cls", "article.cls", *(f"{name}.sty" for name in packages.split())]
    found = subprocess.run(["kpsewhich", *names], capture_output=True, text=True).stdout
    shutil.copytree(CASES[0].parent, tmp_path, dirs_exist_ok=True)
    for path in found.splitlines():
        shutil.copy(path, tmp_path)
    for case in CASES:
        assert read(tmp_path / case.name).passages == read(case).passages
