"""The recipe of the neural engines: a network, with a phrase-based system to fall back on."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.core.project import System
from tarjam.engines.neural.engine import Network, NeuralEngine
from tarjam.engines.neural.extra import require_extra
from tarjam.engines.phrase import loading as phrase_system
from tarjam.pipeline.stage import Report, Stage
from tarjam.store.models import Model, link_into

if TYPE_CHECKING:
    from tarjam.config import Config

FALLBACK = "phrase"


def plan_model(config: "Config", system: System, engine: str) -> Stage:
    require_extra(f"The {engine} engine")
    if config.unit != "word":
        raise TarjamError(f"The {engine} engine translates words. Use it without unit: character.")
    if engine == "pretrained":
        from tarjam.pipeline.neural.pretrained import plan_pretrained

        network = plan_pretrained(config, system)
    else:
        from tarjam.pipeline.neural.networks import plan_network

        network = plan_network(config, system, engine)
    fallback = phrase_system.plan_model(config, system, engine)
    work = partial(_join, network, fallback)
    return Stage("neural", network.root, work, {"beam": config.neural.beam}, [network, fallback])


def _join(network: Stage, fallback: Stage, folder: Path, progress: Progress) -> Report:
    (folder / FALLBACK).mkdir()
    for stage, place in ((network, folder), (fallback, folder / FALLBACK)):
        link_into(place, [path for path in stage.folder.iterdir() if path != stage.target])
    return {"summary": f"{network.name}, with the phrase-based system to fall back on"}


def load_engine(model: Model) -> NeuralEngine:
    engine, beam = model.manifest["engine"], model.manifest["neural"]["beam"]
    require_extra(f"The {engine} engine")
    fallback = phrase_system.load_engine(Model(model.folder / FALLBACK, model.manifest))
    network: Network
    if engine == "pretrained":
        from tarjam.engines.neural.pretrained import Pretrained

        network = Pretrained(model.folder, fallback.source, beam)
    else:
        from tarjam.engines.neural.trained import Trained

        network = Trained(model.folder, (fallback.source, fallback.target), beam)
    return NeuralEngine(network, fallback)
