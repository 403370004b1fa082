"""The stages that train a continuous-space LM and tune its weight."""

from functools import partial
from pathlib import Path

import numpy as np

from tarjam.config import Config
from tarjam.core import files
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.core.project import System
from tarjam.engines.neural.extra import require_extra
from tarjam.engines.neural.rescored import CSLM, FEATURE, FORMAT, WEIGHTS
from tarjam.engines.phrase.loading import engine_over
from tarjam.pipeline.corpora import DEV
from tarjam.pipeline.neural.runs import report_of, resumable_stage
from tarjam.pipeline.neural.sample import Sample
from tarjam.pipeline.plan import Plan, plan
from tarjam.pipeline.stage import AnyStage, Report, Stage
from tarjam.smt.decode.ini import read_ini
from tarjam.smt.decode.loading import load_decoder, stored_settings
from tarjam.smt.tune.rounds import tune
from tarjam.store.models import INI, link_into, stored_pairs
from tarjam.tex.inline import read_line

_RATE = 4e-3
_HELD_SHARE, _MOST_HELD = 0.05, 500  # of the corpus: stopping early needs links, which dev lacks


def plan_rescoring(config: Config, system: System, tuned: AnyStage) -> AnyStage:

    require_extra(FEATURE)
    if config.backends.decode != "tarjam":
        raise TarjamError(f"{FEATURE} needs tarjam's own decoder. Remove backends.decode.")
    stages, shape = plan(config, system), config.neural.model_dump(include={"order", "window"})
    lm = resumable_stage(
        "cslm", config, system, partial(_train, config, stages), shape, [stages.links]
    )
    work = partial(_tune, config, stages.corpus, tuned, lm)
    return Stage("rescore", tuned.root, work, {"hypotheses": config.neural.hypotheses}, [tuned, lm])


def _train(
    config: Config,
    stages: Plan,
    sample: Sample,
    checkpoint: Path,
    folder: Path,
    progress: Progress,
) -> Report:
    import torch

    from tarjam.engines.neural.contexts import Ngrams
    from tarjam.engines.neural.cslm import Cslm, Vocabulary
    from tarjam.engines.neural.fitting import Run, optimisers_from_scratch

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
    lm.save(folder / CSLM)
    return report_of(history, folder)


def _tune(
    config: Config,
    corpus: AnyStage,
    tuned: AnyStage,
    lm: AnyStage,
    folder: Path,
    progress: Progress,
) -> Report:
    from tarjam.engines.neural.cslm import Cslm
    from tarjam.engines.neural.rescorer import Rescorer

    if not (dev := stored_pairs(corpus.folder / DEV)):
        raise TarjamError(f"{FEATURE} needs a dev set to tune on. Name one under dev:.")
    tuned.link_into(folder)
    link_into(folder, [lm.folder / CSLM])
    ini = read_ini(folder / INI)
    decoder = load_decoder(ini, stored_settings(ini))
    unused = np.append(decoder.weights, 0)
    rescorer = Rescorer(decoder, Cslm.load(folder / CSLM), unused, config.neural.hypotheses)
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
    files.write_stamped(folder / WEIGHTS, FORMAT, {"weights": weights.tolist()})
    return {"summary": f"dev BLEU in tuning {before:.1f}, rescored {after:.1f}"}
