"""The stage that tells a domain's text from the rest, and settles its dev set.

Pairs that are held out stay among the tokens and the links, and are only masked. So they can be
put back when every choice has been made, and nothing is aligned twice.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from tarjam.config import Config
from tarjam.core import files
from tarjam.core.arrays import scanning, store
from tarjam.core.arrays.ragged import Array
from tarjam.core.arrays.scanning import Text
from tarjam.core.parallel import Progress
from tarjam.core.resources.shards import spread_lines
from tarjam.corpus.clean import Cleaner
from tarjam.corpus.masked import words_of
from tarjam.corpus.read import Pair, read_sentences
from tarjam.languages.sides import Side, load_sides
from tarjam.languages.table import code_pages
from tarjam.pipeline.clean import Cleaned
from tarjam.pipeline.corpora import (
    DEV,
    MONOLINGUAL,
    SOURCE,
    TARGET,
    cleaner_for,
    complete_pairs,
    read_part,
)
from tarjam.pipeline.stage import AnyStage, Report, Stage
from tarjam.store.models import (
    FORMS,
    pairs_at,
    stored_pairs,
    stream_stored_pairs,
    write_pairs,
)

Item = TypeVar("Item")

DOMAIN_DEV, SOURCE_SENTENCES = "domain-dev", "sentences.source"
IN_DOMAIN, GENERAL = "in-domain", "general"
FEWEST_TO_JUDGE = 30  # dev pairs
_ROWS, _LM_DEV, _SOURCE_TEXT, _TARGET_TEXT = "rows", "lm-dev", "text.source", "text.target"
_HELD_SHARE, _MOST_HELD, _SHORTEST_HELD = 0.2, 500, 4
_ENOUGH_TO_TUNE = 400  # with fewer of the domain's pairs, the config's dev set joins them


class Marked(Report):
    held: int  # sentences that are held out until the end
    can_judge: bool  # whether dev can show what the domain gains


def tokens_of(sentences: Sequence[str], side: Side) -> Text:
    return side.preprocessor.apply(words_of(sentences, side.tokeniser))


def mark_domain(
    config: Config, corpus: Stage[Cleaned], tokens: AnyStage, folder: Path, progress: Progress
) -> Marked:
    options, generator = config.adapt, random.Random(config.seed)
    pairs = partial(stream_stored_pairs, corpus.folder / SOURCE)
    usual_dev = stored_pairs(corpus.folder / DEV)
    given = complete_pairs(config, ((path,) for path in options.dev))
    for_good = cleaner_for(config)
    for_good.hold_out(given)
    excluded = _matching(for_good, pairs())
    in_domain = _in_domain(corpus.report, len(excluded))
    for part in config.parts(config.test):
        for_good.hold_out(read_part(config, part))
    for_good.hold_out(usual_dev)
    sources, targets = (
        _text(paths, for_good, code_pages(config.source, config.target))
        for paths in (options.source_text, options.target_text)
    )

    held_pairs, held_lines = list[Pair](), list[str]()
    if not given and (options.hold_out or not usual_dev):
        is_long = np.fromiter((_is_sentence(source) for source, _ in pairs()), np.bool_)
        own = np.flatnonzero(in_domain & is_long)
        held_pairs = pairs_at(
            corpus.folder / SOURCE, own[_hold_out(range(len(own)), generator)].tolist()
        )
        held_lines = _hold_out(list(filter(_is_sentence, targets)), generator)
    for_now = cleaner_for(config)
    for_now.hold_out([*held_pairs, *zip(held_lines, held_lines, strict=True)])
    domain_dev = given or held_pairs
    lm_dev = [target for _, target in domain_dev] + held_lines
    if len(domain_dev) < _ENOUGH_TO_TUNE:
        dev = domain_dev + usual_dev
        # As many again, so that a little text of the domain does not take over the whole model.
        count = min(len(lm_dev) or len(usual_dev), len(usual_dev))
        lm_dev += [target for _, target in generator.sample(usual_dev, count)]
    else:
        dev = domain_dev

    # This folder stands in for the corpus stage's when the model is put together.
    corpus.link_into(folder)
    write_pairs(folder / DEV, dev if usual_dev or len(dev) >= FEWEST_TO_JUDGE else [])
    write_pairs(folder / DOMAIN_DEV, domain_dev)
    files.write_lines(folder / SOURCE_SENTENCES, sources)
    ours, theirs = load_sides(tokens.folder / FORMS)
    scanning.write(folder / _SOURCE_TEXT, tokens_of(sources, ours))
    scanning.write(folder / _TARGET_TEXT, tokens_of(targets, theirs))
    scanning.write(folder / _LM_DEV, tokens_of(lm_dev, theirs))
    rows = {
        "in-domain": in_domain,
        "excluded": excluded,
        "held": _matching(for_now, pairs()),
        "held-text": np.array(list(map(for_now.is_held_out, targets)), np.bool_),
    }
    store.save(folder / _ROWS, rows)
    sizes = {
        "in-domain pairs": int(in_domain.sum()),
        "general pairs": int((~in_domain).sum()),
        "source sentences": len(sources),
        "target sentences": len(targets),
        "held out until the end": len(held_pairs) + len(held_lines),
    }
    return {
        "held": len(held_pairs) + len(held_lines),
        "can_judge": len(domain_dev) >= FEWEST_TO_JUDGE or not (options.hold_out or given),
        "summary": ", ".join(f"{size:,} {name}" for name, size in sizes.items() if size),
    }


def _in_domain(report: Cleaned, size: int) -> Array:
    """Where no corpus is marked general, only monolingual text can be of the domain."""
    flags = [corpus["domain"] == "in" for corpus in report["corpora"]]
    if all(flags):
        return np.zeros(size, np.bool_)
    rows = np.repeat(flags, [corpus["pairs"] for corpus in report["corpora"]])
    return np.append(rows, np.ones(size - len(rows), np.bool_))  # the glossary


def _matching(cleaner: Cleaner, pairs: Iterable[Pair]) -> Array:
    return np.concatenate(list(spread_lines(partial(_are_held_out, cleaner), pairs)))


def _are_held_out(cleaner: Cleaner, pairs: Sequence[Pair]) -> Array:
    return np.array([any(map(cleaner.is_held_out, pair)) for pair in pairs], np.bool_)


def _text(paths: Sequence[Path], cleaner: Cleaner, pages: Sequence[str]) -> list[str]:
    lines = dict.fromkeys(line for path in paths for line in read_sentences(path, pages))
    return [line for line in lines if not cleaner.is_held_out(line)]


def _is_sentence(text: str) -> bool:
    return len(text.split()) >= _SHORTEST_HELD


def _hold_out(items: Sequence[Item], generator: random.Random) -> list[Item]:
    return generator.sample(items, min(int(_HELD_SHARE * len(items)), _MOST_HELD))


@dataclass(frozen=True)
class Domain:
    """What the later stages may learn from, in tokens."""

    tokens: Path
    folder: Path
    with_held_out: bool = False

    @cached_property
    def source(self) -> Text:
        return scanning.read(self.tokens / SOURCE)

    @cached_property
    def target(self) -> Text:
        return scanning.read(self.tokens / TARGET)

    @cached_property
    def _flags(self) -> dict[str, Array]:
        return store.load(self.folder / _ROWS)

    def rows(self, domain: str) -> Array:
        flags = self._flags
        usable = ~flags["excluded"] & (~flags["held"] | self.with_held_out)
        return np.flatnonzero(usable & (flags["in-domain"] == (domain == IN_DOMAIN)))

    @property
    def dev(self) -> Text:
        """Target text, for perplexities."""
        return scanning.read(self.folder / _LM_DEV)

    @property
    def source_text(self) -> Text:
        return scanning.read(self.folder / _SOURCE_TEXT)

    @property
    def target_text(self) -> Text:
        usable = ~self._flags["held-text"] | self.with_held_out
        return scanning.read(self.folder / _TARGET_TEXT).take(np.flatnonzero(usable))

    def targets(self, general_rows: Array) -> dict[str, Text]:
        """Return each kind of target text that there is, all over one vocabulary."""
        texts = {
            IN_DOMAIN: self.target.take(self.rows(IN_DOMAIN)),
            GENERAL: self.target.take(general_rows),
            "monolingual": scanning.read(self.tokens / MONOLINGUAL),
            "target text": self.target_text,
        }
        texts = {name: text.compacted() for name, text in texts.items() if len(text.lines.values)}
        joined = Text.join(list(texts.values()))
        edges = np.cumsum([0, *(text.lines.size for text in texts.values())]).tolist()
        return {
            name: joined.between(first, last)
            for name, first, last in zip(texts, edges, edges[1:], strict=False)
        }
