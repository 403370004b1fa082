"""Training the variants of a grid and trying each. The system's own model is left as it is."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace

from tarjam.config import Corpus
from tarjam.core import files
from tarjam.core.errors import TarjamError
from tarjam.core.progress import console
from tarjam.core.project import CHAT_ENGINE, System
from tarjam.core.resources.budget import using
from tarjam.engines.chat.settings import ChatSettings
from tarjam.engines.registry import ENGINES
from tarjam.evaluation.grid import Grid, Variant
from tarjam.evaluation.held_out import TestSet, seen_in_training
from tarjam.evaluation.results import title
from tarjam.evaluation.trial import Trial, run_trial
from tarjam.pipeline.runner import exclusively, run_stages
from tarjam.pipeline.stage import AnyStage, in_order
from tarjam.pipeline.train import plan_model
from tarjam.store.models import link_into
from tarjam.translator.translator import Translator


def keeping_out(grid: Grid, corpora: Sequence[Corpus], tests: Sequence[TestSet]) -> Grid:
    """Hold test sets that the config does not name out of training.

    Only where training has their sentences: otherwise the stages already built are the same.
    """
    seen: dict[str, bool] = {}
    variants = []
    for variant in grid.variants:
        config = variant.config
        if (data := config.model_dump_json(include={"train", "monolingual"})) not in seen:
            seen[data] = bool(seen_in_training(config, tests))
        known = config.parts(config.test)
        new = [c for c in corpora if any(part not in known for part in config.parts([c]))]
        if seen[data]:
            config = config.model_copy(update={"test": [*config.test, *new]})
        variants.append(replace(variant, config=config))
    return replace(grid, variants=variants)


def run_grid(
    system: System, grid: Grid, tests: Sequence[TestSet], chat: ChatSettings | None = None
) -> list[Trial | TarjamError]:
    """One variant that fails, say for want of a tool, does not cost the others their results."""
    results: list[Trial | TarjamError] = []
    built: dict[str, AnyStage] = {}
    with ExitStack() as locks:
        # Held to the end, since `train` removes the stages that it does not use. The default
        # engine's comes last, as it does when another engine trains its fallback.
        for engine in reversed(ENGINES):
            if any(variant.engine == engine for variant in grid.variants):
                locks.enter_context(exclusively(system.with_engine(engine)))
        for number, variant in enumerate(grid.variants, 1):
            console.print(f"Variant {number} of {len(grid.variants)}: {title(variant.labels)}")
            try:
                results.append(
                    _try(system.with_engine(variant.engine), variant, tests, built, chat)
                )
            except TarjamError as error:
                console.print(str(error), soft_wrap=True)
                results.append(error)
    return results


def _try(
    system: System,
    variant: Variant,
    tests: Sequence[TestSet],
    built: dict[str, AnyStage],
    chat: ChatSettings | None,
) -> Trial:
    last, model = plan_model(variant.config, system)
    stages = in_order([last])
    for stage in stages:
        # Each engine keeps its stages in a folder of its own, but equal names mean equal content.
        if (twin := built.get(stage.folder.name)) and not stage.folder.exists():
            with files.creating(stage.folder) as scratch:
                link_into(scratch, twin.folder.iterdir())
    run_stages([last], variant.config)
    built |= {stage.folder.name: stage for stage in stages}
    # A stage that was resumed knows of time that its last run did not take.
    seconds = sum(max(s.report["seconds"], s.report.get("training_seconds", 0)) for s in stages)
    with using(variant.config.budget(last.root)):
        translator = Translator(model, chat=chat if variant.engine == CHAT_ENGINE else None)
        return run_trial(translator, tests, variant.labels, seconds)
