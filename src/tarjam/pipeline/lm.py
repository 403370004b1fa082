"""The stages that estimate language models, over words and over word classes."""

from pathlib import Path

from tarjam.config import Config
from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.arrays.scanning import Text
from tarjam.core.parallel import Progress
from tarjam.engines.moses.language_models import estimate_with
from tarjam.pipeline.corpora import MONOLINGUAL, TARGET
from tarjam.pipeline.stage import Report
from tarjam.smt.decode.compiled import save_beside
from tarjam.smt.ngram.arpa import arpa_chunks, read_arpa
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.classes import word_classes
from tarjam.smt.ngram.estimate import estimate
from tarjam.smt.ngram.table import NgramTable

WORD_LM, CLASS_LM, CLASSES = "words.arpa", "classes.arpa", "classes.txt"


def target_text(tokens: Path) -> Text:
    return Text.join([scanning.read(tokens / name) for name in (TARGET, MONOLINGUAL)])


def write_model(table: NgramTable, arpa: Path) -> Report:
    files.write_chunks(arpa, arpa_chunks(table))
    return _compile(table, arpa)


def _compile(table: NgramTable, arpa: Path) -> Report:
    save_beside(LanguageModel.compile(table), [arpa])
    return {"order": table.order, "ngrams": len(table.ngrams.word)}


def over_words(config: Config, tokens: Path, folder: Path, progress: Progress) -> Report:
    text, order, arpa = target_text(tokens), config.lm.order, folder / WORD_LM
    if config.backends.lm == "tarjam":
        return write_model(estimate(text, order, config.lm.min_count), arpa)
    estimate_with(config.backends.lm, config.moses, text, order, arpa)
    return _compile(read_arpa(arpa), arpa)


def over_classes(config: Config, tokens: Path, folder: Path, progress: Progress) -> Report:
    text, options = target_text(tokens), config.lm
    text = text.respelt(write_classes(text, options.classes, folder))
    progress(0.3)
    return write_model(estimate(text, options.class_order, options.min_count), folder / CLASS_LM)


def write_classes(text: Text, count: int, folder: Path) -> list[str]:
    """Return the name of each word's class."""
    classes = [f"c{number}" for number in word_classes(text, count).tolist()]
    files.write_lines(folder / CLASSES, map(" ".join, zip(text.words, classes, strict=True)))
    return classes
