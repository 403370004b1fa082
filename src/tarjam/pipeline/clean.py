"""The stage that reads and cleans a config's corpora.

The pairs that pass wait in a scratch file, and only a few numbers for each stay in memory.
"""

import hashlib
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, compress, islice
from pathlib import Path
from typing import Any, TypedDict

import numpy as np

from tarjam.config import Config, Corpus
from tarjam.core import files
from tarjam.core.arrays.ragged import Array
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.core.project import System
from tarjam.core.resources.shards import spread_lines
from tarjam.corpus.clean import Cleaner
from tarjam.corpus.read import Pair, stream_sentences
from tarjam.languages.grammar import grammar_of
from tarjam.languages.table import base_code, code_pages
from tarjam.pipeline.corpora import (
    DEV,
    MONOLINGUAL,
    SOURCE,
    cleaner_for,
    complete_pairs,
    read_part,
    stream_part,
)
from tarjam.pipeline.stage import Report, Stage
from tarjam.store.additions import USUAL_DEV
from tarjam.store.models import GLOSSARY, MEMORY, pairs_at, stream_stored_pairs, write_pairs
from tarjam.store.pairs import StoredPairs

CLEAN = "clean"
_DEV_SHARE, _LARGEST_DEV, _SMALLEST_DEV = 0.05, 1000, 50
_SHORTEST_DEV_SENTENCE = 4
_PASSED = "passed"


class Part(TypedDict):
    name: str
    domain: str
    pairs: int


class Cleaned(Report):
    corpora: list[Part]  # in the order of the training files' lines; the glossary's follow


def clean_stage(config: Config, system: System) -> Stage[Cleaned]:
    settings = config.settings("source", "target", "clean") | input_roles(config)
    return Stage(CLEAN, system.stages, partial(_clean, config), settings, inputs=config.inputs)


def input_roles(config: Config) -> dict[str, Any]:
    """Say what each input is for and how it is read, but not where it lies."""

    def kinds(paths: list[Path] | tuple[Path, ...]) -> list[str]:
        return ["".join(path.suffixes[-2:]) for path in paths]

    return {
        "train": [
            [c.domain, c.limit, *kinds(part)] for c in config.train for part in config.parts([c])
        ],
        "dev": list(map(kinds, config.parts(config.dev))) or [config.seed, config.tune.rounds > 0],
        "test": list(map(kinds, config.parts(config.test))),
        "monolingual": len(config.monolingual),
        "glossary": kinds(config.glossary),
    }


def _clean(config: Config, folder: Path, progress: Progress) -> Cleaned:
    """Sets a dev set aside if the config names none."""
    cleaner, dropped = cleaner_for(config), Counter[str]()
    dev = complete_pairs(config, config.parts(config.dev))
    cleaner.hold_out(dev)
    for part in config.parts(config.test):
        cleaner.hold_out(read_part(config, part))
    parts = [(part, corpus) for corpus in config.train for part in config.parts([corpus])]
    streams = (_limited(config, part, corpus, dropped) for part, corpus in parts)
    passed = partial(stream_stored_pairs, folder / _PASSED)
    corpus_of, repeats, is_sentence = _sift(streams, cleaner, dropped, folder / _PASSED)
    progress(0.6)
    if not len(repeats):
        reasons = ", ".join(f"{count:,} for {rule}" for rule, count in dropped.items())
        raise TarjamError(
            f"Cleaning dropped every pair: {reasons}. "
            f"Check that the first column is {config.source} and the second {config.target}."
        )
    is_kept, is_own = repeats > 0, np.array([c.domain == "in" for _, c in parts])[corpus_of]
    dropped["duplicate"] = int((~is_kept).sum())
    if not config.dev and config.tune.rounds:
        of_field = is_own | all(corpus.domain != "in" for _, corpus in parts)
        cleaner.hold_out(
            dev := _choose_dev(folder / _PASSED, is_kept & of_field & is_sentence, config.seed)
        )
        is_held = np.fromiter((cleaner.is_held_out(source) for source, _ in passed()), np.bool_)
        dropped["set aside as dev"] = int((is_kept & is_held).sum())
        is_kept &= ~is_held
    write_pairs(folder / DEV, dev)
    progress(0.7)
    own = compress(zip(passed(), map(int, repeats), strict=True), (repeats > 0) & is_own)
    # `adapt` names the dev set that was drawn before it, which is still the user's own text.
    drawn = [part for part in config.parts(config.dev) if part[0].stem == USUAL_DEV]
    pinned = ((pair, 1) for pair in complete_pairs(config, drawn))
    StoredPairs.write(folder / MEMORY, chain(pinned, own))
    progress(0.9)
    sizes = _write_training_pairs(
        config,
        compress(passed(), is_kept),
        np.bincount(corpus_of[is_kept], None, len(parts)),
        folder,
    )
    for scratch in folder.glob(f"{_PASSED}.*"):
        scratch.unlink()
    pages = code_pages(config.target)
    monolingual = (line for path in config.monolingual for line in stream_sentences(path, pages))
    files.write_lines(folder / MONOLINGUAL, (s for s in monolingual if not cleaner.is_held_out(s)))
    notes = [f"{count:,} dropped: {rule}" for rule, count in (+dropped).items()]
    return {
        "summary": "\n".join([f"{is_kept.sum():,} pairs kept", *notes]),
        "corpora": [
            {"name": part[0].name, "domain": corpus.domain, "pairs": size}
            for (part, corpus), size in zip(parts, sizes, strict=True)
        ],
    }


