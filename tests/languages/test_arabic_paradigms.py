import pytest

from tarjam.languages.arabic.conjugation import verb_forms
from tarjam.languages.arabic.lexicon import nouns, verbs
from tarjam.languages.arabic.terms import ArabicGrammar
from tarjam.languages.inflection import Role

GRAMMAR = ArabicGrammar(dict.fromkeys(["مصفوفة", "متصل", "متصلة", "الالتفاف", "امتحانات"], 5))


@pytest.mark.parametrize(
    ("word", "role", "has", "lacks"),
    [
        ("الدالتين", Role.NOUN, "دالة الدوال دالتا", "دالات دوالا"),
        ("مصفوفات", Role.NOUN, "المصفوفة مصفوفتان", "مصفوفاتا"),
        ("عدد", Role.NOUN, "عددا أعدادا الأعداد عددي", "العددا"),
        ("التفاف", Role.NOUN, "الالتفاف التفافات", "تفاف"),
        ("امتحان", Role.NOUN, "امتحانين", "امتح"),
        ("لاعبين", Role.NOUN, "لاعب اللاعبون لاعبو", "لاعبات"),
        ("مستوى", Role.NOUN, "مستويان المستويات", "مستوىا"),
        ("منتهية", Role.ADJECTIVE, "منته المنتهي منتهيا", "المنته"),
        ("الأول", Role.ADJECTIVE, "أولى", "أولة"),
        ("معطى", Role.ADJECTIVE, "المعطاة معطيان", "معطىة"),
        ("نقول", Role.VERB, "يقول قل قلنا يقل القول", "اقل"),
        ("احسب", Role.VERB, "نحسب حسبنا حساب", ""),
        ("يحتوي", Role.VERB, "تحتويان يحتو احتوت احتواء", ""),
        ("إثبات", Role.VERB, "أثبت نثبت أثبتنا", "اثبت"),
        ("حدد", Role.VERB, "تحديد يحدد", "احدد"),
    ],
)
def test_a_word_leads_to_the_other_forms_of_its_lemma(word, role, has, lacks):
    forms = {form.token for form in GRAMMAR.paradigms.of(word, role).forms}
    assert forms >= {word, *has.split()} and forms.isdisjoint(lacks.split())


def test_every_form_in_the_lexicon_is_found_again():
    for word, noun in nouns().items():
        assert noun.singular in {form.token for form in GRAMMAR.paradigms.noun(word).forms}
    for verb in verbs():
        for form in verb_forms(verb):
            found = GRAMMAR.paradigms.of(form.token, Role.VERB)
            assert form.token in {other.token for other in found.forms}


@pytest.mark.parametrize(
    ("term", "is_plural", "expected"),
    [
        ("حلقة", True, ["حلقات", "الحلقات"]),
        ("تابع خطي", True, ["توابع خطية", "التوابع الخطية"]),
        ("حاصل ضرب", True, ["حواصل ضرب", "حواصل الضرب"]),
        ("عدد غير نسبي", False, ["عدد غير نسبي", "العدد غير النسبي"]),
        ("قابل للاشتقاق", False, ["قابل للاشتقاق", "القابل للاشتقاق"]),
        ("تقانة المعلومات", False, ["تقانة المعلومات"]),
    ],
)
def test_a_term_takes_the_article_and_the_plural_where_arabic_puts_them(term, is_plural, expected):
    assert [" ".join(f.words) for f in GRAMMAR.term_forms(term.split(), is_plural)] == expected
