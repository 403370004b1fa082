"""Joining a language's paradigms to the inflection model, to learn it and to apply it."""

import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tarjam.core.arrays import store
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of
from tarjam.core.arrays.scanning import Text
from tarjam.engines.phrase.counts import Counts
from tarjam.languages.english import syntax as en
from tarjam.languages.english.syntax import hashed
from tarjam.languages.inflection import ROLES, Amount, Category, Paradigms, Role
from tarjam.smt.align.links import ends
from tarjam.smt.context.inflection import (
    FORM,
    MOST_FORMS,
    TOKEN,
    Sentences,
    inflect,
    learn_inflection,
)
from tarjam.smt.decode.hypotheses import Phrase
from tarjam.smt.ngram.automaton import LanguageModel

INFLECTION = "inflection"  # a folder of a model

_COMPOUND, _PLURAL = hashed("compound"), hashed("NNS")
_MOST_REMEMBERED = 1 << 18
_FIXED = 1e9
# In nats. A form inside a longer phrase was seen beside its neighbours.
_TRUST_ALONE, _TRUST_IN_PHRASE, _TRUST_PREPOSITION = 0.5, 1.5, 1.0


class _Forms:
    """The paradigms that have been needed so far, as arrays."""

    def __init__(self, paradigms: Paradigms, lm: LanguageModel | None) -> None:
        self._paradigms, self._lm = paradigms, lm
        self._tokens: dict[tuple[str, int], bytes] = {}
        self._rows = bytearray()
        self.spellings: list[str] = []

    @property
    def array(self) -> Array:
        return np.frombuffer(self._rows, FORM)

    def tokens(self, words: Sequence[str], roles: Sequence[int]) -> Array:
        """A role may have an Amount added to it, times the number of roles."""
        known = self._tokens
        if len(known) > _MOST_REMEMBERED:
            self._tokens, self._rows, self.spellings = (known := {}), bytearray(), []
        keys = zip(words, roles, strict=True)
        rows = [known.get(key) or known.setdefault(key, self._token(*key)) for key in keys]
        return np.frombuffer(bytearray().join(rows), TOKEN)

    def _token(self, word: str, role: int) -> bytes:
        amount, role = divmod(role, len(Role))
        category, lemma, _, preposition = paradigm = self._paradigms.of(word, Role(role))
        forms = self._paradigms.fitting(paradigm, word, Amount(amount))[:MOST_FORMS]
        first = len(self.spellings)
        spellings = [form.token for form in forms]
        known = self._lm.numbers(spellings).tolist() if self._lm else [0] * len(forms)
        rows = []
        for spelling, number, form in zip(spellings, known, forms, strict=True):
            _, attributes, agreement, _ = forms[spellings.index(spelling)]
            state = hash((category, attributes, agreement)) if attributes else hashed(spelling)
            rows.append((hashed(spelling), number, form.attributes, agreement, state & 0x7FFFFFFF))
        self._rows += np.array(rows, FORM).tobytes()
        self.spellings += [form.spelling or form.token for form in forms]
        # A word that does not fit its amount is only a start, and is not trusted.
        present, trust = (spellings.index(word), 1) if word in spellings else (0, 0)
        places = first + present, first, first + len(forms)
        return np.array(
            (*places, category, hashed(lemma), hashed(preposition), 0, trust), TOKEN
        ).tobytes()


def _linked(
    syntax: Array, source_offsets: Array, target_offsets: Array, links: Ragged
) -> tuple[Array, Array, Array]:
    """Return each target word's origin and role, and each source word's main translation."""
    roles_of_source = np.zeros(len(syntax), np.int8)
    for tag, role in ROLES.items():
        roles_of_source[syntax[:, en.TAG] == hashed(tag)] = role
    (sources, targets), lines = ends(links.values), links.owners
    ours, theirs = sources + source_offsets[lines], targets + target_offsets[lines]
    # Of several links the last one written stays: a content word's, and the first target's.
    by_content = np.argsort(roles_of_source[ours] > 0, kind="stable")
    origins, roles = np.full(target_offsets[-1], en.NOWHERE), np.zeros(target_offsets[-1], np.int8)
    origins[theirs[by_content]] = sources[by_content]
    is_compound = syntax[ours, en.RELATION] == _COMPOUND
    of_link = np.where(
        is_compound & (roles_of_source[ours] == Role.NOUN), Role.MODIFIER, roles_of_source[ours]
    )
    roles[theirs[by_content]] = of_link[by_content]
    follows = np.flatnonzero((origins[1:] == origins[:-1]) & (roles[1:] == Role.NOUN)) + 1
    roles[np.setdiff1d(follows, target_offsets)] = Role.MODIFIER  # not across two sentences
    return origins, roles, np.column_stack([ours, theirs, targets])


