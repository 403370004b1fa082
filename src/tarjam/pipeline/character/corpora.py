"""The stages that turn a config's corpora into pairs of words, and those into letters."""

import random
from collections import Counter
from pathlib import Path

import numpy as np

from tarjam.config import Config, Corpus
from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.corpus.read import Pair, read_sentences
from tarjam.engines.transliterate.orthography import orthography
from tarjam.engines.transliterate.pairs import WordPair, WordReader, in_spelling_of
from tarjam.engines.transliterate.respell import Respeller
from tarjam.engines.transliterate.speller import as_lines
from tarjam.languages.table import code_pages
from tarjam.pipeline.corpora import (
    DEV,
    MONOLINGUAL,
    PLACEHOLDER_LINKS,
    SOURCE,
    TARGET,
    cleaner_for,
    read_part,
)
from tarjam.pipeline.stage import Report
from tarjam.store.models import GLOSSARY, stored_pairs, write_pairs

TRAIN, MADE = "train", "made"

_DEV_SHARE, _LARGEST_DEV, _SMALLEST_DEV = 0.1, 8000, 100  # in words
_MOST_MADE_WORDS = 30_000

Line = list[WordPair]


def gather(config: Config, folder: Path, progress: Progress) -> Report:
    reader = WordReader(config.source, config.target)
    respell = Respeller(orthography(config.source, config.target), config.seed)
    cleaner = cleaner_for(config)

    def rows(corpora: list[Corpus]) -> list[Pair]:
        found: list[Pair] = []
        for corpus in corpora:
            for part in config.parts([corpus]):
                pairs = read_part(config, part)
                is_cut = corpus.limit and corpus.limit < len(pairs)
                found += random.Random(0).sample(pairs, corpus.limit or 0) if is_cut else pairs
        return found

    def paired(row: Pair) -> Line:
        if config.transliterate.respell and not reader.has_source(row[0]):
            return [(ours, word) for word in reader.targets(row[1]) if (ours := respell(word))]
        return reader.pairs(*row)

    cleaner.hold_out([*(dev_rows := rows(config.dev)), *rows(config.test)])
    train_rows = rows(config.train)
    fair = [row for row in train_rows if not any(map(cleaner.is_held_out, row))]
    train, dev = (list(filter(None, map(paired, part))) for part in (fair, dev_rows))
    dropped = {"in dev or test": len(train_rows) - len(fair), "unpaired": len(fair) - len(train)}
    for key, lines in (("train", train), ("dev", dev or not config.dev)):
        if not lines:
            raise TarjamError(
                f"No words of {key} could be paired. Each line needs the same number of words on "
                f"both sides, {config.source} first and {config.target} second, and no line of "
                "train may be in dev or test."
            )
    if not config.dev and config.tune.rounds:
        train, dev = _set_aside(train, config.seed)
    progress(0.4)
    pages = code_pages(config.target)
    sentences = (line for path in config.monolingual for line in read_sentences(path, pages))
    other = Text.of([" ".join(reader.targets(s)) for s in sentences if not cleaner.is_held_out(s)])
    other = in_spelling_of(other, (word for line in train for _, word in line))
    glossary = [row for path in config.glossary for row in read_part(config, (path,))]
    for name, lines in ((TRAIN, train), (DEV, dev)):
        write_pairs(folder / name, [_joined(line) for line in lines])
    write_pairs(folder / GLOSSARY, glossary)
    scanning.write(folder / MONOLINGUAL, other)
    ranked = np.argsort(-np.bincount(other.lines.values), kind="stable")[:_MOST_MADE_WORDS]
    common = [other.words[word] for word in ranked.tolist()] * config.transliterate.respell
    write_pairs(folder / MADE, [(ours, word) for word in common if (ours := respell(word))])
    notes = [f"{count:,} lines dropped: {rule}" for rule, count in dropped.items() if count]
    summary = f"{sum(map(len, train)):,} pairs of words, and {sum(map(len, dev)):,} for dev"
    return {"summary": "\n".join([summary, *notes])}


def _joined(line: Line) -> Pair:
    return " ".join(word for word, _ in line), " ".join(word for _, word in line)


def _set_aside(lines: list[Line], seed: int) -> tuple[list[Line], list[Line]]:
    wanted = min(_DEV_SHARE * sum(map(len, lines)), _LARGEST_DEV)
    shuffled = random.Random(seed).sample(lines, len(lines))
    count = int(np.searchsorted(np.cumsum(list(map(len, shuffled))), wanted))
    # Weights tuned on a handful of words are worse than the usual ones.
    return (shuffled[count:], shuffled[:count]) if wanted >= _SMALLEST_DEV else (lines, [])


def stored_lines(stem: Path) -> list[Line]:
    return [list(zip(*map(str.split, row), strict=True)) for row in stored_pairs(stem)]


def counted_pairs(stem: Path) -> Counter[WordPair]:
    return Counter(pair for line in stored_lines(stem) for pair in line)


def spell_out(words: Path, folder: Path, progress: Progress) -> Report:
    """Write each distinct pair once: a new word is spelt like the rare ones, not the common."""
    pairs = list(counted_pairs(words / TRAIN) + counted_pairs(words / MADE))
    files.write_lines(folder / SOURCE, as_lines(word for word, _ in pairs))
    files.write_lines(folder / TARGET, as_lines(word for _, word in pairs))
    files.write_lines(folder / MONOLINGUAL, as_lines(scanning.read(words / MONOLINGUAL).words))
    files.write_lines(folder / PLACEHOLDER_LINKS, [""] * len(pairs))
    return {"summary": f"{len(pairs):,} distinct pairs"}
