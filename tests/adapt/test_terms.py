"""What an Arabic correction teaches. Both translations are given, so the model's may change."""

import pytest

from tarjam.adapt.terms import TermFinder
from tarjam.tex.inline import read_line


@pytest.fixture(scope="module")
def taught(en_ar):
    finder = TermFinder(en_ar.engine, en_ar.model.folder)

    def find(source, shown, old, new):
        found = finder.find(*map(read_line, (source, shown, shown.replace(old, new))))
        return {term.source: term.translation for term in found if term.is_sure}

    return find


@pytest.mark.parametrize(
    ("source", "shown", "old", "new", "terms"),
    [
        ("The gradient vanishes.", "ينعدم التدرج.", "تدرج", "ممال", {"gradient": "ممال"}),
        ("Its gradient vanishes.", "ينعدم تدرجها.", "تدرج", "ممال", {"gradient": "ممال"}),
        (
            "We use gradient descent.",
            "نستخدم الانحدار التدرجي.",
            "تدرج",
            "ممال",
            {"gradient": "ممال"},
        ),
        ("The point is feasible.", "النقطة ممكنة.", "ممكن", "مقبول", {"feasible": "مقبول"}),
        ("The vectors are independent.", "المتجهات مستقلة.", "متجهات", "أشعة", {"vector": "شعاع"}),
        ("We begin with a constraint.", "نبدأ بقيد.", "قيد", "ضابط", {"constraint": "ضابط"}),
        ("The function is bounded.", "الدالة محدودة.", "محدود", "مقيد", {"bounded": "مقيد"}),
        ("The set is nonempty.", "المجموعة غير خالية.", "خالية", "فارغة", {"nonempty": "غير فارغ"}),
        ("The function is not bounded.", "الدالة غير محدودة.", "غير محدودة", "لامحدودة", {}),
        ("Then $g$ is continuous.", "إذن $g$ متصلة.", "إذن", "فالدالة", {}),
        ("We use the theorem.", "نستخدم المبرهنة.", "نستخدم", "نستعمل", {}),
        ("In this case $f$ is even.", "في هذه الحالة $f$ زوجية.", "هذه الحالة", "هذا الوضع", {}),
        ("The gradient vanishes.", "ينعدم التدرج.", "ينعدم التدرج", "تدرج ينعدم", {}),
        ("The order of the group is 3.", "رتبة الزمرة هي 3.", "رتبة", "مرتبة", {}),
    ],
)
def test_a_changed_term_is_found_as_its_lemma_and_nothing_else_is(
    taught, source, shown, old, new, terms
):
    assert taught(source, shown, old, new) == terms


def test_a_noun_s_term_is_not_used_for_the_verb(en_ar):
    glossary, before = en_ar.engine.glossary, en_ar.engine.glossary.entries
    try:
        glossary.add([("set", "فئة")])
        (translation,) = en_ar.translate(["We set $x=0$ in the set $A$."])
    finally:
        glossary.entries = before
    assert translation.count("فئة") == 1


def test_a_heading_is_translated_alike_whatever_comes_before_it(en_ar):
    headings = ["Solution", "Theorem", "Exercise", "Proof"]
    assert en_ar.translate(headings) == [en_ar.translate([heading])[0] for heading in headings]
