"""The stage that learns the English tagger and parser from a treebank."""

from functools import partial
from pathlib import Path

from tarjam.config import Config
from tarjam.core.errors import InputError
from tarjam.core.parallel import Progress
from tarjam.core.project import System
from tarjam.languages.english.parser import Parser
from tarjam.languages.english.treebank import read_treebank
from tarjam.languages.sides import PARSER
from tarjam.pipeline.stage import AnyStage, Report, Stage


def parse_stages(config: Config, system: System) -> list[AnyStage]:
    """There is none without a treebank."""
    work = partial(_learn, config.treebanks)
    stage = Stage("parse", system.stages, work, inputs=config.treebanks)
    return [stage] if config.treebanks else []


def _learn(paths: list[Path], folder: Path, progress: Progress) -> Report:
    treebank = [parse for path in paths for parse in read_treebank(path)]
    if not treebank:
        raise InputError(paths[0], None, "this treebank has no sentence. Give a CoNLL-U file.")
    Parser.learn(treebank, progress).save(folder / PARSER)
    return {"summary": f"a tagger and parser from {len(treebank):,} sentences"}
