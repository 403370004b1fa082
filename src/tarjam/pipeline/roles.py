"""What each word of a corpus means to the filter of phrase pairs."""

from tarjam.config import Config
from tarjam.core.arrays.ragged import Array
from tarjam.languages.moses import unescape
from tarjam.languages.placeholders import OPERATORS, TOKENS
from tarjam.meaning.check import Check
from tarjam.meaning.markers import NEGATION, Concepts, Lexicon
from tarjam.smt.phrases.faithful import Roles

_BITS = 63  # concepts beyond these share a bit, which only lets a few more pairs through


def roles_of(config: Config, source_words: list[str], target_words: list[str]) -> Roles:
    roles = Roles.of(source_words, target_words, [*TOKENS.values(), *OPERATORS])
    check = Check(config.source, config.target, literal=True)
    if check.concepts and config.unit == "word":
        _describe(roles.ours, source_words, check.source, check)
        _describe(roles.theirs, target_words, check.target, check)
    return roles


def _describe(roles: Array, words: list[str], lexicon: Lexicon, check: Check) -> None:
    bits = {name: 1 << n % _BITS for n, name in enumerate(sorted(check.concepts - {NEGATION}))}

    def packed(concepts: Concepts) -> int:
        return sum({bits.get(name, 0) for name in concepts})

    for role, token in zip(roles, words, strict=True):
        word = unescape(token)
        says, may, unsays = lexicon.alone(word)
        role["negates"] = NEGATION in says
        role["may_negate"] = NEGATION in may
        role["says"], role["may"], role["unsays"] = packed(says), packed(may), packed(unsays)
        role["is_grammar"] = lexicon.is_grammar(word) or not any(map(str.isalpha, word))
