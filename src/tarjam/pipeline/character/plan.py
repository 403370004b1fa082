"""The stages of a system on characters: those of any phrase-based one, between a few of its own."""

from functools import partial
from typing import Any

from tarjam.config import Config
from tarjam.core.errors import TarjamError
from tarjam.core.project import System
from tarjam.engines.transliterate.orthography import orthography
from tarjam.pipeline.align import align_stage
from tarjam.pipeline.character import corpora as character_corpora
from tarjam.pipeline.character import stages as character_stages
from tarjam.pipeline.clean import CLEAN, input_roles
from tarjam.pipeline.lm import lm_stage
from tarjam.pipeline.phrases import phrases_stage
from tarjam.pipeline.stage import AnyStage, Stage
from tarjam.pipeline.tune import searching_stage

# A word's letters need far less search than a sentence's words. The config's own keys still win.
_DEFAULTS: dict[str, dict[str, Any]] = {
    "decode": {"pop_limit": 20, "distortion_limit": 0, "table_limit": 8},
    "lm": {"order": 6},
    "phrases": {"max_length": 4},
    "tune": {"rounds": 4},
}


def _for_characters(config: Config) -> Config:
    sections = {name: getattr(config, name) for name in _DEFAULTS}
    return config.model_copy(
        update={
            name: section.model_copy(
                update=_DEFAULTS[name] | section.model_dump(exclude_unset=True)
            )
            for name, section in sections.items()
        }
    )


def plan_characters(config: Config, system: System, engine: str) -> AnyStage:
    known, options = orthography(config.source, config.target), config.transliterate
    if config.unit != "character":
        raise TarjamError(f"The {engine} engine only transliterates. It needs unit: character.")
    if config.backends.decode != "tarjam":
        raise TarjamError("With unit: character, tarjam decodes. Remove backends.decode.")
    if options.respell and not known.spellings:
        raise TarjamError(
            f"tarjam has no table to write {config.target} in {config.source}'s letters. "
            "Remove transliterate.respell, and give pairs of words under train."
        )
    config, root = _for_characters(config), system.stages
    tables_known = {name: getattr(known, name) for name in ("letters", "marks", "spellings")}
    words = Stage(
        CLEAN,
        root,
        partial(character_corpora.gather, config),
        {
            **config.settings("source", "target", "seed"),
            **input_roles(config),
            **tables_known,
            "respell": options.respell,
        },
        inputs=config.inputs,
    )
    letters = Stage(
        "tokenise", root, partial(character_corpora.spell_out, words.folder), needs=[words]
    )
    links = align_stage(config, letters)
    if known.letters:
        rules = Stage(
            "rules", root, partial(character_stages.write_rules, known.letters), known.letters
        )
    else:
        learn = partial(character_stages.learn_rules, letters.folder, links.folder)
        rules = Stage("rules", root, learn, needs=[links])
    parts: list[AnyStage] = [rules]
    nbest = None
    if engine != "rules":
        lm, phrases = lm_stage(config, system, letters), phrases_stage(config, letters, links)
        tune = partial(character_stages.tune_speller, config, words.folder, rules, phrases, lm)
        parts = [searching_stage(config, tune, [lm, rules, phrases])]
        if options.rerank:
            count = partial(character_stages.model_words, options.word_order, words.folder)
            parts.append(
                Stage("word_lm", system.lms, count, {"order": options.word_order}, [words])
            )
            nbest = options.nbest
    if config.code_switch:
        parts.append(
            Stage(
                "switches",
                root,
                partial(character_stages.learn_switches, config, words.folder),
                needs=[words],
                inputs=config.code_switch,
            )
        )
    assemble = partial(character_stages.assemble, words.folder, parts, nbest)
    return Stage("rerank", root, assemble, {"nbest": nbest}, [words, *parts])
