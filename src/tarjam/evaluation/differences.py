"""The sentences on which a variant and the baseline differ most, and the words that differ."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple
from unicodedata import bidirectional

import numpy as np
import regex

from tarjam.evaluation.held_out import TestSet
from tarjam.evaluation.results import Results, Row
from tarjam.metrics.catalogue import maker
from tarjam.metrics.metric import Statistics
from tarjam.tex.inline import read_line

_SHOWN = 5
_TOKEN = regex.compile(r"\w+\s*|\S\s*|\s+")


class Word(NamedTuple):
    text: str
    is_code: bool  # a formula or a command, which runs from left to right in any script
    differs: bool


@dataclass(frozen=True)
class Example:
    number: int
    lines: list[tuple[str, list[Word], float | None]]  # what it is, its words, and its score


class Differences:
    """Ranks by a sentence's score times its length, or one-word lines would fill every list."""

    def __init__(self, results: Results, test: TestSet) -> None:
        name = "letter-error" if "letter error" in results.metrics else "chrf"
        self._metric = maker(name)(test.references, test.conventions)
        self._test, self._baseline = test, results.baseline
        self.scale = self._metric.scale
        sign = -1 if self.scale.lower_is_better else 1
        self._weights = sign * np.array([len(theirs[0]) for theirs in test.references])

    def of(self, row: Row) -> dict[str, list[Example]]:
        """Return the largest gains and losses; for the baseline itself, its worst sentences."""
        ours, scores = self._scored(row)
        if row is self._baseline:
            perfect = 0 if self.scale.lower_is_better else 100
            return {
                "Furthest from the reference": [
                    self._example(n, {"translation": (ours[n], scores[n])})
                    for n in _largest((perfect - scores) * self._weights)
                ]
            }
        theirs, before = self._scored(self._baseline)
        gains = (scores - before) * self._weights
        return {
            heading: [
                self._example(
                    n, {"baseline": (theirs[n], before[n]), "variant": (ours[n], scores[n])}
                )
                for n in _largest(sign * gains)
            ]
            for heading, sign in (("Largest gains", 1), ("Largest losses", -1))
        }

    def _scored(self, row: Row) -> tuple[list[str], Statistics]:
        translations = row.trial.outputs[self._test.name].translations
        statistics = self._metric.statistics(translations).tolist()
        return translations, np.array(list(map(self.scale.score, statistics)))

    def _example(self, number: int, outputs: dict[str, tuple[str, float]]) -> Example:
        source, references = self._test.sources[number], self._test.references[number]
        given = [("source", source), *(("reference", line) for line in references)]
        lines: list[tuple[str, list[Word], float | None]]
        lines = [(name, marked(line, line), None) for name, line in given if line]
        texts = [text for text, _ in outputs.values()]
        others = texts[::-1] if len(texts) > 1 else references[:1]
        for (name, (text, score)), other in zip(outputs.items(), others, strict=True):
            lines.append((name, marked(text, other), score))
        return Example(self._test.kept[number] + 1, lines)


def marked(line: str, other: str) -> list[Word]:
    """Split a line into words, marking those that the other line lacks at that place."""
    ours = _words(line)
    one, another = ([word.text.strip() for word in words] for words in (ours, _words(other)))
    blocks = SequenceMatcher(None, one, another).get_matching_blocks()
    same = {at for start, _, size in blocks for at in range(start, start + size)}
    return [
        word._replace(differs=at not in same and not word.text.isspace())
        for at, word in enumerate(ours)
    ]


def direction(words: Sequence[Word]) -> str:
    """Go by most letters: a browser goes by the first, which may be of a copied name."""
    kinds = Counter(bidirectional(c) for word in words if not word.is_code for c in word.text)
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def _words(line: str) -> Sequence[Word]:
    words = []
    for piece in read_line(line):
        if isinstance(piece, str):
            words += [Word(text, False, False) for text in _TOKEN.findall(piece)]
        else:
            words.append(Word(piece.source, True, False))
    return words


def _largest(values: Statistics) -> list[int]:
    return [at for at in np.argsort(-values, kind="stable")[:_SHOWN].tolist() if values[at] > 1e-6]
