"""Anchors: words that stand for the same thing in a document and in its translation.

At first they are what both spell alike: formulae, references, numbers, names and cognates. Once
sentences have been paired, words that keep occurring together join them.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.languages.placeholders import class_of, named
from tarjam.segment import Kind, Mark, Segment

Words = frozenset[str]

_STEM = 5
_WORD = re.compile(r"\d+|[^\W\d_]+|[?؟:(!]")
_ARABIC_PREFIX = re.compile("^(?:[وفبك]?ال|لل)(?=...)")
_MOST_WORDS = 60  # of a bead that is learned from, which keeps counting linear
_FEWEST_MEETINGS, _LEAST_DICE = 2, 0.3
_KEPT = {True: 0.9, False: 0.5}  # how often a formula, and how often a word, is in the translation
_CONFIDENCE = 3.0  # occurrences that those guesses are worth


class Anchors(NamedTuple):
    source: Ragged  # the anchors of each sentence
    target: Ragged
    miss: Array  # the log odds of a bead that has an anchor on one side only
    gain: Array  # what is added to both misses where it is on both


def words_of(sentence: Segment) -> Words:
    words: set[str] = set()
    for piece in sentence:
        if not isinstance(piece, Mark):
            # Marks go, so that accents and vowels do not keep words apart.
            letters = unicodedata.normalize("NFD", piece.lower())
            bare = "".join(letter for letter in letters if unicodedata.category(letter)[0] != "M")
            words.update(map(_stem, _WORD.findall(bare)))
        elif piece.kind not in (Kind.OPEN, Kind.CLOSE, Kind.SILENT) or "\\label" in piece.source:
            words.add(named(Kind.TERM, piece.source))
    return frozenset(words)


def _stem(word: str) -> str:
    if word.isdecimal():
        return named(Kind.NUMBER, word)
    return _ARABIC_PREFIX.sub("", word)[:_STEM].replace("؟", "?")


def unique_matches(source: Sequence[Words], target: Sequence[Words]) -> list[tuple[int, int]]:
    """Return the pairs of sentences that share a word which no other sentence has."""

    def places(side: Sequence[Words]) -> dict[str, int]:
        counts = _counts(side)
        return {word: at for at, words in enumerate(side) for word in words if counts[word] == 1}

    ours, theirs = places(source), places(target)
    return sorted({(ours[word], theirs[word]) for word in ours.keys() & theirs.keys()})


def find_anchors(
    source: Sequence[Words], target: Sequence[Words], beads: Sequence[tuple[range, range]]
) -> Anchors:
    paired = [
        (Words().union(*(source[i] for i in rows)), Words().union(*(target[j] for j in columns)))
        for rows, columns in beads
    ]
    ours, theirs = _counts(source), _counts(target)
    together = Counter(
        (word, other)
        for words, others in paired
        if max(len(words), len(others)) <= _MOST_WORDS
        for word in words
        if ours[word] >= _FEWEST_MEETINGS
        for other in others
        if theirs[other] >= _FEWEST_MEETINGS
    )
    partner = _partners(ours, theirs, together, len(source))
    numbers = {word: number for number, word in enumerate(partner)}
    other_numbers = {other: number for number, other in enumerate(partner.values())}

    sizes = np.array([(ours[word] + theirs[other]) / 2 for word, other in partner.items()])
    most = np.array([min(ours[word], theirs[other]) for word, other in partner.items()])
    guess = np.array([_KEPT[class_of(word) is not None] for word in partner]) * most / sizes
    # One meeting is left out, or a wrong bead would vouch for itself.
    met = np.array([max(together[pair] - 1, 0) for pair in partner.items()])
    tried = np.where(met > 0, sizes - 1, 0)
    chance = np.minimum(sizes / max(len(source), len(target), 10), 0.9)
    kept = np.clip((met + _CONFIDENCE * guess) / (tried + _CONFIDENCE), chance, 0.95)
    miss = np.log((1 - kept) / (1 - chance)) / 2  # each side sees the same event
    return Anchors(
        Ragged.of([sorted(numbers[w] for w in words if w in numbers) for words in source]),
        Ragged.of(
            [[other_numbers[w] for w in sorted(words & other_numbers.keys())] for words in target]
        ),
        miss,
        np.log(kept / chance) - 2 * miss,
    )


def _counts(side: Sequence[Words]) -> Counter[str]:
    return Counter(word for words in side for word in words)


def _partners(
    ours: Counter[str], theirs: Counter[str], together: Counter[tuple[str, str]], sentences: int
) -> dict[str, str]:
    """Match words one to one: those that met most faithfully, and then those spelt alike."""
    ranked = sorted(
        (-dice, word != other, word, other)
        for (word, other), count in together.items()
        if count >= _FEWEST_MEETINGS
        and count > 1.5 * ours[word] * theirs[other] / sentences
        and (dice := 2 * count / (ours[word] + theirs[other])) >= _LEAST_DICE
    )
    alike = sorted(ours.keys() & theirs.keys())
    formulae = [(word, word) for word in alike if class_of(word)]
    partner: dict[str, str] = {}
    taken = set()
    for word, other in (
        *formulae,
        *(found[2:] for found in ranked),
        *zip(alike, alike, strict=True),
    ):
        if word not in partner and other not in taken:
            partner[word] = other
            taken.add(other)
    return partner
