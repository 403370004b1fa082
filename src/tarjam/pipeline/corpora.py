"""Reading a config's corpora, and the stage that turns them into masked tokens."""

import gc
from collections.abc import Iterable, Iterator
from pathlib import Path

from tarjam.config import Config
from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.errors import InputError
from tarjam.core.parallel import Progress
from tarjam.corpus.clean import Cleaner
from tarjam.corpus.masked import Masked, mask, words_of
from tarjam.corpus.read import Pair, stream_pairs, stream_parallel
from tarjam.languages.forms import Forms
from tarjam.languages.sides import save_sides, tokeniser_for
from tarjam.languages.table import language
from tarjam.pipeline.stage import Report
from tarjam.smt.align.links import read_links, write_links
from tarjam.store.models import FORMS

SOURCE, TARGET, MONOLINGUAL = "train.source", "train.target", "monolingual.target"
DEV, PLACEHOLDER_LINKS = "dev", "placeholder-links"


def cleaner_for(config: Config) -> Cleaner:
    return Cleaner(language(config.source), language(config.target), **config.clean.model_dump())


def read_part(config: Config, part: tuple[Path, ...]) -> list[Pair]:
    return list(stream_part(config, part))


def complete_pairs(config: Config, parts: Iterable[tuple[Path, ...]]) -> list[Pair]:
    """Return the pairs that have both sides."""
    return [pair for part in parts for pair in stream_part(config, part) if all(pair)]


def stream_part(config: Config, part: tuple[Path, ...]) -> Iterator[Pair]:
    sides, is_empty = (language(config.source), language(config.target)), True
    for pair in stream_parallel(*part) if len(part) == 2 else stream_pairs(part[0], *sides):
        is_empty = is_empty and not all(pair)
        yield pair
    if is_empty:
        raise InputError(
            part[0], None, "this corpus is empty. Add pairs, or remove it from the config."
        )


def tokenise(config: Config, corpus: Path, folder: Path, progress: Progress) -> Report:
    ours, theirs = (
        tokeniser_for(config.source, config.target),
        tokeniser_for(config.target, config.source),
    )
    source = words_of(files.stream_lines(corpus / SOURCE), ours)
    progress(0.3)
    target = words_of(files.stream_lines(corpus / TARGET), theirs)
    monolingual = words_of(files.stream_lines(corpus / MONOLINGUAL), theirs)
    del ours, theirs
    gc.collect()  # their caches are large, and in a cycle
    progress(0.7)
    source_forms = Forms.learn(source, config.source, is_source=True)
    target_forms = Forms.learn(
        scanning.Text.join([target, monolingual]), config.target, is_source=False
    )
    masked = mask(source, target, source_forms, target_forms)
    save_sides(folder / FORMS, source_forms, target_forms)
    scanning.write(folder / SOURCE, masked.source)
    scanning.write(folder / TARGET, masked.target)
    scanning.write(folder / MONOLINGUAL, target_forms.apply(monolingual))
    write_links(folder / PLACEHOLDER_LINKS, masked.placeholder_links)
    return {
        "words": [len(text.lines.values) for text in (masked.source, masked.target)],
        "vocabulary": [len(masked.source.words), len(masked.target.words)],
    }


def read_masked(tokens: Path) -> Masked:
    source, target = scanning.read(tokens / SOURCE), scanning.read(tokens / TARGET)
    return Masked(
        source, target, read_links(tokens / PLACEHOLDER_LINKS, source.lines, target.lines)
    )
