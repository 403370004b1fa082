"""Loading a neural engine: a network, with a phrase-based system to fall back on."""

from tarjam.engines.neural.engine import Network, NeuralEngine
from tarjam.engines.neural.extra import require_extra
from tarjam.engines.phrase import loading as phrase
from tarjam.store.models import Model

FALLBACK = "phrase"


def load_engine(model: Model) -> NeuralEngine:
    engine, beam = model.manifest["engine"], model.manifest["neural"]["beam"]
    require_extra(f"The {engine} engine")
    fallback = phrase.load_engine(Model(model.folder / FALLBACK, model.manifest))
    network: Network
    if engine == "pretrained":
        from tarjam.engines.neural.pretrained import Pretrained

        network = Pretrained(model.folder, fallback.source, beam)
    else:
        from tarjam.engines.neural.trained import Trained

        network = Trained(model.folder, (fallback.source, fallback.target), beam)
    return NeuralEngine(network, fallback)
