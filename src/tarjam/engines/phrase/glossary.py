"""A user's terms, which win over the model. Each is a lemma, and inflects as other words do."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from tarjam.languages.english import lemmas as english
from tarjam.languages.grammar import TermForm
from tarjam.languages.inflection import Category, Role
from tarjam.languages.moses import escape
from tarjam.languages.placeholders import CLASS_TOKENS
from tarjam.languages.preprocessor import is_affix
from tarjam.languages.sides import Sentence, Side
from tarjam.languages.tokeniser import HYPHEN
from tarjam.segment import Mark, Segment, as_written
from tarjam.smt.decode.hypotheses import Phrase
from tarjam.smt.decode.request import TranslationOption, Typed
from tarjam.tex.inline import read_line

Key = tuple[str, ...]

_LONGEST_TERM = 20
_ARTICLES = {"the": True, "a": False, "an": False}  # whether each is definite
_ENDS_THE_HEAD = ("of", "in", "on", "with", "for", "by", "to")
_WORD = regex.compile(r"[\p{L}\p{M}'’-]+")


@dataclass(frozen=True)
class Entries:
    terms: dict[Key, tuple[str, list[str]]]
    plurals: dict[Key, Key]
    words: frozenset[str]

    def __or__(self, later: "Entries") -> "Entries":
        return Entries(
            self.terms | later.terms, self.plurals | later.plurals, self.words | later.words
        )

    def find(self, key: Key) -> tuple[str, list[str]] | None:
        return self.terms.get(key) or self.terms.get(self.plurals.get(key, ()))


class Use(NamedTuple):
    """A place where a sentence has a term."""

    start: int
    end: int
    term: str
    translations: list[str]
    is_plural: bool

    def head(self, sentence: Sentence) -> int:
        ends = (
            at for at in range(self.start + 1, self.end) if sentence.tokens[at] in _ENDS_THE_HEAD
        )
        return next(ends, self.end) - 1


def _spellings(sentence: Sentence) -> list[str]:
    """Return what each token is matched by. A formula or a number stands for itself."""
    return [
        "".join((written.source if isinstance(written, Mark) else written).split()).strip("$")
        if token in CLASS_TOKENS or str(written).isupper()
        else token
        for token, written in zip(sentence.tokens, sentence.written, strict=True)
    ]


def _cased(words: Sequence[str]) -> Key:
    """A short word in capitals matches only in capitals, so that IT is not it."""
    return tuple(word if word.isupper() and 1 < len(word) < 5 else word.lower() for word in words)


class Glossary:
    def __init__(self, source: Side, target: Side) -> None:
        self.source, self.target = source, target
        self.refused: dict[str, str] = {}  # the reason, under each term that cannot be used
        self.entries = Entries({}, {}, frozenset())  # only ever replaced, so that it can be kept

    def add(self, pairs: Iterable[tuple[str, str]]) -> None:
        """A term given here replaces one given earlier; one given twice here has two senses."""
        self.entries |= self.entries_of(pairs)

    def entries_of(self, pairs: Iterable[tuple[str, str]]) -> Entries:
        terms: dict[Key, tuple[str, list[str]]] = {}
        for term, typed in pairs:
            key, translation = self._key(term), self._plain(typed)
            if reason := self._fault(key, term, translation):
                self.refused[term or typed] = reason
            else:
                terms.setdefault(key, (term, []))[1].append(translation)
        inflected = terms if self.source.language.code == "en" else {}
        plurals = {plural: key for key in inflected for plural in english.plurals(key)}
        words = frozenset(word.lower() for key in (*terms, *plurals) for word in key)
        return Entries(terms, plurals, words)

    def fault(self, term: str, translation: str) -> str | None:
        """Say why a pair could not be used."""
        return self._fault(self._key(term), term, self._plain(translation))

    def _key(self, term: str) -> Key:
        words = _spellings(self.source.sentence(read_line(term)))
        return _cased([word for word in words if word != HYPHEN])

    def _plain(self, translation: str) -> str:
        """Text copied from a PDF has the shapes of letters in place of the letters."""
        shapes = regex.sub(
            "[\ufb00-\ufeff]+", lambda run: unicodedata.normalize("NFKC", run[0]), translation
        )
        return unicodedata.normalize("NFC", shapes).strip()

    def _fault(self, key: Key, term: str, translation: str) -> str | None:
        if not key or not translation:
            return "one of its two columns is empty"
        if len(key) > _LONGEST_TERM:
            return f"it has over {_LONGEST_TERM} words. Give sentences with --memory"
        if not any(map(str.isalnum, translation)):
            return f"its translation, {translation}, has no letters. Save the file as UTF-8"
        script = self.target.language.script
        # A name, an acronym or the term itself may stay in another script.
        is_prose = translation.islower() and _WORD.fullmatch(translation.replace(" ", ""))
        if (
            script
            and is_prose
            and translation != term.lower()
            and not regex.search(rf"\p{{{script}}}", translation)
        ):
            return f"its translation, {translation}, is not in {script} letters"
        return None

    def remarks(self) -> list[str]:
        return [
            f"The glossary's term {term} is not used: {why}" for term, why in self.refused.items()
        ]

    def has(self, token: str) -> bool:
        return token.lower() in self.entries.words and token not in CLASS_TOKENS

    def applies_to(self, segment: Segment) -> bool:
        return bool(self.entries.terms and self.uses(self.source.sentence(segment)))

    def uses(self, sentence: Sentence, cuts: Sequence[int] = ()) -> list[Use]:
        """Find the longest term that begins at each word, from left to right."""
        found, words, start = list[Use](), _spellings(sentence) if self.entries.terms else [], 0
        while start < len(words):
            use = words[start].lower() in self.entries.words and self._longest(words, start, cuts)
            found += [use] if use and not self._is_other_part_of_speech(sentence, use) else []
            start = use.end if use else start + 1
        return found

    def _is_other_part_of_speech(self, sentence: Sentence, use: Use) -> bool:
        """The `set` of `we set` is not the term, unless that is translated by a verb."""
        parse, paradigms = sentence.parse, self.target.preprocessor.grammar.paradigms
        if not parse or not paradigms or use.end - use.start > 1:
            return False
        if parse.forms[use.start] not in ("VB", "VBP", "VBZ", "VBD"):
            return False
        heads = (self.target.term(translation)[0] for translation in use.translations)
        return use.term in english.facts("nouns and verbs") and all(
            paradigms.of(head, Role.VERB).category is not Category.VERB for head in heads
        )

    def _longest(self, words: Sequence[str], start: int, cuts: Sequence[int]) -> Use | None:
        found, read = None, list[str]()
        for end in range(start + 1, min(len(words), start + 2 * _LONGEST_TERM) + 1):
            if words[end - 1] == HYPHEN:
                continue
            if words[end - 1].lower() not in self.entries.words or any(
                start < cut < end for cut in cuts
            ):
                break
            read.append(words[end - 1])
            for key in (tuple(map(str.lower, read)), _cased(read)):
                if listed := self.entries.find(key):
                    found = Use(start, end, *listed, key not in self.entries.terms)
        return found

    def missing(self, source: Segment, translation: Segment) -> list[Use]:
        """Return the terms of a sentence that another engine's translation has in no form."""
        uses = self.uses(self.source.sentence(source)) if self.entries.terms else []
        stems = self._stems(as_written(translation)) if uses else ""
        return [
            use
            for use in uses
            if not any(self._stems(" ".join(form.words)) in stems for form, _ in self.forms(use))
        ]

    def _stems(self, text: str) -> str:
        tokens = (token for token in self.target.term(text) if not is_affix(token))
        return f" {' '.join(map(self.target.preprocessor.grammar.stem, tokens)).casefold()} "

    def forms(self, use: Use) -> Iterator[tuple[TermForm, list[str]]]:
        """Yield each form of a term that is used, with its words as the user typed them."""
        preprocessor = self.target.preprocessor
        for translation in use.translations:
            typed = words = translation.split()
            if preprocessor.segmenter:
                words = list(map(preprocessor.segmenter.normalised, typed))
            yield from (
                (form, typed) for form in preprocessor.grammar.term_forms(words, use.is_plural)
            )

    def options(
        self, sentence: Sentence, uses: Sequence[Use], cuts: Sequence[int]
    ) -> list[TranslationOption]:
        """Return options that force the terms on the search."""
        options, free = list[TranslationOption](), 0
        for use in uses:
            start, is_definite = use.start, None
            # The target has no word for an article that it writes on the term, or leaves out.
            if (
                self.target.preprocessor.grammar.marks_definiteness
                and start > free
                and start not in cuts
            ):
                is_definite = _ARTICLES.get(sentence.tokens[start - 1].lower())
                start -= is_definite is not None
            forms = list(self.forms(use))
            fitting = [pair for pair in forms if pair[0].is_definite == is_definite]
            options += [self._option(sentence, start, use, *pair) for pair in fitting or forms]
            free = use.end
        return options

    def _option(
        self, sentence: Sentence, start: int, use: Use, form: TermForm, typed: list[str]
    ) -> TranslationOption:
        inside, head = range(use.start, use.end), use.head(sentence) - start
        marks = {mark.source: at for at in inside if isinstance(mark := sentence.written[at], Mark)}
        tokens, links, written = list[str](), list[tuple[int, int]](), list[Typed]()
        # A formula must come back, so one that the translation lacks follows it.
        lacking = [source for source in marks if source not in typed]
        for place, (word, as_typed) in enumerate(
            zip([*form.words, *lacking], [*typed, *lacking], strict=True)
        ):
            origin, is_word = head, bool(_WORD.fullmatch(word))
            if as_typed in marks:
                origin = (at := marks.pop(as_typed)) - start
                parts = [sentence.tokens[at]]
            elif is_word and not self.target.preprocessor.grammar.paradigms:
                parts = self.target.term(word)
            else:
                parts = [escape(word)]
            links += [(origin, len(tokens) + n) for n in range(len(parts))]
            written += [Typed(as_typed, place < form.inflecting, not is_word)] * len(parts)
            tokens += parts
        return TranslationOption(start, use.end, tokens, links=links, exclusive=True, typed=written)

    def as_typed(self, phrase: Phrase) -> Phrase:
        if not phrase.typed:
            return phrase
        restore = self.target.preprocessor.grammar.as_typed
        pairs = zip(phrase.words, phrase.typed, strict=True)
        return phrase._replace(
            words=[w if t.is_verbatim or not t.text else restore(w, t.text) for w, t in pairs]
        )
