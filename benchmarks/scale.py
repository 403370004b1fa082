"""The time, memory and disk that training takes on a corpus, and on a multiple of it.

python benchmarks/scale.py TRAIN.tsv.gz DEV.tsv.gz --workdir DIR --copies 1 10

Each further copy respells a quarter of the words, so that the vocabulary, the n-grams and the
phrases grow as well as the text.
"""

import argparse
import random
import re
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import psutil

from tarjam.core import files
from tarjam.core.resources.budget import in_bytes
from tarjam.evaluation.benchmark.timing import TARJAM

_WORD = re.compile(r"([^\W\d_]{2,}\b(?!['’]))")
_RESPELT = 0.25


def copy_of(corpus, number):
    suffix = "q" + str(number).translate(str.maketrans("0123456789", "abcdefghij"))

    @cache
    def spelling(word):
        is_new = number and random.Random(f"{number} {word.lower()}").random() < _RESPELT
        return word + suffix if is_new else word

    for line in files.stream_lines(corpus):
        parts = _WORD.split(line)
        parts[1::2] = map(spelling, parts[1::2])
        yield "".join(parts)


def train(args, copies):
    """Return the wall time and the CPU time."""
    corpus, config = args.workdir / f"x{copies}.tsv.gz", args.workdir / f"x{copies}.yaml"
    if not corpus.exists():
        files.write_lines(corpus, (s for n in range(copies) for s in copy_of(args.train, n)))
    keys = [f"source: {args.source}", f"target: {args.target}", f"train: [{corpus.name}]"]
    files.write_lines(config, [*keys, f"dev: {args.dev.resolve()}", *args.set])
    for built in ("models", "lm"):
        shutil.rmtree(args.workdir / built / config.stem, ignore_errors=True)
    free = least_free = shutil.disk_usage(args.workdir).free
    # A child of this process would inherit the held memory's size as its peak.
    timed = ["/usr/bin/time", "--format=%e %U %S %M", "--output", args.workdir / "time"]
    process = psutil.Popen(
        [*timed, *TARJAM, "train", "--system", config, "--workdir", args.workdir]
    )
    own = 0
    while process.poll() is None:
        least_free = min(least_free, shutil.disk_usage(args.workdir).free)
        with suppress(psutil.NoSuchProcess):
            sizes = [child.memory_info() for child in process.children(recursive=True)]
            own = max(own, sum(size.rss - size.shared for size in sizes))
        time.sleep(0.2)
    if process.returncode:
        raise SystemExit("Training failed.")
    wall, user, system, resident = map(float, (args.workdir / "time").read_text().split())
    cpu = user + system
    print(
        f"x{copies}: {wall:.0f} s, {cpu:.0f} s of CPU. At most {own / 1e9:.1f} GB of its own, "
        f"{resident * 1024 / 1e9:.1f} GB with mapped files, "
        f"{(free - least_free) / 1e9:.1f} GB of disk",
        flush=True,
    )
    return wall, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("dev", type=Path)
    parser.add_argument("--workdir", type=Path, required=True)
    parser.add_argument("--source", default="en")
    parser.add_argument("--target", default="fr")
    parser.add_argument("--copies", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--set", nargs="+", default=[], help="config lines, as in 'memory: 8GB'")
    parser.add_argument("--leave", type=in_bytes, help="hold all of the machine's memory but this")
    args = parser.parse_args()
    spare = psutil.virtual_memory().available - args.leave if args.leave else 0
    held = np.ones(max(spare, 0), np.uint8)
    print(f"{held.nbytes / 1e9:.1f} GB held, {psutil.virtual_memory().available / 1e9:.1f} GB left")
    costs = [train(args, copies) for copies in args.copies]
    for copies, (wall, cpu) in zip(args.copies[1:], costs[1:], strict=True):
        print(
            f"{copies / args.copies[0]:g} times the pairs take {wall / costs[0][0]:.1f} times as "
            f"long, and {cpu / costs[0][1]:.1f} times the CPU"
        )


if __name__ == "__main__":
    main()
