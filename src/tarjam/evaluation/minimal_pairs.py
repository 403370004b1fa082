"""Scoring pairs of sentences that look alike and mean different things."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from sacrebleu.metrics.chrf import CHRF

from tarjam.core import files
from tarjam.core.errors import InputError

_UNSCORED = re.compile("[\u064b-\u0652\u0640.،]")  # vowel marks, tatweel, punctuation
_COLUMNS = 5


def held(pairs: Sequence[Sequence[str]], translations: Sequence[str]) -> list[bool]:
    """A pair holds if each translation is nearer, by chrF++, to its reference than to the other."""
    chrf = CHRF(word_order=2)

    def is_nearer(*texts: str) -> bool:
        translation, right, wrong = (_UNSCORED.sub("", text) for text in texts)
        near, far = (chrf.sentence_score(translation, [text]).score for text in (right, wrong))
        return near > far

    return [
        is_nearer(first, pair[2], pair[4]) and is_nearer(second, pair[4], pair[2])
        for pair, first, second in zip(pairs, translations[::2], translations[1::2], strict=True)
    ]


def read_pairs(path: Path) -> list[list[str]]:
    rows = [
        (n, line.split("\t")) for n, line in enumerate(files.read_lines(path), 1) if line.strip()
    ]
    for number, row in rows:
        if len(row) != _COLUMNS:
            problem = (
                "a pair has five columns: a kind, then two sentences, each with its reference."
            )
            raise InputError(path, number, problem)
    if len(rows) < 2:
        raise InputError(path, None, "there is no pair below the header. Add some.")
    return [row for _, row in rows[1:]]


def report(path: Path, translate: Callable[[Sequence[str]], list[str]]) -> str:
    pairs = read_pairs(path)
    count = sum(held(pairs, translate([text for pair in pairs for text in (pair[1], pair[3])])))
    return (
        f"Meaning: {count:,} of {len(pairs):,} pairs in {path.name} hold ({count / len(pairs):.1%})"
    )
