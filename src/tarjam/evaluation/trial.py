"""Running one system over the test sets, and measuring what it costs."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
import regex

from tarjam.evaluation.held_out import TestSet
from tarjam.metrics.metric import Scale, Statistics, percentage
from tarjam.tex.inline import read_line

if TYPE_CHECKING:
    from tarjam.engines.phrase.engine import PhraseEngine
    from tarjam.smt.ngram.automaton import LanguageModel
    from tarjam.translator.translator import Translator

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\p{N}]*")
_WARMING_WORDS = 3


def _perplexity(sums: Sequence[float]) -> float:
    from tarjam.smt.ngram.automaton import perplexity_of

    return perplexity_of(sums)


PERPLEXITY = Scale(
    "perplexity",
    "lm:words|text:first-reference|tok:model|unknown:left-out",
    _perplexity,
    lower_is_better=True,
)
UNKNOWN_RATE = Scale(
    "unknown %", "text:source|unknown:copied-words", percentage, lower_is_better=True
)


@dataclass(frozen=True)
class Output:
    translations: list[str]
    insights: dict[Scale, Statistics] = field(default_factory=dict)  # from inside the model


@dataclass(frozen=True)
class Trial:
    labels: dict[str, str]
    outputs: dict[str, Output]  # by test set
    origin: str  # the model's or the file's name
    training_seconds: float | None = None
    megabytes: float | None = None
    words_a_second: float | None = None
    remarks: Sequence[str] = ()  # the engine's own, such as how often it fell back on another


def run_trial(
    translator: "Translator",
    tests: Sequence[TestSet],
    labels: dict[str, str],
    training_seconds: float | None = None,
) -> Trial:
    # The first call loads kernels and weights, which is no part of an engine's speed.
    translator.translate([" ".join(tests[0].sources[0].split()[:_WARMING_WORDS])])
    started = time.perf_counter()
    translated = [translator.translate(test.sources) for test in tests]
    seconds = time.perf_counter() - started
    outputs = {
        test.name: Output(translations, _insights(translator, test))
        for test, translations in zip(tests, translated, strict=True)
    }
    folder = translator.model.folder
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    words = sum(len(line.split()) for test in tests for line in test.sources)
    origin = f"model-{folder.name.rpartition('-')[2]}"
    remarks = translator.engine.remarks()
    return Trial(labels, outputs, origin, training_seconds, size / 1e6, words / seconds, remarks)


def _insights(translator: "Translator", test: TestSet) -> dict[Scale, Statistics]:
    from tarjam.engines.phrase.engine import PhraseEngine
    from tarjam.smt.decode.ini import LANGUAGE_MODEL, read_ini
    from tarjam.smt.decode.loading import load_language_model
    from tarjam.store.models import INI

    if not isinstance(engine := translator.engine, PhraseEngine):
        return {}
    ini = read_ini(translator.model.folder / INI)
    over_words = next(lm for lm in ini.having(LANGUAGE_MODEL) if not lm.over_classes)
    return {
        PERPLEXITY: _likelihoods(load_language_model(ini.file_of(over_words)), engine, test),
        UNKNOWN_RATE: np.array([_unknown_words(engine, line) for line in test.sources], float),
    }


def _likelihoods(lm: "LanguageModel", engine: "PhraseEngine", test: TestSet) -> Statistics:
    from tarjam.core.arrays.scanning import Text

    sentences = [engine.target.sentence(read_line(theirs[0])).tokens for theirs in test.references]
    return lm.likelihoods(Text.of([" ".join(tokens) for tokens in sentences]))


def _unknown_words(engine: "PhraseEngine", line: str) -> tuple[int, int]:
    segment = read_line(line)
    words = sum(len(_WORD.findall(piece)) for piece in segment if isinstance(piece, str))
    return len(engine.question(segment).unknown), words