def _sentences(
    syntax: Array,
    source_offsets: Array,
    target_offsets: Array,
    linked: Array,
    tokens: Array,
    forms: Array,
) -> Sentences:
    ours, theirs, targets = linked.T
    categories = tokens["category"][theirs]
    is_content = (categories != Category.FIXED) & (categories != Category.PREPOSITION)
    # A word's main translation is its first noun or verb, and it is written last.
    order = np.lexsort((-targets, is_content))
    translation_of = np.full(len(syntax), en.NOWHERE, np.int32)
    translation_of[ours[order]] = targets[order]
    # A noun with a pronoun on it has neither an article nor an ending.
    has_suffix = np.append(tokens["category"][1:] == Category.SUFFIX, False)
    is_fixed = has_suffix & (tokens["category"] != Category.VERB) | (
        tokens["category"] == Category.PREPOSITION
    ) & (tokens["origin"] < 0)
    tokens["first"][is_fixed] = tokens["form"][is_fixed]
    tokens["last"][is_fixed] = tokens["form"][is_fixed] + 1
    return Sentences(syntax, source_offsets, translation_of, tokens, target_offsets, forms)


def _amounts(
    syntax: Array, counts: Sequence[Counts], offsets: tuple[Array, Array], origins: Array
) -> Array:
    lengths = np.diff(offsets[1])
    is_plural = syntax[np.repeat(offsets[0][:-1], lengths) + origins, en.FORM] == _PLURAL
    amounts = np.where(is_plural & (origins >= 0), Amount.SEVERAL, Amount.NOT_TWO)
    amounts[np.repeat([own.may_be_two for own in counts], lengths)] = Amount.ANY
    for line, own in enumerate(counts):
        start, end = offsets[1][line : line + 2]
        for numeral, noun, number in own.numerals:
            ours = origins[start:end]
            follows = np.flatnonzero((ours[:-1] == numeral) & (ours[1:] == noun)) + 1
            amounts[start + follows] = Amount.of(number)
    return amounts


def learn_inflector(
    paradigms: Paradigms, syntax: Array, source: Text, target: Text, links: Ragged, folder: Path
) -> None:
    offsets, forms = (source.lines.offsets, target.lines.offsets), _Forms(paradigms, None)
    origins, roles, linked = _linked(syntax, *offsets, links)
    keys, kinds = np.unique(target.lines.values * len(Role) + roles, return_inverse=True)
    words = [target.words[key] for key in (keys // len(Role)).tolist()]
    tokens = forms.tokens(words, (keys % len(Role)).tolist())[kinds]
    tokens["origin"] = origins
    corpus = _sentences(
        syntax, np.array(offsets[0]), np.array(offsets[1]), linked, tokens, forms.array
    )
    store.save(folder, {"weights": learn_inflection(corpus).astype(np.float32)})


class Inflector:
    def __init__(self, folder: Path, paradigms: Paradigms, lm: LanguageModel) -> None:
        self._weights, self._lm = store.load(folder)["weights"], lm
        self._forms, self._lock = _Forms(paradigms, lm), threading.Lock()

    def inflected(
        self,
        syntax: Sequence[Array],
        counts: Sequence[Counts],
        hypotheses: Sequence[Sequence[Phrase]],
    ) -> list[list[Phrase]]:
        """Return the phrases of each hypothesis with their words in the right forms."""
        if not hypotheses:
            return []
        words, links, trusts, lengths = list[str](), list[list[int]](), list[float](), []
        for phrases in hypotheses:
            first, packed = len(words), []
            for phrase in phrases:
                at = len(words) - first
                packed += [(at + j) << 16 | phrase.start + i for i, j in phrase.links]
                words += phrase.words
                trust = _TRUST_ALONE if len(phrase.words) == 1 else _TRUST_IN_PHRASE
                if phrase.typed:
                    trusts += [0.0 if typed.inflects else _FIXED for typed in phrase.typed]
                else:
                    trusts += [_FIXED if phrase.is_unknown else trust] * len(phrase.words)
            links.append(packed)
            lengths.append(len(words) - first)
        rows = np.concatenate(syntax)
        offsets = offsets_of(np.array(list(map(len, syntax)))), offsets_of(np.array(lengths))
        origins, roles, linked = _linked(rows, *offsets, Ragged.of(links))
        amounts = _amounts(rows, counts, offsets, origins)
        with self._lock:
            tokens = self._forms.tokens(words, (roles + len(Role) * amounts).tolist())
            is_unfit = tokens["trust"] == 0
            tokens["origin"], tokens["trust"] = origins, tokens["trust"] * trusts
            tokens["trust"][tokens["category"] == Category.PREPOSITION] += _TRUST_PREPOSITION
            sentences = _sentences(rows, *offsets, linked, tokens, self._forms.array)
            inflect(sentences, self._weights, self._lm.automaton)
            del sentences  # the forms cannot grow while an array looks at them
            has_suffix = np.append(tokens["category"][1:] == Category.SUFFIX, False)
            is_chosen = (tokens["last"] - tokens["first"] > 1) | is_unfit & ~has_suffix
            forms = np.where(is_chosen, tokens["form"], -1).tolist()
            spellings = self._forms.spellings
        chosen = (
            word if form < 0 else spellings[form] for word, form in zip(words, forms, strict=True)
        )
        return [
            [phrase._replace(words=[next(chosen) for _ in phrase.words]) for phrase in phrases]
            for phrases in hypotheses
        ]
