"""One system in service: its model, its corrections, and the one thread that runs its engine.

Requests that arrive while that thread is busy are translated together, which costs far less than
one by one. Learning and changing the model happen on the same thread, between two batches, so no
engine has to be safe for threads and no request sees half of a change.
"""

import logging
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from tarjam.adapt.incremental import Learner
from tarjam.core.project import System
from tarjam.engines.phrase.engine import PhraseEngine
from tarjam.segment import Segment, Translation
from tarjam.store.models import Model
from tarjam.store.post_edits import PostEdit, PostEdits, store_path
from tarjam.translator.translator import Translator

Item = TypeVar("Item")
Result = TypeVar("Result")
Load = Callable[[Model], Translator]
Method = Callable[[Translator, Sequence[Item], int], list[Result]]

REPLAYED = 500  # the latest corrections, learned again whenever a model is loaded
_TURN = 4_000  # characters that a long job translates before others get their turn

log = logging.getLogger(__name__)


class Edition:
    """A loaded model, and what it has learned."""

    def __init__(self, model: Model, load: Load, store: PostEdits) -> None:
        self.translator, self._store = load(model), store
        self.translator.memory.corrections = store
        engine = self.translator.engine
        self.learner = Learner(engine, model.folder) if isinstance(engine, PhraseEngine) else None
        self.learned = 0  # the last revision
        self.learn(REPLAYED)
        # Loads the kernels, the sentence splitter and the tokeniser now, not during a request.
        self.translator.alternatives(["It is $x$. It's (a+b)/2, e.g. 3.5."], 2)

    def learn(self, most: int = -1) -> None:
        if self.learner is None:
            return
        for edit in self._store.since(self.learned, most):
            self.learned = edit.revision
            try:
                if edit.target:
                    self.learner.learn(edit.source, edit.target)
                else:
                    self.learner.forget(edit.source)
            except Exception:  # it still holds for its own sentence, and must not stop others
                log.exception("Could not learn from correction %d.", edit.revision)


class _Asked(NamedTuple):
    method: Method[Any, Any]
    items: Sequence[Any]
    most: int
    answer: Future[list[Any]]


class Served:
    def __init__(self, system: System, model: Model, load: Load = Translator) -> None:
        self.system, self._load = system, load
        self.source: str = model.manifest["source"]
        self.target: str = model.manifest["target"]
        self.store = PostEdits(store_path(system), self.source, self.target)
        self._edition = Edition(model, load, self.store)
        self._tried = model
        self._waiting: deque[_Asked] = deque()
        self._thread = ThreadPoolExecutor(1, f"engine-{system.name}")

    @property
    def translator(self) -> Translator:
        return self._edition.translator

    @property
    def learns(self) -> bool:
        return self._edition.learner is not None

    def state(self) -> tuple[str, int]:
        """Return what changes whenever the engine's own translations may."""
        latest = self.store.latest() if self.learns else None
        return self.translator.model.folder.name, latest.revision if latest else 0

    def submit(
        self, method: Method[Item, Result], items: Sequence[Item], count: int
    ) -> Future[list[Result]]:
        """Queue a call of one of the translator's methods, to be joined with others like it."""
        asked = _Asked(method, items, count, Future())
        self._waiting.append(asked)
        self._thread.submit(self._answer_waiting)
        return asked.answer

    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        return list(self._in_turns(Translator.translate_segments, segments, count))

    def machine(self, sentences: Sequence[Segment], count: int = 1) -> Iterator[list[Translation]]:
        """Yield the engine's own translations, even of sentences that have a correction."""
        return self._in_turns(Translator.uncorrected, sentences, count)

    def _in_turns(
        self, method: Method[Segment, Result], segments: Sequence[Segment], count: int
    ) -> Iterator[Result]:
        for turn in turns(segments, length):
            yield from self.submit(method, turn, count).result()

    def correct(self, source: Segment, target: Segment, seen: int) -> PostEdit:
        edit = self.store.save(source, target, seen)
        self._thread.submit(lambda: self._edition.learn())
        return edit

    def refresh(self) -> None:
        """Load a newly trained model beside the old one, which serves until that is done."""
        model = Model.current(self.system)
        if model == self._tried:
            return
        self._tried = model
        if (model.manifest["source"], model.manifest["target"]) != (self.source, self.target):
            log.warning("%s now has other languages. Restart to use it.", self.system.name)
            return
        edition = Edition(model, self._load, self.store)
        self._thread.submit(setattr, self, "_edition", edition).result()
        log.info("%s now uses %s.", self.system.name, model.folder.name)

    def close(self) -> None:
        self._thread.shutdown()
        self.store.close()

    def _answer_waiting(self) -> None:
        alike = defaultdict(list)
        for _ in range(len(self._waiting)):
            asked = self._waiting.popleft()
            if asked.answer.set_running_or_notify_cancel():
                alike[asked.method, asked.most].append(asked)
        for batch in alike.values():
            self._answer(batch)

    def _answer(self, batch: list[_Asked]) -> None:
        items = [item for asked in batch for item in asked.items]
        try:
            self._edition.learn()
            results = iter(batch[0].method(self.translator, items, batch[0].most))
        except Exception as error:
            if len(batch) == 1:
                batch[0].answer.set_exception(error)
            else:  # one request's fault must not fail its neighbours
                for asked in batch:
                    self._answer([asked])
            return
        for asked in batch:
            asked.answer.set_result([next(results) for _ in asked.items])


def turns(items: Sequence[Item], size_of: Callable[[Item], int]) -> Iterator[Sequence[Item]]:
    """Cut a long job, so that short requests are answered in between."""
    start, size = 0, 0
    for end, item in enumerate(items, 1):
        size += size_of(item)
        if size >= _TURN or end == len(items):
            yield items[start:end]
            start, size = end, 0


def length(segment: Segment) -> int:
    return sum(len(piece) if isinstance(piece, str) else 1 for piece in segment)
