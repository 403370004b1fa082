"""Time each feature through doit, the command, Python and HTTP. Needs Linux's /proc, and pdflatex.

    python benchmarks/interfaces.py [FEATURE ...] [--data DIR] [--workdir DIR]

Times are CPU seconds. doit and the command start cold; Python and the server have the model loaded.
The ratio is of the command's time to a floor from the same run: starting Python with Numba, plus
the bare search for as many words of running text. Without --workdir, the first run is timed too.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx
from interface_inputs import WORDS, write_inputs
from platformdirs import user_cache_path
from public_data import add_data_argument
from server import cpu_seconds

from tarjam import Translator
from tarjam.core import files
from tarjam.core.parallel import cores
from tarjam.core.project import bundled
from tarjam.engines.moses.programs import run
from tarjam.evaluation.benchmark.timing import TARJAM, cost_of, cost_of_command
from tarjam.server import limits

REPEATS = {"small": 3, "large": 1}
SERVER_REPEATS = {"small": 10, "large": 1}  # /proc counts in hundredths of a second


class Feature(NamedTuple):
    file: str
    is_lines: bool = False  # goes through standard input, `translate` and POST /translate
    system: str = "en-ar"
    notation: str = "mixed"


FEATURES = {
    "sentences": Feature("lines.txt", is_lines=True),
    "one-word strings": Feature("words.txt", is_lines=True),
    "text": Feature("lines.txt"),
    "LaTeX": Feature("book.tex"),
    "notation": Feature("book.tex", notation="mirrored"),
    "PO": Feature("app.pot"),
    "XLIFF": Feature("app.xlf"),
    "PDF": Feature("book.pdf"),
    "transliteration": Feature("hebrew.txt", is_lines=True, system="jrb-ar"),
    "evaluate": Feature("scored.tsv"),
}


class Interfaces:
    def __init__(self, project, scratch):
        self.project, self.scratch = project, scratch
        self.doit = [sys.executable, "-m", "doit", "-f", project / "dodo.py"]

    def forget(self):
        for name in ("cache/tarjam/documents", "out"):
            shutil.rmtree(self.scratch / name, ignore_errors=True)

    def cold(self, arguments, stdin=None, repeats=1):
        """Return the times of doit and of the command."""

        def perform(program):
            self.forget()
            run([*program, *arguments], self.project, stdin)

        return [cost_of(lambda p=p: perform(p), repeats).cpu for p in (self.doit, TARJAM)]

    def python(self, feature, path, size):
        translator = Translator.load(feature.system, workdir=self.project)
        translator.translate(["A first call loads the kernels."])
        if feature.is_lines:
            return cost_of(lambda: translator.translate(files.read_lines(path)), REPEATS[size]).cpu

        def translate_file():
            self.forget()
            translator.translate_file(path, self.scratch / "out", notation=feature.notation)

        return cost_of(translate_file, REPEATS[size]).cpu

    def http(self, feature, path, size, server):
        pid, client = server
        fields = {"source": feature.system.split("-")[0], "target": "ar", "system": feature.system}

        def translate_lines():
            lines = files.read_lines(path)
            step = min(limits.TEXTS, limits.CHARACTERS * len(lines) // len("".join(lines)) // 2)
            for at in range(0, len(lines), step):
                client.post("/translate", json={"q": lines[at : at + step], **fields})

        def translate_file():
            upload = {"file": (path.name, path.read_bytes())}
            if feature.notation == "mixed":
                answer = client.post("/translate_file", data=fields, files=upload)
                return client.get(answer.json()["translatedFileUrl"])
            job = client.post("/documents", data={"notation": feature.notation}, files=upload)
            address = f"/documents/{job.json()['id']}"
            while client.get(address).json()["status"] not in ("done", "failed"):
                time.sleep(0.2)
            client.get(f"{address}/download")
            return client.delete(address)

        request = translate_lines if feature.is_lines else translate_file
        if size == "small":
            request()
        before = cpu_seconds(pid)
        for _ in range(SERVER_REPEATS[size]):
            request()
        return (cpu_seconds(pid) - before) / SERVER_REPEATS[size]

    def times(self, feature, path, size, server):
        if path.suffix == ".tsv":
            return self.cold(["evaluate", "--test", path], repeats=REPEATS[size])
        arguments = ["translate", "--system", feature.system, "--notation", feature.notation]
        arguments += [] if feature.is_lines else ["--output", f"{self.scratch}/out/", path]
        cold = self.cold(arguments, path if feature.is_lines else None, REPEATS[size])
        return [*cold, self.python(feature, path, size), self.http(feature, path, size, server)]

    @contextmanager
    def serving(self):
        command = [*TARJAM, "serve", "--port", "0", "--workdir", self.project]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://\S+", server.stdout.readline())[0]
                hooks = {"response": [httpx.Response.raise_for_status]}
                with httpx.Client(
                    base_url=address, timeout=600, trust_env=False, event_hooks=hooks
                ) as client:
                    yield server.pid, client
            finally:
                server.terminate()


def search_seconds(project, lines):
    """Return the time that the decoder's search alone takes for a word."""
    engine = Translator.load("en-ar", workdir=project).engine
    requests = [engine.question((line,)).request for line in lines]
    batches = list(engine.searcher.prepare(requests))
    list(engine.searcher.search(batches[:1]))
    return cost_of(lambda: list(engine.searcher.search(batches))).cpu / words_in(lines)


