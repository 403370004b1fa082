from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tarjam.languages.detokeniser import Copied, Style, detokenise
from tarjam.languages.preprocessor import Preprocessor
from tarjam.languages.sides import tokeniser_for
from tarjam.languages.table import language
from tarjam.languages.tamil import Tamil
from tarjam.segment import Kind, Mark, as_written
from tarjam.tex.inline import read_line

STEMS = ["கோப்பு", "ஆவணம்", "கருவி", "பெயர்", "எண்", "மெனு"]
TAMIL = Tamil(Counter(STEMS))


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("கோப்பை", "கோப்பு +ஐ"),
        ("கோப்புகளிலிருந்து", "கோப்பு +கள் +இலிருந்து"),
        ("ஆவணத்தில்", "ஆவணம் +இல்"),
        ("ஆவணங்களையும்", "ஆவணம் +கள் +ஐ +உம்"),
        ("கருவிக்கு", "கருவி +உக்கு"),
        ("கருவியால்", "கருவி +ஆல்"),
        ("எண்ணை", "எண் +ஐ"),
        ("மெனுவில்", "மெனு +இல்"),
        ("பெய\u200cருடன்", "பெயர் +உடன்"),
        ("இல்லை", "இல்லை"),
    ],
)
def test_suffixes_are_split_only_from_a_known_stem(word, parts):
    assert TAMIL.split(word) == parts.split()


@given(st.lists(st.sampled_from([*STEMS, *"்ைிுாலகயவ", "கள்", "த்த", "ம்"]), min_size=1).map("".join))
def test_splitting_is_reversible(word):
    assert Tamil.join(TAMIL.split(word)) == word


def test_a_suffix_comes_off_a_placeholder_a_name_or_a_number():
    words = tokeniser_for("ta", "en").line(read_line("%sஐ GTKஇல் 5க்கு (கோப்பை)"))
    assert words == "@literal@%1s +ஐ GTK +இல் @number@5 +க்கு ( கோப்பை )"


def test_a_suffix_joins_a_word_by_rule_and_a_placeholder_as_it_is():
    items = ["கோப்பு", "+ஐ", Mark(Kind.LITERAL, 0, "%s"), "+கள்", "+இல்", Copied("GTK"), "+ஐ"]
    written = detokenise(items, Preprocessor("ta", False), language("ta"), Style(False, True, {}))
    assert as_written(written) == "கோப்பை %sகளில் GTKஐ"


def test_a_quotation_mark_that_moved_is_not_glued_to_the_word_before():
    one, other = Mark(Kind.LITERAL, 0, "{a}"), Mark(Kind.LITERAL, 1, "{b}")
    style = Style(False, True, {(other, '"'): True})
    written = detokenise([other, '"', one, '"'], Preprocessor("ta", False), language("ta"), style)
    assert as_written(written) == '{b} "{a}"'
