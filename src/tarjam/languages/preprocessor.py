"""The form in which a model sees each word, learned from a corpus: its case and its parts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.languages.grammar import Grammar, Segmenter, grammar_of, segmenter_of
from tarjam.languages.moses import escape
from tarjam.languages.placeholders import class_of
from tarjam.languages.tokeniser import JOINER

_BEFORE_CAPITAL = (".", "?", "!", '"', "(", ":")


@dataclass
class Preprocessor:
    language: str
    is_source: bool
    cases: dict[str, str] = field(default_factory=dict)  # from lower case to the usual case
    counts: dict[str, int] = field(default_factory=dict)
    corrections: dict[str, str] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)  # for output

    @classmethod
    def learn(cls, text: Text, language: str, is_source: bool) -> "Preprocessor":
        preprocessor = cls(language, is_source)
        uses = _uses(text).reshape(-1, 2)
        # A capital says little where a sentence begins.
        everywhere, inside = uses.sum(axis=1), uses[:, 0]
        evidence: Counter[str] = Counter()
        for word, count, telling in zip(
            text.words, everywhere.tolist(), inside.tolist(), strict=True
        ):
            if count and not class_of(word) and word.lower() != word.upper():
                plain = word.lower() if word[1:].islower() or len(word) == 1 else word
                evidence[word] += telling * 100
                evidence[plain] += count - telling
        for word, _ in evidence.most_common():
            preprocessor.cases.setdefault(word.lower(), word)
        if segmenter := segmenter_of(language):
            written = dict(zip(text.words, everywhere.tolist(), strict=True))
            written = {word: n for word, n in written.items() if n and not class_of(word)}
            preprocessor.counts, preprocessor.corrections, preprocessor.spellings = segmenter.learn(
                written
            )
        return preprocessor

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @cached_property
    def segmenter(self) -> Segmenter | None:
        segmenter = segmenter_of(self.language)
        return segmenter(self.counts) if segmenter else None

    @cached_property
    def grammar(self) -> Grammar:
        return grammar_of(self.language)(self.counts)

    def tokens(self, word: str, opens_sentence: bool = False) -> list[str]:
        if token := class_of(word):
            return [token]
        # A source word's case rarely changes its translation, so each has one form.
        if (self.is_source and len(word) > 1) or (opens_sentence and not word[1:].isupper()):
            word = self.cases.get(word.lower(), word)
        if self.segmenter:
            word = self.segmenter.normalised(word)
            return list(map(escape, self.segmenter.split(self.corrections.get(word, word))))
        return [escape(word)]

    def apply(self, text: Text) -> Text:
        """Return the text in tokens."""
        numbers: dict[str, int] = {}
        table = Ragged.of(
            [
                [
                    numbers.setdefault(token, len(numbers))
                    for token in self.tokens(text.words[key >> 1], key & 1 == 1)
                ]
                if count
                else []
                for key, count in enumerate(_uses(text).tolist())
            ]
        )
        return Text(Ragged.join(map(table.spliced, _keys(text))), list(numbers))

    def word(self, parts: Sequence[str]) -> str:
        """Write out a word from its unescaped tokens."""
        if not self.segmenter:
            return "".join(part.strip(JOINER) or part for part in parts)
        word = self.segmenter.join(parts) if len(parts) > 1 or is_affix(parts[0]) else parts[0]
        return self.spellings.get(word, word)

    def can_join(self, word: str) -> bool:
        """Say whether an affix merges with this word, rather than just standing beside it."""
        return (
            self.segmenter.can_join(word)
            if self.segmenter
            else word[-1].isalnum() or word[0].isalnum()
        )


def is_prefix(token: str) -> bool:
    return len(token) > 1 and token.endswith(JOINER)


def is_suffix(token: str) -> bool:
    return len(token) > 1 and token.startswith(JOINER)


def is_affix(token: str) -> bool:
    return is_prefix(token) or is_suffix(token)


def letters_of(token: str) -> str:
    """A placeholder or an escaped sign counts for about one letter."""
    return token[1:3] if token[0] in "@&" else token.strip(JOINER)


def _keys(text: Text) -> Iterator[Ragged]:
    """Yield shards in which a word is twice its number, and one more where it opens a sentence."""
    precedes_capital = np.array([word in _BEFORE_CAPITAL for word in text.words], np.bool_)
    for values, offsets in text.lines.shards():
        opens = np.append(True, precedes_capital[values])
        opens[offsets] = True
        yield Ragged(values * 2 + opens[:-1], offsets)


def _uses(text: Text) -> Array:
    uses = np.zeros(2 * len(text.words), np.int64)
    for keys in _keys(text):
        uses += keys.frequencies(len(uses))
    return uses
