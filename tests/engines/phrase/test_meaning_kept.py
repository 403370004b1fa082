import random
import re

import pytest

from tarjam.core.project import bundled
from tarjam.evaluation.minimal_pairs import held, read_pairs
from tarjam.segment import Concern

# Written apart from the product's own lists, so that it can find their faults.
NEGATION = re.compile(
    r"\b[وف]?(?:لا|لم|لن|ليس|ليست|ليسا|ليستا|غير|عدم|ألا|دون|بلا|عديمة?)\b|لانهائ"
)
NOUNS = """set function sequence matrix group graph operator solution space series polynomial map
system number ring measure curve interval"""
PLAIN = """finite bounded continuous convex linear positive connected stable compact constant closed
invertible symmetric empty rational countable trivial periodic regular dense measurable reducible"""
NEGATED = """infinite unbounded discontinuous nonconvex nonlinear nonnegative disconnected unstable
nonzero nonempty irrational uncountable nontrivial irreducible noncompact non-constant"""
VERBS = "converge exist vanish increase decrease change diverge"
STRANGE = "Whereupon piece slack the of lightly barrel thence kernel owing upon mute ladder."
FRAMES = [
    "{}.",
    "Since {}, the result follows.",
    "We show that {}.",
    "If {}, then {}.",
    "Suppose that {} and that {}.",
    "In this case {}, so {}.",
]


def statement(chance):
    """Return a clause and the number of its negations."""

    def pick(words):
        return chance.choice(words.split())

    def adjective():
        return (pick(NEGATED), 1) if chance.random() < 0.4 else (pick(PLAIN), 0)

    (one, first), (other, second), verb = adjective(), adjective(), pick(VERBS)
    predicate, count = chance.choice(
        [
            (f"is {one}", first),
            (f"is {one} and {other}", first + second),
            (f"is not {pick(PLAIN)}", 1),
            (f"is {one} but not {pick(PLAIN)}", first + 1),
            (f"fails to be {pick(PLAIN)}", 1),
            (f"{verb}s".replace("shs", "shes"), 0),
            (f"does not {verb}", 1),
            (f"doesn't {verb}", 1),
        ]
    )
    return f"{pick('the the this every')} {pick(NOUNS)} {predicate}", count


def generated(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        frame = chance.choice(FRAMES)
        clauses, negations = zip(
            *(statement(chance) for _ in range(frame.count("{}"))), strict=True
        )
        text = frame.format(*clauses)
        yield text[0].upper() + text[1:], sum(negations)


def test_no_negation_is_gained_or_lost(en_ar):
    sources, counts = zip(*generated(3000, seed=1), strict=True)
    # These say "not" without a word for it.
    opposites = re.compile("منفصل|منقطع|متقطع|أصم|صماء|مضطرب")
    wrong = [
        (source, text)
        for source, count, text in zip(sources, counts, en_ar.translate(sources), strict=True)
        if not 0 <= count - len(NEGATION.findall(text)) <= len(opposites.findall(text))
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("english", "arabic"),
    [
        ("The set is finite.", r"^(?!.*غير).*منتهية"),
        ("The set is nonempty and unbounded.", "غير خالية وغير محدودة"),
        ("Every continuous function is differentiable.", "متصلة.*للاشتقاق"),
        ("Not every bounded sequence converges.", "^(ليس|لا).*متتالية محدودة"),
        ("$h$ is dominated by $f$.", r"^\$h\$ [يت]هيمن عليه.? \$f\$"),
        ("The function fails to be continuous.", "(ليست|غير|لا تكون) متصلة"),
        ("Find the number that $n$ divides.", r"يقسمه \$n\$"),
        ("Find the number that divides $n$.", r"يقسم \$n\$"),
        ("The bound holds only if the graph is connected.", "فقط إذا"),
        ("Consider the closure's interior.", "داخل.*غلاق"),
        ("The box holds twenty-four balls.", "أربع.*وعشر"),
        ("Round to the nearest ten.", "^(?!.*جزء).*عشرة"),
        ("The larger the radius, the smaller the error.", "^كلما.*القطر.*الخطأ"),
        ("The equation has a unique solution.", "للمعادلة|لها"),
    ],
)
def test_a_sentence_asserts_what_its_source_does(en_ar, english, arabic):
    ((answer,),) = en_ar.answers([english])
    assert re.search(arabic, answer.text)
    assert not [doubt for doubt in answer.doubts if doubt.kind is Concern.MEANING]


def test_a_sentence_unlike_any_in_the_corpus_is_doubted_and_a_usual_one_is_not(en_ar):
    usual = "Let $f$ be a continuous function on a closed interval."
    ((answer,),) = en_ar.answers([f"{usual} {STRANGE}"])
    assert [(doubt.kind, doubt.source) for doubt in answer.doubts] == [(Concern.GARBLED, STRANGE)]


def test_most_pairs_that_look_alike_are_told_apart(en_ar):
    pairs = read_pairs(bundled() / "corpora/meaning/dev.tsv")
    translations = en_ar.translate([text for pair in pairs for text in (pair[1], pair[3])])
    assert sum(held(pairs, translations)) >= 0.8 * len(pairs)
    assert not any(held(pairs, [text for pair in pairs for text in (pair[4], pair[2])]))


def test_the_command_lists_its_doubts(en_ar, workdir, tarjam, tmp_path):
    notes, table = tmp_path / "notes.txt", tmp_path / "doubts.tsv"
    notes.write_text(f"The set is finite.\n{STRANGE}\n")
    tarjam("translate", "--workdir", workdir, "--review", "--doubts", table, notes)
    _, row = (line.split("\t") for line in table.read_text(encoding="utf-8").splitlines())
    assert row[:3] == ["notes.txt", "2", STRANGE]
    assert f"\n[?] {row[3]}" in (tmp_path / "notes.ar.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("number", "counted"),
    [(5, "درجات"), (10, "درجات"), (25, "درجة"), (100, "درجة"), (103, "درجات")],
)
def test_a_counted_noun_has_the_form_that_its_numeral_asks_for(en_ar, number, counted):
    assert f"{number} {counted}" in en_ar.translate([f"The exam has {number} marks."])[0]


def test_a_plural_is_no_dual_unless_there_are_two(en_ar):
    several, two = en_ar.translate(["Distinct lines meet.", "The two lines meet."])
    assert "مستقيمات" in several and re.search("مستقيم[اي]ن", two)
