"""Every written form of an Arabic noun or adjective."""

import re
from collections.abc import Iterator

from tarjam.languages.arabic.attributes import (
    ACCUSATIVE,
    CONSTRUCT,
    DEFINITE,
    DUAL,
    FEMININE,
    HUMAN,
    INDEFINITE,
    MASCULINE,
    NOMINATIVE,
    OBLIQUE,
    PLURAL,
    SINGULAR,
)
from tarjam.languages.arabic.lexicon import Noun
from tarjam.languages.arabic.morphology import ARTICLE
from tarjam.languages.inflection import Form

# No alif marks the accusative of these endings, nor of these patterns of plural.
_TAKES_NO_ALIF = ("ة", "ى", "ا", "و", "أ", "اء")
_DIPTOTE_PLURAL = re.compile(".*ات|..ا..|..ا.ي.|دوال|حواف|مواد|مهام|خواص")
_DEFECTIVE_PLURAL = re.compile("ثوان|ليال|مبان|معان|أغان|بواق|أراض|أيد|باق|ناد|واد")

Ending = tuple[str, int]


def noun_forms(noun: Noun) -> list[Form]:
    inherent = (FEMININE if noun.is_feminine else MASCULINE) | HUMAN * noun.is_human
    endings = [*_cases(noun.singular, SINGULAR), *_duals(noun.singular, in_construct=True)]
    for plural in noun.plurals:
        is_sound = noun.is_human and plural.endswith("ون")
        endings += _sound_plurals(plural[:-2], True) if is_sound else _cases(plural, PLURAL)
    return [
        _form(token, bits, inherent | bits & (SINGULAR | DUAL | PLURAL))
        for token, bits in _with_article(endings)
    ]


def adjective_forms(masculine: str, feminine: str | None, is_defective: bool = False) -> list[Form]:
    """A comparative has no feminine of its own. `masculine` has the last ي of a defective one."""
    if feminine is None:
        return [Form(token, bits) for token, bits in _with_article([(masculine, 0)])]
    is_regular = feminine == f"{masculine}ة"
    plain = list(_cases(masculine, SINGULAR, is_regular, is_defective))
    if is_regular:
        plain += _sound_plurals(masculine[:-1] if is_defective else masculine)
    endings = [
        *((word, bits | MASCULINE) for word, bits in (*plain, *_duals(masculine))),
        *((word, bits | FEMININE) for word, bits in ((feminine, SINGULAR), *_duals(feminine))),
    ]
    agreeing = SINGULAR | DUAL | PLURAL | MASCULINE | FEMININE
    return [_form(token, bits, bits & agreeing) for token, bits in _with_article(endings)]


def _form(token: str, bits: int, agreement: int) -> Form:
    return Form(token, bits, agreement, f"{token[:-1]}\u064bا" if bits & ACCUSATIVE else "")


def _cases(
    word: str, number: int, declines: bool = True, is_defective: bool = False
) -> Iterator[Ending]:
    if _DEFECTIVE_PLURAL.fullmatch(word):
        word, is_defective, declines = f"{word}ي", True, False
    if is_defective:
        yield from [(word[:-1], number | INDEFINITE), (word, number | DEFINITE)]
        yield word, number | INDEFINITE | CONSTRUCT
    else:
        yield word, number
    is_diptote = not declines or (number == PLURAL and _DIPTOTE_PLURAL.fullmatch(word))
    if not is_diptote and not word.endswith(_TAKES_NO_ALIF):
        yield f"{word}ا", number | INDEFINITE | ACCUSATIVE


def _duals(word: str, in_construct: bool = False) -> Iterator[Ending]:
    if word.endswith("ا"):
        return
    stem = word[:-1] + {"ة": "ت", "ى": "ي"}.get(word[-1], word[-1])
    yield (f"{stem[:-1]}آن" if stem.endswith("أ") else f"{stem}ان"), DUAL | NOMINATIVE
    yield f"{stem}ين", DUAL | OBLIQUE
    if in_construct:
        yield f"{stem}ا", DUAL | NOMINATIVE | INDEFINITE | CONSTRUCT
        yield f"{stem}ي", DUAL | OBLIQUE | INDEFINITE | CONSTRUCT


def _sound_plurals(stem: str, in_construct: bool = False) -> Iterator[Ending]:
    yield from [(f"{stem}ون", PLURAL | NOMINATIVE), (f"{stem}ين", PLURAL | OBLIQUE)]
    if in_construct:
        yield f"{stem}و", PLURAL | NOMINATIVE | INDEFINITE | CONSTRUCT


def _with_article(endings: list[Ending]) -> Iterator[Ending]:
    for word, bits in endings:
        if not bits & DEFINITE:
            yield word, bits | INDEFINITE
        if not bits & INDEFINITE:
            yield ARTICLE + word, bits | DEFINITE
