"""The engines, each a module that plans its training and loads what was trained."""

import importlib
from typing import TYPE_CHECKING, Protocol, cast

from tarjam.core.errors import TarjamError
from tarjam.core.project import DEFAULT_ENGINE

if TYPE_CHECKING:
    from tarjam.config import Config
    from tarjam.core.project import System
    from tarjam.pipeline.stage import Stage
    from tarjam.segment import Engine
    from tarjam.store.models import Model

ENGINES = (DEFAULT_ENGINE, "transformer", "gru", "pretrained", "rules")


class Recipe(Protocol):
    def plan_model(self, config: "Config", system: "System", engine: str) -> "Stage":
        """Return the last stage. Its folder holds all that `load_engine` needs."""

    def load_engine(self, model: "Model") -> "Engine": ...


def recipe(engine: str, unit: str) -> Recipe:
    if engine not in ENGINES:
        raise TarjamError(f"There is no engine {engine}. Choose from {', '.join(ENGINES)}.")
    if engine == "rules" or (engine == DEFAULT_ENGINE and unit == "character"):
        name = "transliterate"
    else:
        name = "phrase" if engine == DEFAULT_ENGINE else "neural"
    return cast(Recipe, importlib.import_module(f"tarjam.engines.{name}.loading"))
