"""Reading a config's corpora, and the names of the files that stages keep text in."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from tarjam.config import Config
from tarjam.core.errors import InputError
from tarjam.corpus.clean import Cleaner
from tarjam.corpus.read import Pair, stream_pairs, stream_parallel
from tarjam.languages.table import code_pages, language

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
    pages = code_pages(config.source, config.target)
    pairs = stream_parallel(part[0], part[1], pages) if part[1:] else stream_pairs(part[0], *sides)
    for pair in pairs:
        is_empty = is_empty and not all(pair)
        yield pair
    if is_empty:
        raise InputError(
            part[0], None, "this corpus is empty. Add pairs, or remove it from the config."
        )
