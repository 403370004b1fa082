"""Finding the lemma of an Arabic word, and so its other forms.

The lexicon has the irregular words. A regular one is known by its ending, and by the other forms
that the corpus has.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from tarjam.languages.arabic.attributes import (
    ACCUSATIVE,
    AGREEING,
    CONSTRUCT,
    DEFINITE,
    DUAL,
    PLURAL,
    SINGULAR,
    named,
)
from tarjam.languages.arabic.conjugation import verb_forms
from tarjam.languages.arabic.declension import adjective_forms, noun_forms
from tarjam.languages.arabic.lexicon import Noun, Verb, nouns, verbs
from tarjam.languages.arabic.morphology import ARTICLE
from tarjam.languages.inflection import Amount, Category, Form, Paradigm, Role
from tarjam.languages.table import knowledge

_WORD = re.compile("[\u0621-\u064a]{2,}")
_COMPARATIVE = re.compile("أ..[^ية]|أ[^ي].")
_ADJECTIVE = re.compile("..+ي|م...+|.ا..|..ي.|[^مأإا]ا[^ة]")
_TAKES_SOUND_PLURAL = re.compile("[تاإم]....+")  # verbal nouns and participles of derived verbs
# Each ending, and what the singular had in its place.
_ENDINGS = (
    ("تان", "ة"), ("تين", "ة"), ("ات", "ة"), ("ات", ""), ("يات", "ى"), ("ان", ""), ("ين", ""),
    ("ون", ""), ("يان", "ى"), ("يين", "ى"), ("تا", "ة"), ("تي", "ة"), ("ا", ""), ("ي", ""),
)  # fmt: skip


@cache
def _closed_classes() -> dict[str, Paradigm]:
    facts, found = knowledge("grammar", __file__), dict[str, Paradigm]()
    classes = [(Category.PRO_FORM, forms) for forms in facts["pro_forms"]]
    for category, listed in (*classes, (Category.SUFFIX, facts["suffixes"])):
        forms = [Form(word, named(bits), named(bits) & AGREEING) for word, bits in listed.items()]
        found |= dict.fromkeys(listed, Paradigm(category, forms[0].token, forms))
    prepositions = [Form(word, 1 << place) for place, word in enumerate(facts["prepositions"])]
    found |= dict.fromkeys(facts["prepositions"], Paradigm(Category.PREPOSITION, "", prepositions))
    return found | {word: _fixed(word) for word in facts["uninflected"]}


_conjugated = cache(verb_forms)


@cache
def _verbs_by_form() -> dict[str, Verb]:
    """تحقق is "she satisfies" more often than "he checked", so an imperfect comes first."""
    pairs = [(form.token, verb) for verb in reversed(verbs()) for form in _conjugated(verb)]
    return dict(pairs) | {token: verb for token, verb in pairs if token[1:] == verb.stem}


def _fixed(token: str) -> Paradigm:
    return Paradigm(Category.FIXED, token, [Form(token, 0)])


def _feminine(word: str) -> str:
    return re.sub("ى$", "ا", word) + "ة"


def _has(forms: list[Form], token: str) -> bool:
    return any(form.token == token for form in forms)


class ArabicParadigms:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        facts = knowledge("grammar", __file__)
        self._feminines: dict[str, str] = facts["adjectives"]
        self._masculines = {feminine: masculine for masculine, feminine in self._feminines.items()}
        self._defective = frozenset(facts["defective"])

    def fitting(self, paradigm: Paradigm, token: str, amount: Amount) -> list[Form]:
        forms, is_noun = paradigm.forms, paradigm.category is Category.NOUN
        if amount is Amount.ANY:
            return forms
        if not is_noun or amount is Amount.NOT_TWO:
            # The word itself stays, since its ending may only look like a dual's.
            return [form for form in forms if not form.attributes & DUAL or form.token == token]
        if amount is Amount.SEVERAL:
            return [form for form in forms if not form.attributes & DUAL] or forms
        number = PLURAL if amount is Amount.FEW else SINGULAR
        counted = [
            form
            for form in forms
            if form.attributes & number
            and not form.attributes & (DEFINITE | CONSTRUCT)
            and (amount is Amount.MANY or not form.attributes & ACCUSATIVE)
        ]
        return [form for form in counted if form.attributes & ACCUSATIVE] or counted or forms

    def of(self, token: str, role: Role) -> Paradigm:
        if closed := _closed_classes().get(token):
            return closed
        if not _WORD.fullmatch(token):
            return _fixed(token)
        found = None
        if role is Role.VERB:
            found = self._verb(token) or self.adjective(token) or self.noun(token)
        elif role is Role.ADJECTIVE:
            found = self.adjective(token, is_sure=True) or self._verb(token) or self.noun(token)
        elif role is Role.MODIFIER:
            found = self.adjective(token) or self.noun(token)
        elif role is Role.NOUN:
            found = self.noun(token)
        elif (token.startswith(ARTICLE) or token in nouns()) and (
            guess := self.adjective(token) or self.noun(token)
        ):
            # Without a link it is left as it is, but its neighbours may agree with it.
            found = guess._replace(forms=[f for f in guess.forms if f.token == token][:1])
        return found or _fixed(token)

    def _uses(self, word: str) -> int:
        return self._counts.get(word, 0) + self._counts.get(ARTICLE + word, 0)

    def _bases(self, token: str) -> Iterator[str]:
        """Yield what a word may be without its article and ending, the likeliest first."""
        # The ال of التفاف is its own.
        is_bare = ARTICLE + token in self._counts or len(token) < 4
        word = token if is_bare else token.removeprefix(ARTICLE)
        if word not in nouns():
            for ending, replaced in _ENDINGS:
                base = word.removesuffix(ending) + replaced
                if word.endswith(ending) and len(base) > 1 and self._is_base(base, word, ending):
                    yield base
        yield word

    def _is_base(self, base: str, word: str, ending: str) -> bool:
        if ending == "ي":  # which also makes adjectives
            return base in nouns() and not self._counts.get(ARTICLE + word)
        if ending == "ات" or base.endswith("ة"):
            return base in nouns() or self._uses(base) > 0
        # امتحان and تمرين only look like duals.
        is_own = self._uses(f"{word}ات") > 0 or self._uses(base) < self._uses(word)
        return base in nouns() or not is_own

    def noun(self, token: str) -> Paradigm | None:
        for base in self._bases(token):
            noun = nouns().get(base) or self._regular_noun(base, token)
            if _has(forms := noun_forms(noun), token):
                return Paradigm(Category.NOUN, noun.singular, forms)
        return None

    def _regular_noun(self, base: str, token: str) -> Noun:
        if base.endswith("ات") and len(base) > 4 and base != "إثبات":
            base = f"{base[:-2]}ة"
        plural = re.sub("ى$", "ي", re.sub("ا?ة$", "", base)) + "ات"
        is_sound = base.endswith("ة") or _TAKES_SOUND_PLURAL.fullmatch(base) or self._uses(plural)
        return Noun(
            base, [plural] if is_sound or token.endswith(plural) else [], base.endswith("ة")
        )

    def adjective(self, token: str, is_sure: bool = False) -> Paradigm | None:
        """Unless `is_sure`, the word must look like one, or be known in both genders."""
        for base in self._bases(token):
            masculine = self._masculines.get(base, re.sub("اة$", "ى", base).removesuffix("ة"))
            is_defective = not self._defective.isdisjoint((masculine, masculine[:-1]))
            if masculine in self._defective:
                masculine += "ي"
            is_listed = is_defective or masculine in self._feminines
            feminine: str | None = self._feminines.get(masculine, _feminine(masculine))
            if not is_listed and is_sure and _COMPARATIVE.fullmatch(base) and base not in nouns():
                feminine = None
            elif not is_listed and not self._is_adjective(base, masculine, is_sure):
                continue
            if _has(forms := adjective_forms(masculine, feminine, is_defective), token):
                return Paradigm(Category.ADJECTIVE, masculine, forms)
        return None

    def _is_adjective(self, base: str, masculine: str, is_sure: bool) -> bool:
        if len(masculine) < 2 or masculine.endswith(("ا", "ات")):
            return False
        has_both = self._uses(masculine) and self._uses(_feminine(masculine))
        looks_it = (
            _ADJECTIVE.fullmatch(masculine) and masculine[0] not in "يت"
        ) or masculine.endswith("ي")
        if is_sure:
            is_plural = base in nouns() and nouns()[base].singular != base
            return not is_plural and bool(
                has_both or (looks_it and not (base in nouns() and base[0] != "م"))
            )
        return base not in nouns() and bool(
            looks_it and (has_both or (masculine.endswith("ي") and masculine == base))
        )

    def _verb(self, token: str) -> Paradigm | None:
        verb, stem = _verbs_by_form().get(token), token[1:]
        if (
            not verb
            and token[0] in "يتن"
            and len(stem) > 1
            and (token[0] == "ي" or f"ي{stem}" in self._counts)
        ):
            verb = Verb("", stem, "", "")
        return (
            Paradigm(Category.VERB, f"ي{verb.stem}", _conjugated(verb), verb.preposition)
            if verb
            else None
        )
