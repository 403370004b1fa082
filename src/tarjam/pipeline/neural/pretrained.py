"""The stage that makes a pretrained model ready, fine-tuned on what `adapt` has added."""

from functools import partial
from pathlib import Path

from tarjam.config import Config
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.core.project import System
from tarjam.languages.preprocessor import Preprocessor
from tarjam.languages.sides import Side
from tarjam.pipeline.corpora import SOURCE
from tarjam.pipeline.neural.runs import report_of, resumable_stage
from tarjam.pipeline.neural.sample import Sample
from tarjam.pipeline.plan import plan
from tarjam.pipeline.stage import AnyStage, Report
from tarjam.store.additions import additions_folder
from tarjam.store.models import stream_stored_pairs
from tarjam.tex.inline import read_line

DEFAULT_MODELS = {
    ("en", "ar"): "Helsinki-NLP/opus-mt-en-ar",
    ("en", "fr"): "Helsinki-NLP/opus-mt-en-fr",
}


def plan_pretrained(config: Config, system: System) -> AnyStage:
    name = config.pretrained or DEFAULT_MODELS.get((config.source, config.target))
    if name is None:
        raise TarjamError(
            f"There is no default model for {config.source} to {config.target}. "
            "Set pretrained: in the config to a Hugging Face name or a folder."
        )
    folder = (system.config.parent if system.config else Path()) / Path(name).expanduser()
    # A clone's .git, say, is large and no part of the model.
    inputs = sorted(filter(Path.is_file, folder.iterdir())) if folder.is_dir() else []
    needs: list[AnyStage] = []
    # From the config, since `adapt` trains on an addition before it records it.
    copies = additions_folder(system)
    if added := [c for c in config.train if c.source and c.source.is_relative_to(copies)]:
        # The corpus stage sets no dev set aside when there is to be no tuning.
        untuned = config.tune.model_copy(update={"rounds": 0})
        only_added = {"train": added, "monolingual": [], "glossary": [], "tune": untuned}
        needs.append(plan(config.model_copy(update=only_added), system).corpus)
    settings = {
        "model": name,
        "languages": [config.source, config.target],
        **config.neural.model_dump(include={"prefix", "quantise", "batch", "fine_tuning_rate"}),
    }
    work = partial(_prepare, config, str(folder) if inputs else name, needs)
    return resumable_stage("pretrained", config, system, work, settings, needs, inputs)


def _prepare(
    config: Config,
    name: str,
    corpora: list[AnyStage],
    sample: Sample,
    checkpoint: Path,
    folder: Path,
    progress: Progress,
) -> Report:
    from tarjam.engines.neural import pretrained
    from tarjam.engines.neural.fine_tuning import fine_tune

    model, tokeniser = pretrained.load_original(name)
    prefix = config.neural.prefix
    if prefix is None:
        prefix = pretrained.prefix_for(model, tokeniser, config.source, config.target)
    report: Report = {"summary": f"{name}, converted for CTranslate2"}
    if corpora:
        side = Side(Preprocessor(config.source, is_source=True), config.target)
        text = pretrained.plain_text(side, tokeniser)
        added = sample.of(stream_stored_pairs(corpora[0].folder / SOURCE))
        found = (text.pair(read_line(source), read_line(target)) for source, target in added)
        pairs = [(prefix + source, target) for source, target in filter(None, found)]
        history = fine_tune(
            model, tokeniser, pairs, config.neural, config.seed, checkpoint, progress
        )
        report = report_of(history, folder)
        report["summary"] = f"{name}, fine-tuned on {len(pairs):,} pairs\n{report['summary']}"
    pretrained.convert(model, tokeniser, prefix, config.neural.quantise, folder)
    return report
