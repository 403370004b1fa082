"""Rewriting English into the shape of Arabic, in training as in translating.

Paraphrases come first, and are parsed again. Then pronouns are put where Arabic resumes a noun,
which no parser of English could read, so the tree is carried over.
"""

from collections.abc import Callable, Iterator, Sequence

from tarjam.languages.english.editing import Edit, Edited, edited
from tarjam.languages.english.paraphrases import PARAPHRASES
from tarjam.languages.english.quantities import QUANTITIES
from tarjam.languages.english.resumptives import RESUMPTIVES
from tarjam.languages.english.treebank import Parse

Rule = Callable[[Parse, int], Edit | None]  # is asked about each word that it is listed under


def rewrite(
    parser: Callable[[Sequence[Sequence[str]]], list[Parse]],
    sentences: Sequence[list[str]],
    edges: Sequence[Sequence[int]],
) -> list[Edited]:
    """No words move across the `edges` of a sentence's inline spans."""
    parses = parser(sentences)
    first = [
        edited(tokens, _edits(parse, PARAPHRASES, QUANTITIES), None, own)
        for tokens, parse, own in zip(sentences, parses, edges, strict=True)
    ]
    again = iter(parser([change.tokens for change in first if change.origins is not None]))
    results = []
    for change, parse, own in zip(first, parses, edges, strict=True):
        is_same = change.origins is None
        tree, moved = (parse, own) if is_same else (next(again), [change.places[at] for at in own])
        results.append(change.then(edited(change.tokens, _edits(tree, RESUMPTIVES), tree, moved)))
    return results


def _edits(parse: Parse, *tables: dict[str, Rule]) -> Iterator[Edit]:
    for rules in tables:
        for at, word in enumerate(parse.words):
            if word in rules and (edit := rules[word](parse, at)):
                yield edit
