import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy import write_pairs

from tarjam import Translator
from tarjam.segment import Kind, marks
from tarjam.tex.inline import read_line

WORDS = ["the", "a", "real", "function", "gives", "Zork", "$x$", "$y>0$", r"\ref{a}", "3.5", "it's"]
ATOMS = st.sampled_from([*WORDS, *'.,()"-', r"\label{b}", r"\[z.\]", "$n$th", "un"])


def joined(parts):
    return st.lists(st.tuples(parts, st.sampled_from([" ", " ", ""])), max_size=8).map(
        lambda pairs: "".join(part + space for part, space in pairs)
    )


LINES = joined(
    st.recursive(ATOMS, lambda inner: joined(inner).map(lambda text: rf"\emph{{{text}}}"))
)


def nesting(segment):
    """Return the spans that each mark is inside."""
    opened, inside = [], {}
    for mark in marks(segment):
        inside[mark] = tuple(opened)
        opened = (
            [*opened, mark]
            if mark.kind is Kind.OPEN
            else opened[: -1 if mark.kind is Kind.CLOSE else None]
        )
    return inside


@pytest.mark.parametrize("system", ["toy", "en_ar"])
def test_every_mark_comes_back_once_inside_the_same_spans(system, request):
    translator = request.getfixturevalue(system)

    @given(LINES)
    def check(line):
        segment = read_line(line)
        (translations,) = translator.translate_segments([segment], 3)
        assert translations
        for translation in translations:
            assert sorted(marks(translation.pieces)) == sorted(marks(segment))
            assert nesting(translation.pieces) == nesting(segment)

    check()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The real function $f$ gives a sum.", "La fonction réelle $f$ donne une somme."),
        (
            "  the curve gives a line.  A sum\n\nthe norm ",
            "  la courbe donne une droite.  Une somme\n\nla norme ",
        ),
        (r"The \emph{real} curve gives a sum.", r"La courbe \emph{réelle} donne une somme."),
        (r"The curve\label{c} gives a sum.", r"La courbe\label{c} donne une somme."),
        ("The curve gives C++ (v2.1): R&D.", "La courbe donne C++ (v2.1)\u00a0: R&D."),
        ('The curve gives a "sum".', "La courbe donne une «\u00a0somme\u00a0»."),
        ("$x=1$, 42 ...", "$x=1$, 42 ..."),
        ("", ""),
    ],
)
def test_case_spacing_and_marks_are_restored(toy, text, expected):
    assert toy.translate([text]) == [expected]


def test_unknown_words_are_reported(toy):
    ((best,),) = toy.translate_segments([("The zork gives a sum.",)])
    assert best.unknown == ("zork",)


def test_alternatives_differ_and_come_best_first(en_ar):
    (found,) = en_ar.translate_segments([("This method gives a good estimate.",)], 4)
    assert len({translation.pieces for translation in found}) == 4
    assert [t.score for t in found] == sorted((t.score for t in found), reverse=True)


def test_arabic_has_its_own_punctuation_and_joins_prefixes_to_formulae(en_ar):
    question, pair = en_ar.translate(["If $x>0$, what is the value of $y$?", "Find $a$ and $b$."])
    assert "$x>0$، " in question
    assert question.endswith("$y$؟")
    assert pair == "أوجد $a$ و$b$."


def test_formulae_keep_their_order(en_ar):
    lines = ["$a$ divides $b$.", "Then $a$ is less than $b$."]
    for alternatives in en_ar.alternatives(lines, 10):
        assert all(text.index("$a$") < text.index("$b$") for text in alternatives)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This is a ring.", "طوق"),
        ("Consider the ring.", "الطوق"),
        ("We study the linear maps.", "الاقترانات الخطية"),
        ("Find the frobnicator.", "المعقد"),
    ],
)
def test_a_glossary_wins_without_training(en_ar, workdir, tmp_path, text, expected):
    terms = [("ring", "طوق"), ("Linear map", "اقتران خطي"), ("frobnicator", "معقد")]
    translator = Translator.load(workdir=workdir, glossary=[write_pairs(tmp_path / "t.tsv", terms)])
    assert expected in translator.translate([text])[0]
    assert expected not in en_ar.translate([text])[0]


def test_text_without_a_full_stop_is_translated_whole(toy):
    (translation,) = toy.translate([", ".join(["the real curve $c$ gives a sum"] * 1000)])
    assert translation.count("la courbe réelle $c$ donne une somme") == 1000


def test_a_negation_is_never_lost(en_ar):
    for text in en_ar.alternatives(["No square ends in 2."], 10)[0]:
        assert {"لا", "ليس", "لن", "لم", "غير", "عدم", "دون", "ليست", "ألا"} & set(text.split())


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("We use the Zorblat Quuxley-Frobisher method.", "Zorblat Quuxley-Frobisher"),
        ("It is 53 ℃, 62 µm and 9 ㎡.", "62 µm"),
        ("The case x < 3 is easy.", "x < 3"),
    ],
)
def test_names_units_and_plain_formulae_stay_in_one_piece(en_ar, text, kept):
    assert kept in en_ar.translate([text])[0]


def test_no_affix_or_comma_is_left_stranded(en_ar):
    texts = ["Of the", "As follows: its $i$-th entry", r"We get \[x=1\] where $x$ is real."]
    fragments, listed, displayed = (en_ar.alternatives([text], 10)[0] for text in texts)
    assert all(fragments)
    assert not any(":ه" in text for text in listed)
    assert not any("\\]،" in text for text in displayed)


def test_a_term_that_straddles_brackets_is_still_translated(toy_config):
    terms = write_pairs(toy_config.parent / "t.tsv", [("sum) gives (a", "X"), ("gives (real", "Y")])
    translator = Translator.load(toy_config, workdir=toy_config.parent, glossary=[terms])
    assert "X" in translator.translate(["(the sum) gives (a line) $f$"])[0]