def _limited(
    config: Config, part: tuple[Path, ...], corpus: Corpus, dropped: Counter[str]
) -> Iterator[Pair]:
    if not corpus.limit or (size := sum(1 for _ in stream_part(config, part))) <= corpus.limit:
        return stream_part(config, part)
    dropped["over the limit"] += size - corpus.limit
    is_chosen = np.random.default_rng(0).permutation(np.arange(size) < corpus.limit)
    return compress(stream_part(config, part), is_chosen)


def _sift(
    corpora: Iterable[Iterator[Pair]], cleaner: Cleaner, dropped: Counter[str], stem: Path
) -> tuple[Array, Array, Array]:
    """Write the pairs that have no fault.

    Return for each its corpus, how often it occurs (0 after its first time), and whether it is
    long enough for a dev set.
    """
    digests, is_sentence, ends = bytearray(), bytearray(), []

    def faultless() -> Iterator[Pair]:
        for pairs in corpora:
            for kept, faults, their_digests in spread_lines(partial(_judge, cleaner), pairs):
                dropped.update(faults)
                digests.extend(their_digests)
                is_sentence.extend(s.count(" ") + 1 >= _SHORTEST_DEV_SENTENCE for s, _ in kept)
                yield from kept
            ends.append(len(is_sentence))

    write_pairs(stem, faultless())
    _, firsts, counts = np.unique(
        np.frombuffer(digests, np.int64), return_index=True, return_counts=True
    )
    repeats = np.zeros(len(is_sentence), np.int32)
    repeats[firsts] = counts
    corpus_of = np.repeat(np.arange(len(ends), dtype=np.int32), np.diff(ends, prepend=0))
    return corpus_of, repeats, np.frombuffer(is_sentence, np.bool_)


def _judge(cleaner: Cleaner, pairs: list[Pair]) -> tuple[list[Pair], Counter[str], bytes]:
    faults = list(map(cleaner.fault, pairs))
    kept = [pair for pair, fault in zip(pairs, faults, strict=True) if not fault]
    digests = (hashlib.blake2b("\t".join(pair).encode(), digest_size=8).digest() for pair in kept)
    return kept, Counter(filter(None, faults)), b"".join(digests)


def _choose_dev(stem: Path, is_eligible: Array, seed: int) -> list[Pair]:
    rows = np.flatnonzero(is_eligible)
    size = min(int(len(rows) * _DEV_SHARE), _LARGEST_DEV)
    if size < _SMALLEST_DEV:  # weights tuned on a handful of sentences are worse than the usual
        return []
    return pairs_at(stem, rows[random.Random(seed).sample(range(len(rows)), size)].tolist())


def _write_training_pairs(
    config: Config, pairs: Iterator[Pair], kept: Array, folder: Path
) -> list[int]:
    """Return how many lines each corpus gave."""
    glossary = complete_pairs(config, ((path,) for path in config.glossary))
    write_pairs(folder / GLOSSARY, glossary)
    grammar, sizes = grammar_of(config.target)({}), [0] * len(kept)

    def lines() -> Iterator[Pair]:
        for number, count in enumerate(kept.tolist()):
            corpus = islice(pairs, count)
            for pair in (
                grammar.with_term_forms(corpus) if base_code(config.source) == "en" else corpus
            ):
                sizes[number] += 1
                yield pair
        yield from glossary

    write_pairs(folder / SOURCE, lines())
    return sizes
