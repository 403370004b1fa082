"""The systems on offer: the one that was asked for, and the project's other trained ones."""

import logging
import threading
from dataclasses import replace
from typing import NamedTuple

from tarjam.core.errors import TarjamError
from tarjam.core.project import System
from tarjam.languages.table import base_code
from tarjam.server.edition import Load
from tarjam.server.refusal import Refusal
from tarjam.server.served import Served
from tarjam.store.models import Model
from tarjam.translator.translator import Translator, trained_model

_WATCH_SECONDS = 1

log = logging.getLogger(__name__)


class Offer(NamedTuple):
    name: str
    source: str
    target: str


class Systems:
    def __init__(self, first: System, load: Load = Translator) -> None:
        self.first = first
        self.loaded = {first.name: Served(first, trained_model(first), load)}
        self.offers = self._find()
        self._loading, self._closing = threading.Lock(), threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="models", daemon=True)
        self._watcher.start()

    def _system(self, name: str) -> System:
        return replace(self.first, name=name, config=None)

    def _find(self) -> list[Offer]:
        found = {name: Offer(name, s.source, s.target) for name, s in self.loaded.copy().items()}
        for folder in sorted((self.first.project / "models").iterdir()):
            if folder.name not in found:
                try:
                    facts = Model.current(self._system(folder.name)).manifest
                except TarjamError:
                    continue  # it has no whole model for this engine
                found[folder.name] = Offer(folder.name, facts["source"], facts["target"])
        return list(found.values())

    def choose(self, name: str | None, source: str = "auto", target: str | None = None) -> Offer:
        """Return the first system that fits; one for `fr` also fits `fr-CA`, after exact fits."""
        named = [offer for offer in self.offers if name in (None, "", offer.name)]
        if not named:
            known = ", ".join(offer.name for offer in self.offers)
            raise Refusal(400, f"There is no trained system {name}. Choose from {known}.")
        for spelt in (lambda code: code.lower().replace("_", "-"), base_code):
            for offer in named:
                is_from = source == "auto" or spelt(source) == spelt(offer.source)
                if is_from and (target is None or spelt(target) == spelt(offer.target)):
                    return offer
        pairs = ", ".join(dict.fromkeys(f"{offer.source} to {offer.target}" for offer in named))
        raise Refusal(400, f"{source} to {target} is not supported. Choose from {pairs}.")

    def served(self, name: str | None) -> Served:
        """Return a system, loading it at its first use."""
        name = self.choose(name).name
        if name not in self.loaded:
            with self._loading:
                if name not in self.loaded:
                    system = self._system(name)
                    self.loaded[name] = Served(system, Model.current(system))
        return self.loaded[name]

    def region(self, name: str) -> str | None:
        if served := self.loaded.get(name):
            return served.translator.region
        return Model.current(self._system(name)).manifest.get("terms")

    def _watch(self) -> None:
        last_fault = ""
        while not self._closing.wait(_WATCH_SECONDS):
            for served in self.loaded.copy().values():
                try:
                    served.refresh()
                    self.offers = self._find()
                except Exception as error:  # the model in memory is still good
                    fault = f"{served.system.name} keeps the model that it has: {error}"
                    if fault != last_fault:
                        log.warning(last_fault := fault)

    def close(self) -> None:
        self._closing.set()
        self._watcher.join()
        for served in self.loaded.values():
            served.close()
