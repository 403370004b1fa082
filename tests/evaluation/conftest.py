import csv

import pytest
from toy import write_toy_system


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """One toy system for a module, so that its tests share their stages."""
    folder = tmp_path_factory.mktemp("compare")
    write_toy_system(folder)
    return folder


@pytest.fixture
def scored(tarjam, project, tmp_path):
    """Run a verb, and read back the CSV file that it wrote."""

    def run(verb, *arguments, system="toy.yaml"):
        places = "--system", project / system, "--workdir", project, "--output", tmp_path / "out"
        result = tarjam(verb, *places, "--resamples", 200, *arguments)
        result.folder, result.rows = tmp_path / "out", []
        if (path := result.folder / "scores.csv").exists():
            with path.open(encoding="utf-8-sig", newline="") as table:
                result.rows = list(csv.DictReader(table))
        result.of = lambda metric, column="score": [
            row[column] for row in result.rows if row["metric"] == metric
        ]
        result.scores = lambda metric: list(map(float, result.of(metric)))
        lines = result.err.splitlines()
        result.stages = [line.split()[1] for line in lines if line.startswith("Running")]
        return result

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, lines):
        path = tmp_path / name
        rows = (line if isinstance(line, str) else "\t".join(line) for line in lines)
        path.write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
        return path

    return write


@pytest.fixture
def no_report(monkeypatch):
    """Plots take most of a small comparison's time; test_report.py looks at them."""
    monkeypatch.setattr("tarjam.evaluation.export.render", lambda results: "")
