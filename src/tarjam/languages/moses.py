"""Moses's tokeniser, by way of sacremoses, which is only asked once about each distinct word."""

import re
from functools import cache, lru_cache
from typing import Any

_ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
_LETTERS = re.compile("([A-Za-zÀ-ÖØ-öø-žء-غف-ي]{2,})")
_ESCAPE = str.maketrans(_ESCAPES)
_UNESCAPES = {escaped: plain for plain, escaped in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(_UNESCAPES))


def escape(word: str) -> str:
    """Hide the characters that Moses's files reserve."""
    return word.translate(_ESCAPE)


def unescape(word: str) -> str:
    return _ESCAPED.sub(lambda match: _UNESCAPES[match[0]], word) if "&" in word else word


@cache
def sacremoses_tokeniser(language: str) -> Any:
    from sacremoses import MosesTokenizer  # slow to import, and most words never need it

    tokeniser = MosesTokenizer(language)
    # Both build a set of every letter in Unicode at each call.
    tokeniser.islower = cache(tokeniser.islower)
    tokeniser.isanyalpha = lru_cache(1 << 12)(tokeniser.isanyalpha)
    return tokeniser


class MosesTokeniser(dict[str, str]):
    """Gives what sacremoses gives for a whole line."""

    def __init__(self, language: str, aggressive: bool = False, escaping: bool = True) -> None:
        self._tokeniser = sacremoses_tokeniser(language)
        options = {"aggressive_dash_splits": aggressive, "escape": escaping}
        self._ask = cache(lambda text: " ".join(self._tokeniser.tokenize(text, **options)))
        self._prefixes = set(_LETTERS.findall(" ".join(self._tokeniser.NONBREAKING_PREFIXES)))

    def __missing__(self, piece: str) -> str:
        plain = _LETTERS.fullmatch(piece) and "MULTI" not in piece
        self[piece] = piece if plain else self._by_shape(f"x {piece} x")[2:-2]
        return self[piece]

    def _by_shape(self, text: str) -> str:
        """Ask about `l'qq,` for `l'homme,`: few rules care which letters a word has."""
        parts = _LETTERS.split(text)
        words = parts[1::2]
        if (
            "MULTI" in text
            or "'s" in text
            or ("." in text and not self._prefixes.isdisjoint(words))
        ):
            return self._ask(text)
        parts[1::2] = ["qq" if self._tokeniser.islower(word[0]) else "Qq" for word in words]
        around = self._ask("".join(parts)).replace("Qq", "qq").split("qq")
        return "".join(map(str.__add__, around, [*words, ""]))

    def line(self, line: str) -> str:
        pieces = line.split()
        if len(pieces) < 2 or not (line.isprintable() or "".join(pieces).isprintable()):
            return self._ask(line)
        tokens = list(map(self.__getitem__, pieces))
        # Full stops, commas and apostrophes are split by what stands beside them.
        if not pieces[0].isalnum():
            tokens[0] = self._in_context("", pieces[0], pieces[1])
        if line.count(".") > pieces[-1].count("."):
            for at in range(1, len(pieces) - 1):
                if "." in pieces[at]:
                    tokens[at] = self._in_context("x", pieces[at], pieces[at + 1])
        if not pieces[-1].isalnum():
            tokens[-1] = self._in_context("x", pieces[-1], "")
        return " ".join(tokens)

    def _stand_in(self, first: str) -> str:
        return "1" if "0" <= first <= "9" else "x" if self._tokeniser.islower(first) else "X"

    def _in_context(self, before: str, piece: str, following: str) -> str:
        after = following and self._stand_in(following[0])
        key = f"{before} {piece} {after}"
        if key not in self:
            self[key] = self._by_shape(key)[2 * len(before) : -2 if after else None]
        return self[key]
