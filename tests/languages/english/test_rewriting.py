import random

import pytest

from tarjam.corpus.masked import mask, rewritten, words_of
from tarjam.languages.english.paraphrases import PARAPHRASES
from tarjam.languages.english.quantities import QUANTITIES
from tarjam.languages.english.resumptives import RESUMPTIVES
from tarjam.segment import keeps_marks
from tarjam.smt.align.links import unpacked
from tarjam.tex.inline import read_line

CASES = [
    ("The error is large.", "the error is large ."),
    ("It doesn't converge.", "it does not converge ."),
    ("The map fails to be linear.", "the map is not linear ."),
    ("Consider the kernel's image.", "consider the image of the kernel ."),
    ("Some root is negative.", "there is a root that is negative ."),
    ("The limit need not exist.", "it is not necessary that the limit exist ."),
    ("$h$ is dominated by $f$.", "@term@ dominates it @term@ ."),
    ("The claim is proved by induction.", "the claim is proved by induction ."),
    ("The map is given by a matrix.", "the map is given by a matrix ."),
    ("Find the number that $n$ divides.", "find the number that divides it @term@ ."),
    ("Find the number that divides $n$.", "find the number that divides @term@ ."),
    ("There are as many rows as columns.", "the number of rows equals the number of columns ."),
    ("Take twenty-four balls.", "take four and twenty balls ."),
]


def analysed(en_ar, text):
    side = en_ar.engine.source
    return side.analysed([side.sentence(read_line(text))])[0]


@pytest.mark.parametrize(("english", "tokens"), CASES)
def test_english_takes_the_shape_of_arabic(en_ar, english, tokens):
    sentence = analysed(en_ar, english)
    assert sentence.tokens == sentence.parse.words == tokens.split()


def test_a_corpus_is_rewritten_as_a_document_is_and_keeps_its_formulae_paired(en_ar):
    source, target = en_ar.engine.source, en_ar.engine.target
    english = [text for text, _ in CASES]
    arabic = ["$f$ ثم $h$" if "$h$" in text else "نص" for text in english]
    words = words_of(english, source.tokeniser), words_of(arabic, target.tokeniser)
    corpus = rewritten(mask(*words, source.preprocessor, target.preprocessor), source)
    lines = [" ".join(corpus.source.words[w] for w in row) for row in corpus.source.lines.rows()]
    assert lines == [tokens for _, tokens in CASES]
    assert unpacked(corpus.placeholder_links.values) == [(3, 0), (0, 2)]


def test_no_word_leaves_its_span(en_ar):
    sentence = analysed(en_ar, r"It doesn't fix the \emph{kernel's} image.")
    start, end = (place for place, _ in sentence.unspoken)
    assert sentence.tokens[start:end] == ["kernel", "&apos;s"]


def test_any_string_of_the_rules_words_is_translated_with_its_formulae(en_ar):
    chance = random.Random(1)
    rules = [word.replace("&apos;", "'") for word in (*PARAPHRASES, *QUANTITIES, *RESUMPTIVES)]
    others = "$x$ $y$ $x>0$ 3 , . ; to be not the larger all one of set sets dominated there has"
    words = rules + others.split() * 4
    texts = [" ".join(chance.choices(words, k=chance.randint(1, 9))) for _ in range(3000)]
    segments = list(map(read_line, texts))
    for segment, (best,) in zip(segments, en_ar.engine.translate_segments(segments), strict=True):
        assert keeps_marks(segment, best.pieces)
