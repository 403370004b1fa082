"""What the engine does with a network's mistakes. The network is scripted; the rest is real."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tarjam.engines.neural.engine import NeuralEngine
from tarjam.engines.neural.numbering import numbered_prompt
from tarjam.engines.phrase.loading import load_engine
from tarjam.engines.plain_text import PlainText
from tarjam.segment import as_written
from tarjam.tex.inline import read_line

SENTENCE = "The curve $f$ gives a norm $g$."
BY_PHRASES = "La courbe $f$ donne une norme $g$."


class Scripted:
    def __init__(self, prompt, beam):
        self.prompt, self.beam = prompt, beam

    def search(self, lines, count):
        return [[(-rank, line) for rank, line in enumerate(self.beam)] for _ in lines]


@pytest.fixture(scope="module")
def plain(toy):
    return PlainText(toy.engine.source, lambda word: "☃" not in word)


@pytest.fixture
def saying(toy, plain):
    def numbered(core):
        return numbered_prompt(toy.engine.source, toy.engine.target, str.isascii, core)

    def engine(*beam, with_numbers=False):
        network = Scripted(numbered if with_numbers else plain.prompt, beam)
        return NeuralEngine(network, load_engine(toy.model))

    return engine


def translated(engine, line, count=1):
    return [as_written(t.pieces) for t in engine.translate_segments([read_line(line)], count)[0]]


def test_formulae_go_where_the_network_puts_their_numbers(saying):
    for engine in saying("Voici X2 et X1."), saying("voici ② et ① .", with_numbers=True):
        assert translated(engine, SENTENCE) == ["Voici $g$ et $f$."]
        assert engine.remarks() == []


@pytest.mark.parametrize("wrong", ["Voici X1.", "Voici X1, X1 et X2.", "Voici X1, X2 et X3."])
def test_a_lost_doubled_or_invented_placeholder_yields_to_the_next_hypothesis(saying, wrong):
    engine = saying(wrong, "Voici X1 et X2.", "Voilà X1 et X2.", "Donc X1 et X2.")
    assert translated(engine, SENTENCE, 2) == ["Voici $f$ et $g$.", "Voilà $f$ et $g$."]
    assert engine.remarks() == ["1 of 1 sentences took a later hypothesis"]


@pytest.mark.parametrize(
    ("beam", "reason"),
    [
        (["Voici X1."], "a placeholder was lost or doubled"),
        (["X1 X2."], "the model gave no whole sentence"),
        ([], "the model gave no whole sentence"),
        (["The curve X1 gives a norm X2"], "the model only copied the source"),
    ],
)
def test_a_sentence_with_no_sound_hypothesis_goes_to_the_phrase_based_engine(saying, beam, reason):
    engine = saying(*beam)
    assert translated(engine, SENTENCE) == [BY_PHRASES]
    assert engine.remarks() == [f"1 of 1 sentences went to the phrase-based engine: {reason}"]


@pytest.mark.parametrize(
    ("wrong", "right", "with_numbers"),
    [
        ("[1: un [2: deux] trois]", "[2 : Un] et [1: deux].", False),
        ("] un [1: deux [2: trois]", "[2: Un] et [1: deux].", False),
        ("② un ① deux ③ trois ④", "③ un ④ et ① deux ② .", True),
        ("① un ④ deux ③ trois ②", "③ un ④ et ① deux ② .", True),
    ],
)
def test_spans_must_be_paired_and_nested_as_they_were(saying, wrong, right, with_numbers):
    engine = saying(wrong, right, with_numbers=with_numbers)
    assert translated(engine, r"\emph{The curve} gives \textbf{a norm}.") == [
        r"\textbf{Un} et \emph{deux}."
    ]


def test_a_glossary_term_wins_over_the_network(saying):
    engine = saying("La courbe X1 et X2.", "La trajectoire X1 et X2.")
    engine.glossary.add([("curve", "trajectoire")])
    assert translated(engine, SENTENCE) == ["La trajectoire $f$ et $g$."]
    engine.glossary.add([("curve", "ligne")])
    assert translated(engine, SENTENCE) == [BY_PHRASES.replace("courbe", "ligne")]


def test_more_formulae_than_numbers_go_to_the_phrase_based_engine(saying):
    formulae = [f"$x_{{{n}}}$" for n in range(25)]
    (output,) = translated(saying("rien", with_numbers=True), "The curve " + " ".join(formulae))
    assert all(output.count(formula) == 1 for formula in formulae)


def test_what_a_network_cannot_spell_is_copied(saying):
    engine = saying("la ② de ① .", with_numbers=True)
    ((best,),) = engine.translate_segments([("The Čech curve ①.",)])
    assert (best.pieces, best.unknown) == (("La ① de Čech.",), ("Čech",))


def test_a_pretrained_model_sees_no_address_and_nothing_like_a_placeholder(plain):
    prompt = plain.prompt(read_line(r"See www.example.org, X2 and ☃ in [1] for \ref{x}2."))
    assert prompt.line == "See X1, X2 and X3 in X4 for X5 2."
    output = prompt.read("Voir X4, X3, X2, X1 et X5.")
    assert as_written(output) == "Voir [1], ☃, X2, www.example.org et \\ref{x}."


WORDS = [
    "curve",
    "X1",
    "[2]",
    "[0,",
    "1]",
    "[3:",
    "$x$",
    "$a<b$",
    r"\emph{norm}",
    r"\textbf{a \emph{sum}}",
    "☃",
    "12",
]


@given(st.lists(st.sampled_from([*WORDS, r"line\label{a}", r"\ref{a},"]), min_size=1))
def test_a_model_that_copies_its_prompt_gives_the_sentence_back(plain, words):
    prompt = plain.prompt(read_line(line := " ".join(words)))
    assert as_written(prompt.read(prompt.line)) == line


def test_a_pair_for_fine_tuning_names_each_formula_alike_on_both_sides(plain):
    source = read_line("$a$ divides $b$.")
    assert plain.pair(source, read_line("$b$ est multiple de $ a $.")) == (
        "X1 divides X2.",
        "X2 est multiple de X1.",
    )
    assert plain.pair(source, read_line("$a$ divise $c$.")) is None


@pytest.mark.parametrize(
    ("engine", "setting"), [("gru", ""), ("pretrained", ""), ("phrase", "neural: {rescore: true}")]
)
def test_without_the_extra_the_message_says_how_to_install_it(
    tarjam, toy_config, monkeypatch, engine, setting
):
    monkeypatch.setitem(sys.modules, "torch", None)
    toy_config.write_text(toy_config.read_text() + setting)
    done = tarjam(
        "train", "--system", toy_config, "--workdir", toy_config.parent, "--engine", engine
    )
    assert done.status != 0
    assert "pip install '.[neural]'" in " ".join(done.err.split())


def test_the_phrase_based_engine_never_imports_torch(toy_config):
    script = (
        "import sys, tarjam.cli; tarjam.cli.verbs()\n"
        "tarjam.Translator.load(sys.argv[1], workdir=sys.argv[2]).translate(['A curve.'])\n"
        "assert not {'torch', 'transformers', 'ctranslate2', 'sentencepiece'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, toy_config, toy_config.parent], check=True)
