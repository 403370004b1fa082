"""The regular plural of a French term."""

import re

from tarjam.languages.grammar import Grammar, TermForm

_ENDS_THE_HEAD = re.compile(r"\s(?:de|du|des|d'|à|au|aux|en|par|pour|sur|sans|avec)(?:\s|(?<='))")


def plural(term: str) -> str:
    """Inflect the noun and its adjectives, but not a complement: `anneaux locaux de valuation`."""
    end = match.start() if (match := _ENDS_THE_HEAD.search(term)) else len(term)
    return " ".join(map(_inflect, term[:end].split())) + term[end:]


def _inflect(word: str) -> str:
    if word.endswith(("s", "x", "z")) or not word.islower():
        return word
    return (
        word[:-1] + "ux"
        if word.endswith("al")
        else word + ("x" if word.endswith(("au", "eu")) else "s")
    )


class FrenchGrammar(Grammar):
    def term_forms(self, words: list[str], is_plural: bool) -> list[TermForm]:
        return [TermForm(plural(" ".join(words)).split() if is_plural else words)]
