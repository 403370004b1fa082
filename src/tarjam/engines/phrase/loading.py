"""The phrase-based engine's recipe."""

from pathlib import Path
from typing import TYPE_CHECKING

from tarjam.core.project import System
from tarjam.engines.phrase.engine import PhraseEngine, Searcher
from tarjam.languages.sides import load_sides
from tarjam.pipeline.stage import Stage
from tarjam.smt.context.model import SourceContext
from tarjam.smt.decode.ini import read_ini
from tarjam.smt.decode.loading import load_decoder, stored_settings
from tarjam.store.models import CONTEXT, FORMS, GLOSSARY, INI, Model, stored_pairs

if TYPE_CHECKING:
    from tarjam.config import Config


def plan_model(config: "Config", system: System, engine: str) -> Stage:
    # Translating also loads this module, and needs none of these.
    from tarjam.pipeline import plan
    from tarjam.pipeline.adaptation import plan as adaptation

    if adaptation.applies(config):
        stage = adaptation.plan_adapted(config, system)
    else:
        stage = plan.plan(config, system).model
    if config.neural.rescore:
        from tarjam.pipeline.neural.rescoring import plan_rescoring

        return plan_rescoring(config, system, stage)
    return stage


def engine_over(searcher: Searcher, folder: Path) -> PhraseEngine:
    engine = PhraseEngine(searcher, *load_sides(folder / FORMS))
    if (folder / CONTEXT).exists():
        engine.context = SourceContext.load(folder / CONTEXT)
    return engine


def load_engine(model: Model) -> PhraseEngine:
    ini = read_ini(model.folder / INI)
    decoder = load_decoder(ini, stored_settings(ini))
    searcher: Searcher = decoder
    if (program := model.manifest["backends"]["decode"]) != "tarjam":
        from tarjam.config.moses import Install
        from tarjam.engines.moses.decoder import MosesSearcher

        searcher = MosesSearcher(program, Install(**model.manifest["moses"]), ini, decoder)
    if model.manifest["neural"]["rescore"]:
        from tarjam.pipeline.neural.rescoring import rescored

        searcher = rescored(searcher, model)
    engine = engine_over(searcher, model.folder)
    engine.glossary.add(stored_pairs(model.folder / GLOSSARY))
    return engine
