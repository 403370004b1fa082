"""The uploaded documents, and the jobs that translate them.

Only the upload is kept on the disk. Its translation is the engine's work plus the saved
corrections, so it is made again when the document is next opened, even after a restart.
"""

import logging
import secrets
import shutil
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import BinaryIO, Literal, TypeVar

from tarjam.core import files
from tarjam.core.errors import TarjamError
from tarjam.documents.formats import extension
from tarjam.notation.options import NotationOptions
from tarjam.server import limits
from tarjam.server.downloads import speaking_of
from tarjam.server.editing import Editing
from tarjam.server.refusal import Refusal
from tarjam.server.systems import Systems
from tarjam.store.post_edits import FOLDER

Result = TypeVar("Result")

_FORMAT, _RECORD, _UPLOAD = 2, "document.json", "upload"
_EARLIER = "earlier.json"  # the sentences of the version that it follows
_NOT_READY = "The document is being translated. Wait until its status is done."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Record:
    name: str
    system: str
    notation: str
    digits: str
    uploaded: float
    terms: str | None = None
    # As they last were, for the list of documents.
    error: str | None = None
    sentences: int | None = None
    reviewed: int = 0


@dataclass
class Job:
    id: str
    record: Record
    status: Literal["stored", "waiting", "translating", "done", "failed"] = "stored"
    progress: float = 0.0
    editing: Editing | None = None
    used: float = 0.0


class Library:
    def __init__(self, systems: Systems) -> None:
        self._systems, self._folder = systems, systems.first.project / FOLDER / "documents"
        self._pool = ThreadPoolExecutor(limits.WORKING_DOCUMENTS, "documents")
        self._places = threading.Semaphore(limits.WAITING_DOCUMENTS)
        self._lock = threading.RLock()
        self._jobs: dict[str, Job] = {}
        for path in self._folder.glob(f"[0-9a-f]*/{_RECORD}"):
            try:
                record = Record(**files.read_stamped(path, _FORMAT))
                self._jobs[path.parent.name] = Job(
                    path.parent.name, record, "failed" if record.error else "stored"
                )
            except (TarjamError, TypeError):
                log.warning("%s is damaged or from a newer tarjam, and is left out.", path)

    def work(self, task: Callable[[], Result]) -> Future[Result]:
        if not self._places.acquire(blocking=False):
            raise Refusal(429, f"{limits.WAITING_DOCUMENTS} documents are waiting. Try again.")
        future = self._pool.submit(task)
        future.add_done_callback(lambda _: self._places.release())
        return future

    def add(self, content: BinaryIO, record: Record, earlier: list[str] | None) -> Job:
        job = Job(secrets.token_hex(16), record)
        with self._lock:
            if len(self._jobs) >= limits.DOCUMENTS:
                raise Refusal(507, f"The server keeps {limits.DOCUMENTS} documents. Delete one.")
            self._jobs[job.id] = job
        try:
            with files.creating(self._folder / job.id) as scratch:
                store_upload(content, scratch / _UPLOAD / record.name)
                files.write_stamped(scratch / _RECORD, _FORMAT, asdict(record))
                if earlier is not None:
                    files.write_stamped(scratch / _EARLIER, _FORMAT, {"sentences": earlier})
            return self.opened(job.id)
        except BaseException:
            self.remove(job.id)
            raise

    def all(self) -> list[Job]:
        return sorted(self._jobs.copy().values(), key=lambda job: -job.record.uploaded)

    def job(self, id: str) -> Job:
        if not (job := self._jobs.get(id)):
            raise Refusal(404, "There is no such document. Upload it again.")
        return job

    def opened(self, id: str) -> Job:
        """Return a document's job, starting it if the document is only on the disk."""
        with self._lock:
            job = self.job(id)
            job.used = time.monotonic()
            if job.status == "stored":
                self.work(lambda: self._translate(job))
                job.status, job.progress = "waiting", 0.0
            return job

    def reopened(self, id: str, record: Record) -> Job:
        """Translate a document again, with other settings or after a failure."""
        with self._lock:
            if (job := self.job(id)).status in ("waiting", "translating"):
                raise Refusal(503, _NOT_READY)
            self._record(job, replace(record, error=None))
            job.editing, job.status = None, "stored"
            return self.opened(id)

    def note_progress(self, id: str, reviewed: int) -> None:
        with self._lock:
            job = self.job(id)
            self._record(job, replace(job.record, reviewed=reviewed))

    def _record(self, job: Job, record: Record) -> None:
        with self._lock:
            is_new, job.record = record != job.record, record
            if is_new and job.id in self._jobs:
                files.write_stamped(self._folder / job.id / _RECORD, _FORMAT, asdict(record))

    def editing(self, id: str) -> Editing:
        job = self.opened(id)
        if editing := job.editing:
            editing.units.make_way()
            return editing
        if job.record.error:
            raise Refusal(400, job.record.error)
        raise Refusal(503, _NOT_READY)

    def remove(self, id: str) -> None:
        with self._lock:
            del self._jobs[self.job(id).id]
        shutil.rmtree(self._folder / id, ignore_errors=True)

    def close(self) -> None:
        self._jobs.clear()
        self._pool.shutdown(cancel_futures=True)

    def _translate(self, job: Job) -> None:
        def progress(share: float) -> None:
            job.progress = share
            self.job(job.id)  # which stops the work on a document that was deleted

        with self._lock:
            job.status = "translating"
        try:
            with speaking_of(self._folder / job.id / _UPLOAD):
                editing = self._open(job)
                editing.units.update(editing.units.all, progress)
            self._record(job, replace(job.record, sentences=len(editing.places)))
        except Refusal as refusal:
            self._fail(job, refusal.detail)
        except Exception:
            log.exception("Could not translate %s.", job.record.name)
            self._fail(job, "The server failed on this document. See its log.")
        else:
            with self._lock:
                job.editing, job.progress, job.status = editing, 1.0, "done"
                job.used = time.monotonic()
                done = (other for other in self._jobs.values() if other.editing)
                for idle in sorted(done, key=lambda other: -other.used)[limits.OPEN_DOCUMENTS :]:
                    idle.editing, idle.progress, idle.status = None, 0.0, "stored"

    def _open(self, job: Job) -> Editing:
        folder, record, earlier = self._folder / job.id, job.record, None
        if (folder / _EARLIER).exists():
            earlier = set(files.read_stamped(folder / _EARLIER, _FORMAT)["sentences"])
        return Editing(
            folder / _UPLOAD / record.name,
            self._systems.served(record.system),
            NotationOptions(record.notation, record.digits),
            record.terms,
            lambda key: earlier is not None and key not in earlier,
        )

    def _fail(self, job: Job, error: str) -> None:
        try:
            self._record(job, replace(job.record, error=error))
        finally:
            job.status = "failed"


def store_upload(content: BinaryIO, path: Path) -> None:
    """Write an upload into a folder of its own, where it can name no other file."""
    path.parent.mkdir()
    with path.open("wb") as file:
        shutil.copyfileobj(content, file)
    with speaking_of(path.parent):
        extension(path)
