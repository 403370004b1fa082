"""The stage that turns the cleaned corpora into masked tokens."""

import gc
from functools import partial
from pathlib import Path

from tarjam.config import Config
from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.parallel import Progress
from tarjam.corpus.masked import Masked, mask, rewritten, words_of
from tarjam.languages.preprocessor import Preprocessor
from tarjam.languages.sides import PARSER, load_sides, save_sides, tokeniser_for
from tarjam.pipeline.corpora import MONOLINGUAL, PLACEHOLDER_LINKS, SOURCE, TARGET
from tarjam.pipeline.stage import AnyStage, Report, Stage
from tarjam.smt.align.links import read_links, write_links
from tarjam.store.models import FORMS, link_into


def tokenise_stage(config: Config, clean: AnyStage, parse: list[AnyStage]) -> AnyStage:
    work = partial(_tokenise, config, clean.folder, parse)
    return Stage("tokenise", clean.root, work, needs=[clean, *parse])


def _tokenise(
    config: Config, corpus: Path, parse: list[AnyStage], folder: Path, progress: Progress
) -> Report:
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
    source_preprocessor = Preprocessor.learn(source, config.source, is_source=True)
    target_preprocessor = Preprocessor.learn(
        scanning.Text.join([target, monolingual]), config.target, is_source=False
    )
    masked = mask(source, target, source_preprocessor, target_preprocessor)
    save_sides(folder / FORMS, source_preprocessor, target_preprocessor)
    for stage in parse:
        link_into(folder, [stage.folder / PARSER])
        masked = rewritten(masked, load_sides(folder / FORMS)[0])
    scanning.write(folder / SOURCE, masked.source)
    scanning.write(folder / TARGET, masked.target)
    scanning.write(folder / MONOLINGUAL, target_preprocessor.apply(monolingual))
    write_links(folder / PLACEHOLDER_LINKS, masked.placeholder_links)
    sizes = len(masked.source.words), len(masked.target.words)
    return {"summary": "vocabulary of {:,} source and {:,} target words".format(*sizes)}


def read_masked(tokens: Path) -> Masked:
    source, target = scanning.read(tokens / SOURCE), scanning.read(tokens / TARGET)
    return Masked(
        source, target, read_links(tokens / PLACEHOLDER_LINKS, source.lines, target.lines)
    )
