"""Choosing each target word's form after the search (after Toutanova and others, 2008).

A regression scores the attributes of a form (its gender, its article, its person) from the parse
of the source and from the target words that it must agree with. Nouns are settled first.
"""

import math
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.hashing import home, mix
from tarjam.core.arrays.kernel import inlined, kernel, subroutine, trailing_zeros
from tarjam.core.arrays.ragged import Array, read_only
from tarjam.languages.english import syntax as en
from tarjam.languages.english.syntax import NOWHERE, fact
from tarjam.languages.inflection import ATTRIBUTES, Category
from tarjam.smt.context.features import WEIGHT, new_weights, nudge
from tarjam.smt.ngram.automaton import Automaton, advance, sentence_start

MOST_FORMS = 48

# `word` is hashed, and `known` is the LM's number. Forms that are spelt alike have one `state`.
FORM = np.dtype(
    [(name, np.int32) for name in ("word", "known", "attributes", "agreement", "state")]
)
# `form` is the word's present one, among those from `first` to `last`. `origin` is the place of its
# source word, and `trust` is what the search's own choice is worth.
TOKEN = np.dtype(
    [
        *(
            (name, np.int32)
            for name in ("form", "first", "last", "category", "lemma", "takes", "origin")
        ),
        ("trust", np.float32),
    ]
)

_MOST_WEIGHTS, _WEIGHTS_A_WORD = 1 << 23, 8
_CONTEXTS = 34
_EPOCHS = 2
_NEGLIGIBLE = 0.01
_LM_WEIGHT = 0.25
_LOOKAHEAD = 2  # words after a form that the LM is asked about
_NOUN, _PREPOSITION, _VERB, _PRO_FORM = map(
    int, (Category.NOUN, Category.PREPOSITION, Category.VERB, Category.PRO_FORM)
)


class Sentences(NamedTuple):
    syntax: Array  # of the source words
    source_offsets: Array
    translation_of: Array  # the place of each source word's main target word
    tokens: Array
    target_offsets: Array
    forms: Array


def learn_inflection(corpus: Sentences) -> Array:
    weights = new_weights(len(corpus.tokens), _WEIGHTS_A_WORD, _MOST_WEIGHTS, ATTRIBUTES)
    generator = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        _learn(corpus, generator.permutation(len(corpus.target_offsets) - 1), weights, *_scratch())
    return read_only(weights[:, WEIGHT])


def inflect(sentences: Sentences, weights: Array, lm: Automaton) -> None:
    """Change each token's `form`."""
    _inflect(sentences, weights, lm, *_scratch())


def _scratch() -> tuple[Array, Array, Array]:
    return np.empty(_CONTEXTS, np.int64), np.empty(ATTRIBUTES), np.empty(MOST_FORMS)


@inlined
def _word(tokens: Array, forms: Array, at: int) -> int:
    return forms[tokens[at].form].word + 0 if 0 <= at < len(tokens) else -1


@inlined
def _state(tokens: Array, forms: Array, at: int) -> int:
    return forms[tokens[at].form].state + 0 if 0 <= at < len(tokens) else -1


@inlined
def _agreement(tokens: Array, forms: Array, at: int) -> int:
    return forms[tokens[at].form].agreement + 0 if 0 <= at < len(tokens) else -1


@inlined
def _lemma(tokens: Array, at: int) -> int:
    return tokens[at].lemma + 0 if 0 <= at < len(tokens) else -1


@inlined
def _kind(tokens: Array, at: int) -> int:
    """A word's category, or the word itself if it has none. Its form may not be settled yet."""
    if not 0 <= at < len(tokens):
        return -1
    return (
        tokens[at].lemma + 0 if tokens[at].category in (0, _PRO_FORM) else tokens[at].category + 0
    )


@inlined
def _nearest(tokens: Array, at: int, step: int, reach: int, one: int, other: int) -> int:
    for place in range(at + step, at + step * (reach + 1), step):
        if 0 <= place < len(tokens) and tokens[place].category in (one, other):
            return place
    return NOWHERE


