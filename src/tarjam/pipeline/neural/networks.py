"""The stage that trains a transformer or a GRU on the phrase-based system's masked tokens."""

from functools import partial
from pathlib import Path

from tarjam.config import Config
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.core.project import System
from tarjam.corpus.masked import mask, words_of
from tarjam.engines.neural.numbering import numbered_pairs
from tarjam.languages.sides import load_sides
from tarjam.pipeline.corpora import DEV
from tarjam.pipeline.neural.runs import report_of, resumable_stage
from tarjam.pipeline.neural.sample import Sample
from tarjam.pipeline.plan import Plan, plan
from tarjam.pipeline.stage import AnyStage, Report
from tarjam.store.models import FORMS, stored_pairs
from tarjam.tex.inline import read_line

_SHAPE = {"vocabulary", "width", "layers", "dropout", "batch"}
_RATE = 3e-3
_PLOTTED = 3


def plan_network(config: Config, system: System, engine: str) -> AnyStage:
    stages = plan(config.model_copy(update={"treebank": []}), system)  # it reads no rewritten text
    work = partial(_train, config, engine, stages)
    settings = config.neural.model_dump(include=_SHAPE)
    return resumable_stage(engine, config, system, work, settings, [stages.links])


def _train(
    config: Config,
    engine: str,
    stages: Plan,
    sample: Sample,
    checkpoint: Path,
    folder: Path,
    progress: Progress,
) -> Report:
    import torch

    from tarjam.engines.neural.batches import Pairs
    from tarjam.engines.neural.checkpoints import save_tensors
    from tarjam.engines.neural.fitting import Run, optimisers_from_scratch
    from tarjam.engines.neural.subwords import Subwords
    from tarjam.engines.neural.trained import VOCABULARIES, WEIGHTS, Trained, new_network

    options, sides = config.neural, load_sides(stages.tokens.folder / FORMS)
    masked, links = sample.aligned(stages)
    train = list(numbered_pairs(masked, links, config.seed))
    if not train:
        raise TarjamError("No pair has the same formulae and numbers on its two sides.")
    dev = stored_pairs(stages.corpus.folder / DEV)
    words = [words_of([pair[n] for pair in dev], sides[n].tokeniser) for n in (0, 1)]
    held = list(
        numbered_pairs(
            mask(words[0], words[1], sides[0].preprocessor, sides[1].preprocessor), None, 0
        )
    )
    source, target = (
        Subwords.learn([pair[n] for pair in train], options.vocabulary, folder / name)
        for n, name in enumerate(VOCABULARIES)
    )

    def examples(pairs: list[tuple[str, str]]) -> Pairs:
        ours, theirs = zip(*pairs, strict=True)
        return Pairs(source.numbers(ours), target.numbers(theirs), options.batch)

    shape = options.model_dump(include=_SHAPE) | {
        "engine": engine,
        "sizes": [len(source), len(target)],
        "longest": max(len(line.split()) for line, _ in train),
    }
    torch.manual_seed(config.seed)
    network = new_network(shape)
    run = Run(network, optimisers_from_scratch(network, _RATE), checkpoint)
    history = run.fit(
        examples(train), examples(held) if held else None, options, config.seed, progress
    )
    save_tensors(folder / WEIGHTS, network.state_dict(), shape)
    if engine == "gru":
        trained = Trained(folder, sides, options.beam)
        for number, (sentence, _) in enumerate(dev[:_PLOTTED], 1):
            trained.plot_attention(read_line(sentence), folder / f"attention-{number}.png")
    report = report_of(history, folder)
    left_out = masked.source.lines.size - len(train)
    report["summary"] += f"\n{len(train):,} pairs"
    if left_out:
        report["summary"] += f", and {left_out:,} left out: placeholders differ"
    return report
