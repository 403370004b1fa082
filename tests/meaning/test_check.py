import pytest
from stand_ins import Rewriting

from tarjam.meaning.check import Check
from tarjam.meaning.choosing import CheckedEngine
from tarjam.segment import Concern, Translation, as_written
from tarjam.tex.inline import read_line


def reasons(english, translation, target="ar", literal=True):
    faults = Check("en", target, literal).faults(read_line(english), read_line(translation))
    return [fault.reason for fault in faults]


@pytest.mark.parametrize(
    ("english", "arabic", "word"),
    [
        ("The set is finite.", "المجموعة غير منتهية.", "غير"),
        ("It is nonempty and unbounded.", "إنها غير خالية ومحدودة.", "unbounded"),
        ("It fails to be open.", "إنها مفتوحة.", "fails to"),
        ("The rod is massless.", "للقضيب كتلة.", "massless"),
        ("The events are independent.", "الأحداث غير مستقلة.", "غير"),
        ("We are still not done.", "لا نزال منتهين.", "not"),
        ("It holds only if $x>0$.", "يتحقق ما لم يكن $x>0$.", "only if"),
        ("It holds if $x>0$.", "يتحقق فقط إذا كان $x>0$.", "فقط"),
        ("There are at most three.", "توجد ثلاثة على الأقل.", "at most"),
        ("Some root is real.", "كل جذر حقيقي.", "Some"),
        ("It may diverge.", "يجب أن يتباعد.", "may"),
        ("Round to the nearest ten.", "قرب إلى أقرب جزء من عشرة.", "جزء من عشرة"),
        ("There are twenty-four.", "توجد اثنتان وأربعون.", "twenty"),
        ("There are thirteen.", "توجد ثلاثون.", "thirteen"),
        ("The price rose by 20.", "ارتفع السعر إلى 20.", "rose by"),
    ],
)
def test_a_changed_meaning_is_named(english, arabic, word):
    assert any(f"'{word}'" in reason for reason in reasons(english, arabic))


@pytest.mark.parametrize(
    ("english", "arabic"),
    [
        ("The constant is unknown.", "الثابت مجهول."),
        ("It has only real roots.", "ليس لها إلا جذور حقيقية."),
        ("It is not only open.", "ليست مفتوحة فحسب."),
        ("It must still converge.", "لا بد أنها لا تزال تتقارب."),
        ("The degree is at most $n$.", "لا تزيد الدرجة على $n$."),
        ("It has two roots.", "لها جذران."),
        ("There are twenty-four.", "يوجد 24."),
        ("The sum is infinite.", "المجموعُ لانهائيٌّ."),
        ("It is open unless $x=0$.", "انها مفتوحة الا اذا كان $x=0$."),
    ],
)
def test_another_wording_passes(english, arabic):
    assert reasons(english, arabic) == []


def test_a_free_translation_may_leave_out_what_is_understood_but_not_a_negation():
    assert reasons("We can see all the cases.", "نرى الحالات.", literal=False) == []
    assert reasons("We cannot see it.", "نراها.", literal=False)
    assert reasons("Page 12", "الصفحة 21", literal=False) == ["the number 12 has become 21"]


@pytest.mark.parametrize(
    ("target", "english", "right", "wrong"),
    [
        ("fr", "It is not open.", "Il n'est pas ouvert.", "Il est ouvert."),
        ("fr", "It is valid.", "Il est valide.", "Il n'est pas valide."),
        ("fr", "Invalid name", "Nom invalide", "Nom valide"),
        ("fr", "Take three steps.", "Faites trois étapes.", "Faites cinq étapes."),
        ("ta", "Rename File", "கோப்பை மறுபெயரிடு", "கோப்பை மறுபெயரிட முடியவில்லை"),
        ("ta", "Do not save", "சேமிக்காதே", "சேமி"),
        ("ta", "Three files", "மூன்று கோப்புகள்", "ஐந்து கோப்புகள்"),
    ],
)
def test_french_and_tamil_keep_negations_and_numbers(target, english, right, wrong):
    assert not reasons(english, right, target)
    assert reasons(english, wrong, target)


def test_a_language_without_a_list_is_not_judged():
    assert reasons("It is not open.", "Es ist offen.", "de") == []


class Listing(Rewriting):
    def __init__(self, *texts):
        super().__init__()
        self.texts = texts

    def translate_segments(self, segments, count=1):
        return [[Translation((text,)) for text in self.texts[:count]] for _ in segments]


def test_any_engine_gives_its_best_hypothesis_that_passes():
    engine = CheckedEngine(Listing("إنها مفتوحة.", "ليست مفتوحة.", "غير مفتوحة."), "en", "ar")
    ((best,),) = engine.translate_segments([("It is not open.",)])
    assert (as_written(best.pieces), best.doubts) == ("ليست مفتوحة.", ())


def test_where_none_passes_the_sentence_at_fault_is_in_doubt():
    engine = CheckedEngine(Listing("إنها مغلقة. إنها مفتوحة."), "en", "ar")
    ((best,),) = engine.translate_segments([("It is closed. It is not open.",)])
    reason = "'not' has no counterpart"
    assert best.doubts == ((Concern.MEANING, reason, "It is not open.", "إنها مفتوحة."),)
