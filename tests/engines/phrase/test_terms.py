import pytest
from toy import write_pairs

from tarjam import TarjamError, Translator


@pytest.fixture
def with_terms(en_ar, tmp_path):
    return lambda *pairs: Translator(en_ar.model, [write_pairs(tmp_path / "terms.tsv", pairs)])


def test_a_term_inflects_and_its_neighbours_agree_with_it(with_terms):
    translator = with_terms(("continuous", "مستمر"), ("function", "تابع"), ("interval", "مجال"))
    let, this, both = translator.translate(
        [
            "Let $f$ be a continuous function on the interval $I$.",
            "This function is not continuous.",
            "We study the bounded functions.",
        ]
    )
    assert let == "ليكن $f$ تابعًا مستمرًا على المجال $I$."
    assert this in ("هذا التابع غير مستمر.", "هذا التابع ليس مستمرًا.")
    assert "التوابع المحدودة" in both


@pytest.mark.parametrize(
    "term", ["k-means", "COVID-19", "2-norm", "$p$-value", "type 2 error", "C++", "C#", "AT&T"]
)
def test_a_term_may_hold_digits_signs_and_formulae(with_terms, term):
    (found,) = with_terms((term, "زنبق")).translate([f"We use {term}."])
    assert "زنبق" in found and found.count("$p$") == term.count("$p$")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("C++", "C++"),
        ("مُعَلَّم", "المُعَلَّم"),
        ("\u0627\u0654\u062f\u0627\u0629", "الأداة"),
        ("\ufeed\ufea9\ufe9f\ufe94", "الودجة"),
    ],
)
def test_a_translation_stays_as_it_was_typed(with_terms, typed, expected):
    assert expected in with_terms(("gadget", typed)).translate(["The gadget is finite."])[0]


def test_an_acronym_matches_only_in_capitals(with_terms):
    it, acronym = with_terms(("IT", "تقانة المعلومات")).translate(
        ["It is continuous.", "We use IT."]
    )
    assert "تقانة" not in it and "تقانة المعلومات" in acronym


@pytest.mark.parametrize("typed", ["????", "anneau"])
def test_a_term_that_cannot_be_used_is_reported(with_terms, typed):
    translator = with_terms(("ring", typed))
    assert typed not in translator.translate(["The ring is small."])[0]
    (remark,) = translator.engine.remarks()
    assert "ring" in remark and typed in remark


@pytest.mark.parametrize(
    ("region", "expected"),
    [("mashriq", "المتباينة"), ("maghreb", "المتراجحة"), ("syria", "المتراجحة")],
)
def test_a_region_has_its_own_terms(en_ar, region, expected):
    assert (
        expected
        in Translator(en_ar.model, terms=region).translate(["Now solve the inequality."])[0]
    )


def test_an_unknown_region_is_refused_with_the_known_ones(en_ar, toy):
    with pytest.raises(TarjamError, match="mashriq, maghreb, syria"):
        Translator(en_ar.model, terms="mars")
    with pytest.raises(TarjamError, match="no regional terms"):
        Translator(toy.model, terms="syria")
