"""Finding the terms that a correction changed.

A term is a noun, an adjective or a phrase of them whose words were replaced in their place. All
other rewording belongs to its sentence, and teaches nothing.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tarjam.adapt.replacements import (
    LONGEST_TERM,
    ContentWords,
    other_words,
    replacements,
    tokens_of,
    without_affixes,
)
from tarjam.adapt.word_memory import WordMemory
from tarjam.engines.phrase.engine import PhraseEngine
from tarjam.languages.english import lemmas as english
from tarjam.languages.inflection import Category, Role
from tarjam.languages.moses import unescape
from tarjam.languages.placeholders import CLASS_TOKENS
from tarjam.languages.preprocessor import is_affix, is_suffix
from tarjam.languages.sides import Sentence
from tarjam.languages.tokeniser import HYPHEN, JOINER
from tarjam.segment import Segment
from tarjam.smt.align.links import ends

LONGEST_SENTENCE = 200  # in tokens
_KEPT = 0.5  # of a sentence's other content words; with fewer, it was written anew
_OTHER_CHANGES = 4  # content words that may go or come beside a term that changed word for word
_KNOWN_SENSE = 0.25  # of a word's uses; a new word with more is a choice for one sentence
_MAIN_SENSE = 0.6  # of a word's uses; below it, the word has other senses that a term would spoil
_BELONGS_ELSEWHERE = 0.2  # p(new word | another word of the source)
_NEGATIONS = frozenset(["not", "non", "no", "never", "neither", "nor"])
_RARE = 5  # uses in training, under which the model knows nothing of a word's senses


class ChangedTerm(NamedTuple):
    source: str
    translation: str
    replaces: str
    is_sure: bool  # or else it may hold for this sentence alone


class TermFinder:
    def __init__(self, engine: PhraseEngine, model_folder: Path) -> None:
        self._source, self._target, self._glossary = engine.source, engine.target, engine.glossary
        self._grammar = engine.target.preprocessor.grammar
        self.memory = WordMemory(model_folder)

    def find(self, source: Segment, shown: Segment, corrected: Segment) -> list[ChangedTerm]:
        """Compare a correction with the translation that the system had given."""
        (sentence,) = self._source.analysed([self._source.sentence(source)])
        old, new = self._text(shown), self._text(corrected)
        lengths = len(sentence.tokens), len(old.tokens), len(new.tokens)
        if not min(lengths) or max(lengths) > LONGEST_SENTENCE or old.stems == new.stems:
            return []
        origins = self._origins(sentence, old)
        found, before_all, after_all = list[tuple[ChangedTerm, bool]](), set[int](), set[int]()
        for before, after in replacements(old, new, origins):
            span = self._span(sentence, origins, before)
            words = span and self._words(sentence, span, (old, before), (new, after))
            if span and words and (term := self._term(sentence, span, *words)):
                is_linked = all(origins[at] and origins[at] <= set(span) for at in before)
                found.append((term, is_linked and len(before) == len(after)))
                before_all, after_all = before_all | set(before), after_all | set(after)
        # The more else has changed, the less sure it is which words stand for which.
        ours, theirs = other_words(old, before_all), other_words(new, after_all)
        changes, kept = ((ours - theirs) + (theirs - ours)).total(), (ours & theirs).total()
        if kept < _KEPT * ours.total() or (not ours and len(found) > 1):
            return []
        terms = {
            term.source: term._replace(
                is_sure=term.is_sure and changes <= (_OTHER_CHANGES if is_word_for_word else 0)
            )
            for term, is_word_for_word in found
        }
        return list(terms.values())

    def is_in(self, term: str, translation: Segment) -> bool:
        """Say whether a translation has a term in some form."""
        return set(self._text((term,)).stems) <= set(self._text(translation).stems)

    def _text(self, segment: Segment) -> ContentWords:
        tokens = self._target.sentence(segment).tokens
        meaningful = self.memory.target.carry_meaning(tokens or [""])
        places = [
            at
            for at, token in enumerate(tokens)
            if token in CLASS_TOKENS or self._is_content(token, meaningful[at])
        ]
        return ContentWords(tokens, places, [self._stem(tokens[at]) for at in places])

    def _is_content(self, token: str, carries_meaning: bool) -> bool:
        if not (paradigms := self._grammar.paradigms) or not token.isalpha() or token.isascii():
            return carries_meaning
        categories = Category.NOUN, Category.ADJECTIVE, Category.VERB
        return paradigms.of(token, Role.VERB).category in categories

    def _stem(self, token: str) -> str:
        return token if token in CLASS_TOKENS else self._grammar.family(token).casefold()

    def _origins(self, sentence: Sentence, old: ContentWords) -> list[set[int]]:
        """Return the source words that each content word of the translation stands for."""
        origins = {place: set[int]() for place in old.places}
        content = (
            np.array([self._is_source_content(sentence, at) for at in range(len(sentence.tokens))]),
            np.array([at in origins and word.isalpha() for at, word in enumerate(old.tokens)]),
        )
        sources, targets = ends(self.memory.align(sentence.tokens, old.tokens, content).values)
        for source, target in zip(sources.tolist(), targets.tolist(), strict=True):
            origins.get(target, set()).add(source)
        # The counts do not know a glossary's words.
        for use in self._glossary.uses(sentence):
            stems = {stem for text in use.translations for stem in self._text((text,)).stems}
            for place, stem in zip(old.places, old.stems, strict=True):
                if stem in stems:
                    origins[place] = set(range(use.start, use.end))
                else:
                    origins[place] -= set(range(use.start, use.end))
        return list(origins.values())

    def _span(self, sentence: Sentence, origins: Sequence[set[int]], run: range) -> range | None:
        """Return the source words of a run, if they can be a term."""
        linked = {at for place in run for at in origins[place] if self._can_be_term(sentence, at)}
        if not linked:
            return None
        span = range(min(linked), max(linked) + 1)
        between = {sentence.tokens[at] for at in span if at not in linked}
        return span if len(linked) <= LONGEST_TERM and between <= {HYPHEN, "of"} else None

    def _is_source_content(self, sentence: Sentence, at: int) -> bool:
        word = sentence.tokens[at]
        if not word.isalpha() or not isinstance(sentence.written[at], str):
            return False
        if self._source.language.code == "en":
            return word.lower() not in english.facts("grammar")
        return bool(self.memory.source.carry_meaning([word])[0])

    def _can_be_term(self, sentence: Sentence, at: int) -> bool:
        is_content = self._is_source_content(sentence, at)
        if not is_content or not (parse := sentence.parse):
            return is_content
        is_participle = parse.forms[at] == "VBN" or parse.relations[at] == "amod"
        return parse.tags[at] in ("NOUN", "PROPN", "ADJ") or is_participle

    def _words(
        self,
        sentence: Sentence,
        span: range,
        old: tuple[ContentWords, range],
        new: tuple[ContentWords, range],
    ) -> tuple[list[str], list[str]] | None:
        """The غير of `nonempty` is part of the term, and that of `not empty` is not."""
        gone, come, negative = tokens_of(*old), without_affixes(*new, *old), self._grammar.negative
        was_negated, is_negated = (
            negative in text.tokens[: text.places[run[0]]][-1:] for text, run in (old, new)
        )
        if _NEGATIONS.isdisjoint(sentence.tokens[max(span.start - 3, 0) : span.start]):
            return [negative, *gone] if was_negated else gone, [
                negative,
                *come,
            ] if is_negated else come
        return (gone, come) if was_negated == is_negated else None

    def _term(
        self, sentence: Sentence, span: range, old: list[str], new: list[str]
    ) -> ChangedTerm | None:
        words = [word for word in sentence.tokens[span.start : span.stop] if word != HYPHEN]
        head = span.start + words.index("of") - 1 if "of" in words else span[-1]
        role, singular = Role.NOUN, None
        if parse := sentence.parse:
            is_noun = parse.tags[head] in ("NOUN", "PROPN") or self._is_noun(words[-1], old[0])
            role = Role.NOUN if is_noun else Role.ADJECTIVE
            if parse.forms[head] in ("NNS", "NNPS"):
                singular = english.singular(tuple(words), self.memory.source.uses)
        others = [word for word in sentence.tokens if word not in words]
        if not (self._is_phrase(old) and self._is_phrase(new)) or self._belongs_to(others, new):
            return None
        typed, given = self._written(new), self._written(old)
        cited = self._grammar.citation_form(typed, given, role, singular is not None)
        if cited is None:
            return None
        source = singular if singular and cited.is_singular else tuple(words)
        replaced = self._grammar.citation_form(given, given, role, singular is not None)
        if replaced and replaced.words == cited.words:
            return None
        is_sure = len(words) > 1 or self._has_one_sense(words[0], singular, old, new)
        if self._source.language.code == "en" and source[0] in english.facts("everyday"):
            is_sure = False
        spelt = self._target.preprocessor.spellings
        return ChangedTerm(
            " ".join(source),
            " ".join(spelt.get(word, word) for word in cited.words),
            " ".join(replaced.words if replaced else given),
            is_sure or any(use.start in span for use in self._glossary.uses(sentence)),
        )

    def _is_phrase(self, tokens: Sequence[str]) -> bool:
        """Say whether words could be a term: no sign, pronoun or conjunction stands among them."""
        if not all(token.strip(JOINER).isalpha() or token == HYPHEN for token in tokens):
            return False
        if not (paradigms := self._grammar.paradigms):
            return True
        inside = (token for token in tokens if not (token.isascii() or is_suffix(token)))
        kinds = Category.NOUN, Category.ADJECTIVE, Category.PREPOSITION
        return all(
            token == self._grammar.negative or paradigms.of(token, Role.MODIFIER).category in kinds
            for token in inside
        )

    def _is_noun(self, word: str, old: str) -> bool:
        """The parser may take the first word of `gradient descent` for an adjective."""
        usual = [token for token, _ in self.memory.translations(word).most_common(1)]
        if not (paradigms := self._grammar.paradigms) or not usual:
            return False
        ours, theirs = (paradigms.of(token, Role.MODIFIER) for token in (usual[0], old))
        is_related = self._stem(usual[0]) == self._stem(old)
        return is_related and ours.category is Category.NOUN and ours.lemma != theirs.lemma

    def _belongs_to(self, source: Sequence[str], new: Sequence[str]) -> bool:
        """Say whether the new words only translate something else in the sentence."""
        words = [word for word in source if word.isalpha()]
        if not words:
            return False
        direct, _ = self.memory.likelihoods(words, new)
        return bool((direct.max(axis=0) > _BELONGS_ELSEWHERE).all())

    def _has_one_sense(
        self, word: str, singular: Sequence[str] | None, old: list[str], new: list[str]
    ) -> bool:
        lemma = singular[0] if singular else word
        counts = self.memory.translations(lemma) + self.memory.translations(word)
        meaningful = self.memory.target.carry_meaning(list(counts) or [""])
        senses = Counter[str]()
        for (token, count), carries in zip(counts.items(), meaningful, strict=False):
            if self._is_content(token, carries):
                senses[self._stem(token)] += count
        replaced = sum(senses[stem] for stem in set(map(self._stem, old)))
        known = sum(senses[stem] for stem in set(map(self._stem, new)) - set(map(self._stem, old)))
        total = senses.total()
        return total < _RARE or (replaced >= _MAIN_SENSE * total and known < _KNOWN_SENSE * total)

    def _written(self, tokens: Sequence[str]) -> list[str]:
        """Join each prefix to its word again, and leave pronouns out."""
        words, parts = list[str](), list[str]()
        for token in filter(HYPHEN.__ne__, tokens):
            if not is_suffix(token):
                parts.append(unescape(token))
            if not is_affix(token):
                words.append(self._target.preprocessor.word(parts) if parts[1:] else parts[0])
                parts = []
        return words
