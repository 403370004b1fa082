"""Learning the models that look at a whole sentence: word order, word choice and inflection."""

from pathlib import Path

import numpy as np

from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.core.parallel import in_threads
from tarjam.core.resources.budget import budget
from tarjam.engines.phrase.inflector import INFLECTION, learn_inflector
from tarjam.languages.english.parser import Parser
from tarjam.languages.english.syntax import syntax_of
from tarjam.languages.sides import load_sides
from tarjam.smt.context.model import SourceContext
from tarjam.store.models import CONTEXT, FORMS

_BYTES_A_WORD = 500  # twice what is needed: the hashed weights have no room for more
_PARSED_AT_ONCE = 5000


def learn_context(tokens: Path, source: Text, target: Text, links: Ragged, folder: Path) -> None:
    """A large corpus is sampled."""
    rows = source.lines.sample(np.arange(links.size), budget().at_once // _BYTES_A_WORD)
    source, target, links = source.take(rows), target.take(rows), links.take(rows)
    ours, theirs = load_sides(tokens / FORMS)
    syntax = _parsed(source, ours.parser) if ours.parser else None

    def order_and_choice() -> None:
        SourceContext.learn(source, target, links, syntax).save(folder / CONTEXT)

    def inflection() -> None:
        if syntax is not None and (paradigms := theirs.preprocessor.grammar.paradigms):
            learn_inflector(paradigms, syntax, source, target, links, folder / INFLECTION)

    list(in_threads(lambda learn: learn(), (inflection, order_and_choice)))


def _parsed(text: Text, parser: Parser) -> Array:
    def syntax(first: int) -> Array:
        lines = text.lines.between(first, min(first + _PARSED_AT_ONCE, text.lines.size)).rows()
        return syntax_of(parser.parse([[text.words[word] for word in line] for line in lines]))

    return np.concatenate(list(in_threads(syntax, range(0, text.lines.size, _PARSED_AT_ONCE))))
