"""A noun after a number: ملف واحد, ملفان, 3 ملفات, 11 ملفًا, 100 ملف."""

import re
from functools import cache

from tarjam.languages.arabic.attributes import (
    ACCUSATIVE,
    CONSTRUCT,
    DEFINITE,
    DUAL,
    FEMININE,
    HUMAN,
    IMPERATIVE,
    INDEFINITE,
    MASCULINE,
    NOMINATIVE,
    OBLIQUE,
    PLURAL,
    SINGULAR,
)
from tarjam.languages.arabic.lexicon import nouns
from tarjam.languages.arabic.morphology import ARTICLE
from tarjam.languages.arabic.paradigms import ArabicParadigms
from tarjam.languages.detokeniser import merged
from tarjam.languages.inflection import Category, Paradigm, Role
from tarjam.languages.table import knowledge
from tarjam.segment import Mark, Segment

_WORD = "[\u0621-\u0652]+"
_AFTER = re.compile(rf"(?: من(?= {ARTICLE}))?((?: {_WORD})+)")
_BEFORE = re.compile(rf"(?<!\S)({_WORD})(?: ({_WORD}))? $")
_VOWELS = re.compile("[\u064b-\u0652]")
_VERBAL_NOUN = re.compile("ت..ي.|[اإ]...*ا.|ت.ا..")  # masculine, with a plural in ات
_CASES = NOMINATIVE | OBLIQUE | ACCUSATIVE | CONSTRUCT


@cache
def _paradigms() -> ArabicParadigms:
    return ArabicParadigms({})


def counted(translation: Segment, counter: Mark, number: int, may_drop: bool) -> Segment:
    """Put the noun beside `counter` in the form for `number`. If there is none, change nothing."""
    pieces = merged(translation)
    if counter not in pieces:
        return translation
    at = pieces.index(counter)
    head, tail = list(pieces[:at]), list(pieces[at + 1 :])
    before = str(head.pop()) if head and isinstance(head[-1], str) else ""
    after = str(tail.pop(0)) if tail and isinstance(tail[0], str) else ""
    if (match := _AFTER.match(after)) and (found := _phrase(words := match[1].split())):
        rest = "".join(f" {word}" for word in words[len(found) :]) + after[match.end() :]
    elif moved := _phrase_before(before):  # the engine took the number for a name: الملفات %d
        (before, found), rest = moved, after
    else:
        return translation
    is_spelt = may_drop and number in (1, 2)
    case = _case(before, any(isinstance(piece, str) for piece in head))
    # The first noun of a chain, as in ملفات تعريف.
    is_chain = len(found) == 1 and bool((m := re.match(f" ({_WORD})", rest)) and _is_listed(m[1]))
    forms = _inflected(found, number, case if is_spelt else 0, is_chain)
    if not forms:
        return translation
    if is_spelt and number == 1:
        one = _paradigms().adjective("واحد", is_sure=True)
        word = _inflected([found[0], one], 1, case, False)[-1] if one else ""
        if is_chain:
            rest = re.sub(f" {_WORD}", rf"\g<0> {word}", rest, count=1)
        else:
            forms.append(word)
    if is_spelt:
        before = re.sub(r"(?<=\b[بلك])ـ ?$", "", before)
    lead = () if is_spelt else (counter, " ")
    return merged([*head, before, *lead, " ".join(forms), rest, *tail])


def _bare(word: str) -> str:
    return _VOWELS.sub("", word)


def _is_listed(word: str) -> bool:
    return _bare(word).removeprefix(ARTICLE) in nouns()


def _noun(word: str) -> Paradigm | None:
    word, paradigms = _bare(word), _paradigms()
    found = paradigms.of(word, Role.NOUN)
    if word.endswith("ا") and word[:-1] in nouns():
        return paradigms.noun(word[:-1])
    if found.category is not Category.NOUN or found.lemma in nouns():
        return found if found.category is Category.NOUN else None
    if word.endswith("ات"):  # تعليقات is from تعليق, and صفحات from صفحة
        stem = word.removeprefix(ARTICLE)[:-2]
        is_masculine = _VERBAL_NOUN.fullmatch(stem)
        return paradigms.noun(stem if is_masculine else f"{stem}ة")
    return found if word.endswith("ة") or _VERBAL_NOUN.fullmatch(found.lemma) else None


def _phrase(words: list[str]) -> list[Paradigm]:
    """Return the noun that begins some words, and the adjectives that follow it."""
    if not (noun := _noun(words[0])):
        return []
    found = [noun]
    for word in map(_bare, words[1:]):
        is_closed = _paradigms().of(word, Role.NOUN).category is not Category.NOUN
        if is_closed or _is_listed(word) or not (adjective := _paradigms().adjective(word, True)):
            break
        found.append(adjective)
    return found


def _phrase_before(before: str) -> tuple[str, list[Paradigm]] | None:
    """Return the text before a noun and its adjective that end `before`, and those."""
    if not (match := _BEFORE.search(before)):
        return None
    words = list(filter(None, match.groups()))
    if len(found := _phrase(words)) == len(words):
        return before[: match.start()], found
    found = _phrase(words[1:]) if match[2] else []
    return (before[: match.start(2)], found) if found else None


def _case(before: str, is_preceded: bool) -> int:
    """Guess the case of a noun from the word before it."""
    last = re.search(rf"({_WORD}) ?$", before)
    if not last:
        return OBLIQUE if is_preceded and not before.strip() else NOMINATIVE
    word = _bare(last[1])
    if word in knowledge("grammar", __file__)["before_subjects"]:
        return NOMINATIVE
    forms = _paradigms().of(word, Role.VERB).forms
    is_order = any(form.token == word and form.attributes & IMPERATIVE for form in forms)
    return ACCUSATIVE if is_order and not _is_listed(word) else OBLIQUE


def _inflected(phrase: list[Paradigm], number: int, case: int, is_chain: bool) -> list[str]:
    """Return nothing if a form is not known. Without a `case`, digits come before the words."""
    noun, *adjectives = phrase
    inherent = noun.forms[0].agreement
    gender = inherent & (MASCULINE | FEMININE)
    if number == 2:
        own = DUAL | (OBLIQUE if case & (OBLIQUE | ACCUSATIVE) else NOMINATIVE)
    elif 3 <= number % 100 <= 10:
        own = PLURAL
    else:
        own = SINGULAR | (ACCUSATIVE if number % 100 > 10 else case & ACCUSATIVE)
    # A plural of things, or of women as the paradigms have it, takes the feminine singular.
    is_thing = own == PLURAL and not (inherent & HUMAN and gender == MASCULINE)
    agreeing = SINGULAR | FEMININE if is_thing else own | gender
    if is_chain:
        own = own | CONSTRUCT if number == 2 else own & ~ACCUSATIVE
    words = [_form(noun, own), *(_form(adjective, agreeing) for adjective in adjectives)]
    return words if all(words) else []


def _form(paradigm: Paradigm, wanted: int) -> str:
    """A word that shows no case, as دائرة or أكبر, serves for all."""
    forms = [f for f in paradigm.forms if f.attributes & INDEFINITE and not f.attributes & DEFINITE]
    plain = wanted & ~_CASES
    for bits in (wanted, plain, plain | OBLIQUE, 0):
        for form in forms:
            own = form.attributes & ~INDEFINITE
            if own == bits:
                return form.spelling or form.token
    return ""
