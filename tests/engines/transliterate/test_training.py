import random

import pytest

from tarjam import Translator
from tarjam.core.errors import TarjamError
from tarjam.engines.transliterate.orthography import orthography
from tarjam.engines.transliterate.switch_training import read_labelled

LATIN = dict(zip("абвдклмнорстушжя", [*"abvdklmnorstu", "sh", "zh", "ya"], strict=True))
# Only the word before tells "his knowledge" from "a word", and "on" from "Ali".
EDITION = [
    ("פי עלמה", "في علمه"),
    ("הד'ה כלמה", "هذه كلمة"),
    ("קאל עלי", "قال عليّ"),
    ("נזל עלי אלארץ'", "نزل على الأرض"),
    ("אן אלרב אמר", "إنّ الربّ أمر"),
    ("כתב עלי אלבאב", "كتب على الباب"),
] * 3
LABELS = "קאל\tjrb\nפי\tjrb\nשמע\the\nישראל.\the\n\nעלי\tjrb\n"


def load(config, **options):
    return Translator.load(config, workdir=config.parent, **options)


def russian(count):
    """The letter е is ye at the start of a word, and e elsewhere."""
    generator = random.Random(0)
    for _ in range(count):
        word = "".join(generator.choices([*LATIN, "е", "е"], k=generator.randint(3, 7)))
        yield word, "y" * (word[0] == "е") + "".join(LATIN.get(letter, "e") for letter in word)


def test_any_pair_of_scripts_is_learned_from_its_words(write_system):
    config = write_system("ru", "en", russian(1200))
    line = "Елена, ЖАРА: море [ш]вея 12 ok"
    assert load(config).translate([line]) == ["Yelena, ZHARA: more [sh]veya 12 ok"]
    assert load(config, engine="rules").translate([line]) == ["Elena, ZHARA: more [sh]veya 12 ok"]


def test_context_chooses_among_spellings_with_their_hamza_and_shadda(write_system):
    lines = ["קאל עלי", "נזל עלי אלבאב", "אן אלרב אמר"]
    config = write_system("jrb", "ar", EDITION)
    assert load(config).translate(lines) == ["قال عليّ", "نزل على الباب", "إنّ الربّ أمر"]
    alone = load(write_system("jrb", "ar", EDITION, "transliterate: {rerank: false}"))
    first, second, _ = alone.translate(lines)
    assert first.split()[1] == second.split()[1]


def test_a_letter_that_training_lacks_follows_the_rules(write_system):
    assert load(write_system("jrb", "ar", EDITION)).translate(["נט'ר"]) == ["نظر"]


def test_the_rules_give_each_letter_one_spelling(write_system):
    rules = load(write_system("jrb", "ar", EDITION), engine="rules")
    assert rules.translate(["נזל עלי אלארץ' כלמהֿ."]) == ["نزل علي الارض كلمة."]


@pytest.mark.parametrize(
    "saved",
    [
        LABELS.replace("\n", "\r\n"),
        "\ufeffword\tlabel\n" + LABELS,
        "My labels\nWord;Language\n" + LABELS.replace("\t", ";").upper(),
        "קאל פי\tjrb\nשמע ישראל.\tarc\nעלי\tJudeo-Arabic\n",
    ],
)
def test_labels_are_read_however_they_are_saved(tmp_path, saved):
    (path := tmp_path / "labels.tsv").write_bytes(saved.encode())
    found = read_labelled(path, "jrb", orthography("jrb", "ar"))
    assert [(token.letters, is_foreign) for token, is_foreign in found] == [
        ("קאל", False),
        ("פי", False),
        ("שמע", True),
        ("ישראל", True),
        ("עלי", False),
    ]


@pytest.mark.parametrize(
    ("pairs", "more", "labels", "message"),
    [
        ([(a, f"{b} له") for a, b in EDITION], "", "", "No words of train could be paired"),
        (EDITION, "code_switch: labels.txt", "קאל\tja\nשמע\the\n", "need words labelled jrb"),
        (EDITION, "code_switch: labels.txt", "קאל\tjrb\nשמע\t\n", "שמע has no label"),
        (EDITION, "code_switch: labels.txt", "", "no labelled words"),
        (EDITION, "code_switch: absent.tsv", "", "no such file"),
    ],
)
def test_bad_corpora_are_refused_with_the_cause(write_system, pairs, more, labels, message):
    with pytest.raises(TarjamError, match=message):
        load(write_system("jrb", "ar", pairs, more, labels=labels), engine="rules")


def test_respelling_needs_a_table(write_system):
    with pytest.raises(TarjamError, match="no table to write en"):
        load(write_system("ru", "en", russian(5), "transliterate: {respell: true}"))


def test_rules_are_no_engine_for_words(toy_config):
    with pytest.raises(TarjamError, match="unit: character"):
        load(toy_config, engine="rules")
