import random
from collections import Counter

import lxml.html
import pytest
from stand_ins import Reordering, Rewriting, in_arabic_letters

from tarjam.documents.markup.html import Fragment, Page
from tarjam.segment import Kind, marks

HEAD = '<html lang="{}" dir="ltr"><meta charset="utf-8">'
CASES = {
    "<title>One &amp; two</title><style>p {a: b}</style><script>if (a<b) c</script>": (
        "<title>ONE &amp; TWO</title><style>p {a: b}</style><script>if (a<b) c</script>"
    ),
    "<p class=one>A <a href='b.html' title=see>big\n  set</a> <img alt='a \"cat\"' src=c>": (
        '<p class=one>A <a href=\'b.html\' title="SEE">BIG SET</a> '
        '<img alt="A &quot;CAT&quot;" src=c>'
    ),
    r"<p>If \(a &lt; b\), <math><mi>x</mi></math> is \[c <br> d\] or $5 and $10.": (
        r"<p>IF \(a &lt; b\), <math><mi>x</mi></math> IS \[c <br> d\] OR $5 AND $10."
    ),
    "<p translate=no>one<p>two <code>a</code><pre>b</pre><!-- c -->": (
        "<p translate=no>one<p>TWO <code>a</code><pre>b</pre><!-- c -->"
    ),
    "<ul><li class=notranslate>one</ul>two <b>three<i>four</b>": (
        "<ul><li class=notranslate>one</ul>TWO <b>THREE<i>FOUR</b>"
    ),
    '<meta name="description" content="one"><input value="two" placeholder="three">': (
        '<meta name="description" content="ONE"><input value="two" placeholder="THREE">'
    ),
    "<![if !x]>one<![ y]> {{ name }}": "<![if !x]>ONE<![ y]> {{ name }}",
}  # fmt: skip


@pytest.mark.parametrize("source", CASES)
def test_prose_is_replaced_and_all_else_is_kept(translate, source):
    assert translate(HEAD.format("en") + source, ".html") == HEAD.format("fr") + CASES[source]


def test_an_engine_that_changes_nothing_gives_the_same_bytes(translate):
    source = "\r\n".join(CASES)
    assert translate(source, ".html", "ar", Rewriting()) == source


def test_arabic_runs_from_the_right_and_code_and_figures_from_the_left(translate):
    source = "<!DOCTYPE html><body dir=ltr>One <code>-x</code><pre>a;</pre><td>-5<td>7"
    assert translate(source, ".html", "ar") == (
        '<!DOCTYPE html><html lang="ar" dir="rtl"><meta charset="utf-8"/><body dir="rtl">'
        'ONE <span dir="ltr"><code>-x</code></span><pre dir="ltr">a;</pre>'
        '<td><span dir="ltr">-5</span><td>7'
    )


def test_a_page_is_read_as_it_declares_and_written_in_utf_8(translate):
    source = '<html><meta charset="iso-8859-1">“café”'.encode("cp1252")
    assert translate(source, ".html").endswith('<meta charset="utf-8">“CAFÉ”')


def test_mathematics_typed_with_tags_moves_whole():
    (segment,) = Page("So <i>x</i><sup>2</sup> + 1 &lt; 10<sup>-3</sup> holds.").segments
    assert [(mark.kind, mark.source) for mark in marks(segment)] == [
        (Kind.STATEMENT, "<i>x</i><sup>2</sup> + 1 &lt; 10<sup>-3</sup>")
    ]


@pytest.mark.parametrize(
    "placeholder", ["%s", "{0}", "<img src=a>", '<x id="1"/>', '<x id="1"></x>']
)
def test_placeholders_between_spaces_are_words(placeholder):
    (segment,) = Fragment(f"{placeholder} {placeholder} and {placeholder} {placeholder}.").segments
    assert [mark.kind for mark in marks(segment)] == [Kind.LITERAL] * 4


def tree(rng, depth):
    words = [
        "one ",
        "two. ",
        "&lt;b&gt; ",
        "&amp;lt; ",
        "<code>a;</code>",
        "<br>",
        '<img alt="a b">',
    ]
    if not depth:
        return "".join(rng.choices(words, k=3))
    tags = rng.choices(["b", "i", "span", "div", "sup"], k=3)
    return "".join(f'<{t} id="{rng.random()}">{tree(rng, depth - 1)}</{t}>so ' for t in tags)


def elements(text):
    return Counter(
        (e.tag, e.get("id"), e.xpath("ancestor::*[@id][1]/@id") == [], e.tag == "code" and e.text)
        for e in lxml.html.document_fromstring(text.encode()).iter()
        if not e.get("dir")
    )


@pytest.mark.parametrize("seed", range(20))
def test_no_order_of_words_changes_the_elements(seed):
    page = Page(f"{HEAD.format('en')}<main>{tree(random.Random(seed), 2)}</main>")
    written = page.written(
        map(Reordering(in_arabic_letters, seed).translate, page.segments), "ar", True
    )
    assert elements(written) == elements(page.source)
    assert "one" not in written


def test_edits_are_merged_with_a_new_translation(translate):
    written = translate("<p>One is odd.</p>\n<p>Two.</p>\n", ".html", "ar")
    translate.report.main.write_text(written.replace("ONE", "mine"))
    merged = translate("<p>One is odd.</p>\n<p>Three.</p>\n", ".html", "ar")
    assert merged.endswith("<p>mine IS ODD.</p>\n<p>THREE.</p>\n")
