"""Every trial's scores on every test set, each set against the baseline's."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tarjam.core.errors import InputError
from tarjam.evaluation.grid import UNUSED
from tarjam.evaluation.held_out import TestSet
from tarjam.evaluation.trial import Trial
from tarjam.metrics.bootstrap import LEVEL, Estimate
from tarjam.metrics.catalogue import LONGEST_LINE, SLOW_ON_LONG_LINES, maker
from tarjam.metrics.sacre import word_splitter


@dataclass(frozen=True)
class Score:
    estimate: Estimate
    baseline: Estimate | None  # None for the baseline itself

    @property
    def difference(self) -> float | None:
        return self.estimate.score - self.baseline.score if self.baseline else None

    @cached_property
    def p_value(self) -> float | None:
        return self.estimate.p_value(self.baseline) if self.baseline else None

    @property
    def verdict(self) -> str:
        """Return better or worse if the difference is significant."""
        if self.p_value is None or self.difference is None or self.p_value >= LEVEL:
            return ""
        return "better" if (self.difference < 0) == self.estimate.scale.lower_is_better else "worse"


@dataclass(frozen=True)
class Row:
    trial: Trial
    scores: dict[tuple[str, str], Score]  # by test set and metric


@dataclass(frozen=True)
class Results:
    name: str
    tests: Sequence[TestSet]
    metrics: list[str]  # the labels of those that judge the translations
    insights: list[str]  # and of those that look inside the models
    rows: list[Row]
    baseline: Row
    fixed: Mapping[str, str]

    @property
    def axes(self) -> list[str]:
        return list(self.baseline.trial.labels)

    @property
    def remarks(self) -> list[str]:
        trials = (row.trial for row in self.rows)
        return [f"{title(trial.labels)}: {remark}" for trial in trials for remark in trial.remarks]

    def signature(self, test: TestSet, metric: str) -> str:
        score = next(
            r.scores[test.name, metric] for r in self.rows if (test.name, metric) in r.scores
        )
        details = ["input:detokenised"] * test.conventions.tokenised
        details += [f"{key}:{value}" for key, value in self.fixed.items()]
        return "|".join([score.estimate.signature, *details])

    def signatures(self) -> list[tuple[str, str]]:
        """Return each distinct signature, under the metric and the test sets that it is for."""
        found = []
        for metric in (*self.metrics, *self.insights):
            users: dict[str, list[str]] = {}
            for test in self.tests:
                users.setdefault(self.signature(test, metric), []).append(test.name)
            found += [
                (f"{metric} on {', '.join(names)}" if len(users) > 1 else metric, signature)
                for signature, names in users.items()
            ]
        return found

    def confusions(self, test: TestSet) -> list[Counter[tuple[str, str]]]:
        """Return each row's letter errors, if those were asked for."""
        if "letter error" not in self.metrics:
            return []
        from tarjam.metrics.edits import confusions

        outputs = (row.trial.outputs[test.name].translations for row in self.rows)
        return [confusions(ours, test.references, test.conventions) for ours in outputs]


def title(labels: Mapping[str, str]) -> str:
    """Name a variant: words speak for themselves, and other values need their axis."""
    bare = ("corpus", "engine", "LM tool", "system")
    used = ((axis, label) for axis, label in labels.items() if label != UNUSED)
    return ", ".join(label if axis in bare else f"{axis} {label}" for axis, label in used)


def check_metrics(metrics: Sequence[str], tests: Sequence[TestSet]) -> None:
    """Refuse, before anything is trained, what could not be scored afterwards."""
    for name in metrics:
        maker(name)
    for test in tests:
        check_lengths(metrics, test, [max(theirs, key=len) for theirs in test.references])


def check_lengths(
    metrics: Sequence[str], test: TestSet, lines: Sequence[str], path: object = None
) -> None:
    if not (slow := [name for name in metrics if name in SLOW_ON_LONG_LINES]):
        return
    words = word_splitter(test.conventions)
    for number, line in zip(test.kept, lines, strict=True):
        if len(line) > LONGEST_LINE and (length := len(words(line))) > LONGEST_LINE:
            problem = (
                f"sentence {number + 1:,} has {length:,} words, and the limit for "
                f"{' and '.join(slow)} is {LONGEST_LINE}. Split it, or choose other --metrics."
            )
            raise InputError(str(path or test.origin), None, problem)


def score_trials(
    name: str,
    trials: Sequence[Trial],
    tests: Sequence[TestSet],
    metrics: Sequence[str],
    resamples: int,
    baseline: int = 0,
    fixed: Mapping[str, str] | None = None,
) -> Results:
    estimates: list[dict[tuple[str, str], Estimate]] = [{} for _ in trials]
    labels, insights = dict[str, None](), dict[str, None]()
    for test in tests:
        bound = [maker(metric)(test.references, test.conventions) for metric in metrics]
        labels |= dict.fromkeys(metric.scale.label for metric in bound)
        for trial, found in zip(trials, estimates, strict=True):
            output = trial.outputs[test.name]
            insights |= dict.fromkeys(scale.label for scale in output.insights)
            counted = {metric.scale: metric.statistics(output.translations) for metric in bound}
            for scale, statistics in (counted | output.insights).items():
                found[test.name, scale.label] = Estimate.of(scale, statistics, resamples)
    rows = []
    for number, (trial, found) in enumerate(zip(trials, estimates, strict=True)):
        against = {} if number == baseline else estimates[baseline]
        rows.append(Row(trial, {key: Score(e, against.get(key)) for key, e in found.items()}))
    return Results(name, tests, list(labels), list(insights), rows, rows[baseline], fixed or {})
