"""Loading the phrase-based engine from a model's folder."""

from importlib import import_module
from pathlib import Path

from tarjam.engines.phrase.confidence import Confidence
from tarjam.engines.phrase.engine import PhraseEngine, Searcher
from tarjam.engines.phrase.inflector import INFLECTION, Inflector
from tarjam.languages.sides import load_sides
from tarjam.smt.context.model import SourceContext
from tarjam.smt.decode.decoder import Decoder
from tarjam.smt.decode.ini import read_ini
from tarjam.smt.decode.loading import load_decoder, load_language_model, stored_settings
from tarjam.store.models import CONTEXT, FORMS, GLOSSARY, INI, WORD_LM, Model, stored_pairs


def engine_over(searcher: Searcher, folder: Path) -> PhraseEngine:
    engine = PhraseEngine(searcher, *load_sides(folder / FORMS))
    if isinstance(searcher, Decoder):
        engine.repairer.decoder = searcher
    if (folder / CONTEXT).exists():
        engine.context = SourceContext.load(folder / CONTEXT)
    if (folder / INFLECTION).exists() and (
        paradigms := engine.target.preprocessor.grammar.paradigms
    ):
        lm = load_language_model(folder / WORD_LM)
        engine.inflector = Inflector(folder / INFLECTION, paradigms, lm)
    return engine


def load_engine(model: Model) -> PhraseEngine:
    ini = read_ini(model.folder / INI)
    decoder = load_decoder(ini, stored_settings(ini))
    searcher: Searcher = decoder
    if (program := model.manifest["backends"]["decode"]) != "tarjam":
        from tarjam.config.moses import Install
        from tarjam.engines.moses.decoder import MosesSearcher

        searcher = MosesSearcher(
            program, Install.model_validate(model.manifest["moses"]), ini, decoder
        )
    if model.manifest["neural"]["rescore"]:
        searcher = import_module("tarjam.engines.neural.rescored").rescored(searcher, model)
    engine = engine_over(searcher, model.folder)
    engine.repairer.decoder = decoder
    if not model.manifest["neural"]["rescore"]:  # which puts the scores on another scale
        engine.confidence = Confidence.load(model.folder)
    engine.glossary.add(stored_pairs(model.folder / GLOSSARY))
    return engine