@inlined
def _tie(words: Array, tokens: Array, at: int, other: int) -> int:
    """Say how the source words of two target words are related."""
    ours, theirs = tokens[at].origin, tokens[other].origin if 0 <= other < len(tokens) else NOWHERE
    if min(ours, theirs) < 0 or ours == theirs:
        return int(ours == theirs)
    if words[theirs, en.HEAD] == ours:
        return words[theirs, en.RELATION] + 0
    if words[ours, en.HEAD] == theirs:
        return -words[ours, en.RELATION]
    return 2 + (words[ours, en.HEAD] == words[theirs, en.HEAD])


@subroutine
def _contexts(
    words: Array, places: Array, tokens: Array, forms: Array, at: int, room: int, slots: Array
) -> None:
    token = tokens[at]
    origin, lemma = token.origin + 0, token.lemma + 0
    word, form, relation = (
        fact(words, origin, en.WORD),
        fact(words, origin, en.FORM),
        fact(words, origin, en.RELATION),
    )
    determiner, head = fact(words, origin, en.DETERMINER), fact(words, origin, en.HEAD)
    dependents, marker = fact(words, origin, en.DEPENDENTS), fact(words, origin, en.MARKER)
    subject = fact(words, origin, en.CONTROLLER)
    # A preposition is governed by the head of its own head.
    above = fact(words, head, en.HEAD) if token.category == _PREPOSITION else head
    controller = places[subject] + 0 if subject >= 0 else NOWHERE
    governor = places[above] + 0 if above >= 0 else NOWHERE
    if origin >= 0 and 0 <= places[origin] < at and tokens[places[origin]].category == _NOUN:
        controller = places[origin] + 0  # both words translate one noun
    if controller == at:
        controller = NOWHERE
    left, right = (
        _nearest(tokens, at, -1, 5, _NOUN, _NOUN),
        _nearest(tokens, at, 1, 3, _NOUN, _NOUN),
    )
    verb = _nearest(tokens, at, -1, 7, _VERB, _PRO_FORM)
    agreement, side = _agreement(tokens, forms, controller), max(min(controller - at, 1), -2)
    # A noun is settled before the words that agree with it, so it does not look at their forms.
    is_noun = token.category == _NOUN
    ruling = (
        _state(tokens, forms, controller)
        if not is_noun or controller < at
        else _kind(tokens, controller)
    )
    before, before_last = _state(tokens, forms, at - 1), _state(tokens, forms, at - 2)
    previous, after = _word(tokens, forms, at - 1), _kind(tokens, at + 1)
    from_the_parse = (
        (0, 0, 0),
        (lemma, 0, 0),
        (lemma, word, 0),
        (form, relation, 0),
        (determiner, form, 0),
        (determiner, relation, dependents),
        (marker, form, relation),
        (fact(words, origin, en.AUXILIARY), form, fact(words, subject, en.FORM)),
        (agreement, side, 0),
        (ruling, relation, side),
        (fact(words, subject, en.WORD), form, int(agreement > 0)),
        (fact(words, subject, en.FORM), fact(words, subject, en.DEPENDENTS) & 8, side),
    )
    from_the_neighbours = (
        (previous, 0, 0),
        (previous, _word(tokens, forms, at - 2), 0),
        (previous, lemma, 0),
        (previous, form, relation),
        (before, _tie(words, tokens, at, at - 1), 0),
        (before, before_last, 0),
        (after, _tie(words, tokens, at, at + 1), 0),
        (after, _kind(tokens, at + 2), determiner),
        (after, determiner, form),
        (_lemma(tokens, at + 1), 0, 0),
        (_lemma(tokens, at + 1), lemma, 0),
        (
            _state(tokens, forms, left),
            at - left if left >= 0 else 0,
            int(controller < 0 or controller == left),
        ),
        (_agreement(tokens, forms, right), right - at if right >= 0 else 0, int(controller < 0)),
        (fact(words, head, en.DETERMINER), fact(words, head, en.FORM), relation),
        (fact(words, above, en.WORD), relation, 0),
        (_word(tokens, forms, verb), relation, int(agreement > 0)),
        (
            _state(tokens, forms, verb),
            fact(words, tokens[verb].origin, en.CONTROLLER) == subject if verb >= 0 else -1,
            relation,
        ),
        (_state(tokens, forms, governor) if governor < at else -2, relation, 0),
        (_lemma(tokens, governor), word, 0),
        (tokens[governor].takes if governor >= 0 else -1, int(at - governor == 1), relation),
        (word, fact(words, head, en.WORD), 0),
        (lemma, agreement, side) if token.category == _PRO_FORM else (marker, determiner, previous),
    )
    contexts = from_the_parse + from_the_neighbours
    for number in range(_CONTEXTS):
        one, two, three = contexts[number]
        slots[number] = home(mix(mix(mix(mix(number, token.category), one), two), three), room)


