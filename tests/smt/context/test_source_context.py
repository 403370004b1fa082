import pytest
from toy import toy_pairs

from tarjam.core.arrays.scanning import Text
from tarjam.smt.align.aligner import align
from tarjam.smt.align.symmetrise import symmetrise
from tarjam.smt.context.model import SourceContext

PAIRS = [(source.lower()[:-1], target.lower()[:-1]) for source, target in toy_pairs(400)]
# In this French, "real" is "vraie" after "a".
PAIRS = [(s, t.replace("réelle", "vraie") if "the real" not in s else t) for s, t in PAIRS]
SOURCE, TARGET = (Text.of([pair[side] for pair in PAIRS]) for side in (0, 1))


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    folder = tmp_path_factory.mktemp("context") / "stored"
    links = symmetrise(*align(SOURCE, TARGET), "union")
    SourceContext.learn(SOURCE, TARGET, links).save(folder)
    return SourceContext.load(folder)


def test_only_an_adjective_and_its_noun_are_predicted_to_swap(context):
    odds = context.hints(["the", "real", "zork", "gives", "a", "sum"]).swap_odds
    assert list(zip(*(odds > 0).nonzero(), strict=True)) == [(1, 0)]


@pytest.mark.parametrize(("article", "expected"), [("the", "réelle"), ("a", "vraie")])
def test_a_neighbour_decides_between_two_translations(context, article, expected):
    hints = context.hints([article, "real", "sum"])
    gains = dict(zip(hints.choices[1].tolist(), hints.gains[1], strict=True))
    assert max(("réelle", "vraie"), key=lambda word: gains[TARGET.number(word)]) == expected
