"""Letter error, the marking of Hebrew words, and speed, on the Judeo-Arabic editions.

    python benchmarks/transliteration.py [--system jrb-ar] [--workdir DIR] [--dev]

Without --system, one is trained on the editions in jrb-ar/ under --data.
"""

import argparse
import os
import re
import time
from itertools import pairwise

import numpy as np
from public_data import add_data_argument, system_on

from tarjam import Translator
from tarjam.core import files
from tarjam.engines.transliterate.running import RunningText
from tarjam.metrics.edits import letter_error, word_error
from tarjam.metrics.metric import Conventions

# The first line of each work in codeswitch-test.
WORKS = {
    "Beliefs and Opinions": 1,
    "Mishna commentary, Zeraim": 68022,
    "Bustan al-Uqul": 157525,
    "Responsa of Joshua ha-Nagid": 185325,
}
HEBREW = re.compile("[א-ת]")
# The references have no hamza on alif, shadda or vowel signs; a system that does is not wrong.
AS_IN_REFERENCES = dict.fromkeys(map(ord, "أإآ"), "ا") | dict.fromkeys(range(0x64B, 0x653))


def report_errors(translator, data, name):
    lines = files.read_lines(data / "jrb-ar" / f"{name}.tsv.gz")
    sources, references = zip(*(line.split("\t") for line in lines), strict=True)
    outputs = [line.translate(AS_IN_REFERENCES) for line in translator.translate(sources)]
    letters, words = (
        metric([[reference] for reference in references], Conventions()).score(outputs)
        for metric in (letter_error, word_error)
    )
    print(f"{name}: letter error {letters:.2f}%, word error {words:.2f}%")


def passages_of(lines):
    blocks = "\n".join(lines).strip().split("\n\n")
    return [[row.split("\t") for row in block.split("\n") if row] for block in blocks]


def as_text(passages):
    return [" ".join(word for word, _ in passage) for passage in passages]


def marking(translator, passages):
    """Return, for each word with letters: its label, the tagger's, and if any Hebrew is left."""
    engine, lines = translator.engine, as_text(passages)
    text = RunningText([(line,) for line in lines], engine.orthography)
    flags = iter(engine.foreign(text))
    outputs = (word for line in translator.translate(lines) for word in line.split(" "))
    rows = [row for passage in passages for row in passage]
    sizes = np.diff(RunningText([(word,) for word, _ in rows], engine.orthography).first)
    found = []
    for (word, label), size, output in zip(rows, sizes, outputs, strict=True):
        is_marked = sum(next(flags) for _ in range(size)) > 0
        if HEBREW.search(word):
            found.append((label == "he", is_marked, bool(HEBREW.search(output))))
    return np.array(found)


def report_marking(name, found):
    gold, marked, left = found.T
    scores = [
        f"precision {(gold & ours).sum() / ours.sum():.1%}, recall {ours[gold].mean():.1%}"
        for ours in (marked, left)
    ]
    print(f"{name} ({gold.sum():,} of {len(gold):,} Hebrew): {scores[0]}")
    print(f"    counting each split word as Hebrew: {scores[1]}")


def report_speed(translator, lines):
    for count in (len(lines) // 20, len(lines)):
        words = sum(len(line.split()) for line in lines[:count])
        wall, cpu = time.perf_counter(), time.process_time()
        translator.translate(lines[:count])
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        print(f"{words:,} words: {words / wall:,.0f} a second, {words / cpu:,.0f} a CPU second")
    print(f"load average {os.getloadavg()[0]:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system")
    parser.add_argument("--workdir")
    parser.add_argument("--dev", action="store_true", help="score the dev set, and no test set")
    add_data_argument(parser)
    args = parser.parse_args()
    args.system = args.system or system_on(args.data, "jrb-ar-editions")
    translator = Translator.load(args.system, workdir=args.workdir)
    for name in ["dev"] if args.dev else ["dev", "test-beliefs", "test-mishna"]:
        report_errors(translator, args.data, name)
    if args.dev:
        return
    lines = files.read_lines(args.data / "jrb-ar" / "codeswitch-test.tsv.gz")
    edges = pairwise([*WORKS.values(), len(lines) + 1])
    works = [marking(translator, passages_of(lines[start - 1 : end - 1])) for start, end in edges]
    for name, found in zip([*WORKS, "All"], [*works, np.concatenate(works)], strict=True):
        report_marking(name, found)
    # No spelling is kept from one call to the next, so the runs above have only loaded the code.
    report_speed(translator, as_text(passages_of(lines)))


if __name__ == "__main__":
    main()
