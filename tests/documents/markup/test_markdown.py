import random
from collections import Counter

import lxml.html
import pytest
from markdown_it import MarkdownIt
from stand_ins import Reordering, Rewriting, in_arabic_letters

from tarjam.core.errors import InputError, TarjamError
from tarjam.documents.markup.markdown import Markdown
from tarjam.notation.options import NotationOptions
from tarjam.segment import ADDED, Concern, Doubt, Kind, Mark, Translation, marks

CASES = {
    "# One *two* #\n\nThree\n===\n": "# ONE *TWO* #\n\nTHREE\n===\n",
    "> - one\n>   two `a  b`\n>\n>       code\n": "> - ONE TWO `a  b`\n>\n>       code\n",
    "one\r\ntwo  \r\nthree\r\n": "ONE TWO  \r\nTHREE\r\n",
    "```{r}\nx <- 1\n```\n\nIt is `r x`.": "```{r}\nx <- 1\n```\n\nIT IS `r x`.",
    'See [this](a_(b).md "c") and ![a cat](cat.png){width=1in}.': (
        'SEE [THIS](a_(b).md "c") AND ![A CAT](cat.png){width=1in}.'
    ),
    "See [one], [two][] or [sic].\n\n[one]: /a\n[two]: /b\n": (
        "SEE [ONE][one], [TWO][two] OR [SIC].\n\n[one]: /a\n[two]: /b\n"
    ),
    "| one | $|x|$ two |\n|:--|--:|\n| a \\| b | `c` |\n": (
        "| ONE | $|x|$ TWO |\n|:--|--:|\n| A \\| B | `c` |\n"
    ),
    "So\n$$\na\n+ b\n=\nc\n$$\nholds.": "SO $$\na\n+ b\n=\nc\n$$ HOLDS.",
    "Let $a_1 * b_1 * c$ and \\(y\\) be.": "LET $a_1 * b_1 * c$ AND \\(y\\) BE.",
    "It costs $5 and $10, or \\$x.": "IT COSTS \\$5 AND \\$10, OR \\$X.",
    "::: {.callout-note}\nOne [@knuth, p. 3] in @fig-a.\n:::\n": (
        "::: {.callout-note}\nONE [@knuth, p. 3] IN @fig-a.\n:::\n"
    ),
    "One[^a] two^[a note].\n\n[^a]: Three.\n\n    Four.\n": (
        "ONE[^a] TWO^[A NOTE].\n\n[^a]: THREE.\n\n    FOUR.\n"
    ),
    "Term\n:   Its sense.\n\n- [x] done\n": "TERM\n:   ITS SENSE.\n\n- [x] DONE\n",
    "a) one\nb) two\n": "a) ONE\nb) TWO\n",
    '<p>One <img alt="two"></p>\n\nA <kbd>key</kbd>, <!-- no --> https://a.org/b_c.': (
        '<p>ONE <img alt="TWO"></p>\n\nA <kbd>key</kbd>, <!-- no --> https://a.org/b_c.'
    ),
    '<img src="a">\n*One [two](b.md)*': '<img src="a">\n*ONE [TWO](b.md)*',
    "---\ntitle: 'One: $x$'\nauthor: me\nabstract: |\n  Two\nlang: en\n---\nThree": (
        '---\ntitle: "ONE: $x$"\nauthor: me\nabstract: "TWO\\n"\nlang: fr\n---\nTHREE'
    ),
    "## My part\n\n[Up](#my-part)": '## MY PART <a id="my-part"></a>\n\n[UP](#my-part)',
    "\ufeff1\\. One \\*two\\*": "\ufeff1\\. ONE \\*TWO\\*",
}  # fmt: skip
BLOCKS = ["{}", "# {}", "> {}\n> {}", "- {}\n- {}", "1. {}\n\n   ```\n   a;\n   ```", "    code"]
BLOCKS += ["| {} | {} |\n|---|---|\n| {} | 5 |", "> ```\n> b;\n> ```\n> {}", "---"]
WORDS = ["one", "two.", "*big set*", "**a `b` sum**", "_odd_,", "`f()`", "[a link](to.md)", "1."]
WORDS += [
    "\\*",
    "#",
    "-",
    "a_b",
    "&lt;b&gt;",
    "\\[1\\]",
    "(so)",
    "~~old~~",
    "<b>it</b>",
    "!",
    "\\|",
]


@pytest.mark.parametrize("source", CASES)
def test_prose_is_replaced_and_all_else_is_kept(translate, source):
    assert translate(source) == CASES[source]


def test_an_engine_that_changes_nothing_gives_the_same_bytes(translate):
    source = "\n\n".join(CASES)
    assert translate(source, target="ar", engine=Rewriting()) == source


@pytest.mark.parametrize(
    ("text", "formulae"),
    [
        ("It costs $5 and $10.", []),
        ("From $5-$10, or 5$ to 6$.", []),
        ("Pay $5, $6 or ($7).", []),
        ("Set $HOME and $PATH.", []),
        ("Pay $5 for each of $n$ pens.", ["$n$"]),
        ("So $ x + y $ and $2 x$ and $5$ are.", ["$ x + y $", "$2 x$", "$5$"]),
        ("So 3 $<$ 7 and x^2^ + 1 are.", ["3 $<$ 7", "x^2^ + 1"]),
    ],
)
def test_prices_are_not_formulae(text, formulae):
    (segment,) = Markdown(text).segments
    assert [m.source for m in marks(segment) if m.kind in (Kind.TERM, Kind.STATEMENT)] == formulae


