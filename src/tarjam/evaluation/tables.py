"""The results as tables of text, which the terminal and the report both show."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tarjam.evaluation.grid import UNUSED
from tarjam.evaluation.held_out import TestSet
from tarjam.evaluation.results import Results, Row, Score, title
from tarjam.evaluation.trial import Trial
from tarjam.metrics.sacre import bleu_parts

SIGNS = {"better": "▲", "worse": "▼", "": ""}
_MOST_COLUMNS, _COMMONEST_CONFUSIONS = 6, 15
_BLEU_PARTS = {f"{n}-gram": 1 for n in range(1, 5)} | {"length ratio": 3, "brevity penalty": 3}
_COSTS: dict[str, Callable[[Trial], tuple[float | None, str]]] = {
    "training s": lambda trial: (trial.training_seconds, ",.1f"),
    "words/s": lambda trial: (trial.words_a_second, ",.0f"),
    "size MB": lambda trial: (trial.megabytes, ",.1f"),
}


@dataclass(frozen=True)
class Cell:
    text: str
    margin: str = ""  # half the width of the confidence interval
    verdict: str = ""
    p_value: str = ""
    details: str = ""


@dataclass(frozen=True)
class Table:
    title: str
    keys: list[str]  # the headings of the columns that name a row
    headings: list[str]
    rows: list[tuple[list[str], list[Cell]]]
    baseline: int | None = None


def score_tables(results: Results) -> list[Table]:
    """Return one table if that is narrow enough, or else one for each metric."""
    names, metrics = [test.name for test in results.tests], results.metrics
    if len(names) == 1 or len(names) * len(metrics) <= _MOST_COLUMNS:
        groups = [metrics, results.insights]
    else:
        groups = [[metric] for metric in (*metrics, *results.insights)]
    tables = []
    for group in filter(None, groups):
        heading = ", ".join(group) if len(names) > 1 else f"Scores on {names[0]}"
        if len(names) == 1 and group == results.insights:
            heading = f"Models on {names[0]}"
        columns = {
            metric if len(names) == 1 else name if len(group) == 1 else f"{name}\n{metric}": [
                _cell(row.scores.get((name, metric))) for row in results.rows
            ]
            for name in names
            for metric in group
        }
        tables.append((heading, columns))
    # Costs stand beside the first scores that leave them room.
    costs = _costs(results.rows)
    narrow = (columns for _, columns in tables if len(columns) + len(costs) <= _MOST_COLUMNS + 1)
    if (beside := next(narrow, None)) is not None:
        beside.update(costs)
    elif costs:
        tables.append(("Costs", costs))
    return [_table(results, heading, columns) for heading, columns in tables]


def precision_table(results: Results, test: TestSet) -> Table | None:
    if not any(metric.startswith("BLEU") for metric in results.metrics):
        return None
    parts = bleu_parts(test.references, test.conventions)
    found = [parts(row.trial.outputs[test.name].translations) for row in results.rows]
    columns = {
        heading: [Cell(f"{values[place]:.{digits}f}") for values in found]
        for place, (heading, digits) in enumerate(_BLEU_PARTS.items())
    }
    return _table(results, f"N-gram precisions and length on {test.name}", columns)


def confusion_table(results: Results, test: TestSet) -> Table | None:
    counts = results.confusions(test)
    commonest = sum(counts, Counter[tuple[str, str]]()).most_common(_COMMONEST_CONFUSIONS)
    rows = [
        ([letter or "(none)" for letter in pair], [Cell(f"{count[pair]:,}") for count in counts])
        for pair, _ in commonest
    ]
    headings = [title(row.trial.labels).replace(", ", "\n") for row in results.rows]
    heading = f"Commonest letter errors on {test.name}"
    return Table(heading, ["expected", "written"], headings, rows) if rows else None


def legend(results: Results) -> str:
    text = "± is half the width of the 95% confidence interval."
    if len(results.rows) > 1:
        text += (
            f" The baseline is {title(results.baseline.trial.labels)}; p is from a paired"
            " bootstrap against it, and ▲ (better) or ▼ (worse) marks p < 0.05."
        )
    return text


def _table(results: Results, heading: str, columns: dict[str, list[Cell]]) -> Table:
    labels = [list(row.trial.labels.values()) for row in results.rows]
    cells = map(list, zip(*columns.values(), strict=True))
    baseline = [row is results.baseline for row in results.rows].index(True)
    rows = list(zip(labels, cells, strict=True))
    return Table(heading, results.axes, list(columns), rows, baseline if len(rows) > 1 else None)


def _cell(score: Score | None) -> Cell:
    if score is None:
        return Cell(UNUSED)
    digits, (low, high) = score.estimate.scale.digits, score.estimate.interval
    details, p_value = f"95% interval {low:.{digits}f} to {high:.{digits}f}", ""
    if score.p_value is not None:
        details += f"; {score.difference:+.{digits + 1}f} from the baseline"
        p_value = f"p={score.p_value:.{3 if score.p_value < 0.1 else 2}f}"
    text, margin = f"{score.estimate.score:.{digits}f}", f"±{(high - low) / 2:.{digits}f}"
    return Cell(text, margin, score.verdict, p_value, details)


def _costs(rows: Sequence[Row]) -> dict[str, list[Cell]]:
    measured = {name: [cost(row.trial) for row in rows] for name, cost in _COSTS.items()}
    return {
        name: [Cell(UNUSED if value is None else format(value, form)) for value, form in values]
        for name, values in measured.items()
        if any(value is not None for value, _ in values)
    }
