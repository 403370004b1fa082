"""Sentence alignment on documents made by merging and dropping the lines of a corpus.

    python benchmarks/sentence_alignment.py CORPUS.tsv... [--lines 200]

A bead counts only if it is exactly right on both sides.
"""

import argparse
import random
import time
from pathlib import Path

from tarjam.adapt.documents import line_of
from tarjam.adapt.sentence_alignment import Bead, align_sentences
from tarjam.core import files
from tarjam.tex.inline import read_line

DROPPED, MERGED = 0.05, 0.05  # of the lines, on each side


def damaged(pairs, generator):
    """Return two documents and their true beads."""
    sides, beads, waiting = ([], []), [], list(reversed(pairs))
    while waiting:
        parts, chance = [[text] for text in waiting.pop()], generator.random() / 2
        side = generator.randrange(2)
        if chance < DROPPED:
            parts[side] = []
        elif chance < DROPPED + MERGED and waiting:
            for part, text in zip(parts, waiting.pop(), strict=True):
                part.append(text)
            parts[side] = [" ".join(parts[side])]
        spans = [range(len(s), len(s) + len(part)) for s, part in zip(sides, parts, strict=True)]
        beads += [Bead(*spans)] * all(parts)
        for lines, part in zip(sides, parts, strict=True):
            lines += part
    return *sides, beads


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--lines", type=int, default=200, help="of the corpus for each document")
    parser.add_argument("--documents", type=int, default=5)
    args = parser.parse_args()
    print("corpus\tprecision\trecall\tF1\tCPU seconds")
    for path in args.corpora:
        pairs = [line.split("\t")[:2] for line in files.read_lines(path)]
        generator, started = random.Random(1), time.process_time()
        right = found = true = 0
        for first in range(0, len(pairs), args.lines)[: args.documents]:
            *sides, truth = damaged(pairs[first : first + args.lines], generator)
            beads = align_sentences(*([line_of(read_line(s)).sentence for s in x] for x in sides))
            right += len(set(beads) & set(truth))
            found, true = found + len(beads), true + len(truth)
        figures = right / found, right / true, 2 * right / (found + true)
        seconds = time.process_time() - started
        print(path.name, *(f"{figure:.3f}" for figure in figures), f"{seconds:.1f}", sep="\t")


if __name__ == "__main__":
    main()
