"""What the decoder is asked for a sentence, so that its marks and its meaning survive."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from tarjam.core.arrays.ragged import Array
from tarjam.engines.phrase.glossary import Use
from tarjam.languages.english import lemmas as english
from tarjam.languages.english.editing import Edit, edited
from tarjam.languages.placeholders import CLASS_TOKENS, OPERATORS, STAND_INS, TOKENS
from tarjam.languages.sides import Sentence, Side
from tarjam.languages.tokeniser import HYPHEN
from tarjam.meaning.structure import Structure
from tarjam.segment import Kind, Mark
from tarjam.smt.decode.request import ReorderingConstraint, Request, TranslationOption

_BRACKETS = {"(": ")", "&#91;": "&#93;"}
_IN_ORDER = CLASS_TOKENS | set(OPERATORS)
_STOPS = (".", "?", "!", ";", ":")
_CONSTRAINING = frozenset([*_IN_ORDER, *_BRACKETS, "&quot;", *_STOPS])

Span = tuple[int, int]


@dataclass
class Question:
    sentence: Sentence
    request: Request
    unknown: list[str] = field(default_factory=list)
    structure: Structure | None = None
    terms: list[Use] = field(default_factory=list)  # that are put in after the search
    syntax: Array | None = None  # the parse, as numbers


def with_known_words(
    sentence: Sentence, source: Side, knows: Callable[[str], bool]
) -> tuple[Sentence, list[str]]:
    """Replace the words that the model lacks; also return those that can only be copied."""
    if all(map(knows, sentence.tokens)):
        return sentence, []

    def as_token(word: str) -> str:
        return source.preprocessor.tokens(word)[0]

    edits, unknown = [], []
    for at, (token, written) in enumerate(zip(sentence.tokens, sentence.written, strict=True)):
        if knows(token):
            continue
        tokens = [token]
        if token not in CLASS_TOKENS and any(map(str.isalpha, str(written))):
            # A capital inside a sentence marks a name, which has no lemma.
            is_name = at > 0 and token[0].isupper()
            words = source.language.code == "en" and english.substitute(
                token.lower().strip("+"),
                lambda word: knows(as_token(word)),
                # In the same script a copy is often right, and better than a related word.
                loosely=source.crosses_scripts and not is_name,
                form=sentence.parse.forms[at] if sentence.parse else None,
            )
            if words:
                tokens = list(map(as_token, words))
            else:
                unknown.append(str(written))
        while tokens[0] in STAND_INS and not knows(tokens[0]):
            tokens = [STAND_INS[tokens[0]]]
        if tokens != [token]:
            edits.append(Edit(at, at + 1, [(at, new) for new in tokens]))
    return sentence.after(edited(sentence.tokens, edits, sentence.parse)), unknown


def spans_of(sentence: Sentence) -> dict[Mark, Span]:
    """Return the words between the two edges of each inline span, under either edge."""
    spans: dict[Mark, Span] = {}
    opened = []
    for place, mark in sentence.unspoken:
        if mark.kind is Kind.OPEN:
            opened.append((place, mark))
        elif mark.kind is Kind.CLOSE:
            start, opening = opened.pop()
            spans[opening] = spans[mark] = start, place
    return spans


def copied_runs(
    sentence: Sentence, knows: Callable[[str], bool], crosses_scripts: bool
) -> list[Span]:
    """Return the runs of words that must stay as they stand: a full name, a number and its unit."""
    tokens = sentence.tokens

    def is_copied(at: int) -> bool:
        token = tokens[at] if 0 <= at < len(tokens) else "."
        is_word = unicodedata.category(token[0])[0] in "LS"
        is_unit = at > 0 and tokens[at - 1] == TOKENS[Kind.NUMBER]
        return is_word and not knows(token) and (crosses_scripts or is_unit or token[0].isupper())

    def belongs(at: int) -> bool:
        if tokens[at] == TOKENS[Kind.NUMBER] or (tokens[at] == HYPHEN and is_copied(at - 1)):
            return is_copied(at + 1)
        return is_copied(at)

    if len(tokens) < 2 or all(map(knows, tokens)):
        return []
    runs = (list(run) for inside, run in groupby(range(len(tokens)), belongs) if inside)
    return [(run[0], run[-1] + 1) for run in runs if len(run) > 1]


def request_for(
    sentence: Sentence,
    options: list[TranslationOption],
    fixed: Sequence[Span],
    structure: Structure | None = None,
) -> Request:
    tokens = sentence.tokens
    if not (sentence.unspoken or fixed or structure) and _CONSTRAINING.isdisjoint(tokens):
        return Request(tokens, options)
    spans = sorted({span for span in spans_of(sentence).values() if span[0] < span[1]})
    cuts = sorted({edge for span in spans for edge in span})
    options = [o for o in options if not any(o.start < cut < o.end for cut in cuts)]
    brackets, fixed = (
        [zone for zone in found if not any(_overlap(zone, span) for span in spans)]
        for found in (_bracketed(tokens), fixed)
    )
    zones = [*spans, *brackets, *fixed]
    for zone in structure.zones if structure else ():
        if not any(_overlap(zone, other) for other in zones):
            zones.append(zone)
    # Formulae are all one token to the model, which could trade "a divides b" for "b divides a".
    formulae = [at for at, token in enumerate(tokens) if token in _IN_ORDER]
    neighbours = [pair for run in fixed for pair in pairwise(range(*run))]
    constraints = [
        ReorderingConstraint(*_reach(zones, later, earlier), earlier, earlier + 1)
        for earlier, later in (*pairwise(formulae), *neighbours)
    ]
    if structure:
        for first, start, end, _ in structure.orders:
            reach = _reach(zones, start, first)
            constraints.append(ReorderingConstraint(reach[0], max(end, reach[1]), first, first + 1))
        walls = (at for at in structure.walls if not any(start < at < end for start, end in zones))
        constraints += [ReorderingConstraint(at, len(tokens), 0, at) for at in walls]
    for start, end in brackets:
        constraints.append(ReorderingConstraint(start + 1, end, start, start + 1))
        # The closing bracket comes last, and so does each span that ends with it.
        lasts = [end - 1, *(zone[0] for zone in zones if start < zone[0] and zone[1] == end)]
        constraints += [ReorderingConstraint(last, end, start, last) for last in lasts]
    for stop in (at for at, token in enumerate(tokens) if token in _STOPS):
        if stop and not any(start <= stop < end for start, end in zones):
            constraints.append(ReorderingConstraint(stop, len(tokens), 0, stop))
            constraints += [ReorderingConstraint(stop + 1, len(tokens), stop, stop + 1)] * (
                stop + 1 < len(tokens)
            )
    return Request(
        tokens, options, zones, constraints, cuts + (structure.cuts if structure else [])
    )


def _bracketed(tokens: list[str]) -> list[Span]:
    found: list[Span] = []
    opened: list[int] = []
    for at, token in enumerate(tokens):
        if opened and token == _BRACKETS.get(tokens[opened[-1]], "&quot;"):
            found.append((opened.pop(), at + 1))
        elif token in _BRACKETS or token == "&quot;":
            opened.append(at)
    return found


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[0] < one[1] < other[1] or other[0] < one[0] < other[1] < one[1]


def _reach(zones: list[Span], waiting: int, awaited: int) -> Span:
    """A zone cannot be left half done, so all of one must wait if a word inside it must."""
    around = [zone for zone in zones if awaited < zone[0] <= waiting < zone[1]]
    return max(around, key=lambda zone: zone[1] - zone[0], default=(waiting, waiting + 1))
