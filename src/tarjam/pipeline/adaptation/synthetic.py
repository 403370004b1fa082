"""The stage of self-training: translate the domain's source text, and align the surer pairs."""

from pathlib import Path

import numpy as np

from tarjam.adapt.self_training import confident_pairs
from tarjam.config import Config
from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.arrays.ragged import Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.core.project import CHAT_ENGINE
from tarjam.corpus.masked import Masked, mask, rewritten, words_of
from tarjam.engines.chat.settings import URL, ChatSettings
from tarjam.engines.registry import load_engine
from tarjam.languages.sides import load_sides
from tarjam.pipeline.adaptation.domain import SOURCE_SENTENCES, Domain
from tarjam.pipeline.align import LINKS, link_words
from tarjam.pipeline.corpora import PLACEHOLDER_LINKS, SOURCE, TARGET, cleaner_for
from tarjam.pipeline.stage import Report
from tarjam.pipeline.tokenise import read_masked
from tarjam.segment import Engine, as_written
from tarjam.smt.align.links import read_links, write_links
from tarjam.store.models import FORMS, Model, write_pairs
from tarjam.tex.inline import read_line

_COMPANY = 10_000  # real pairs that are aligned beside the synthetic ones, to steady the aligner


class Synthetic(Report):
    pairs: int


def write_synthetic(
    config: Config, domain: Domain, teacher: Path, folder: Path, progress: Progress
) -> Synthetic:
    name, cleaner = config.adapt.teacher, cleaner_for(config)
    engine = load_engine(model := Model.trained_by(config, name, teacher))
    sentences = files.read_lines(domain.folder / SOURCE_SENTENCES)
    fitting = [line for line in sentences if len(line.split()) <= config.clean.max_words]
    if name == CHAT_ENGINE:
        pairs = cleaner.clean(_by_chat(config, engine, model, fitting))
    else:
        pairs = cleaner.clean(confident_pairs(engine, fitting, lambda share: progress(0.8 * share)))
    write_pairs(folder / "pairs", pairs)

    ours, theirs = load_sides(domain.tokens / FORMS)
    new = mask(
        words_of([source for source, _ in pairs], ours.tokeniser),
        words_of([target for _, target in pairs], theirs.tokeniser),
        ours.preprocessor,
        theirs.preprocessor,
    )
    new = rewritten(new, ours)
    real = read_masked(domain.tokens)
    rows = np.random.default_rng(config.seed).permutation(real.source.lines.size)[:_COMPANY]
    both = Masked(
        Text.join([new.source, real.source.take(rows)]),
        Text.join([new.target, real.target.take(rows)]),
        Ragged.join([new.placeholder_links, real.placeholder_links.take(rows)]),
    )
    scanning.write(folder / SOURCE, both.source)
    scanning.write(folder / TARGET, both.target)
    write_links(folder / PLACEHOLDER_LINKS, both.placeholder_links)
    link_words(config, folder, folder, lambda share: progress(0.8 + 0.2 * share))
    summary = f"{len(pairs):,} of {len(sentences):,} translations by the {name} engine kept"
    return {"pairs": len(pairs), "summary": summary}


def _by_chat(
    config: Config, fallback: Engine, model: Model, lines: list[str]
) -> list[tuple[str, str]]:
    """Return all the answers that pass the checks."""
    from tarjam.engines.chat.loading import chat_engine

    settings = ChatSettings.choose(config.chat)
    # Any command may train, and a config chooses both the files and the address.
    if not (settings.is_confirmed or settings.is_local):
        raise TarjamError(
            f"This config would send adapt.source_text to {settings.url}. "
            f"To allow it, set {URL} to that address."
        )
    cores = list(map(read_line, lines))
    found = chat_engine(settings, fallback, model).ask(cores, [True] * len(cores))
    return [
        (line, as_written(found[core]))
        for line, core in zip(lines, cores, strict=True)
        if core in found
    ]


def read_synthetic(folder: Path, count: int) -> tuple[Text, Text, Ragged]:
    source, target, _ = read_masked(folder)
    links, rows = read_links(folder / LINKS, source.lines, target.lines), np.arange(count)
    return source.take(rows), target.take(rows), links.take(rows)
