"""The stage that gathers a model's files into one folder, and tunes its weights."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NotRequired

from tarjam.config import Config
from tarjam.core.arrays.scanning import Text
from tarjam.core.parallel import Progress
from tarjam.engines.phrase.confidence import save_confidence
from tarjam.engines.phrase.loading import engine_over
from tarjam.languages.sides import PARSER
from tarjam.metrics.sacre import scores
from tarjam.pipeline.corpora import DEV
from tarjam.pipeline.lm import CLASS_LM, CLASSES, Estimated
from tarjam.pipeline.phrases import Tables
from tarjam.pipeline.stage import AnyStage, Report, Stage, Work
from tarjam.segment import as_written
from tarjam.smt.decode import ini as roles
from tarjam.smt.decode.export import export
from tarjam.smt.decode.features.vector import OWN_FEATURES
from tarjam.smt.decode.ini import Feature, Ini
from tarjam.smt.decode.loading import (
    load_decoder,
    load_language_model,
    stored_settings,
    with_weights,
)
from tarjam.smt.phrases.text import PHRASE_TABLE, REORDERING_TABLE
from tarjam.smt.tune.rounds import tune
from tarjam.store.models import FORMS, GLOSSARY, INI, MEMORY, link_into, stored_pairs
from tarjam.tex.inline import read_line

TUNE, UNTUNED = "tune", "no dev set, so the usual weights"
_TUNING_POP_LIMIT = 100


class Tuned(Report):
    dev: NotRequired[dict[str, float]]  # scores, by metric
    domain: NotRequired[dict[str, float]]  # on the in-domain part of dev
    rounds: NotRequired[list[float]]  # BLEU after each


def tune_stage(
    config: Config,
    corpus: AnyStage,
    tokens: AnyStage,
    phrases: Stage[Tables],
    lms: Sequence[Stage[Estimated]],
) -> Stage[Tuned]:
    return searching_stage(
        config, partial(assemble, config, corpus, tokens, phrases, lms), [*lms, phrases]
    )


def searching_stage(config: Config, work: Work[Tuned], needs: Sequence[AnyStage]) -> Stage[Tuned]:
    return Stage(TUNE, needs[-1].root, work, config.settings("decode", "tune", "seed"), needs)


def listed(scores: dict[str, float]) -> str:
    return ", ".join(f"{name} {score:.1f}" for name, score in scores.items())


def assemble(
    config: Config,
    corpus: AnyStage,
    tokens: AnyStage,
    phrases: Stage[Tables],
    lms: Sequence[Stage[Estimated]],
    folder: Path,
    progress: Progress,
) -> Tuned:
    for stage in (phrases, *lms):
        stage.link_into(folder)
    link_into(folder, [tokens.folder / FORMS, *corpus.folder.glob(f"{GLOSSARY}.*")])
    link_into(folder, [*corpus.folder.glob(MEMORY), *tokens.folder.glob(PARSER)])
    ini = first_guess(config, phrases, lms, folder)
    if config.backends.decode != "tarjam":
        export(ini)
    dev = stored_pairs(corpus.folder / DEV)
    if not dev:
        ini.write(folder / INI)
        return {"summary": UNTUNED}
    settings = stored_settings(ini)
    decoder = load_decoder(
        ini, replace(settings, pop_limit=min(settings.pop_limit, _TUNING_POP_LIMIT))
    )
    engine, segments = engine_over(decoder, folder), [read_line(line) for line, _ in dev]
    references = [engine.target.sentence(read_line(reference)).tokens for _, reference in dev]
    requests = [question.request for question in engine.questions(segments)]
    tuned = tune(
        decoder,
        requests,
        references,
        seed=config.seed,
        progress=progress,
        unit=config.tune.unit or engine.target.language.tuned_on,
        **config.tune.model_dump(exclude={"unit"}),
    )
    with_weights(ini, tuned.weights).write(folder / INI)
    engine.searcher = decoder.reweighted(tuned.weights)
    bests = [best for (best,) in engine.translate_segments(segments)]
    save_confidence(folder, segments, bests)
    translations = [as_written(best.pieces) for best in bests]
    found = scores(translations, [reference for _, reference in dev])
    lm = load_language_model(folder / lms[0].report["file"])
    perplexity = lm.perplexity(Text.of([" ".join(tokens) for tokens in references]))
    summary = f"dev {listed(found)}, perplexity {perplexity:.1f}"
    return {"summary": summary, "dev": found, "rounds": tuned.bleu_by_round}


def first_guess(
    config: Config, phrases: Stage[Tables], lms: Sequence[Stage[Estimated]], folder: Path
) -> Ini:
    """These weights are close to those that tuning finds, and serve where there is no dev set."""
    factors = {"input-factor": "0", "output-factor": "0"}
    count = phrases.report["scores"]
    table = {
        "num-features": str(count),
        "path": PHRASE_TABLE,
        "table-limit": str(config.decode.table_limit),
    }
    reordering = {"num-features": "6", "type": roles.REORDERING_TYPE, "path": REORDERING_TABLE}
    features = [
        Feature(roles.UNKNOWN_PENALTY, "UnknownWordPenalty0", {}, [1.0]),
        Feature(roles.WORD_PENALTY, "WordPenalty0", {}, [-0.25]),
        Feature(roles.PHRASE_PENALTY, "PhrasePenalty0", {}, [0.0]),
        Feature(
            "PhraseDictionaryMemory",
            "TranslationModel0",
            table | factors,
            [0.06, 0.04, 0.08, 0.04] + [0.02] * (count - 4),
        ),
        Feature("LexicalReordering", "LexicalReordering0", reordering | factors, [0.05] * 6),
        Feature(roles.DISTORTION, "Distortion0", {}, [0.03]),
    ]
    for number, lm in enumerate(lms):
        arpa = lm.report["file"]
        if over_classes := arpa == CLASS_LM:
            classes = {
                "num-features": "0",
                "path": CLASSES,
                "input-factor": "0",
                "output-factor": "1",
            }
            features.append(Feature("Generation", "WordClasses0", classes))
        arguments = {
            "factor": str(int(over_classes)),
            "path": arpa,
            "order": str(lm.report["order"]),
        }
        features.append(Feature("KENLM", f"LM{number}", arguments, [0.03 if number else 0.08]))
    settings = {
        "search-algorithm": ["1"],
        "cube-pruning-pop-limit": [str(config.decode.pop_limit)],
        "distortion-limit": [str(config.decode.distortion_limit)],
    }
    own = dict.fromkeys(OWN_FEATURES, 0.03) if config.learns_context else {}
    return Ini(folder / INI, features, settings, own)
