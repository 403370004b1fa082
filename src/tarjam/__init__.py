"""A phrase-based translator for mathematics and other specialised text."""

from typing import TYPE_CHECKING, Any

from tarjam.core.errors import TarjamError
from tarjam.engines.chat.settings import ChatSettings

if TYPE_CHECKING:
    from tarjam.translator.translator import Translator

__all__ = ["ChatSettings", "TarjamError", "Translator"]


def __getattr__(name: str) -> Any:
    # Importing the engine takes most of a second, which `--help` should not pay.
    if name == "Translator":
        from tarjam.translator.translator import Translator

        return Translator
    raise AttributeError(name)
