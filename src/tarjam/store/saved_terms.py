"""A system's own glossary: the terms that users typed in the page, or that corrections taught."""

import threading
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.core.project import System
from tarjam.store.post_edits import store_path

_FORMAT = 1


@dataclass(frozen=True)
class SavedTerm:
    source: str
    translation: str
    active: bool = True  # or else it was undone, or is only proposed
    author: str = ""
    sentence: str = ""  # the source of the correction that taught it
    replaces: str = ""  # what the system wrote before
    is_chosen: bool = False  # by a person, so that no correction changes it


def terms_path(system: System) -> Path:
    return store_path(system).with_name(f"{system.name}.terms.json")


class SavedTerms:
    """Several sentences may teach one term. The latest wins, and the others wait behind it."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        try:
            stored = files.read_stamped(path, _FORMAT)["terms"] if path.exists() else []
            self.all = [SavedTerm(**fields) for fields in stored]  # oldest first; only replaced
        except (KeyError, TypeError):
            raise InputError(path, None, "this is damaged. Restore it from a backup.") from None

    def latest(self) -> dict[str, SavedTerm]:
        """Return each term's entry in force, or else its last one."""
        ranked = sorted(self.all, key=lambda term: term.active)
        return {term.source.casefold(): term for term in ranked}

    def pairs(self) -> list[tuple[str, str]]:
        return [(term.source, term.translation) for term in self.latest().values() if term.active]

    def change(self, gone: Iterable[SavedTerm], new: Iterable[SavedTerm]) -> None:
        dropped = set(gone)
        with self._lock:
            terms = [*(term for term in self.all if term not in dropped), *new]
            if terms != self.all:
                files.write_stamped(self._path, _FORMAT, {"terms": list(map(asdict, terms))})
                self.all = terms
