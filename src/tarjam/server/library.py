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
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import BinaryIO, Literal, TypeVar

from tarjam.core import files
from tarjam.core.errors import TarjamError
from tarjam.documents.formats import extension
from tarjam.server import limits
from tarjam.server.downloads import speaking_of
from tarjam.server.editing import Editing
from tarjam.server.refusal import Refusal
from tarjam.server.systems import Systems
from tarjam.store.post_edits import FOLDER

Result = TypeVar("Result")

_FORMAT, _RECORD, _UPLOAD = 1, "document.json", "upload"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Record:
    name: str
    system: str
    notation: str
    digits: str
    uploaded: float


@dataclass
class Job:
    id: str
    record: Record
    status: Literal["stored", "waiting", "translating", "done", "failed"] = "stored"
    progress: float = 0.0
    error: str | None = None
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
                self._jobs[path.parent.name] = Job(path.parent.name, record)
            except (TarjamError, TypeError):
                log.warning("%s is damaged or from a newer tarjam, and is left out.", path)

    def work(self, task: Callable[[], Result]) -> Future[Result]:
        if not self._places.acquire(blocking=False):
            raise Refusal(429, f"{limits.WAITING_DOCUMENTS} documents are waiting. Try again.")
        future = self._pool.submit(task)
        future.add_done_callback(lambda _: self._places.release())
        return future

    def add(self, content: BinaryIO, record: Record) -> Job:
        job = Job(secrets.token_hex(16), record)
        with self._lock:
            if len(self._jobs) >= limits.DOCUMENTS:
                raise Refusal(507, f"The server keeps {limits.DOCUMENTS} documents. Delete one.")
            self._jobs[job.id] = job
        try:
            with files.creating(self._folder / job.id) as scratch:
                store_upload(content, scratch / _UPLOAD / record.name)
                files.write_stamped(scratch / _RECORD, _FORMAT, asdict(record))
            return self.opened(job.id)
        except BaseException:
            self.remove(job.id)
            raise

    def all(self) -> list[Job]:
        return sorted(self._jobs.copy().values(), key=lambda job: -job.record.uploaded)

    def _job(self, id: str) -> Job:
        if not (job := self._jobs.get(id)):
            raise Refusal(404, "There is no such document. Upload it again.")
        return job

    def opened(self, id: str) -> Job:
        """Return a document's job, starting it if the document is only on the disk."""
        with self._lock:
            job = self._job(id)
            job.used = time.monotonic()
            if job.status == "stored":
                self.work(lambda: self._translate(job))
                job.status, job.progress = "waiting", 0.0
            return job

    def editing(self, id: str) -> Editing:
        job = self.opened(id)
        if editing := job.editing:
            return editing
        if job.error:
            raise Refusal(400, job.error)
        raise Refusal(503, "The document is being translated. Wait until its status is done.")

    def remove(self, id: str) -> None:
        with self._lock:
            del self._jobs[self._job(id).id]
        shutil.rmtree(self._folder / id, ignore_errors=True)

    def close(self) -> None:
        self._jobs.clear()
        self._pool.shutdown(cancel_futures=True)

    def _translate(self, job: Job) -> None:
        def progress(share: float) -> None:
            job.progress = share
            self._job(job.id)  # which stops the work on a document that was deleted

        with self._lock:
            job.status = "translating"
        path = self._folder / job.id / _UPLOAD / job.record.name
        try:
            with speaking_of(path.parent):
                editing = Editing(path, self._systems.served(job.record.system))
                editing.current([sentence.source for sentence in editing.sentences], progress)
        except Refusal as refusal:
            job.error, job.status = refusal.detail, "failed"
        except Exception:
            log.exception("Could not translate %s.", path)
            job.error, job.status = "The server failed on this document. See its log.", "failed"
        else:
            with self._lock:
                job.editing, job.progress, job.status = editing, 1.0, "done"
                job.used = time.monotonic()
                done = (other for other in self._jobs.values() if other.editing)
                for idle in sorted(done, key=lambda other: -other.used)[limits.OPEN_DOCUMENTS :]:
                    idle.editing, idle.progress, idle.status = None, 0.0, "stored"


def store_upload(content: BinaryIO, path: Path) -> None:
    """Write an upload into a folder of its own, where it can name no other file."""
    path.parent.mkdir()
    with path.open("wb") as file:
        shutil.copyfileobj(content, file)
    with speaking_of(path.parent):
        extension(path)
