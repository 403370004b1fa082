"""What the benchmarks share: a system's corpus, a scratch folder, and the peers that are here."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tarjam.config import Config
from tarjam.core.errors import TarjamError
from tarjam.core.project import System
from tarjam.engines.moses.programs import find
from tarjam.pipeline.corpora import read_part
from tarjam.pipeline.plan import Plan, plan
from tarjam.pipeline.runner import run_stages
from tarjam.pipeline.stage import AnyStage


@dataclass
class Bench:
    config: Config
    system: System
    folder: Path
    gold: Path | None  # sentence pairs with links that people made

    @cached_property
    def plan(self) -> Plan:
        """Plan Moses's usual model, with one LM and no context, so that every peer can run it."""
        lm = self.config.lm.model_copy(update={"classes": 0})
        decode = self.config.decode.model_copy(update={"source_context": False})
        return plan(self.config.model_copy(update={"lm": lm, "decode": decode}), self.system)

    def built(self, stage: AnyStage) -> Path:
        run_stages([stage], self.config)
        return stage.folder

    def peer(self, name: str) -> Path | None:
        try:
            return find(self.config.moses, name)
        except TarjamError:
            return None

    def pairs(self, role: str) -> list[tuple[str, str]]:
        parts = self.config.parts(getattr(self.config, role))
        if not parts:
            raise TarjamError(f"This benchmark needs a {role} set. Name one in the config.")
        return [pair for part in parts for pair in read_part(self.config, part)]
