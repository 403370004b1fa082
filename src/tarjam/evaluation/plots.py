"""The report's plots, each as an SVG image in a data URL."""

import base64
import io
import warnings
from collections.abc import Callable, Sequence
from typing import TypeVar

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tarjam.evaluation.grid import UNUSED
from tarjam.evaluation.held_out import TestSet
from tarjam.evaluation.results import Results, Row, title

Panel = TypeVar("Panel")

_COLOURS = {"better": "#0b6e4f", "worse": "#b3401a", "": "#4a5568"}
_MARKERS = {"better": "^", "worse": "v", "": "o"}
_PANELS_ACROSS, _WIDTH = 3, 10.0
_STYLE = {
    "svg.fonttype": "none",  # the browser has fonts for more scripts
    "svg.hashsalt": "tarjam",
    "text.parse_math": False,
    "font.size": 9,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def intervals(results: Results, test: TestSet) -> str:
    """Plot each variant's scores with their confidence intervals, a panel for each metric."""
    rows = results.rows

    def draw(axes: Axes, metric: str) -> None:
        baseline = results.baseline.scores[test.name, metric].estimate
        axes.axvline(baseline.score, color="#a0aec0", linewidth=0.8, linestyle="--")
        for place, row in enumerate(rows):
            score = row.scores[test.name, metric]
            colour = _COLOURS[score.verdict]
            axes.plot(score.estimate.interval, [place, place], color=colour, linewidth=1.2)
            axes.plot(score.estimate.score, place, _MARKERS[score.verdict], color=colour)
        axes.set_ylim(len(rows) - 0.5, -0.5)
        spec = axes.get_subplotspec()
        named = rows if spec and spec.is_first_col() else []
        axes.set_yticks(range(len(named)), [title(row.trial.labels) for row in named])
        axes.locator_params(axis="x", nbins=5)
        axes.set_title(metric + " (lower is better)" * baseline.scale.lower_is_better)

    return _image(results.metrics, 0.7 + 0.24 * len(rows), draw)


def trend(results: Results, axis: str) -> str:
    """Plot scores along a numeric axis, with a line for each choice on the other axes."""
    metrics = [*results.metrics[:2], *results.insights[:1]]
    panels = [(test.name, metric) for metric in metrics for test in results.tests]
    lines: dict[str, list[tuple[float, Row]]] = {}
    for row in results.rows:
        others = dict(row.trial.labels)
        if (value := others.pop(axis)) != UNUSED:
            lines.setdefault(title(others), []).append((float(value), row))

    def draw(axes: Axes, panel: tuple[str, str]) -> None:
        drawn = []
        for number, points in enumerate(lines.values()):
            scored = [(x, r.scores[panel].estimate) for x, r in points if panel in r.scores]
            scored.sort(key=lambda point: point[0])
            xs, style = [x for x, _ in scored], ("o-", "s--", "^:", "D-.")[number % 4]
            drawn += axes.plot(xs, [found.score for _, found in scored], style, markersize=4)
            low, high = ([found.interval[end] for _, found in scored] for end in (0, 1))
            axes.fill_between(xs, low, high, color=drawn[-1].get_color(), alpha=0.15, linewidth=0)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.set(title=panel[0], xlabel=axis, ylabel=panel[1])
        if len(lines) > 1 and not axes.figure.legends:
            axes.figure.legend(drawn, list(lines), loc="outside upper center", ncols=4)

    return _image(panels, 2.2, draw)


def numeric_axes(results: Results) -> list[str]:
    found = []
    for axis in results.axes:
        values = {row.trial.labels[axis] for row in results.rows} - {UNUSED}
        if len(values) > 1 and all(value.replace(".", "", 1).isdecimal() for value in values):
            found.append(axis)
    return found


def _image(panels: Sequence[Panel], height: float, draw: Callable[[Axes, Panel], None]) -> str:
    across = 2 if len(panels) == 4 else min(len(panels), _PANELS_ACROSS)
    down, content = -(-len(panels) // across), io.BytesIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.simplefilter("ignore", UserWarning)  # of glyphs that only the browser needs
        figure = Figure((_WIDTH * (across + 2) / 5, height * down), layout="constrained")
        for number, panel in enumerate(panels, 1):
            draw(figure.add_subplot(down, across, number), panel)
        figure.savefig(content, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(content.getvalue()).decode()}"
