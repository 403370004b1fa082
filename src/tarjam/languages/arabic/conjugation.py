"""Every written form of an Arabic verb that mathematical prose uses.

Without vowel marks, most passives are spelt as their actives are.
"""

from collections.abc import Iterator

from tarjam.languages.arabic.attributes import (
    AGREEING,
    DEFINITE,
    DUAL,
    FEMININE,
    FIRST,
    IMPERATIVE,
    IMPERFECT,
    JUSSIVE,
    MASCULINE,
    PERFECT,
    PLURAL,
    SINGULAR,
    SUBJUNCTIVE,
    THIRD,
    VERBAL_NOUN,
    WE,
)
from tarjam.languages.arabic.lexicon import Verb
from tarjam.languages.arabic.morphology import ARTICLE
from tarjam.languages.inflection import Form

_HE, _SHE = THIRD | MASCULINE | SINGULAR, THIRD | FEMININE | SINGULAR
_PREFIXES = {"ي": _HE, "ت": _SHE, "ن": WE}  # "you" is spelt as "she" is
_WEAK = ("ي", "و", "ى", "ا")

Ending = tuple[str, int]


def verb_forms(verb: Verb) -> list[Form]:
    endings = list(_imperfects(verb.stem))
    if verb.perfect:
        short = _jussive(verb)
        if short != verb.stem:
            endings += [(p + short, bits | IMPERFECT | JUSSIVE) for p, bits in _PREFIXES.items()]
        endings += [*_perfects(verb), (_imperative(verb, short), IMPERATIVE)]
    if verb.verbal_noun:
        endings += [
            (verb.verbal_noun, VERBAL_NOUN),
            (ARTICLE + verb.verbal_noun, VERBAL_NOUN | DEFINITE),
        ]
    return [Form(token, bits, bits & AGREEING) for token, bits in endings]


def _imperfects(stem: str) -> Iterator[Ending]:
    yield from ((prefix + stem, bits | IMPERFECT) for prefix, bits in _PREFIXES.items())
    yield ("آ" + stem[1:] if stem[0] == "أ" else "أ" + stem), FIRST | IMPERFECT
    if stem.endswith(("أ", "ئ", "ء")):
        return
    before_alif = stem[:-1] + "ي" if stem.endswith("ى") else stem
    for prefix, gender in (("ي", MASCULINE), ("ت", FEMININE)):
        yield f"{prefix}{before_alif}ان", THIRD | gender | DUAL | IMPERFECT
        yield f"{prefix}{before_alif}ا", THIRD | gender | DUAL | IMPERFECT | SUBJUNCTIVE
    before_waw = stem[:-1] if stem.endswith(_WEAK) else stem
    yield f"ي{before_waw}ون", THIRD | MASCULINE | PLURAL | IMPERFECT
    yield f"ي{before_waw}وا", THIRD | MASCULINE | PLURAL | IMPERFECT | SUBJUNCTIVE


def _is_hollow(verb: Verb) -> bool:
    return verb.perfect[-2] == "ا" and len(verb.stem) > 2 and verb.stem[-2] in _WEAK


def _jussive(verb: Verb) -> str:
    if verb.stem.endswith(_WEAK):
        return verb.stem[:-1]
    return verb.stem[:-2] + verb.stem[-1] if _is_hollow(verb) else verb.stem


def _perfects(verb: Verb) -> Iterator[Ending]:
    he = verb.perfect
    she = he[:-1] if he.endswith(("ى", "ا")) else he
    if he.endswith(("ى", "ا")):
        we = he[:-1] + ("ي" if he.endswith("ى") else "و")
    elif _is_hollow(verb):
        we = he[:-2] + he[-1]
    else:
        we = he + he[-1] if len(he) == 2 else he.removesuffix("ن")
    yield from [(he, _HE | PERFECT), (f"{she}ت", _SHE | PERFECT), (f"{we}نا", WE | PERFECT)]


def _imperative(verb: Verb, jussive: str) -> str:
    if verb.perfect.startswith("أ") and len(verb.perfect) > 3:  # form IV
        return "أ" + jussive.replace("ؤ", "", 1)
    if verb.stem[0] in "أؤ":
        return verb.perfect if verb.stem[0] == "ؤ" else verb.stem[1:]
    is_form_two = verb.verbal_noun.startswith("ت") and len(verb.verbal_noun) > 4
    is_sound = len(verb.perfect) == len(verb.stem) == 3 and not _is_hollow(verb)
    # Two consonants cannot begin a word.
    needs_alif = verb.perfect.startswith("ا") or (is_sound and not is_form_two)
    return "ا" * needs_alif + jussive
