import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tarjam.core.arrays.scanning import Text
from tarjam.engines.transliterate.orthography import ANY_SCRIPT, Word, orthography, split_words
from tarjam.engines.transliterate.pairs import WordReader, in_spelling_of
from tarjam.engines.transliterate.respell import Respeller
from tarjam.engines.transliterate.writing import by_rules, written

JUDEO_ARABIC = orthography("jrb", "ar")


@pytest.mark.parametrize("mark", ["׳", "'", "’", "ʼ", "´", "`", "\u05c4", "\u0307", "\u05bf"])
def test_every_way_of_marking_a_letter_is_read_alike(mark):
    (typed,) = split_words(f"(ג{mark}מיע, ")[1::2]
    assert JUDEO_ARABIC.read(typed) == Word("ג׳מיע")
    assert JUDEO_ARABIC.read(f"בעץ{mark}") == Word("בעצ׳")


def test_points_final_forms_and_ligatures_are_read_as_plain_letters():
    assert JUDEO_ARABIC.read("אַלְעָאלַם") == JUDEO_ARABIC.read("\ufb4fעאלמ") == Word("אלעאלמ")
    assert JUDEO_ARABIC.read("\ufb4dבר") == JUDEO_ARABIC.read("כַּ׳בַר") == Word("כ׳בר")


def test_an_apostrophe_that_marks_no_letter_is_kept():
    assert JUDEO_ARABIC.read("תע'") == Word("תע", ((2, "'"),))
    assert JUDEO_ARABIC.read("'מלך'") == Word("מלכ", ((0, "'"), (3, "'")))
    assert JUDEO_ARABIC.read("'בעץ''").letters == "בעצ׳"


@pytest.mark.parametrize(
    ("typed", "spelling", "expected"),
    [
        ("אל[כ'אל]ק", "الخالق", "ال[خال]ق"),
        ("וג'ה?]נא", "وجهنا", "وجه?]نا"),
        ("לאעדא<ך", "لأعدائك", "لأعدائ<ك"),
        ("רב]ה", "ربّه", "ربّ]ه"),
    ],
)
def test_brackets_return_to_their_places_in_the_spelling(typed, spelling, expected):
    assert written(JUDEO_ARABIC.read(typed), spelling, JUDEO_ARABIC.letters) == expected


@given(st.text("אבגהץ'׳\"[]?<>ְֿ\u200f .1a", max_size=25))
def test_rules_keep_all_signs_but_the_marks_of_letters(text):
    def signs(line):
        return [
            sign for sign in line if unicodedata.category(sign)[0] not in "LM" and sign not in "'׳"
        ]

    parts = split_words(text)
    assert "".join(parts) == text
    for typed in parts[1::2]:
        word, rules = JUDEO_ARABIC.read(typed), JUDEO_ARABIC.letters
        assert signs(written(word, by_rules(word.letters, rules), rules)) == signs(typed)


def test_other_scripts_keep_their_vowel_signs_and_apostrophes():
    assert ANY_SCRIPT.read("किताब") == Word("किताब")
    assert ANY_SCRIPT.read("Sa’i\u0304d") == Word("Sa'īd")


def test_respelling_varies_as_editions_do():
    respell = Respeller(JUDEO_ARABIC, seed=1)
    assert {respell("جنّة") for _ in range(100)} >= {"ג׳נה", "גנה", "ג׳נה׳"}
    assert respell.plainest("الأشياء") == "אלאשיא"


def test_words_left_in_the_source_script_are_not_paired():
    reader = WordReader("jrb", "ar")
    assert reader.pairs("קאל: משה, ג'ל", "قال: משה، جل") == [("קאל", "قال"), ("ג׳ל", "جل")]
    assert reader.pairs("קאל לה", "قال") == []


def test_other_text_loses_only_the_marks_that_the_pairs_lack():
    text = Text.of(["إنّ أمر سائل"])
    assert in_spelling_of(text, ["ان", "قائل"]).words == ["ان", "امر", "سائل"]
    assert in_spelling_of(text, ["إنّ", "أب", "قائل"]).words == text.words