def words_in(lines):
    return sum(len(line.split()) for line in lines)


def print_row(name, words, times, floor):
    cells = [f"{seconds:.3f}" if seconds < 0.1 else f"{seconds:.2f}" for seconds in times]
    cells += [""] * (4 - len(cells))
    print(f"| {name} | {words} | {' | '.join(cells)} | {times[1] / floor:.1f} |", flush=True)


def first_run(interfaces):
    """Time a clone's first translation, then the same with the kernels already compiled."""
    paper = shutil.copy(bundled() / "examples/paper.tex", interfaces.scratch)
    for name in ("with no kernels compiled", "with the kernels cached"):
        for built in ("lm", "models"):
            shutil.rmtree(interfaces.project / built)
        cost = cost_of_command([*interfaces.doit, "translate", paper], interfaces.project)
        print(f"A first `doit translate`, {name}: {cost}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("features", nargs="*", help=f"of {', '.join(FEATURES)} (default: all)")
    add_data_argument(parser)
    parser.add_argument("--workdir", type=Path, help="a project whose models are kept")
    args = parser.parse_args()
    features = {name: FEATURES[name] for name in args.features or FEATURES}
    print(f"{cores()} cores, load average {os.getloadavg()[0]:.1f} before")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        project = (args.workdir or scratch / "project").resolve()
        # The kernels are kept, but no translation of an earlier run may be remembered.
        kernels = user_cache_path("tarjam") / "kernels" if args.workdir else scratch / "kernels"
        os.environ |= {"NUMBA_CACHE_DIR": str(kernels), "XDG_CACHE_HOME": str(scratch / "cache")}
        run([*TARJAM, "init", project], scratch)
        interfaces = Interfaces(project, scratch)
        if not args.workdir:
            first_run(interfaces)
        for system in {"en-ar", *(feature.system for feature in features.values())}:
            run([*TARJAM, "train", "--system", system], project)
        held = {size: write_inputs(args.data, scratch / size, size) for size in WORDS}
        start = cost_of_command([sys.executable, "-c", "import numba"], scratch, repeats=5).cpu
        search = search_seconds(project, held["large"]["lines.txt"])
        print(f"The floor: {start:.2f} s to start, and {1 / search:,.0f} words a second\n")
        print("| feature | words | doit | command | Python | HTTP | ratio |")
        print("|---|---:|---:|---:|---:|---:|---:|")
        print_row(
            "`translate --help`", "", interfaces.cold(["translate", "--help"], None, 3), start
        )
        print_row("`train`, nothing changed", "", interfaces.cold(["train"], None, 3), start)
        with interfaces.serving() as server:
            for name, feature in features.items():
                for size in WORDS:
                    words = words_in(held[size][feature.file])
                    times = interfaces.times(feature, scratch / size / feature.file, size, server)
                    print_row(name, f"{words:,}", times, start + words * search)


if __name__ == "__main__":
    main()
