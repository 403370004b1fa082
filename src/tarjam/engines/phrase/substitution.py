"""Putting a user's term in place of the words that the search chose for it.

The sentence keeps the order and the grammar that whole phrases gave it, which a term that is forced
on the search breaks up. The term takes over the old word's form, and inflection does the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tarjam.engines.phrase.glossary import Glossary, Use
from tarjam.languages.grammar import Grammar
from tarjam.languages.inflection import Category, Role, role_of
from tarjam.languages.placeholders import CLASS_TOKENS
from tarjam.languages.preprocessor import is_affix, is_suffix
from tarjam.languages.sides import Sentence
from tarjam.smt.decode.hypotheses import Phrase
from tarjam.smt.decode.request import Typed


@dataclass(eq=False)
class _Word:
    token: str
    phrase: int
    origins: list[int] = field(default_factory=list)  # places in the source
    typed: Typed | None = None


def can_substitute(sentence: Sentence, use: Use) -> bool:
    words = (word for translation in use.translations for word in translation.split())
    is_plain = CLASS_TOKENS.isdisjoint(sentence.tokens[use.start : use.end])
    return is_plain and len(use.translations) == 1 and not any(word.isascii() for word in words)


def substituted(
    glossary: Glossary, sentence: Sentence, uses: Sequence[Use], phrases: Sequence[Phrase]
) -> list[Phrase] | None:
    """Return None if the links do not show which words stand for a term."""
    words = [
        _Word(token, n, [phrase.start + i for i, j in phrase.links if j == at], typed)
        for n, phrase in enumerate(phrases)
        for at, token in enumerate(phrase.words)
        for typed in [phrase.typed[at] if phrase.typed else None]
    ]
    if not all(_substitute(glossary, sentence, use, phrases, words) for use in uses):
        return None
    changed = []
    for number, phrase in enumerate(phrases):
        own = [word for word in words if word.phrase == number]
        links = [(at - phrase.start, place) for place, w in enumerate(own) for at in w.origins]
        # The words around a term were chosen to agree with another.
        typed = [
            word.typed or Typed("", inflects=not phrase.is_unknown, is_verbatim=False)
            for word in own
        ]
        changed.append(
            phrase._replace(words=[word.token for word in own], links=links, typed=typed)
        )
    return changed


def _substitute(
    glossary: Glossary, sentence: Sentence, use: Use, phrases: Sequence[Phrase], words: list[_Word]
) -> bool:
    assert sentence.parse
    grammar, head = glossary.target.preprocessor.grammar, use.head(sentence)
    role = role_of(sentence.parse.tags[head])
    old = _translation_of(use, phrases, words, grammar, role)
    if not old or not (found := _matching_form(glossary, use, [word.token for word in old], role)):
        return False
    at = words.index(old[0])
    has_pronoun = at + 1 < len(words) and is_suffix(words[at + 1].token)
    first = phrases[old[0].phrase]
    origin = (
        head if first.start <= head < first.end else min(max(use.start, first.start), first.end - 1)
    )
    origins = sorted({*old[0].origins, origin})
    new = [_Word(token, old[0].phrase, origins, typed) for token, typed in found]
    # A pronoun stays on the first word.
    words[at : at + 1 + has_pronoun] = [new[0], *words[at + 1 : at + 1 + has_pronoun], *new[1:]]
    words[:] = [word for word in words if word not in old[1:]]
    return True


def _translation_of(
    use: Use, phrases: Sequence[Phrase], words: list[_Word], grammar: Grammar, role: Role
) -> list[_Word]:
    assert grammar.paradigms
    span, paradigms = range(use.start, use.end), grammar.paradigms

    def is_its_own(word: _Word) -> bool:
        phrase = phrases[word.phrase]
        is_inside = phrase.start in span and phrase.end - 1 in span
        return not word.typed and (is_inside or any(at in span for at in word.origins))

    def is_content(word: _Word) -> bool:
        category = paradigms.of(word.token, role).category
        return category in (Category.NOUN, Category.ADJECTIVE, Category.VERB)

    own = list(filter(is_its_own, words))
    # A word that has no link belongs with the next in its phrase, as قابل does in قابل للاشتقاق.
    at = words.index(own[0]) if own else 0
    while at and words[at - 1].phrase == words[at].phrase and not words[at - 1].origins:
        at -= 1
        own.insert(0, words[at])
    if not (content := list(filter(is_content, own))):
        return []
    first, last = words.index(content[0]), words.index(content[-1])
    # The غير of غير محدود is part of the old term, and so is the ل of قابل للاشتقاق.
    first -= first > 0 and words[first - 1] in own and words[first - 1].token == grammar.negative
    between = [word for word in words[first : last + 1] if word in own or not word.origins]
    return [
        word
        for word in between
        if not is_suffix(word.token) and (word in own or is_affix(word.token))
    ]


def _matching_form(
    glossary: Glossary, use: Use, old: list[str], role: Role
) -> list[tuple[str, Typed]] | None:
    grammar = glossary.target.preprocessor.grammar
    forms, is_definite = list(glossary.forms(use)), grammar.is_definite(old)
    form, typed = next((pair for pair in forms if pair[0].is_definite == is_definite), forms[0])
    if not (tokens := grammar.in_place_of(old, form, role)):
        return None
    inflects = (at < form.inflecting for at in range(len(typed)))
    return list(zip(tokens, map(Typed, typed, inflects, [False] * len(typed)), strict=True))
