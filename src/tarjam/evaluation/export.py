"""Writing the results to a folder: the scores, the translations and the report."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tarjam.core import files
from tarjam.core.guard import Guard
from tarjam.evaluation.report import render
from tarjam.evaluation.results import Results, title

REPORT, SCORES, CONFUSIONS, TRANSLATIONS = (
    "report.html",
    "scores.csv",
    "confusions.csv",
    "translations",
)
_LONGEST_NAME = 50  # letters, of up to four bytes each


def export(results: Results, folder: Path, guard: Guard) -> None:
    guard.write(folder / SCORES, _as_csv(_scores(results)))
    if "letter error" in results.metrics:
        guard.write(folder / CONFUSIONS, _as_csv(_confusions(results)))
    for number, row in enumerate(results.rows, 1):
        if row.trial.words_a_second is None:
            continue  # it came from the user's own file
        name = f"{number}-{_file_name(title(row.trial.labels))}.txt"
        for test in results.tests:
            lines = test.in_file_order(row.trial.outputs[test.name].translations)
            path = folder / TRANSLATIONS / _file_name(test.name) / name
            guard.write(path, b"".join(files.encoded(lines)))
    guard.write(folder / REPORT, render(results).encode())


def _scores(results: Results) -> Iterator[Sequence[object]]:
    yield [
        *results.axes,
        *("test set", "metric", "score", "low", "high", "difference", "p"),
        *("training seconds", "words a second", "megabytes", "origin", "signature"),
    ]
    tests = {test.name: test for test in results.tests}
    for row in results.rows:
        trial = row.trial
        for (test, metric), score in row.scores.items():
            yield [
                *trial.labels.values(),
                *(test, metric, score.estimate.score, *score.estimate.interval),
                *(score.difference, score.p_value),
                *(trial.training_seconds, trial.words_a_second, trial.megabytes, trial.origin),
                results.signature(tests[test], metric),
            ]


def _confusions(results: Results) -> Iterator[Sequence[object]]:
    yield [*results.axes, "test set", "expected", "written", "count"]
    for test in results.tests:
        for row, counts in zip(results.rows, results.confusions(test), strict=True):
            for pair, count in counts.most_common():
                yield [*row.trial.labels.values(), test.name, *pair, count]


def _as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_cell, row) for row in rows)
    # Without the byte-order mark, Excel misreads every letter beyond ASCII.
    return text.getvalue().encode("utf-8-sig")


def _as_cell(value: object) -> object:
    if isinstance(value, str):
        return files.as_cell(value)
    return round(value, 4) if isinstance(value, float) else value


def _file_name(name: str) -> str:
    return re.sub(r'[\s\x00-\x1f/\\:*?"<>|,]+', "-", name).strip(".")[:_LONGEST_NAME] or "-"
