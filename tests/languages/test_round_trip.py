"""The tokeniser and the detokeniser, held together over the translations that the system has."""

import gettext
import random
import re
import unicodedata
from pathlib import Path

import pytest

from tarjam.languages.detokeniser import Copied, Style, detokenise
from tarjam.languages.placeholders import class_of
from tarjam.languages.preprocessor import Preprocessor
from tarjam.languages.sides import tokeniser_for
from tarjam.languages.table import language
from tarjam.segment import as_written

CODES = re.findall(
    r"\S+", "ar bn de el es fa fr he hi ja ko ml pl ps ru si ta te th tr ug ur vi zh_CN"
)
SAMPLE = 300


def there_and_back(text, code):
    found = tokeniser_for(code, "en").words((text,))
    pairs = zip(found.words, found.written, strict=True)
    items = [Copied(written) if class_of(word) else word for word, written in pairs]
    style = Style(capitalised=False, straight_quotes=True, glued={})
    return as_written(detokenise(items, Preprocessor(code, False), language(code), style))


def letters(text):
    """All but spacing, and the punctuation that each language writes in its own way."""
    ignored = "\\s\"'’‘“”„«»,،;؛?؟‐‑–—\\-\u200b\u200e\u200f\ufeff\u00ad\u2060ـ"
    return re.sub(f"[{ignored}]", "", unicodedata.normalize("NFKC", text))


def joined_words(text):
    return re.findall(r"[^\W\d_a-zA-Z]+[\u200c\u200d]+[^\W\d_a-zA-Z]+", text)


def real_text(code):
    lines = set()
    for name in ("gtk30", "gtk20", "glib20", "iso_3166-1"):
        if (path := Path(f"/usr/share/locale/{code}/LC_MESSAGES/{name}.mo")).exists():
            with path.open("rb") as file:
                lines |= set(gettext.GNUTranslations(file)._catalog.values())
    prose = sorted(line for line in lines if "\\" not in line and "\n" not in line)
    return random.Random(1).sample(prose, min(len(prose), SAMPLE))


@pytest.mark.parametrize("code", CODES)
def test_real_text_comes_back_with_its_letters_and_no_others(code):
    if not (lines := real_text(code)):
        pytest.skip("the system has no catalogues in this language")
    for line in lines:
        back = there_and_back(line, code[:2])
        assert letters(back) == letters(line), line
        assert all(word in back for word in joined_words(unicodedata.normalize("NFC", line))), line


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("fa", "دایره\u200cها"),
        ("fa", "می\u200cشود"),
        ("de", "Auf\u200clage"),
        ("ug", "مەكتەپ"),
        ("ur", "اعلیٰ"),
        ("ta", "யு.எஸ்"),
        ("ar", "ق.م"),
        ("si", "ශ්\u200dරී"),
    ],
)
def test_a_word_is_one_token(code, word):
    assert tokeniser_for(code, "en").line((f"({word}).",)) == f"( {word} ) ."


@pytest.mark.parametrize(
    ("code", "pasted", "typed"),
    [
        ("en", "a \ufb01nite a\ufb03ne con\u00adtinu\u00adous", "a finite affine continuous"),
        ("ar", "\ufea3\ufed8\ufede \ufefb", "حقل لا"),
    ],
)
def test_pasted_text_has_the_words_of_typed_text(code, pasted, typed):
    assert tokeniser_for(code, "fr").line((pasted,)) == typed


def test_an_option_of_a_program_keeps_its_hyphens():
    text = "--dry-run or (--strict)."
    assert there_and_back(text, "en") == text
