"""The stages that each kind of engine needs. The last one's folder is the model."""

from functools import partial
from pathlib import Path

from tarjam.config import Config
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.core.project import System
from tarjam.engines.neural.extra import require_extra
from tarjam.engines.neural.loading import FALLBACK
from tarjam.engines.registry import kind_of
from tarjam.pipeline.adaptation import plan as adaptation
from tarjam.pipeline.neural.pretrained import plan_pretrained
from tarjam.pipeline.neural.rescoring import plan_rescoring
from tarjam.pipeline.plan import plan
from tarjam.pipeline.stage import AnyStage, Report, Stage


def last_stage(config: Config, system: System, engine: str) -> AnyStage:
    match kind_of(engine, config.unit).recipe:
        case "phrase":
            return _phrase_based(config, system)
        case "network":
            return _network_with_fallback(config, system, engine)
        case "character":
            from tarjam.pipeline.character.plan import plan_characters

            return plan_characters(config, system, engine)


def _phrase_based(config: Config, system: System) -> AnyStage:
    stage: AnyStage
    if adaptation.applies(config):
        stage = adaptation.plan_adapted(config, system, last_stage)
    else:
        stage = plan(config, system).model
    return plan_rescoring(config, system, stage) if config.neural.rescore else stage


def _network_with_fallback(config: Config, system: System, engine: str) -> AnyStage:
    require_extra(f"The {engine} engine")
    if config.unit != "word":
        raise TarjamError(f"The {engine} engine translates words. Use it without unit: character.")
    if engine == "pretrained":
        network = plan_pretrained(config, system)
    else:
        from tarjam.pipeline.neural.networks import plan_network

        network = plan_network(config, system, engine)
    fallback = _phrase_based(config, system)
    work = partial(_join, network, fallback)
    return Stage("neural", network.root, work, {"beam": config.neural.beam}, [network, fallback])


def _join(network: AnyStage, fallback: AnyStage, folder: Path, progress: Progress) -> Report:
    network.link_into(folder)
    (folder / FALLBACK).mkdir()
    fallback.link_into(folder / FALLBACK)
    return {"summary": f"{network.name}, with the phrase-based system to fall back on"}