def elements(text):
    page = lxml.html.fromstring(
        f"<main>{MarkdownIt('js-default', {'html': True}).render(text)}</main>"
    )
    return Counter(
        (
            element.tag.replace("del", "s"),
            element.get("href"),
            element.tag == "code" and element.text,
        )
        for element in page.iter()
        if element.tag != "p" and not element.get("dir")
    )


@pytest.mark.parametrize("seed", range(60))
def test_no_order_of_words_changes_the_markup(seed):
    rng = random.Random(seed)
    phrases = (" ".join(["so", *rng.choices(WORDS, k=5), "on"]) for _ in range(99))
    source = "\n\n".join(b.format(*(next(phrases) for _ in "abc")) for b in rng.sample(BLOCKS, 4))
    text, engine = Markdown(f"Top.\n\n{source}"), Reordering(in_arabic_letters, seed)
    written = text.written(map(engine.translate, text.segments), "ar", True)
    assert elements(written) == elements(text.source), written


def test_arabic_runs_from_the_right_and_code_from_the_left(translate):
    assert translate("One `--x`.\n\n```\na;\n```\n", target="ar") == (
        '<div dir="rtl" lang="ar" markdown="1">\n\nONE <span dir="ltr">`--x`</span>.\n\n'
        '<div dir="ltr" markdown="1">\n\n```\na;\n```\n\n</div>\n\n</div>\n'
    )


@pytest.mark.parametrize("suffix", [".qmd", ".Rmd"])
def test_pandoc_is_told_the_direction_in_the_front_matter(translate, suffix):
    written = translate("---\nformat: html\n---\n\n# One\n", suffix, "ar")
    assert written.startswith("---\nformat: html\nlang: ar\ndir: rtl\n---\n\n# ONE\n\n<style>")
    assert translate.report.main.name == f"notes.ar{suffix}"


def test_a_table_that_depends_on_alignment_is_left_and_reported(translate):
    table = "Name   Age\n----   ---\nAli    5\n"
    assert translate(f"One.\n\n{table}") == f"ONE.\n\n{table}"
    assert [note.line for note in translate.report.notes] == [3]


def test_edits_are_merged_with_a_new_translation(translate):
    translate("One is odd. Two.\n\nThree is $x$.\n\nFour.\n")
    translate.report.main.write_text("mine. TWO.\n\n$x$ ours.\n\nfour!\n")
    assert translate("# Zero\n\nOne is odd. Two.\n\nThree is $y$.\n\nFive.\n") == (
        "# ZERO\n\nmine. TWO.\n\n$y$ ours.\n\n<!-- tarjam was: four! -->\n\nFIVE.\n"
    )


def test_what_cannot_be_done_is_refused(translate):
    with pytest.raises(TarjamError, match="Leave out --notation"):
        translate("So $x$.", target="ar", notation=NotationOptions.choose(notation="mirrored"))
    with pytest.raises(TarjamError, match="Leave out --bilingual"):
        translate("So $x$.", bilingual=True)
    with pytest.raises(InputError, match="over 200,000 characters"):
        translate("words " * 40_000)


def test_a_formula_that_a_corrector_adds_stays_one():
    translation = ("so ", Mark(Kind.STATEMENT, ADDED, "$|a_1|<b$"))
    assert Markdown("So.").written([translation]) == r"so $\vert{}a_1\vert{}\lt{}b$"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encodings_are_read(translate, encoding):
    source = "# The café\n\nPoincaré’s theorem is “easy”.\n"
    assert translate(source.encode(encoding)) == source.upper()


def test_pandocs_links_by_a_headings_words_still_lead_to_it(translate):
    written = translate("# My part {-}\n\nSee [my part].\n", ".qmd")
    assert written.endswith(
        "# MY PART {#my-part -}\n\nSEE [MY PART][my part].\n\n[My part]: #my-part\n"
    )


def test_eastern_digits_change_only_the_prose(translate):
    notation = NotationOptions.choose(digits="eastern")
    written = translate("1. Add 25 to $x+1$ and `2`.", target="ar", notation=notation)
    assert '1. ADD ٢٥ TO $x+1$ AND <span dir="ltr">`2`</span>.' in written


def test_a_review_shows_the_doubts(translate):
    class Doubting(Rewriting):
        def translate_segments(self, segments, count=1):
            doubt = Doubt(Concern.MEANING, "a reason", "Two.", "TWO.")
            return [[Translation(self.translate(s), doubts=(doubt,))] for s in segments]

    assert translate("One. Two.", engine=Doubting(str.upper), review=True) == "ONE. [!] TWO."


def test_a_picture_of_a_megabyte_in_a_line_is_kept(translate):
    address = "data:image/png;base64," + "iVBO+w0K" * 125_000
    assert translate(f"See ![one]({address}).") == f"SEE ![ONE]({address})."
