"""BLEU, chrF and TER, from the same sentence statistics that sacreBLEU's own bootstrap uses."""

import math
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

from sacrebleu.metrics import BLEU, CHRF, TER

from tarjam.metrics.metric import Conventions, Metric, References, Scale
from tarjam.metrics.standard import NORMALISATION, comparable

_USUAL_ORDER = 4


class LinearBLEU(BLEU):
    """The brevity penalty is min(1, output length / reference length), with no smoothing."""

    def _compute_score_from_stats(self, stats: Sequence[float]) -> Any:
        found = super()._compute_score_from_stats(stats)
        mean = math.prod(found.precisions) ** (1 / self.max_ngram_order)
        found.score = mean * min(1, found.sys_len / max(found.ref_len, 1))
        return found


def bleu(references: References, conventions: Conventions, order: int = _USUAL_ORDER) -> Metric:
    scorer = BLEU(**_bleu_options(references, conventions, order))
    label = "BLEU" if order == _USUAL_ORDER else f"BLEU-{order}"
    return _metric(label, scorer, f"order:{order}|bp:exp|")


def localisation_bleu(references: References, conventions: Conventions) -> Metric:
    scorer = LinearBLEU(smooth_method="none", **_bleu_options(references, conventions, 3))
    return _metric("BLEU-loc", scorer, "order:3|bp:linear|")


def chrf(references: References, conventions: Conventions) -> Metric:
    scorer = CHRF(lowercase=conventions.lowercase, references=_streams(references, comparable))
    return _metric("chrF", scorer, "beta:2|")


def ter(references: References, conventions: Conventions) -> Metric:
    # TER splits at spaces only, so against tokenised references it would count every full stop.
    words = word_splitter(conventions)
    prepare = (lambda line: " ".join(words(line))) if conventions.tokenised else comparable
    scorer = TER(references=_streams(references, prepare))
    details = f"pretok:{conventions.tokeniser}|" if conventions.tokenised else ""
    return _metric("TER", scorer, details, prepare, lower_is_better=True)


def bleu_parts(
    references: References, conventions: Conventions
) -> Callable[[Sequence[str]], list[float]]:
    """Return what gives translations' n-gram precisions, length ratio and brevity penalty."""
    scorer = BLEU(**_bleu_options(references, conventions, _USUAL_ORDER))

    def parts(translations: Sequence[str]) -> list[float]:
        found = scorer.corpus_score(list(map(comparable, translations)), None)
        return [*found.precisions, found.ratio, found.bp]

    return parts


def word_splitter(conventions: Conventions) -> Callable[[str], list[str]]:
    """Return what splits a line into the words that BLEU counts."""
    scorer = BLEU(tokenize=conventions.tokeniser, lowercase=conventions.lowercase)
    return lambda line: scorer._preprocess_segment(comparable(line)).split()


def _bleu_options(references: References, conventions: Conventions, order: int) -> dict[str, Any]:
    return {
        "tokenize": conventions.tokeniser,
        "lowercase": conventions.lowercase,
        "force": True,  # no warning of text that looks tokenised
        "max_ngram_order": order,
        "references": _streams(references, comparable),
    }


def _streams(references: References, prepare: Callable[[str], str]) -> list[tuple[str | None, ...]]:
    """sacreBLEU takes all first references, then all second ones, with None for a gap."""
    return list(zip_longest(*(list(map(prepare, theirs)) for theirs in references)))


def _metric(
    label: str,
    scorer: Any,
    details: str,
    prepare: Callable[[str], str] = comparable,
    lower_is_better: bool = False,
) -> Metric:
    def count(number: int, translation: str) -> Sequence[float]:
        ours = scorer._preprocess_segment(prepare(translation))
        return scorer._compute_segment_statistics(ours, scorer._ref_cache[number])

    def score(sums: Sequence[float]) -> float:
        return scorer._compute_score_from_stats(list(sums)).score

    theirs = str(scorer.get_signature()).replace("version:", "sacrebleu:")
    return Metric(Scale(label, f"{details}{theirs}|{NORMALISATION}", score, lower_is_better), count)


def scores(translations: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """Return the two scores that training reports."""
    theirs = [[reference] for reference in references]
    metrics = (make(theirs, Conventions()) for make in (bleu, chrf))
    return {metric.scale.label: metric.score(translations) for metric in metrics}