@inlined
def _score_forms(forms: Array, weights: Array, slots: Array, sums: Array, scores: Array) -> None:
    sums[:] = 0
    for slot in slots:
        for attribute in range(ATTRIBUTES):
            sums[attribute] += weights[slot + attribute]
    for place in range(len(forms)):
        bits, scores[place] = forms[place].attributes + 0, 0
        while bits:
            scores[place] += sums[trailing_zeros(bits)]
            bits &= bits - 1


@kernel
def _learn(
    corpus: Sentences, order: Array, weights: Array, slots: Array, sums: Array, scores: Array
) -> None:
    for line in order:
        start, end = corpus.source_offsets[line], corpus.source_offsets[line + 1]
        tokens = corpus.tokens[corpus.target_offsets[line] : corpus.target_offsets[line + 1]]
        for at in range(len(tokens)):
            forms = corpus.forms[tokens[at].first : tokens[at].last]
            if len(forms) < 2:
                continue
            _contexts(
                corpus.syntax[start:end],
                corpus.translation_of[start:end],
                tokens,
                corpus.forms,
                at,
                len(weights) - ATTRIBUTES,
                slots,
            )
            _score_forms(forms, weights[:, WEIGHT], slots, sums, scores)
            # Any form that is spelt as the corpus has it may be the right one.
            written, total, right = corpus.forms[tokens[at].form].word, 0.0, 1e-300
            for place in range(len(forms)):
                scores[place] = math.exp(scores[place])
                total += scores[place]
                right += scores[place] * (forms[place].word == written)
            sums[:] = 0
            for place in range(len(forms)):
                error = scores[place] * ((forms[place].word == written) / right - 1 / total)
                for attribute in range(ATTRIBUTES):
                    sums[attribute] += error * (forms[place].attributes >> attribute & 1)
            for attribute in range(ATTRIBUTES):
                for slot in slots[: _CONTEXTS if abs(sums[attribute]) > _NEGLIGIBLE else 0]:
                    nudge(weights, slot + attribute, sums[attribute])


@kernel
def _inflect(
    sentences: Sentences,
    weights: Array,
    lm: Automaton,
    slots: Array,
    sums: Array,
    scores: Array,
) -> None:
    for line in range(len(sentences.target_offsets) - 1):
        start, end = sentences.source_offsets[line], sentences.source_offsets[line + 1]
        words, places, forms = (
            sentences.syntax[start:end],
            sentences.translation_of[start:end],
            sentences.forms,
        )
        tokens = sentences.tokens[
            sentences.target_offsets[line] : sentences.target_offsets[line + 1]
        ]
        for is_nouns_turn in (True, False):
            state = sentence_start(lm) + 0
            for at in range(len(tokens)):
                token = tokens[at]
                if token.last - token.first > 1 and (token.category == _NOUN) == is_nouns_turn:
                    _contexts(words, places, tokens, forms, at, len(weights) - ATTRIBUTES, slots)
                    _score_forms(forms[token.first : token.last], weights, slots, sums, scores)
                    token.form = _best_form(tokens, forms, at, scores, lm, state)
                state = advance(lm, state, forms[token.form].known)[1] + 0


@inlined
def _best_form(
    tokens: Array, forms: Array, at: int, scores: Array, lm: Automaton, state: int
) -> int:
    token, best, chosen = tokens[at], -np.inf, 0
    for form in range(token.first, token.last):
        score = scores[form - token.first] + token.trust * (
            forms[form].word == forms[token.form].word
        )
        log_prob, after = advance(lm, state, forms[form].known)
        score += _LM_WEIGHT * log_prob
        for later in tokens[at + 1 : at + 1 + _LOOKAHEAD]:
            log_prob, after = advance(lm, after, forms[later.form].known)
            score += _LM_WEIGHT * log_prob
        if score > best:
            best, chosen = score, form
    return chosen
