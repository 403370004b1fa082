"""The stages that train a continuous-space LM and tune its weight, and the loading of both."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tarjam.core import files
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.core.project import System
from tarjam.engines.neural.extra import require_extra
from tarjam.engines.phrase.engine import Searcher
from tarjam.engines.phrase.loading import engine_over
from tarjam.pipeline.stage import Report, Stage
from tarjam.smt.decode.decoder import Decoder
from tarjam.smt.decode.ini import read_ini
from tarjam.smt.decode.loading import load_decoder, stored_settings
from tarjam.store.models import INI, Model, link_into, stored_pairs
from tarjam.tex.inline import read_line

if TYPE_CHECKING:
    from tarjam.config import Config
    from tarjam.pipeline.neural.sample import Sample
    from tarjam.pipeline.plan import Plan

_LM, _WEIGHTS, _FORMAT = "cslm.safetensors", "rescoring.json", 1
_FEATURE = "neural.rescore"
_RATE = 4e-3
_HELD_SHARE, _MOST_HELD = 0.05, 500  # of the corpus: stopping early needs links, which dev lacks


def plan_rescoring(config: "Config", system: System, tuned: Stage) -> Stage:
    from tarjam.pipeline.neural.runs import resumable_stage
    from tarjam.pipeline.plan import plan

    require_extra(_FEATURE)
    if config.backends.decode != "tarjam":
        raise TarjamError(f"{_FEATURE} needs tarjam's own decoder. Remove backends.decode.")
    stages, shape = plan(config, system), config.neural.model_dump(include={"order", "window"})
    lm = resumable_stage(
        "cslm", config, system, partial(_train, config, stages), shape, [stages.links]
    )
    work = partial(_tune, config, stages.corpus, tuned, lm)
    return Stage("rescore", tuned.root, work, {"hypotheses": config.neural.hypotheses}, [tuned, lm])


def _train(
    config: "Config",
    stages: "Plan",
    sample: "Sample",
    checkpoint: Path,
    folder: Path,
    progress: Progress,
) -> Report:
    import torch

    from tarjam.engines.neural.contexts import Ngrams
    from tarjam.engines.neural.cslm import Cslm, Vocabulary
    from tarjam.engines.neural.fitting import Run, optimisers_from_scratch
    from tarjam.pipeline.neural.runs import report_of

    (source, target, _), links = sample.aligned(stages)
    options = config.neural
    torch.manual_seed(config.seed)
    lm = Cslm(Vocabulary.of(source), Vocabulary.of(target), options.order, options.window)
    sides = (
        source.lines.mapped(lm.numbers(source.words, is_target=False)),
        target.lines.mapped(lm.numbers(target.words, is_target=True)),
        links,
    )

    def examples(rows: np.ndarray) -> Ngrams:
        return lm.examples(*(side.take(rows) for side in sides))

    order = np.random.default_rng(config.seed).permutation(links.size)
    held = min(int(links.size * _HELD_SHARE), _MOST_HELD)
    run = Run(lm, optimisers_from_scratch(lm, _RATE), checkpoint)
    dev = examples(order[:held]) if held else None
    history = run.fit(examples(order[held:]), dev, options, config.seed, progress)
    lm.save(folder / _LM)
    return report_of(history, folder)


def _tune(
    config: "Config", corpus: Stage, tuned: Stage, lm: Stage, folder: Path, progress: Progress
) -> Report:
    from tarjam.engines.neural.cslm import Cslm
    from tarjam.engines.neural.rescorer import Rescorer
    from tarjam.pipeline.corpora import DEV
    from tarjam.smt.tune.rounds import tune

    if not (dev := stored_pairs(corpus.folder / DEV)):
        raise TarjamError(f"{_FEATURE} needs a dev set to tune on. Name one under dev:.")
    link_into(folder, [path for path in tuned.folder.iterdir() if path != tuned.target])
    link_into(folder, [lm.folder / _LM])
    ini = read_ini(folder / INI)
    decoder = load_decoder(ini, stored_settings(ini))
    unused = np.append(decoder.weights, 0)
    rescorer = Rescorer(decoder, Cslm.load(folder / _LM), unused, config.neural.hypotheses)
    engine = engine_over(rescorer, folder)
    # The lists do not change with the weights that rank them, so one round is enough.
    weights, (before, after) = tune(
        rescorer,
        [engine.question(read_line(line)).request for line, _ in dev],
        [engine.target.sentence(read_line(reference)).tokens for _, reference in dev],
        method=config.tune.method,
        rounds=1,
        unit=config.tune.unit or engine.target.language.tuned_on,
        seed=config.seed,
        progress=progress,
    )
    files.write_stamped(folder / _WEIGHTS, _FORMAT, {"weights": weights.tolist()})
    return {"summary": f"dev BLEU in tuning {before:.1f}, rescored {after:.1f}"}


def rescored(searcher: Searcher, model: Model) -> Searcher:
    require_extra(_FEATURE)
    from tarjam.engines.neural.cslm import Cslm
    from tarjam.engines.neural.rescorer import Rescorer

    assert isinstance(searcher, Decoder)
    weights = np.array(files.read_stamped(model.folder / _WEIGHTS, _FORMAT)["weights"])
    lm = Cslm.load(model.folder / _LM)
    return Rescorer(searcher, lm, weights, model.manifest["neural"]["hypotheses"])
