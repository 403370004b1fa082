"""What the incremental update gains on pairs that it has not seen, and how long it takes.

python benchmarks/incremental.py LEARNED.tsv TEST.tsv [--system en-ar] [--workdir DIR]
"""

import argparse
import time
from pathlib import Path

from tarjam import Translator
from tarjam.adapt.incremental import Learner
from tarjam.core import files
from tarjam.pipeline.adaptation.plan import scores_of
from tarjam.tex.inline import read_line


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learned", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--system", default="en-ar")
    parser.add_argument("--workdir", type=Path)
    args = parser.parse_args()
    learned, test = (
        [line.split("\t") for line in files.read_lines(path)] for path in (args.learned, args.test)
    )
    translator = Translator.load(args.system, workdir=args.workdir)
    before = scores_of(translator.engine, test)
    learner, times = Learner(translator.engine, translator.model.folder), []
    for source, target in learned:
        started = time.process_time()
        learner.learn(read_line(source), read_line(target))
        times.append(1000 * (time.process_time() - started))
    for name, score in scores_of(translator.engine, test).items():
        print(f"{name} {before[name]:.1f} before, {score:.1f} after")
    print(f"CPU for a pair: {sum(times) / len(times):.0f} ms on average, {max(times):.0f} at most")


if __name__ == "__main__":
    main()
