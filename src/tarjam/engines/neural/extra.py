"""Saying how to get the `neural` extra, before anything tries to import it."""

from importlib.util import find_spec

from tarjam.core.errors import TarjamError

_MODULES = ("torch", "sentencepiece", "safetensors", "transformers", "ctranslate2", "matplotlib")


def require_extra(feature: str) -> None:
    if missing := [name for name in _MODULES if not find_spec(name)]:
        raise TarjamError(
            f"{feature} needs the neural extra ({missing[0]} is not installed). "
            "In a checkout, run: uv sync --extra neural, or pip install '.[neural]'"
        )
