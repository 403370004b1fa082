"""A model's continuous-space LM and its weights, put in front of the decoder."""

import numpy as np

from tarjam.core import files
from tarjam.engines.neural.extra import require_extra
from tarjam.engines.phrase.engine import Searcher
from tarjam.smt.decode.decoder import Decoder
from tarjam.store.models import Model

CSLM, WEIGHTS, FORMAT = "cslm.safetensors", "rescoring.json", 1
FEATURE = "neural.rescore"


def rescored(searcher: Searcher, model: Model) -> Searcher:
    require_extra(FEATURE)
    from tarjam.engines.neural.cslm import Cslm
    from tarjam.engines.neural.rescorer import Rescorer

    assert isinstance(searcher, Decoder)
    weights = np.array(files.read_stamped(model.folder / WEIGHTS, FORMAT)["weights"])
    lm = Cslm.load(model.folder / CSLM)
    return Rescorer(searcher, lm, weights, model.manifest["neural"]["hypotheses"])
