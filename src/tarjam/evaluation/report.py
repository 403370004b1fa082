"""The HTML report: one file, with no script and nothing to fetch."""

from importlib.metadata import version
from pathlib import Path

import jinja2

from tarjam.core import files
from tarjam.evaluation import plots, tables
from tarjam.evaluation.differences import Differences, direction
from tarjam.evaluation.results import Results, title


def render(results: Results) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(files.read_text(Path(__file__).with_name("report.html")))
    trends = [
        (f"Scores by {a}, with 95% confidence intervals", plots.trend(results, a))
        for a in plots.numeric_axes(results)
    ]
    sections = [
        {
            "test": test,
            "plot": plots.intervals(results, test) if len(results.rows) > 1 else None,
            "precisions": tables.precision_table(results, test),
            "confusions": tables.confusion_table(results, test),
            "differences": Differences(results, test),
        }
        for test in results.tests
    ]
    return template.render(
        results=results,
        tables=tables.score_tables(results),
        legend=tables.legend(results),
        signs=tables.SIGNS,
        trends=trends,
        sections=sections,
        title=title,
        direction=direction,
        version=version("tarjam"),
    )
