"""The n best spellings of words, from the phrase-based decoder run on their letters."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.ragged import Array, offsets_of
from tarjam.engines.transliterate.orthography import LETTER
from tarjam.smt.decode.decoder import Decoder
from tarjam.smt.decode.request import Request, TranslationOption

# Tokens for a word's edges, so that phrases can tell a last letter from others.
START, STOP = "^", "$"


class Spellings(NamedTuple):
    first: Array  # of each word; its best spelling comes first
    texts: list[str]
    features: Array  # the decoder's
    scores: Array


def tokens(word: str) -> list[str]:
    return [START, *LETTER.findall(word), STOP]


def as_lines(words: Iterable[str]) -> list[str]:
    return [" ".join(tokens(word)) for word in words]


class Speller:
    def __init__(self, decoder: Decoder, rules: Mapping[str, str]) -> None:
        self.decoder = decoder
        # An edition may mark a letter that the training text never does.
        self._unseen = {
            letter: list(spelling)
            for letter, spelling in {**rules, START: START, STOP: STOP}.items()
            if not decoder.knows(letter)
        }

    def request(self, word: str) -> Request:
        letters, unseen = tokens(word), self._unseen
        options = [
            TranslationOption(at, at + 1, unseen[x]) for at, x in enumerate(letters) if x in unseen
        ]
        return Request(letters, options)

    def spell(self, words: Sequence[str], count: int) -> Spellings:
        weights = self.decoder.weights
        sizes, features = [np.empty(0, np.int64)], [np.empty((0, len(weights)))]
        texts: list[str] = []
        known = ["" if letter in (START, STOP) else letter for letter in self.decoder.words]
        for decoded in self.decoder.decode(map(self.request, words), count):
            found, total = decoded.found, decoded.found.first_of_sentence[-1]
            spelt = np.array([*known, *decoded.new_words], object)
            letters = spelt[found.words[: found.first_word[total]]].tolist()
            edges = found.first_word[: total + 1].tolist()
            texts += ["".join(letters[start:end]) for start, end in pairwise(edges)]
            sizes.append(np.diff(found.first_of_sentence))
            features.append(found.features[:total])
        joined = np.concatenate(features)
        return Spellings(offsets_of(np.concatenate(sizes)), texts, joined, joined @ weights)
