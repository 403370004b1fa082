"""The default engine, the transformer, and the transformer ranking the default's hypotheses.

    python benchmarks/ranking.py SYSTEM --dev FILE --tests FILE... [--pairs FILE...]

Both engines are trained if need be. The transformer's weight in the ranking is chosen on --dev.
"""

import argparse
import re
from functools import partial
from pathlib import Path

import numpy as np
import torch
from sacrebleu.metrics import BLEU, CHRF
from torch.nn.functional import cross_entropy

from tarjam import Translator
from tarjam.core import files
from tarjam.corpus.masked import mask, words_of
from tarjam.engines.neural.batches import PADDING, padded
from tarjam.engines.neural.network import shifted
from tarjam.engines.neural.numbering import numbered_pairs
from tarjam.evaluation.minimal_pairs import held, read_pairs
from tarjam.segment import Concern, as_written
from tarjam.tex.inline import read_line

HYPOTHESES = 100
WEIGHTS = (0, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 100)
BONUSES = (0, 0.5, 1, 2)  # for each subword, since a network favours short sentences
FORMULA = re.compile(r"\$\$.+?\$\$|\$.+?\$|\\\(.+?\\\)|\\\[.+?\\\]")
VOWEL_MARKS = re.compile("[\u064b-\u0652\u0640]")


def scored(translations, references):
    """A formula counts as one word, and vowel marks are ignored."""
    ours, theirs = (
        [VOWEL_MARKS.sub("", FORMULA.sub(" X ", line)) for line in lines]
        for lines in (translations, references)
    )
    metrics = BLEU(tokenize="intl", force=True), CHRF()
    return [metric.corpus_score(ours, [theirs]).score for metric in metrics]


def log_probabilities(engine, source, hypotheses):
    """Return each hypothesis's log probability and subwords; zeros if one cannot be scored."""
    sides, trained = (engine.fallback.source, engine.fallback.target), engine.network
    texts = [source] * len(hypotheses), hypotheses
    words = [words_of(lines, side.tokeniser) for lines, side in zip(texts, sides, strict=True)]
    masked = mask(*words, sides[0].preprocessor, sides[1].preprocessor)
    pairs = list(numbered_pairs(masked, None, 0))
    if len(pairs) != len(hypotheses):
        return np.zeros((2, len(hypotheses)))
    ours, theirs = zip(*pairs, strict=True)
    rows = trained.source.numbers(ours), trained.target.numbers(theirs)
    with torch.inference_mode():
        given, wanted = (padded(numbers).to(trained.device) for numbers in rows)
        logits = trained.network.logits(trained.network.decode(given, shifted(wanted)))
        losses = cross_entropy(logits.mT, wanted, ignore_index=PADDING, reduction="none")
    return np.array([-losses.sum(1).cpu().numpy(), rows[1].lengths])


def listed(default, transformer, sources):
    """Return, for each sentence, its hypotheses that are soundest in meaning, and their scores."""
    lists = []
    found = default.engine.translate_segments(list(map(read_line, sources)), HYPOTHESES)
    engine = transformer.engine
    for source, ranked in zip(sources, found, strict=True):
        faults = [sum(d.kind is Concern.MEANING for d in one.doubts) for one in ranked]
        sound = [one for one, count in zip(ranked, faults, strict=True) if count <= faults[0]]
        texts = [as_written(one.pieces) for one in sound]
        ours = np.array([one.score for one in sound])
        lists.append((texts, ours, *log_probabilities(engine, source, texts)))
    return lists


def chosen(lists, weight, bonus):
    return [
        texts[np.argmax(ours + weight * (theirs + bonus * lengths))]
        for texts, ours, theirs, lengths in lists
    ]


def columns(path):
    return zip(*(line.split("\t")[:2] for line in files.read_lines(path)), strict=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system")
    parser.add_argument("--dev", type=Path, required=True)
    parser.add_argument("--tests", type=Path, nargs="+", required=True)
    parser.add_argument("--pairs", type=Path, nargs="+", default=[])
    args = parser.parse_args()
    default = Translator.load(args.system, corrections=False)
    transformer = Translator.load(args.system, engine="transformer", corrections=False)
    lists_of = partial(listed, default, transformer)

    sources, references = columns(args.dev)
    lists = lists_of(sources)
    settings = [(weight, bonus) for weight in WEIGHTS for bonus in BONUSES]
    best = max(settings, key=lambda pair: sum(scored(chosen(lists, *pair), references)))
    print(f"The transformer's weight is {best[0]}, with {best[1]} for each subword.", flush=True)

    ways = {
        "default": default.translate,
        "transformer": transformer.translate,
        "ranking": lambda sources: chosen(lists_of(sources), *best),
    }
    for name, translate in ways.items():
        cells = []
        for path in args.tests:
            sources, references = columns(path)
            cells.append("{:.1f} / {:.1f}".format(*scored(translate(sources), references)))
        for pairs in map(read_pairs, args.pairs):
            found = translate([text for pair in pairs for text in (pair[1], pair[3])])
            cells.append(f"{sum(held(pairs, found))} of {len(pairs)}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
