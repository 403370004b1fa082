"""Putting a chat model in front of a system's own engine."""

from itertools import islice

from tarjam.core import files
from tarjam.engines.chat.engine import ChatEngine
from tarjam.engines.chat.settings import ChatSettings
from tarjam.segment import Engine
from tarjam.store.models import MEMORY, Model

_MOST_PAIRS, _BYTES_A_PAIR = 100_000, 300  # to take examples from


def chat_engine(settings: ChatSettings, fallback: Engine, model: Model) -> ChatEngine:
    def corpus() -> list[tuple[str, str]]:
        if not (path := model.folder / MEMORY).exists():
            return []
        step = 1 + path.stat().st_size // (_MOST_PAIRS * _BYTES_A_PAIR)
        rows = (line.partition("\t") for line in islice(files.stream_lines(path), 1, None, step))
        return [(source, target) for source, _, target in rows]

    return ChatEngine(
        settings, fallback, (model.manifest["source"], model.manifest["target"]), corpus
    )
