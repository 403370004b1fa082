"""One system in service: its model, its corrections, and the one thread that runs its engine.

Requests that arrive while that thread is busy are translated together, which costs far less than
one by one. Learning and changing the model happen on the same thread, between two batches, so no
engine has to be safe for threads and no request sees half of a change.
"""

import logging
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, TypeVar

from tarjam.core.project import System
from tarjam.segment import Segment, Translation
from tarjam.server.edition import Edition, Load
from tarjam.server.refusal import Refusal
from tarjam.store.models import Model
from tarjam.store.post_edits import Change, PostEdit, PostEdits, store_path
from tarjam.store.saved_terms import SavedTerms, terms_path
from tarjam.translator.translator import Translator

Item = TypeVar("Item")
Result = TypeVar("Result")
Method = Callable[[Translator, Sequence[Item], int], list[Result]]

_TURN = 4_000  # characters that a long job translates before others get their turn
_LEARNING_SECONDS = 2  # that an answer waits for a lesson, if a long job holds the engine

log = logging.getLogger(__name__)


class _Asked(NamedTuple):
    method: Method[Any, Any]
    items: Sequence[Any]
    most: int
    region: str | None
    answer: Future[list[Any]]


class Served:
    def __init__(self, system: System, model: Model, load: Load = Translator) -> None:
        self.system, self._load = system, load
        self.source: str = model.manifest["source"]
        self.target: str = model.manifest["target"]
        self.store = PostEdits(store_path(system), self.source, self.target)
        self.terms = SavedTerms(terms_path(system))
        self.changed_terms: list[str] = []  # only ever appended to
        self._edition = Edition(model, load, self.store, self.terms)
        self._tried = model
        self._waiting: deque[_Asked] = deque()
        self._thread = ThreadPoolExecutor(1, f"engine-{system.name}")
        self._background = ThreadPoolExecutor(1, f"catching-up-{system.name}")
        self._learning: list[Future[None]] = []

    @property
    def translator(self) -> Translator:
        return self._edition.translator

    @property
    def learns(self) -> bool:
        return self._edition.finder is not None

    @property
    def model_name(self) -> str:
        return self.translator.model.folder.name

    def submit(
        self,
        method: Method[Item, Result],
        items: Sequence[Item],
        count: int,
        region: str | None = None,
    ) -> Future[list[Result]]:
        """Queue a call of one of the translator's methods, to be joined with others like it."""
        asked = _Asked(method, items, count, region, Future())
        self._waiting.append(asked)
        self._thread.submit(self._answer_waiting)
        return asked.answer

    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        return list(self._in_turns(Translator.translate_segments, segments, count))

    def machine(
        self, sentences: Sequence[Segment], count: int, region: str | None
    ) -> Iterator[list[Translation]]:
        """Yield the engine's own translations, even of sentences that have a correction."""
        return self._in_turns(Translator.uncorrected, sentences, count, region)

    def _in_turns(
        self,
        method: Method[Segment, Result],
        segments: Sequence[Segment],
        count: int,
        region: str | None = None,
    ) -> Iterator[Result]:
        for turn in turns(segments, length):
            yield from self.submit(method, turn, count, region).result()

    def in_background(self, task: Callable[[Item], None], item: Item) -> None:
        self._background.submit(task, item)

    def correct(self, change: Change, region: str | None = None) -> PostEdit:
        (edit,) = self.store.save_all([change])
        self._learning = [self._thread.submit(self._learn, edit, region)]
        return edit

    def settle(self) -> None:
        """Wait until the corrections so far have been learned from."""
        wait(self._learning, _LEARNING_SECONDS)

    def _learn(self, edit: PostEdit, region: str | None) -> None:
        try:
            self._changing_terms(lambda: self._edition.learn(edit, region))
        except Exception:  # it still holds for its own sentence
            log.exception("Could not learn from correction %d.", edit.revision)

    def choose_term(self, source: str, translation: str | None, active: bool, author: str) -> None:
        def choose() -> None:
            if not (glossary := self._edition.glossary):
                raise Refusal(400, f"The engine of {self.system.name} takes no glossary.")
            if (
                active
                and translation is not None
                and (fault := glossary.fault(source, translation))
            ):
                raise Refusal(422, f"The term {source} cannot be used: {fault}.")
            self._edition.choose(source, translation, active, author)

        self._thread.submit(self._changing_terms, choose).result()

    def _changing_terms(self, change: Callable[[], None]) -> None:
        before = set(self.terms.pairs())
        try:
            change()
        finally:
            self.changed_terms += [source for source, _ in before ^ set(self.terms.pairs())]

    def ask(self, source: Segment, neighbours: Sequence[Segment], region: str | None) -> Segment:
        """Return the chat model's translation of one of the `neighbours`."""

        def asked() -> Segment:
            if not (chat := self.translator.chat):
                raise Refusal(400, "This server has no chat model. Start it with --chat-url.")
            self._edition.use_terms(region)
            earlier, place = chat.handed_over.copy(), neighbours.index(source)
            if found := chat.ask(neighbours, [at == place for at in range(len(neighbours))]):
                return found[source]
            reason = ", ".join(chat.handed_over - earlier)
            raise Refusal(422, f"The model's answer did not pass the checks ({reason}).")

        return self._thread.submit(asked).result()

    def refresh(self) -> None:
        """Load a newly trained model beside the old one, which serves until that is done."""
        model = Model.current(self.system)
        if model == self._tried:
            return
        self._tried = model
        if (model.manifest["source"], model.manifest["target"]) != (self.source, self.target):
            log.warning("%s now has other languages. Restart to use it.", self.system.name)
            return
        edition = Edition(model, self._load, self.store, self.terms)
        self._thread.submit(setattr, self, "_edition", edition).result()
        log.info("%s now uses %s.", self.system.name, model.folder.name)

    def close(self) -> None:
        self._thread.shutdown()
        self._background.shutdown(cancel_futures=True)
        self.store.close()

    def _answer_waiting(self) -> None:
        alike = defaultdict(list)
        for _ in range(len(self._waiting)):
            asked = self._waiting.popleft()
            if asked.answer.set_running_or_notify_cancel():
                alike[asked.method, asked.most, asked.region].append(asked)
        for batch in alike.values():
            self._answer(batch)

    def _answer(self, batch: list[_Asked]) -> None:
        items = [item for asked in batch for item in asked.items]
        try:
            self._edition.use_terms(batch[0].region)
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
