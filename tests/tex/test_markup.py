import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarjam.segment import Kind, as_written, marks
from tarjam.tex.inline import read_line


def shown(line):
    return [f"{mark.kind[0]}:{mark.source}" for mark in marks(read_line(line))]


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Copied %d of %5.2f%% (%'lu)", ["l:%d", "l:%5.2f", "l:%%", "l:%'lu"]),
        ("%1$s of %2$s", ["l:%1$s", "l:%2$s"]),
        ("Size %1x%2 in %PRODUCTNAME", ["l:%1x", "l:%2", "l:%PRODUCTNAME"]),
        ("%(count)s by {name} at {0:.1f}", ["l:%(count)s", "l:{name}", "l:{0:.1f}"]),
        ("{ $count } in { -brand }", ["l:{ $count }", "l:{ -brand }"]),
        ("$user->name and $(ARG1)", ["l:$user->name", "l:$(ARG1)"]),
        ("%sClick here%s", ["l:%s", "l:%s"]),
        ('<a href="%s">Go <b>on</b></a>', ['o:<a href="%s">', "o:<b>", "c:</b>", "c:</a>"]),
        ("<p>One<br/>two</p>", ["s:<p>", "s:<br/>", "s:</p>"]),
        ("<b>one<br>two</b>", ["s:<b>", "s:<br>", "s:</b>"]),
        ("&quot;This&quot; &amp; <none>", ["o:&quot;", "c:&quot;", "l:&amp;", "l:<none>"]),
        ("{n, plural, one {# a} other {b}}", ["s:{n, plural, one {", "l:#", "s:} other {", "s:}}"]),
        (r"Let $x$ be <b>\emph{%s}</b>", ["t:$x$", "o:<b>", r"o:\emph{", "l:%s", "c:}", "c:</b>"]),
    ],
)
def test_placeholders_and_markup_become_marks(line, found):
    assert shown(line) == found


@pytest.mark.parametrize(
    "line",
    [
        "50% of them, or 20%of those, and 5 % more",
        "if a<b and c>d then a<c",
        "the sets {1, 2}, {x | x is even}, {a} and x^{ab}",
        r"Erd\H{o}s and \{ab\}",
        "R&D; Q&A and A & B",
        "costs $5 and $6",
        "بنسبة %50 من",
        "n%2 is the remainder",
    ],
)
def test_mathematical_prose_has_no_markup(line):
    assert read_line(line) == (line,)


@pytest.mark.parametrize("line", ["$a$", "the $k$th of $n$s", "${x}$", "$f'$s", "$a <b> c$"])
def test_formulae_are_not_taken_for_variables(line):
    assert {mark.kind for mark in marks(read_line(line))} <= {Kind.TERM, Kind.STATEMENT}
    assert all(mark.source.endswith("$") for mark in marks(read_line(line)))


SOUP = [*"%s1$<>{}# ", "<b>", "</b>", "<i>", "</i>", "<br>", "&quot;", r"\emph{", "{n, select, a {"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(SOUP)).map("".join))
def test_any_markup_comes_back_as_written_with_its_spans_nested(line):
    segment, opened = read_line(line), []
    assert as_written(segment) == line
    assert len({mark.number for mark in marks(segment)}) == len(marks(segment))
    for mark in marks(segment):
        if mark.kind is Kind.OPEN:
            opened.append(mark.source)
        elif mark.kind is Kind.CLOSE:
            assert opened.pop().replace(r"\emph{", "}") == mark.source.replace("/", "")
    assert not opened
