"""The stage that extracts and scores phrase pairs, and learns the source context models."""

from functools import partial
from pathlib import Path

import numpy as np

from tarjam.config import Config
from tarjam.core.arrays import store
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.core.parallel import Progress
from tarjam.engines.moses.training_script import tables_with_moses
from tarjam.meaning.markers import lexicon
from tarjam.pipeline.align import LINKS
from tarjam.pipeline.context import learn_context
from tarjam.pipeline.roles import roles_of
from tarjam.pipeline.stage import AnyStage, Report, Stage
from tarjam.pipeline.tokenise import read_masked
from tarjam.smt.align.links import read_links
from tarjam.smt.decode.compiled import compiled_form
from tarjam.smt.phrases.bitext import Aligned
from tarjam.smt.phrases.faithful import are_faithful, mark_content, without_stray_negations
from tarjam.smt.phrases.lexical import WordCounts, count_words
from tarjam.smt.phrases.score import Scorer, Scoring
from tarjam.smt.phrases.table import LONGEST_PHRASE, PhraseTable
from tarjam.smt.phrases.text import PHRASE_TABLE

WORD_COUNTS = "word-counts"
_LARGE_CORPUS = 400_000  # words


class Tables(Report):
    pairs: int
    scores: int  # of each pair


def phrases_stage(config: Config, tokens: AnyStage, links: AnyStage) -> Stage[Tables]:
    work = partial(_build_tables, config, tokens.folder, links.folder)
    settings = {"tool": config.backends.phrases, "context": config.learns_context}
    return Stage("phrases", links.root, work, config.settings("phrases") | settings, [links])


def _build_tables(
    config: Config, tokens: Path, aligned: Path, folder: Path, progress: Progress
) -> Tables:
    source, target, _ = read_masked(tokens)
    links = read_links(aligned / LINKS, source.lines, target.lines)
    return write_phrase_tables(config, tokens, source, target, links, folder, progress)


def write_phrase_tables(
    config: Config,
    tokens: Path,
    source: Text,
    target: Text,
    links: Ragged,
    folder: Path,
    progress: Progress,
    weights: Array | None = None,
    in_domain: Array | None = None,
) -> Tables:
    """`weights` and `in_domain` are of sentence pairs. Moses's scorer is not given them."""
    roles = roles_of(config, source.words, target.words)
    links = without_stray_negations(source.lines, target.lines, links, roles)
    if all(lexicon(code).knows_grammar for code in (config.source, config.target)):
        mark_content(source.lines, target.lines, links, roles)
    if config.backends.phrases == "tarjam":
        scoring = Scoring(
            domain=in_domain is not None,
            roles=roles,
            max_singleton_length=config.phrases.max_singleton_length or _singleton_length(source),
            **config.phrases.model_dump(exclude={"max_singleton_length"}),
        )
        corpus = Aligned.of(source.lines, target.lines, links, weights, in_domain)
        scorer = Scorer(corpus, source.words, target.words, scoring)
        parts, counts = scorer.parts(progress), scorer.word_counts
        table = PhraseTable.joined(parts, source.words, target.words)
    else:
        table = _tables_by_moses(config, source, target, links)
        counts = _word_counts(source, target, links, table)
        target = _numbered_as(table.target_words, target)
    table.save(compiled_form(folder / PHRASE_TABLE))
    store.save(folder / WORD_COUNTS, counts._asdict())
    summary = f"{table.size:,} phrase pairs, each with reordering scores"
    report = Tables(summary=summary, pairs=table.size, scores=table.entries.scores.shape[1])
    del table
    if config.learns_context:
        learn_context(tokens, source, target, links, folder)
    return report


def _singleton_length(source: Text) -> int:
    """Most pairs are long and seen once. In a large corpus, shorter ones can do their work."""
    return 2 if len(source.lines.values) > _LARGE_CORPUS else LONGEST_PHRASE


def _tables_by_moses(config: Config, source: Text, target: Text, links: Ragged) -> PhraseTable:
    options = config.phrases
    table = tables_with_moses(
        config.moses, source, target, links, options.max_length, options.smoothing
    )
    roles, entries = roles_of(config, table.source_words, table.target_words), table.entries
    sources = table.sources.take(table.source_of_entry)
    faithful = are_faithful(sources, entries.targets, entries.links, roles)
    return table.keeping(np.flatnonzero(faithful))


def _numbered_as(words: list[str], text: Text) -> Text:
    return Text.join([Text(Ragged.of([]), words), text])


def _word_counts(source: Text, target: Text, links: Ragged, table: PhraseTable) -> WordCounts:
    """Count links under the numbers that a table read from text has given the words."""
    ours = _numbered_as(table.source_words, source).lines
    theirs = _numbered_as(table.target_words, target).lines
    counts = count_words(Aligned.of(ours, theirs, links).shards())
    listed = (counts.source <= len(table.source_words)) & (counts.target <= len(table.target_words))
    return WordCounts(*(column[listed] for column in counts))
