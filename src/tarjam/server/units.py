"""What is known of each distinct sentence of an open document, kept current as people save."""

import threading
import time
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import regex

from tarjam.core.parallel import Progress, unwatched
from tarjam.segment import Origin, Segment, Translation, as_written
from tarjam.server.served import Served
from tarjam.store.post_edits import PostEdit, row_key

_UNSOUGHT = regex.compile(r"[\p{Mn}\p{Cf}ـ]")  # accents, vowel marks, hamza and tatweel
_IN_BACKGROUND = 4  # sentences at a time, so that nobody waits for them
_QUIET_SECONDS = 0.2  # since the last request, which background work leaves the interpreter to


def folded(text: str) -> str:
    """Return text as it is searched."""
    return " ".join(_UNSOUGHT.sub("", unicodedata.normalize("NFKD", text.casefold())).split())


@dataclass(eq=False)
class Unit:
    source: Segment
    first: int  # the index of the first sentence that shares its corrections
    source_text: str  # folded
    is_new: bool  # in this version of the document
    text: str = ""  # of its translation, folded
    edit: PostEdit | None = None
    machine: Translation | None = None
    first_machine: Segment | None = None
    version: int = 1  # rises with whatever may change the engine's translation
    machine_version: int = 0

    @property
    def is_corrected(self) -> bool:
        return bool(self.edit and self.edit.target)

    @property
    def is_reviewed(self) -> bool:
        return bool(self.edit and self.edit.target and not self.edit.is_draft)

    @property
    def is_stale(self) -> bool:
        if self.version == self.machine_version or self.is_reviewed:
            return False
        return not (self.is_corrected and self.machine)

    @property
    def is_doubtful(self) -> bool:
        return bool(self.machine and self.machine.doubts) and not self.is_reviewed

    @property
    def is_changed(self) -> bool:
        return self.is_new or self.pieces != self.first_machine

    @property
    def pieces(self) -> Segment:
        if self.edit and self.edit.target:
            return self.edit.target_for(self.source)
        return self.machine.pieces if self.machine else ()

    @property
    def translation(self) -> Translation:
        if self.is_reviewed or not self.machine:
            return Translation(self.pieces, origin=Origin.CORRECTION)
        if not self.is_corrected:
            return self.machine
        # A draft is as doubtful as the engine's words that it was made from.
        doubts = (d._replace(translation=as_written(self.pieces)) for d in self.machine.doubts)
        return replace(self.machine, pieces=self.pieces, doubts=tuple(doubts), origin=Origin.ENGINE)

    def was_replaced(self, author: str) -> bool:
        return bool(author and self.edit and self.edit.replaced_author == author)


class Units:
    def __init__(
        self,
        sources: Sequence[Segment],
        served: Served,
        region: str | None,
        is_new: Callable[[str], bool],
        proposal: Callable[[Segment, Translation], Translation] | None = None,
    ) -> None:
        """A catalogue's `proposal` may offer something else than the engine's translation."""
        self._served, self._region, self._proposal = served, region, proposal
        self.by_key: dict[str, list[Unit]] = defaultdict(list)
        self._distinct: dict[Segment, Unit] = {}
        for index, source in enumerate(sources):
            if source not in self._distinct:
                alike = self.by_key[key := row_key(source)]
                first = alike[0].first if alike else index
                alike.append(Unit(source, first, folded(as_written(source)), is_new(key)))
                self._distinct[source] = alike[-1]
        self.all = [self._distinct[source] for source in sources]
        self.changed: set[Unit] = set()
        self.edits: dict[str, PostEdit] = {}  # the system's, from all documents
        self._revision, self._lock = 0, threading.Lock()
        self._model, self._term_changes = served.model_name, len(served.changed_terms)
        self._catching_up, self._asked = threading.Lock(), 0.0

    def make_way(self) -> None:
        """Hold back the work in the background while a request is answered."""
        self._asked = time.monotonic()

    def sync(self) -> None:
        """Take in what has been saved since the last call, and note what it makes outdated."""
        with self._lock:
            for edit in self._served.store.since(self._revision):
                self._revision, self.edits[key := row_key(edit.source)] = edit.revision, edit
                for unit in self.by_key.get(key, ()):
                    unit.edit = edit
                    self._index(unit)
            terms = self._served.changed_terms[self._term_changes :]
            self._term_changes += len(terms)
            stems = set(map(_stem, terms))
            if self._model != self._served.model_name:
                self._model, stems = self._served.model_name, {""}
            for stem in stems:
                for unit in self._distinct.values():
                    unit.version += stem in unit.source_text

    def _index(self, unit: Unit) -> None:
        unit.text = folded(as_written(unit.pieces))
        (self.changed.add if unit.is_changed else self.changed.discard)(unit)

    def update(self, units: Sequence[Unit], progress: Progress = unwatched) -> None:
        """Translate those that have no correction and no current translation."""
        self.sync()
        stale = [(unit, unit.version) for unit in dict.fromkeys(units) if unit.is_stale]
        found = self._served.machine([unit.source for unit, _ in stale], 1, self._region)
        for done, ((unit, version), (best, *_)) in enumerate(zip(stale, found, strict=True), 1):
            offered = self._proposal(unit.source, best) if self._proposal else best
            with self._lock:
                if version > unit.machine_version:  # or another thread has a later one
                    unit.machine, unit.machine_version = offered, version
                    unit.first_machine = unit.first_machine or offered.pieces
                    self._index(unit)
            progress(done / len(stale))

    def catch_up(self) -> None:
        """Start bringing a new term to the sentences that are out of sight."""
        stale = [unit for unit in self._distinct.values() if unit.is_stale]
        if stale and self._catching_up.acquire(blocking=False):
            self._served.in_background(self._catch_up, stale)

    def _catch_up(self, stale: list[Unit]) -> None:
        try:
            for start in range(0, len(stale), _IN_BACKGROUND):
                time.sleep(max(self._asked + _QUIET_SECONDS - time.monotonic(), 0))
                self.update(stale[start : start + _IN_BACKGROUND])
        finally:
            self._catching_up.release()


def _stem(term: str) -> str:
    """Return letters that a term has in the singular and the plural: `matr` for `matrix`."""
    word = max(regex.findall(r"\p{L}+", folded(term)), key=len, default="")
    return word[: max(len(word) - 2, 1)]
