"""The forms of an Arabic term that a word list leaves out."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tarjam.languages.arabic.morphology import Arabic, bare

_TERM = re.compile("[a-z]+(?:[ -][a-z]+){0,2}(?<!ly)")
# Verbs, adverbs and particles take no article.
_NOT_NOMINAL = re.compile("[ينأ]...*|.*ا|ا[^ل]..|على|إلى|ب...+|.{1,2}")
_ENGLISH_ADJECTIVE = re.compile(".*(?:al|ic|ive|ous|ble|ar|ary|ed|ent|ant|ful|less|ing|y|ian)")
_MASCULINE_ADJECTIVE = re.compile("(?:غير )?(?:\\w\\w+ي|م\\w\\w+|\\wا\\w\\w|\\w\\wي\\w)(?<!ة)")


def with_inflected_terms(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    terms = []
    for pair in pairs:
        if _TERM.fullmatch(pair[0]) or _TERM.fullmatch(pair[0].removeprefix("the ")):
            terms.append(pair)
        yield pair
    yield from inflected_terms(terms)


def inflected_terms(pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Return new pairs: each English term's definite form, and each adjective's feminine."""
    forms = []
    for term, written in pairs:
        if not _TERM.fullmatch(term):
            continue
        translation = bare(written)
        words = translation.split()
        if not all(map(Arabic.can_join, words)) or _NOT_NOMINAL.fullmatch(words[0]):
            continue
        definite = Arabic.definite_terms(translation)[-1]
        forms.append((term, definite))
        if _ENGLISH_ADJECTIVE.fullmatch(term) and _MASCULINE_ADJECTIVE.fullmatch(translation):
            forms += [(term, f"{translation}ة"), (term, f"{definite}ة")]
        elif not term.startswith(("the ", "a ", "an ")):
            forms.append((f"the {term}", definite))
    known = set(pairs)
    return [pair for pair in dict.fromkeys(forms) if pair not in known]
