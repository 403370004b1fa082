"""How much likelier than usual the source context makes each word of a phrase."""

from tarjam.core.arrays.kernel import inlined
from tarjam.core.arrays.ragged import Array
from tarjam.smt.align.links import source_of, target_of
from tarjam.smt.context.choice import CHOICES
from tarjam.smt.context.model import Hints
from tarjam.smt.decode.features.vector import (
    WORD_CHOICE,
    Values,
    credit,
)


@inlined
def word_choice(
    weights: Array, values: Values, hints: Hints, start: int, links: Array, words: Array
) -> float:
    """`start` is the phrase's place among the words of the batch."""
    gain = 0.0
    for link in links:
        at, word = start + source_of(link), words[target_of(link)]
        for rank in range(CHOICES):
            if hints.choices[at, rank] == word:
                gain += hints.gains[at, rank]
    return credit(weights, values, WORD_CHOICE, gain)
