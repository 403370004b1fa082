"""The default system's figures in docs/quality.md, on data that is kept beside the checkout.

python benchmarks/quality.py JOB... [--workdir DIR]; the jobs are the functions below.
"""

import argparse
import random
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path

from public_data import add_data_argument

from tarjam import Translator
from tarjam.core import files
from tarjam.core.project import bundled
from tarjam.documents.document import ReadOptions
from tarjam.documents.formats import read_document
from tarjam.metrics.sacre import scores
from tarjam.segment import Kind, marks
from tarjam.tex.inline import read_line

CORPUS = bundled() / "corpora" / "en-ar"
FORMULAE = (Kind.TERM, Kind.STATEMENT, Kind.DISPLAY)


def translated(translator: Translator, data: Path, name: str) -> list[tuple[str, str, str]]:
    pairs = [line.split("\t") for line in files.read_lines(data / "en-ar" / f"{name}.tsv.gz")]
    ours = translator.translate([source for source, _ in pairs])
    return [
        (source, found, reference) for (source, reference), found in zip(pairs, ours, strict=True)
    ]


def curve(_: Translator, data: Path) -> None:
    """Train on ever more of the sentences, always with the whole lexicon."""
    lines = [line for path in sorted(CORPUS.glob("*.tsv")) for line in files.read_lines(path)]
    random.Random(0).shuffle(lines)
    for size in (len(lines) >> halvings for halvings in (3, 2, 1, 0)):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            files.write_lines(folder / "part.tsv", lines[:size])
            config = f"source: en\ntarget: ar\ntrain: [part.tsv, '{CORPUS}/lexicon/*.tsv']\n"
            files.write_text(folder / "part.yaml", f"{config}dev: '{CORPUS}/held-out/dev.tsv'\n")
            rows = translated(
                Translator.load(folder / "part.yaml", workdir=folder), data, "dev-math"
            )
        found = scores([row[1] for row in rows], [row[2] for row in rows])
        print(f"| {size:,} | {found['BLEU']:.1f} | {found['chrF']:.1f} |", flush=True)


def unknown(translator: Translator, data: Path) -> None:
    """Count the words that can only be copied, in the 12 documents that steered nothing."""
    documents = sorted(path for path in (data / "latex").iterdir() if path.is_dir())[12:]
    segments = [
        passage.segment
        for folder in documents
        for passage in read_document(folder, ReadOptions("en")).passages
    ]
    prose = " ".join(piece for segment in segments for piece in segment if isinstance(piece, str))
    words = sum(any(map(str.isalpha, word)) for word in prose.split())
    copied = Counter(
        word for (best,) in translator.translate_segments(segments) for word in best.unknown
    )
    print(f"{copied.total():,} of {words:,} words ({copied.total() / words:.2%}) are unknown")


def formulae(translator: Translator, data: Path) -> None:
    """Print the sentences in which two formulae stand in another order than the reference's."""

    def order(line: str) -> list[str]:
        found = [
            "".join(mark.source.split()) for mark in marks(read_line(line)) if mark.kind in FORMULAE
        ]
        return [formula for formula in found if found.count(formula) == 1]

    pairs = swapped = 0
    for row in translated(translator, data, "dev-math"):
        theirs = order(row[2])
        shared = list(combinations([formula for formula in order(row[1]) if formula in theirs], 2))
        crossed = sum(theirs.index(first) > theirs.index(second) for first, second in shared)
        pairs, swapped = pairs + len(shared), swapped + crossed
        if crossed:
            print(*row, sep="\n", end="\n\n")
    print(f"{swapped} of {pairs} pairs of formulae are in another order")


def sample(translator: Translator, data: Path) -> None:
    """Translate ten random sentences of the project's own test set."""
    lines = random.Random(0).sample(files.read_lines(CORPUS / "held-out" / "test.tsv"), 10)
    sources = [line.split("\t")[0] for line in lines]
    for source, found in zip(sources, translator.translate(sources), strict=True):
        print(f"| {source} | {found} |")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (curve, unknown, formulae, sample)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="+", choices=jobs)
    parser.add_argument("--workdir", type=Path)
    add_data_argument(parser)
    args = parser.parse_args()
    default = Translator.load(workdir=args.workdir)
    for job in args.jobs:
        jobs[job](default, args.data)
