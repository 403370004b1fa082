"""The stages of a phrase-based system, and what each depends on."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from tarjam.config import Config
from tarjam.core.project import System
from tarjam.pipeline import clean as gathering
from tarjam.pipeline import corpora
from tarjam.pipeline import lm as language_models
from tarjam.pipeline import phrases as tables
from tarjam.pipeline import tune as tuning
from tarjam.pipeline.stage import Stage


@dataclass(frozen=True)
class Plan:
    corpus: Stage
    tokens: Stage
    lms: list[Stage]
    links: Stage
    phrases: Stage
    model: Stage


def plan(config: Config, system: System) -> Plan:
    root = system.models / "stages"

    def settings(*keys: str) -> dict[str, Any]:
        return config.model_dump(mode="json", include=set(keys))

    corpus = Stage(
        "corpus",
        root,
        partial(gathering.gather, config),
        {**settings("source", "target", "clean"), **input_roles(config)},
        inputs=config.inputs,
    )
    tokens = Stage(
        "tokenise", root, partial(corpora.tokenise, config, corpus.folder), needs=[corpus]
    )
    lm = config.lm
    words = partial(language_models.over_words, config, tokens.folder)
    shape = lm.model_dump(include={"order", "min_count"})
    lms = [Stage("lm", system.lms, words, {**shape, "tool": config.backends.lm}, [tokens])]
    at_once = {"memory": config.budget(root).at_once}
    if lm.classes and config.backends.decode != "moses2":  # which cannot look classes up
        classes = partial(language_models.over_classes, config, tokens.folder)
        shape = lm.model_dump(exclude={"order"}) | at_once
        lms.append(Stage("classes", system.lms, classes, shape, [tokens]))
    links = Stage(
        "align",
        root,
        partial(tables.link_words, config, tokens.folder),
        {**settings("align", "seed"), "tool": config.backends.align, **at_once},
        [tokens],
    )
    phrases = Stage(
        "phrases",
        root,
        partial(tables.build_tables, config, tokens.folder, links.folder),
        {**settings("phrases"), "tool": config.backends.phrases, "context": config.learns_context},
        [links],
    )
    model = Stage(
        "tune",
        root,
        partial(tuning.assemble, config, corpus, tokens, phrases, lms),
        settings("decode", "tune", "seed"),
        [*lms, phrases],
    )
    return Plan(corpus, tokens, lms, links, phrases, model)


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
