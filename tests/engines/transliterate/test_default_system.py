import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarjam import Translator
from tarjam.core.project import bundled
from tarjam.segment import Kind, Mark


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("אלאנסאן יחתאג' אלי אלחכמה", "الإنسان يحتاج إلى الحكمة"),
        ("ומן פצ'לה ורחמתה הד'ה אלשריעה", "ومن فضله ورحمته هذه الشريعة"),
        ("ג'מיע אלאשיא פי אלסמא", "جميع الأشياء في السماء"),
        ("פי [הד'א] אל[כ'בר?], 12: (אלעט'ים).", "في [هذا] ال[خبر?], 12: (العظيم)."),
        ("קאל  לה\n\n\tפי ד'לך abc\r\n", "قال  له\n\n\tفي ذلك abc\r\n"),
        ("", ""),
    ],
)
def test_arabic_is_restored_and_all_else_is_kept(jrb_ar, source, expected):
    assert jrb_ar.translate([source]) == [expected]


def test_editions_that_type_differently_give_the_same_text(jrb_ar):
    lines = ["ד'לך אלכ'בר", "ד׳לך אלכ׳בר", "ד’לך אלכ’בר", "דׄלך אלכׄבר", "דֿלךְ אַלכֿבר"]
    assert set(jrb_ar.translate(lines)) == {"ذلك الخبر"}


def test_a_hebrew_quotation_stays_exactly_as_typed(jrb_ar):
    verse = "וְהָאָרֶץ הָיְתָה תֹהוּ וָבֹהוּ וְחֹשֶׁךְ עַל־פְּנֵי תְהוֹם"
    assert jrb_ar.translate([f"וקד קאל אלכתאב {verse} ומעני ד'לך"]) == [
        f"وقد قال الكتاب {verse} ومعنى ذلك"
    ]


def test_an_arabic_article_on_a_hebrew_stem_changes_script_alone(jrb_ar):
    lines = ["והד'א מד'כור פי אלתלמוד איצ'א", "וקאל ללכהנים אן", "ויאמר אלהים אל משה"]
    first, second, third = jrb_ar.translate(lines)
    assert "في الـתלמוד" in first
    assert "للـכהנים" in second
    assert third == lines[2]


def test_marks_stay_in_place(jrb_ar):
    opening, closing = Mark(Kind.OPEN, 0, r"\emph{"), Mark(Kind.CLOSE, 1, "}")
    [[found]] = jrb_ar.translate_segments([("פי ", opening, "הד'א", closing, " אלכתאב")])
    assert found.pieces == ("في ", opening, "هذا", closing, " الكتاب")


def test_alternatives_are_distinct_and_begin_with_the_best(jrb_ar):
    line = "עלי הד'ה אלצורה"
    [found] = jrb_ar.translate_segments([(line,)], 4)
    assert len({translation.pieces for translation in found}) == 4
    assert found[0].pieces == tuple(jrb_ar.translate([line]))
    assert [t.score for t in found] == sorted((t.score for t in found), reverse=True)


@settings(max_examples=60)
@given(st.lists(st.text("אלגהתך'\"[]ְֿ ,.7x\n", max_size=30), max_size=3))
def test_any_text_keeps_its_digits_punctuation_and_lines(jrb_ar, texts):
    def kept(text):
        return re.findall(r'[\[\]",.7x\n ]', text)

    assert list(map(kept, jrb_ar.translate(texts))) == list(map(kept, texts))


def test_a_glossary_wins_over_the_model_and_the_tagger(jrb_ar, tmp_path):
    (terms := tmp_path / "terms.tsv").write_text("ישראל\tإسرائيل\nאלתלמוד\tالتلمود\n", "utf-8")
    translator = Translator(jrb_ar.model, [terms])
    assert translator.translate(["ישראל פי אלתלמוד"]) == ["إسرائيل في التلمود"]


def test_the_command_transliterates_a_file(jrb_ar, tarjam, workdir, tmp_path):
    (page := tmp_path / "page.txt").write_bytes("\ufeffפי הד'א\r\n\r\n3. אלכתאב\r\n".encode())
    assert tarjam("translate", "--system", "jrb-ar", "--workdir", workdir, page).status == 0
    assert (tmp_path / "page.ar.txt").read_bytes().decode() == "في هذا\r\n\r\n3. الكتاب\r\n"


def test_a_mark_is_read_by_the_habit_of_its_own_text(jrb_ar):
    marks_jim = "ג׳מיע אלרג׳אל וג׳דוא אלחג׳ר פי אלג׳בל וגיר אלגני גאב "
    marks_ghayn = "גמיע אלרגאל וגדוא אלחגר פי אלגבל וג׳יר אלג׳רץ׳ ג׳אב "
    marks_ghayn += "אלצג׳יר בלג׳ אלמג׳רב ינבג׳י אלג׳איה תג׳יר אלג׳אלב אלג׳צ׳ב אללג׳ה ג׳ירהא "
    assert jrb_ar.translate([marks_jim + "גרב"])[0].endswith("غرب")
    assert jrb_ar.translate([marks_ghayn + "גרב"])[0].endswith("جرب")
    assert jrb_ar.translate(["ג̇לאלה"]) == ["جلالة"]


def test_a_word_that_was_nearly_spelt_another_way_is_a_doubt(jrb_ar):
    lines = (bundled() / "corpora/jrb-ar/code-switched.tsv").read_text("utf-8").splitlines()
    answers = [best for (best,) in jrb_ar.answers([line.split("\t")[0] for line in lines])]
    doubts = [(answer.text, doubt) for answer in answers for doubt in answer.doubts]
    assert 0 < len(doubts) < len(lines) / 2
    for text, doubt in doubts:
        assert doubt.translation in text and doubt.reason.startswith(f"{doubt.translation} may be ")
