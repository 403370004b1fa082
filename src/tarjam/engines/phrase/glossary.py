"""A user's terms, which win over the model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from tarjam.languages import french
from tarjam.languages.arabic import morphology as arabic
from tarjam.languages.english import lemmas as english
from tarjam.languages.placeholders import CLASS_TOKENS
from tarjam.languages.sides import Side
from tarjam.languages.tokeniser import HYPHEN
from tarjam.segment import Segment
from tarjam.smt.decode.request import TranslationOption

Tokens = tuple[str, ...]

_LONGEST_TERM = 20
_ARTICLE = "the"


@dataclass
class Glossary:
    source: Side
    target: Side
    _terms: dict[Tokens, list[str]] = field(default_factory=dict)
    _plurals: dict[Tokens, Tokens] = field(default_factory=dict)
    _words: set[str] = field(default_factory=set)

    def add(self, pairs: Iterable[tuple[str, str]]) -> None:
        """A term given here replaces one given earlier; one given twice here has two senses."""
        terms: dict[Tokens, list[str]] = {}
        for term, translation in pairs:
            tokens = self.source.sentence((term,)).tokens
            key = tuple(token.lower() for token in tokens if token != HYPHEN)
            if translation and 0 < len(key) <= _LONGEST_TERM and not CLASS_TOKENS & set(key):
                terms.setdefault(key, []).append(translation)
        self._terms |= terms
        if self.source.language.code == "en":
            self._plurals |= {plural: key for key in terms for plural in english.plurals(key)}
        self._words = {word for key in (*self._terms, *self._plurals) for word in key}

    def has(self, token: str) -> bool:
        return token.lower() in self._words

    def applies_to(self, segment: Segment) -> bool:
        return bool(self._terms and self.options(self.source.sentence(segment).tokens, ()))

    def options(self, tokens: Sequence[str], cuts: Sequence[int]) -> list[TranslationOption]:
        """Give an option for the longest term that begins at each word, from left to right."""
        options: list[TranslationOption] = []
        start = 0
        while self._terms and start < len(tokens):
            key, end = self._longest(tokens, start, cuts)
            if key:
                translations = list(self._translations(key))
                definite = self.target.language.code == "ar" and tokens[start - 1 : start] == [
                    _ARTICLE
                ]
                options += [
                    TranslationOption(start, end, words, exclusive=True)
                    for translation in translations
                    for words in self._forms(translation, definite=False)
                ]
                if definite and start not in cuts and not any(o.end == start for o in options):
                    options = [option for option in options if option.start != start] + [
                        TranslationOption(start - 1, end, words, exclusive=True)
                        for translation in translations
                        for words in self._forms(translation, definite=True)
                    ]
            start = max(end, start + 1)
        return options

    def _longest(
        self, tokens: Sequence[str], start: int, cuts: Sequence[int]
    ) -> tuple[Tokens, int]:
        found: tuple[Tokens, int] = (), start
        key: Tokens = ()
        for end in range(start + 1, min(len(tokens), start + 2 * _LONGEST_TERM) + 1):
            if key and tokens[end - 1] == HYPHEN:
                continue
            if not self.has(tokens[end - 1]) or any(start < cut < end for cut in cuts):
                break
            key += (tokens[end - 1].lower(),)
            if key in self._terms or key in self._plurals:
                found = key, end
        return found

    def _translations(self, key: Tokens) -> Iterator[str]:
        if key in self._terms:
            yield from self._terms[key]
            return
        morphology = self.target.preprocessor.segmenter
        for singular in self._terms[self._plurals[key]]:
            if isinstance(morphology, arabic.Arabic):
                yield from morphology.plural_terms(singular)
            else:
                yield french.plural(singular) if self.target.language.code == "fr" else singular

    def _forms(self, translation: str, definite: bool) -> list[list[str]]:
        morphology = self.target.preprocessor.segmenter
        forms = [translation]
        if isinstance(morphology, arabic.Arabic):
            # Arabic is often definite where English has no article, so the LM may choose that too.
            forms = morphology.definite_terms(translation) + ([] if definite else forms)
        return [self.target.term(form) for form in dict.fromkeys(forms)]
