"""The stage that aligns words."""

from functools import partial
from pathlib import Path

from tarjam.config import Config
from tarjam.core.arrays.scanning import Text
from tarjam.core.parallel import Progress
from tarjam.corpus.masked import with_placeholder_links
from tarjam.engines.moses.training_script import align_with
from tarjam.languages.grammar import grammar_of
from tarjam.pipeline.stage import AnyStage, Report, Stage
from tarjam.pipeline.tokenise import read_masked
from tarjam.smt.align.aligner import align
from tarjam.smt.align.links import write_links
from tarjam.smt.align.symmetrise import symmetrise

LINKS = "links"


def align_stage(config: Config, tokens: AnyStage) -> AnyStage:
    settings = {"tool": config.backends.align, "memory": config.budget(tokens.root).at_once}
    work = partial(link_words, config, tokens.folder)
    return Stage("align", tokens.root, work, config.settings("align", "seed") | settings, [tokens])


def link_words(config: Config, tokens: Path, folder: Path, progress: Progress) -> Report:
    masked, heuristic = read_masked(tokens), config.align.symmetrise
    if config.backends.align == "tarjam":
        source, target = masked.source, masked.target
        if grammar_of(config.target)({}).paradigms:
            source, target = _stems(source, config.source), _stems(target, config.target)
        links = symmetrise(*align(source, target, config.seed, progress), heuristic)
    else:
        links = align_with(
            config.backends.align, config.moses, masked.source, masked.target, heuristic
        )
    links = with_placeholder_links(links, masked)
    write_links(folder / LINKS, links)
    return {"summary": f"{len(links.values):,} links"}


def _stems(text: Text, language: str) -> Text:
    """A rare form is linked more surely when it shares the counts of its lemma."""
    grammar = grammar_of(language)(dict(zip(text.words, text.frequencies.tolist(), strict=True)))
    return text.respelt(list(map(grammar.stem, text.words)))
