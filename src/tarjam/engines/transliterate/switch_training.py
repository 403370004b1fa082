"""Reading labelled text, and teaching CRFsuite from it which words are foreign."""

import random
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, islice, pairwise
from operator import itemgetter
from pathlib import Path

import numpy as np

from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import InputError
from tarjam.core.parallel import blocks
from tarjam.corpus.read import read_pairs
from tarjam.engines.transliterate.evidence import Evidence, Usage
from tarjam.engines.transliterate.orthography import Orthography, split_words
from tarjam.engines.transliterate.running import numbered
from tarjam.engines.transliterate.switches import BOND, ROLES, Tagger, Token, describe
from tarjam.languages.table import language

Labelled = list[tuple[Token, bool]]  # True for a foreign word
Example = tuple[list[dict[str, float]], list[str]]  # the features and labels of a line

_FOLDS, _BLOCKS = 5, 20
_MOST_WORDS = 300_000  # for the CRF, which has few weights; the evidence comes from all
_LINE_LENGTHS = (1, 3, 8, 12, 20, 40, 80)
_STOPS_KEPT = 0.1
_CRF = {"c1": 0.3, "c2": 2.0, "max_iterations": 60, "feature.possible_transitions": True}


def read_labelled(path: Path, source: str, orthography: Orthography) -> Labelled:
    """Read rows of a word, or several, and a label. Any label but `source` is a foreign one."""
    ours = language(source)

    @cache
    def labelled(text: str, label: str) -> Labelled:
        if text and not label:
            raise InputError(path, None, f"{text} has no label. Add {source}, or another language.")
        parts, is_foreign = split_words(text), not ours.is_called(label)
        words = zip(map(orthography.read, parts[1::2]), parts[2::2], strict=True)
        return [(Token.of(word, gap), is_foreign) for word, gap in words if word.letters]

    rows = read_pairs(path, language("word"), language("label"))
    if rows and rows[0][1].lower() in ("label", "language", "lang", "tag"):
        del rows[0]
    return [word for row in rows for word in labelled(*row)]


def set_among(text: Labelled, native: Sequence[str], seed: int) -> Labelled:
    """Share out `native` words between the foreign phrases, each word once.

    A word used twice would be in two folds, and the CRF would learn that new words are foreign.
    """
    generator, mixed = random.Random(seed), Labelled()
    words = [(Token(word, False, False), False) for word in native]
    gaps = sum(is_foreign and token.has_stop for token, is_foreign in text)
    runs = pairwise([0, *sorted(generator.choices(range(len(words) + 1), k=gaps))])
    for token, is_foreign in text:
        if is_foreign and token.has_stop:
            mixed.append((token._replace(has_stop=generator.random() < _STOPS_KEPT), True))
            mixed += words[slice(*next(runs))]
        else:
            mixed.append((token, is_foreign))
    return mixed


def learn(text: Labelled, native: Text, target: Text, seed: int) -> Tagger:
    """`native` is further text with no foreign word; `target` is as `Evidence` describes it."""
    generator, in_target = random.Random(seed), Usage.of(target)
    parts = [text[start:end] for start, end in blocks(len(text), len(text) // _BLOCKS + 1)]
    folds = [[word for part in parts[n::_FOLDS] for word in part] for n in range(_FOLDS)]
    runs = list(map(_runs, folds))

    def evidence(runs: Sequence[tuple[Text, Text]]) -> Evidence:
        ours, theirs = zip(*runs, strict=True)
        return Evidence.learn(Text.join([*ours, native]), Text.join(theirs), in_target)

    def examples() -> Iterator[Example]:
        for number, fold in enumerate(folds):
            cut = _cut(fold, generator)
            if lines := [line for line in cut if generator.random() * len(text) < _MOST_WORDS]:
                # Evidence from the other folds is as good as it will be for a new work.
                yield from _examples(lines, evidence(runs[:number] + runs[number + 1 :]))

    return Tagger(evidence(runs), *_fit(examples()))


def _fit(examples: Iterable[Example]) -> tuple[dict[str, dict[str, float]], list[list[float]]]:
    import pycrfsuite

    trainer = pycrfsuite.Trainer(params=_CRF, verbose=False)
    for items, labels in examples:
        trainer.append(items, labels)
    with tempfile.TemporaryDirectory() as scratch:
        trainer.train(path := str(Path(scratch, "crf")))
        with (tagger := pycrfsuite.Tagger()).open(path):
            learned = tagger.info()
    weights: dict[str, dict[str, float]] = {role: {} for role in (*ROLES, BOND)}
    for (feature, label), weight in learned.state_features.items():
        role, _, name = feature.partition(" ")
        name = bytes.fromhex(name).decode()
        weights[role][name] = weights[role].get(name, 0) + (weight if label == "1" else -weight)
    return weights, [[learned.transitions.get((one, other), 0.0) for other in "01"] for one in "01"]


def _runs(text: Labelled) -> tuple[Text, Text]:
    """Return the native and the foreign text, with a line for each unbroken run."""
    lines: tuple[list[str], list[str]] = [], []
    for is_foreign, run in groupby(text, key=itemgetter(1)):
        lines[is_foreign].append(" ".join([token.key for token, _ in run]))
    return Text.of(lines[0]), Text.of(lines[1])


def _cut(text: Labelled, generator: random.Random) -> Iterator[Labelled]:
    """Users' lines are of all lengths, and begin anywhere in a sentence."""
    start = 0
    while start < len(text):
        yield text[start : (start := start + generator.choice(_LINE_LENGTHS))]


def _examples(lines: Sequence[Labelled], evidence: Evidence) -> Iterator[Example]:
    # CRFsuite hands its weights back as text in the locale's encoding, so names go in as ASCII.
    coded = cache(lambda role, name: f"{role} {str(name).encode().hex()}")
    tokens, kinds = numbered(token for line in lines for token, _ in line)
    keys = [token.key for token in tokens]
    features = [
        [
            {coded(role, name): 1.0 for name in names}
            | {coded(role, f"{prefix} {n}"): value for n, value in enumerate(odds)}
            for role, names, prefix in zip(ROLES, *described, strict=True)
        ]
        for described, odds in zip(
            describe(tokens, evidence), evidence.odds(keys).tolist(), strict=True
        )
    ]
    follows = np.array([at > 0 for line in lines for at in range(len(line))])
    running = zip(kinds.tolist(), evidence.bonds(keys, kinds, follows).tolist(), strict=True)
    for line in lines:
        here = list(islice(running, len(line)))
        items = [
            features[kind][0] | {coded(BOND, n): bond for n, bond in enumerate(bonds) if bond}
            for kind, bonds in here
        ]
        for at in range(1, len(line)):
            items[at] |= features[here[at - 1][0]][1]
            items[at - 1] |= features[here[at][0]][2]
        yield items, [str(int(is_foreign)) for _, is_foreign in line]
