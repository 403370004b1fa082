import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacremoses import MosesTokenizer

from tarjam.languages.arabic.morphology import Arabic
from tarjam.languages.english import lemmas as english
from tarjam.languages.moses import MosesTokeniser
from tarjam.languages.sentences import split_sentences
from tarjam.languages.sides import tokeniser_for
from tarjam.languages.table import language
from tarjam.segment import as_written
from tarjam.tex.characters import spelt_out
from tarjam.tex.inline import read_line

PARTS = [
    "qq",
    "Éa",
    "\u00a0",
    "a",
    "No",
    "Mr",
    "é",
    "l",
    "s",
    "5",
    ".",
    ".",
    ",",
    "'",
    "-",
    '"',
    "(",
    "&",
    " ",
    " ",
    " ",
]
LINES = st.lists(st.sampled_from(PARTS), max_size=20).map("".join)


@given(LINES, st.sampled_from(["en", "fr", "ar"]), st.booleans())
def test_the_cached_tokeniser_gives_what_sacremoses_gives(line, code, aggressive):
    expected = MosesTokenizer(code).tokenize(line, aggressive_dash_splits=aggressive)
    assert MosesTokeniser(code, aggressive).line(line) == " ".join(expected)


@pytest.mark.parametrize(
    ("codes", "text", "words"),
    [
        (
            "en fr",
            "An $n$-fold (e.g. 3.5) and/or",
            "An @term@n @-@ fold ( e.g. @number@35 ) and @/@ or",
        ),
        ("en fr", "Euler’s $k$th set A.", "Euler 's @term@k +th set A ."),
        (
            "en fr",
            "See https://a.b/c_d, my_file.",
            "See @literal@https://ab/c_d , @literal@my_file .",
        ),
        ("en ar", "Call read_all() or f().", "Call @literal@read_all() or @literal@f() ."),
        ("en fr", r"formula.\ref{a} sum.$x$", r"formula . @reference@\refa sum . @term@x"),
        (
            "en fr",
            "formula.Then sum.12 torch.Tensor",
            "formula . Then sum . @number@12 torch.Tensor",
        ),
        ("en fr", "Fig.$2$ e.g.$x$ v1.2", "Fig. @term@2 e.g. @term@x v1.2"),
        ("el en", "η συνάρτηση f", "η συνάρτηση @term@f"),
        ("en ar", "A set A has x in it", "a set @term@A has @term@x in it"),
        ("fr en", "l'espace, c'est-à-dire", "l' espace , c' est @-@ à @-@ dire"),
        ("ar en", "لـ$f$ و5، أيضًا؟", "لـ+ @term@f و+ @number@5 ، أيضًا ؟"),
        ("ar en", "لـ $f$ و الـ GPU سنة 3 هـ", "لـ+ @term@f و+ الـ+ GPU سنة @number@3 هـ"),
        ("ta en", "கோப்பைத் திற", "கோப்பைத் திற"),
    ],
)
def test_prose_becomes_words_and_named_placeholders(codes, text, words):
    assert tokeniser_for(*codes.split()).line(read_line(text)) == words


@given(
    st.lists(st.sampled_from([*PARTS, "$x$", "ǂ", "و", "_", "/", "İ", "\u0301", "MULTI"])).map(
        "".join
    )
)
def test_no_character_is_lost_in_tokenising(text):
    words = tokeniser_for("en", "fr").words(read_line(text))
    written = unicodedata.normalize("NFC", as_written(tuple(words.written)))
    assert unicodedata.normalize("NFD", "".join(written.split())) == unicodedata.normalize(
        "NFD", "".join(spelt_out(text).split())
    )


@pytest.mark.parametrize(
    "sentences",
    [
        ["It holds, e.g. for $x$. ", "So does this! ", "$y$ is next."],
        [r"See Fig. \ref{a} by J. Smith. ", r"\emph{One. Two.} ", "Three."],
        ["Take a set A. ", "Then it is 5. ", "Why?"],
        [r"We get \[x=1.\] ", "Hence done."],
        ["هل هو متصل؟ ", "نعم."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    found = split_sentences(read_line("".join(sentences)), language("en"))
    assert [as_written(sentence) for sentence in found] == sentences


ARABIC = "دالة الدالة مجال المجال وحدة الوحدة حدة بيانات البيانات يكون يكون فضاء الفضاء عدد أعداد"


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("وللدالة", "و+ ل+ الدالة"),
        ("بمجالها", "ب+ مجال +ها"),
        ("دالته", "دالة +ه"),
        ("فيكون", "ف+ يكون"),
        ("وحدة", "وحدة"),
        ("بيانات", "بيانات"),
        ("التي", "التي"),
    ],
)
def test_clitics_are_split_only_from_a_known_stem(word, parts):
    assert Arabic(Counter(ARABIC.split())).split(word) == parts.split()


@given(
    st.lists(st.sampled_from([*"وفبلكاتةىه", "ال", "ها", *ARABIC.split()]), min_size=1, max_size=5)
)
def test_splitting_is_reversible(pieces):
    word = "".join(pieces)
    parts = Arabic(Counter(ARABIC.split())).split(word)
    assert parts == [word] or Arabic({}).join(parts) == word


@pytest.mark.parametrize(
    ("word", "found"),
    [
        ("normalised", "normalized"),
        ("neighbour", "neighbor"),
        ("topologies", "topology"),
        ("mapping", "map"),
        ("doesn", "does"),
        ("nonlinear", "non linear"),
        ("textbook", "text book"),
    ],
)
def test_an_unknown_word_falls_back_to_known_ones(word, found):
    assert english.substitute(word, found.split().__contains__, loosely=True) == found.split()


def test_a_passive_does_not_fall_back_to_an_active():
    assert english.substitute("mapped", {"map"}.__contains__, loosely=True) is None
