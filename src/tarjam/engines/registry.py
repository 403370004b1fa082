"""The engines. Each is a package whose `loading` module has `load_engine(model)`."""

import importlib
from typing import TYPE_CHECKING, Literal, NamedTuple

from tarjam.core.errors import TarjamError
from tarjam.core.project import CHAT_ENGINE, DEFAULT_ENGINE

if TYPE_CHECKING:
    from tarjam.segment import Engine
    from tarjam.store.models import Model


class EngineKind(NamedTuple):
    package: str
    recipe: Literal["phrase", "network", "character"]  # how its model is trained


ENGINES = {
    DEFAULT_ENGINE: EngineKind("phrase", "phrase"),
    "transformer": EngineKind("neural", "network"),
    "gru": EngineKind("neural", "network"),
    "pretrained": EngineKind("neural", "network"),
    CHAT_ENGINE: EngineKind("phrase", "phrase"),
    "rules": EngineKind("transliterate", "character"),
}
_ON_CHARACTERS = EngineKind("transliterate", "character")


def kind_of(engine: str, unit: str) -> EngineKind:
    if engine not in ENGINES:
        raise TarjamError(f"There is no engine {engine}. Choose from {', '.join(ENGINES)}.")
    return _ON_CHARACTERS if (engine, unit) == (DEFAULT_ENGINE, "character") else ENGINES[engine]


def load_engine(model: "Model") -> "Engine":
    package = kind_of(model.manifest["engine"], model.manifest["unit"]).package
    return importlib.import_module(f"tarjam.engines.{package}.loading").load_engine(model)
