import random
from itertools import islice

import pytest

from tarjam.core.errors import InputError
from tarjam.core.project import bundled
from tarjam.languages.english.lemmas import active, substitute
from tarjam.languages.english.parser import Parser
from tarjam.languages.english.treebank import ROOT, read_treebank


@pytest.fixture(scope="module")
def treebank():
    return list(islice(read_treebank(bundled() / "corpora/en/treebank.conllu.gz"), 1200))


@pytest.fixture(scope="module")
def parser(treebank):
    return Parser.learn(treebank[::2])


def test_a_few_sentences_teach_most_heads_of_others(parser, treebank):
    unseen = treebank[1::2]
    right = [
        found == gold
        for parse, labelled in zip(parser.parse([p.words for p in unseen]), unseen, strict=True)
        for found, gold in zip(parse.heads, labelled.heads, strict=True)
    ]
    assert sum(right) > 0.75 * len(right)


def test_any_tokens_give_one_tree(parser, treebank):
    chance, words = random.Random(1), [*(w for p in treebank[:50] for w in p.words), "𝔛", "Qq9"]
    sentences = [chance.choices(words, k=size) for size in (0, *range(1, 60), 3000)]
    for tokens, parse in zip(sentences, parser.parse(sentences), strict=True):
        assert len(parse.heads) == len(parse.tags) == len(tokens)
        if tokens:
            (root,) = parse.dependents[ROOT]
            assert parse.span(root) == (0, len(tokens))


def test_a_stored_parser_answers_alike(parser, treebank, tmp_path):
    parser.save(tmp_path / "parser")
    sentences = [parse.words for parse in treebank[:50]]
    assert Parser.load(tmp_path / "parser").parse(sentences) == parser.parse(sentences)


def test_a_broken_treebank_is_refused_at_its_line(tmp_path):
    path = tmp_path / "own.conllu"
    path.write_text("# text = Go\n1\tGo\t_\tVERB\tVB\t_\t7\troot\t_\t_\n")
    with pytest.raises(InputError, match=r"line 2.*head"):
        list(read_treebank(path))


@pytest.mark.parametrize(
    ("word", "form", "known", "expected"),
    [
        ("annihilated", "VBN", "annihilate annihilating", None),
        ("annihilating", "VBG", "annihilated", None),
        ("annihilated", "VBD", "annihilate", "annihilate"),
        ("massless", "JJ", "mass less without", "without mass"),
        ("massless", "JJ", "mass less", None),
        ("inelegant", "JJ", "non elegant", "non elegant"),
    ],
)
def test_a_related_word_keeps_the_voice_and_the_negation(word, form, known, expected):
    found = substitute(word, known.split().__contains__, True, form)
    assert found == (expected and expected.split())


def test_a_participle_gives_its_active_verb():
    verbs = """dominated dominates implied implies fixed fixes controlled controls covered covers
    induced induces beaten beats outperformed outperforms refined refines caused causes mapped maps
    contained contains required requires preceded precedes crossed crosses called calls"""
    verbs = verbs.split()
    assert [active(participle, "VBZ") for participle in verbs[::2]] == verbs[1::2]
