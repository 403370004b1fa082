"""The forms of an Arabic term, for a glossary and for the word lists of a corpus."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from tarjam.languages.arabic.attributes import DEFINITE, INDEFINITE
from tarjam.languages.arabic.counting import counted
from tarjam.languages.arabic.lexicon import nouns
from tarjam.languages.arabic.morphology import ARTICLE, Arabic, bare
from tarjam.languages.arabic.paradigms import ArabicParadigms
from tarjam.languages.grammar import Citation, Grammar, Pair, TermForm
from tarjam.languages.inflection import Category, Role
from tarjam.languages.table import knowledge

_NOT = "غير"
_ADJECTIVE = re.compile("..+ية?|مت...ة?|م..و.ة?")
_PARTICLE = re.compile("في|على|إلى|من|عن|مع|ذو|ذات|أو|لا|(?:لل|بال|وال).+")
_TERM = re.compile("[a-z]+(?:[ -][a-z]+){0,2}(?<!ly)")
# Verbs, adverbs and particles take no article.
_NOT_NOMINAL = re.compile("[ينأ]...*|.*ا|ا[^ل]..|على|إلى|ب...+|.{1,2}")
_ENGLISH_ADJECTIVE = re.compile(".*(?:al|ic|ive|ous|ble|ar|ary|ed|ent|ant|ful|less|ing|y|ian)")
_MASCULINE_ADJECTIVE = re.compile("(?:غير )?(?:\\w\\w+ي|م\\w\\w+|\\wا\\w\\w|\\w\\wي\\w)(?<!ة)")


class ArabicGrammar(Grammar):
    paradigms: ArabicParadigms
    marks_definiteness, negative = True, _NOT

    counted = staticmethod(counted)

    def __init__(self, counts: Mapping[str, int]) -> None:
        super().__init__(counts)
        self.paradigms = ArabicParadigms(counts)

    def term_forms(self, words: list[str], is_plural: bool) -> list[TermForm]:
        if not Arabic.can_join(words[0]):
            return [TermForm(words)]
        # A noun and its adjectives all take the article, and a chain of nouns only on its last.
        agreeing = 1 + len(list(takewhile(self._is_adjective, words[1:])))
        is_chain = (
            agreeing == 1 and len(words) > 1 and _can_be_defined(words[1]) and words[0] != _NOT
        )
        is_definite = words[int(is_chain)].startswith(ARTICLE) and not self._owns_its_article(
            words[int(is_chain)]
        )
        numbered = self._plurals(words, agreeing) if is_plural else [words]
        if is_definite:
            return [TermForm(form, True) for form in numbered]
        free, marked = (0, range(1, len(words))) if is_chain else (agreeing, range(agreeing))
        if is_chain:  # حاصل ضرب الأعداد, but also مجموعة الحلول الممكنة
            marked = range(
                max(at for at in marked if at == 1 or not self._is_adjective(words[at])), len(words)
            )
        return [
            found
            for form in numbered
            for found in (TermForm(form, False, free), TermForm(_defined(form, marked), True, free))
        ]

    def stem(self, token: str) -> str:
        return self.paradigms.of(token, Role.VERB).lemma or token

    def family(self, token: str) -> str:
        role = Role.MODIFIER if self._owns_its_article(token) else Role.VERB
        return re.sub("(?<=...)(?:ية|[ية])$", "", self.paradigms.of(token, role).lemma or token)

    def _noun_behind(self, word: str) -> str | None:
        """Return the متجه of المتجهية."""
        if not (adjective := self.paradigms.adjective(word)) or not adjective.lemma.endswith("ي"):
            return None
        nouns = adjective.lemma[:-1], f"{adjective.lemma[:-1]}ة"
        return next(filter(self._owns_its_article, nouns), None)

    def is_definite(self, words: list[str]) -> bool:
        heads = takewhile(_can_be_defined, (word for word in words if word != _NOT))
        return any(word.startswith(ARTICLE) and not self._owns_its_article(word) for word in heads)

    def in_place_of(self, old: list[str], term: TermForm, role: Role) -> list[str] | None:
        words, at = list(term.words), int(term.words[0] == _NOT and len(term.words) > 1)
        theirs = self.paradigms.of(next(word for word in old if word != _NOT), role)
        ours = self.paradigms.of(words[at], role)
        if (ours.category is Category.VERB) != (theirs.category is Category.VERB):
            return None
        if role is Role.NOUN and len(old) == len(words) == 1 and self._noun_behind(old[0]):
            # A noun that describes another is an adjective: فضاء متجهي, فضاء شعاعي.
            made = self.paradigms.adjective(re.sub("ي?ة?$", "", ours.lemma) + "ي", is_sure=True)
            if made and (replaced := self.paradigms.adjective(old[0])):
                ours, theirs = made, replaced
        if at < term.inflecting:
            wanted = next(form.attributes for form in theirs.forms if form.token in old)
            wanted = wanted & ~(DEFINITE | INDEFINITE) | (
                DEFINITE if term.is_definite else INDEFINITE
            )
            words[at] = min(
                ours.forms, key=lambda form: (form.attributes ^ wanted).bit_count()
            ).token
        return words

    def citation_form(
        self, words: list[str], old: list[str], role: Role, is_plural: bool
    ) -> Citation | None:
        if words[0] == _NOT and words[1:]:
            rest_cited = self.citation_form(words[1:], old[-1:], role, is_plural)
            return rest_cited and rest_cited._replace(words=[_NOT, *rest_cited.words])
        # A preposition inside a term keeps its word as it is: قابل للاشتقاق.
        free = len(list(takewhile(_can_be_defined, words))) or 1
        bare_words = [*map(self._indefinite, words[:free]), *words[free:]]
        head, rest = self.paradigms.of(words[0], role), bare_words[1:]
        was_verb = self.paradigms.of(old[0], role).category is Category.VERB
        if was_verb or head.category is Category.VERB:
            return None
        if role is Role.NOUN and len(words) == 1 and (noun := self._noun_behind(old[0])):
            if not re.search("ية?$", bare_words[0]):
                return None
            return Citation([re.sub("ية?$", "ة" * noun.endswith("ة"), bare_words[0])], True)
        if head.category is Category.FIXED:
            return Citation(bare_words, not is_plural)
        if role is Role.ADJECTIVE and head.category is Category.ADJECTIVE:
            return Citation([head.lemma, *rest], True)
        if not is_plural:
            # A plural in the place of a singular noun is meant, but the ending of a case is not.
            return Citation(
                [head.lemma if f"{head.lemma}ا" == words[0] else bare_words[0], *rest], True
            )
        if head.lemma == bare_words[0]:
            return Citation(bare_words, False)
        agreeing = 0 if head.lemma.endswith("ة") else len(list(takewhile(self._is_adjective, rest)))
        masculine = [word.removesuffix("ة") for word in rest[:agreeing]]
        return Citation([head.lemma, *masculine, *rest[agreeing:]], True)

    def _indefinite(self, word: str) -> str:
        return word if self._owns_its_article(word) else word.removeprefix(ARTICLE)

    def _owns_its_article(self, word: str) -> bool:
        return ARTICLE + word in self.counts

    def _is_adjective(self, word: str) -> bool:
        return (
            word == _NOT
            or bool(
                _ADJECTIVE.fullmatch(word) and word not in nouns() and not word.startswith(ARTICLE)
            )
            or (not word.startswith(ARTICLE) and bool(self.paradigms.adjective(word)))
        )

    def _plurals(self, words: list[str], agreeing: int) -> list[list[str]]:
        """The plural of a thing takes feminine adjectives."""
        article = ARTICLE * (words[0].startswith(ARTICLE) and not self._owns_its_article(words[0]))
        rest = [w if w == _NOT else w.removesuffix("ة") + "ة" for w in words[1:agreeing]]
        plurals = self._plurals_of(words[0].removeprefix(article))
        return [[article + plural, *rest, *words[agreeing:]] for plural in plurals]

    def _plurals_of(self, word: str) -> list[str]:
        """Return those of the lexicon, or else those that the corpus has, or the regular one."""
        if noun := nouns().get(word):
            return noun.plurals if noun.singular == word and noun.plurals else [word]
        regular = word if word.endswith("ات") else word.removesuffix("ة") + "ات"
        patterns = knowledge("arabic", __file__)["plurals"].get(len(word), [])
        broken = [re.sub(r"\d", lambda digit: word[int(digit[0]) - 1], shape) for shape in patterns]
        seen = [form for form in (regular, *broken) if ARTICLE + form in self.counts]
        return seen[:1] or [regular]

    def as_typed(self, word: str, typed: str) -> str:
        plain = bare(typed)
        if plain == typed or word == plain:
            return typed if word == plain else word
        # An ending replaces the mark of the case, and a final ة.
        stem = re.sub("ة?[\u064b-\u0650\u0652]*$", "", typed)
        return word.replace(bare(stem), stem, 1)

    def with_term_forms(self, english_pairs: Iterable[Pair]) -> Iterator[Pair]:
        terms = []
        for pair in english_pairs:
            if _TERM.fullmatch(pair[0]) or _TERM.fullmatch(pair[0].removeprefix("the ")):
                terms.append(pair)
            yield pair
        yield from self._inflected(terms)

    def _inflected(self, pairs: Sequence[Pair]) -> list[Pair]:
        """Return new pairs: each English term's definite form, and each adjective's feminine."""
        forms = []
        for term, written in pairs:
            if not _TERM.fullmatch(term):
                continue
            translation = bare(written)
            words = translation.split()
            if not all(map(Arabic.can_join, words)) or _NOT_NOMINAL.fullmatch(words[0]):
                continue
            definite = " ".join(self.term_forms(words, False)[-1].words)
            forms.append((term, definite))
            if _ENGLISH_ADJECTIVE.fullmatch(term) and _MASCULINE_ADJECTIVE.fullmatch(translation):
                forms += [(term, f"{translation}ة"), (term, f"{definite}ة")]
            elif not term.startswith(("the ", "a ", "an ")):
                forms.append((f"the {term}", definite))
        known = set(pairs)
        return [pair for pair in dict.fromkeys(forms) if pair not in known]


def _can_be_defined(word: str) -> bool:
    return Arabic.can_join(word) and not _PARTICLE.fullmatch(word)


def _defined(words: list[str], places: range) -> list[str]:
    def takes_article(at: int) -> bool:
        has_one = at > 0 and words[at].startswith(ARTICLE)
        return at in places and words[at] != _NOT and _can_be_defined(words[at]) and not has_one

    return [ARTICLE * takes_article(at) + word for at, word in enumerate(words)]
