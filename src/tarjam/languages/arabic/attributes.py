"""The attributes of Arabic forms, as bits, and the classes by which words agree."""

from tarjam.languages.inflection import ATTRIBUTES

_NAMES = [
    "indefinite",
    "definite",
    "singular",
    "dual",
    "plural",
    "masculine",
    "feminine",
    "nominative",
    "oblique",
    "accusative",
    "construct",
    "imperfect",
    "perfect",
    "imperative",
    "verbal_noun",
    "we",
    "first",
    "third",
    "subjunctive",
    "jussive",
]
assert len(_NAMES) <= ATTRIBUTES

(
    INDEFINITE, DEFINITE, SINGULAR, DUAL, PLURAL, MASCULINE, FEMININE, NOMINATIVE, OBLIQUE,
    ACCUSATIVE, CONSTRUCT, IMPERFECT, PERFECT, IMPERATIVE, VERBAL_NOUN, WE, FIRST, THIRD,
    SUBJUNCTIVE, JUSSIVE,
) = (1 << place for place in range(len(_NAMES)))  # fmt: skip

HUMAN = 1 << len(_NAMES)
AGREEING = SINGULAR | DUAL | PLURAL | MASCULINE | FEMININE | HUMAN


def named(names: str) -> int:
    bits = sum(1 << _NAMES.index(name) for name in names.split())
    return bits if bits & (DUAL | PLURAL) else bits | SINGULAR
