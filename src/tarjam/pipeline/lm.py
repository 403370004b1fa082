"""The stages that estimate language models, over words and over word classes."""

from functools import partial
from pathlib import Path

from tarjam.config import Config
from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.arrays.scanning import Text
from tarjam.core.parallel import Progress
from tarjam.core.project import System
from tarjam.engines.moses.language_models import estimate_with
from tarjam.pipeline.corpora import MONOLINGUAL, TARGET
from tarjam.pipeline.stage import AnyStage, Report, Stage
from tarjam.smt.decode.compiled import compiled_form
from tarjam.smt.ngram.arpa import read_arpa
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.classes import word_classes
from tarjam.smt.ngram.estimate import estimate
from tarjam.smt.ngram.table import NgramTable
from tarjam.store.models import WORD_LM

CLASS_LM, CLASSES = "classes.arpa", "classes.txt"


class Estimated(Report):
    order: int
    file: str  # its name in moses.ini


def lm_stage(config: Config, system: System, tokens: AnyStage) -> Stage[Estimated]:
    settings = config.lm.model_dump(include={"order", "min_count"}) | {"tool": config.backends.lm}
    return Stage("lm", system.lms, partial(over_words, config, tokens.folder), settings, [tokens])


def class_lm_stages(config: Config, system: System, tokens: AnyStage) -> list[Stage[Estimated]]:
    """Return the stage of the LM over word classes, if the system has one."""
    if not config.lm.classes or config.backends.decode == "moses2":  # which cannot look them up
        return []
    memory = config.budget(tokens.root).at_once
    settings = config.lm.model_dump(exclude={"order"}) | {"memory": memory}
    work = partial(over_classes, config, tokens.folder)
    return [Stage("classes", system.lms, work, settings, [tokens])]


def target_text(tokens: Path) -> Text:
    return Text.join([scanning.read(tokens / name) for name in (TARGET, MONOLINGUAL)])


def write_model(table: NgramTable, arpa: Path) -> Estimated:
    LanguageModel.compile(table).save(compiled_form(arpa))
    summary = f"{len(table.ngrams.word):,} n-grams up to order {table.order}"
    return {"summary": summary, "order": table.order, "file": arpa.name}


def over_words(config: Config, tokens: Path, folder: Path, progress: Progress) -> Estimated:
    text, order, arpa = target_text(tokens), config.lm.order, folder / WORD_LM
    if config.backends.lm == "tarjam":
        return write_model(estimate(text, order, config.lm.min_count), arpa)
    estimate_with(config.backends.lm, config.moses, text, order, arpa)
    return write_model(read_arpa(arpa), arpa)


def over_classes(config: Config, tokens: Path, folder: Path, progress: Progress) -> Estimated:
    text, options = target_text(tokens), config.lm
    text = text.respelt(write_classes(text, options.classes, folder))
    progress(0.3)
    return write_model(estimate(text, options.class_order, options.min_count), folder / CLASS_LM)


def write_classes(text: Text, count: int, folder: Path) -> list[str]:
    """Return the name of each word's class."""
    classes = [f"c{number}" for number in word_classes(text, count).tolist()]
    files.write_lines(folder / CLASSES, map(" ".join, zip(text.words, classes, strict=True)))
    return classes
