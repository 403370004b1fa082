"""The sentences that users have corrected, in one SQLite file for each system.

Rows are only ever added. A sentence's last row is its correction, and that row's number is its
revision: whoever saves names the revision that they saw, so nobody overwrites unseen work.
"""

import json
import os
import shutil
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from tarjam.core.errors import InputError, TarjamError
from tarjam.core.project import System
from tarjam.core.scratch import TemporaryFolder
from tarjam.segment import (
    Kind,
    Mark,
    Segment,
    as_written,
    by_place,
    deserialised,
    from_places,
    serialised,
)
from tarjam.tex.fitting import fitted, sentence_key

FORMAT = 1
FOLDER = "post-edits"

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS edits (
    revision INTEGER PRIMARY KEY AUTOINCREMENT,
    languages TEXT NOT NULL,
    sentence TEXT NOT NULL,  -- the source as it is looked up
    source TEXT NOT NULL,  -- JSON: text, and [kind, source] for each mark
    target TEXT NOT NULL,  -- JSON: text, and each mark's place in the source; [] if withdrawn
    saved TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS by_sentence ON edits (languages, sentence, revision);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_COLUMNS = "SELECT revision, source, target, saved FROM edits"
_IS_LAST = """revision = (SELECT max(revision) FROM edits AS other
    WHERE other.languages = edits.languages AND other.sentence = edits.sentence)"""
_WAIT_SECONDS = 10  # for another process that is writing


@dataclass(frozen=True)
class PostEdit:
    revision: int
    source: Segment
    target: Segment  # empty if the correction was withdrawn
    saved: datetime

    def target_for(self, sentence: Segment) -> Segment:
        """Return the target with the marks of `sentence`, another occurrence of the source."""
        return from_places(by_place(self.target, self.source), sentence)


class ConflictError(TarjamError):
    def __init__(self, current: PostEdit | None) -> None:
        super().__init__(
            "Someone else has saved this sentence since you loaded it. Compare the two versions, "
            "and save again with the new revision."
        )
        self.current = current


def store_path(system: System) -> Path:
    """All engines of a system share its corrections."""
    return system.project / FOLDER / f"{system.name}.sqlite"


def _row_key(sentence: Segment) -> str:
    """The sentence's key with its marks shown, since a row refers to them by place."""
    parts = (p if isinstance(p, str) else f"\x02{_edge(p)}{p.source}\x03" for p in sentence)
    return sentence_key(tuple(parts))


def _edge(mark: Mark) -> str:
    return {Kind.OPEN: "(", Kind.CLOSE: ")"}.get(mark.kind, ".")


class PostEdits:
    """May be used from several threads, and by several processes at once."""

    def __init__(self, path: Path, source: str, target: str) -> None:
        self.path, self._languages = path, f"{source} {target}"
        # Readers have a connection of their own, so that they never wait for the disk.
        self._reading, self._writing = threading.Lock(), threading.Lock()
        self._reader: sqlite3.Connection | None = None
        self._writer: sqlite3.Connection | None = None
        self._open = ExitStack()
        weakref.finalize(self, self._open.close)
        self._keys: dict[str, PostEdit] = {}
        self._indexed = 0  # the last revision in `_keys`
        self.latest()  # so that a damaged file is refused at once

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        return self._open.enter_context(closing(connection))

    def _stamp(self, connection: sqlite3.Connection) -> int:
        (stamp,) = connection.execute("PRAGMA user_version").fetchone()
        if stamp > FORMAT:
            problem = f"this is format {stamp}, and this tarjam reads up to {FORMAT}."
            raise InputError(self.path, None, f"{problem} Upgrade tarjam.")
        return int(stamp)

    def _for_reading(self) -> sqlite3.Connection | None:
        """There is no file until the first correction is saved."""
        if not self._reader and self.path.exists():
            is_writable = all(os.access(path, os.W_OK) for path in (self.path, self.path.parent))
            reader = self._connect(self.path) if is_writable else self._snapshot()
            if self._stamp(reader):
                self._reader = reader
            else:
                reader.close()
        return self._reader

    def _snapshot(self) -> sqlite3.Connection:
        """SQLite writes beside a file even to read it, so a read-only one is read from a copy."""
        folder = self._open.enter_context(TemporaryFolder())
        for part in (self.path, self.path.with_name(f"{self.path.name}-wal")):
            if part.exists():
                shutil.copyfile(part, Path(folder, part.name))
        return self._connect(Path(folder, self.path.name))

    def _for_writing(self) -> sqlite3.Connection:
        if not self._writer:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            writer = self._connect(self.path)
            if not self._stamp(writer):
                writer.execute("PRAGMA journal_mode = WAL")
                writer.executescript(_SCHEMA)
            writer.execute("PRAGMA synchronous = FULL")
            writer.execute("PRAGMA fullfsync = ON")  # macOS's fsync leaves the drive's cache
            self._writer = writer
        return self._writer

    @contextmanager
    def _using(self, lock: threading.Lock) -> Iterator[None]:
        try:
            with lock:
                yield
        except (sqlite3.DatabaseError, OSError) as error:
            cure = "Check the disk and the file's permissions, or restore it from a backup."
            problem = f"the post-edits cannot be used ({error}). {cure}"
            raise InputError(self.path, None, problem) from None

    def close(self) -> None:
        with self._reading, self._writing:
            self._open.close()

    def find(self, sentence: Segment) -> PostEdit | None:
        with self._using(self._reading):
            reader = self._for_reading()
            return self._last(reader, sentence) if reader else None

    def translation_of(self, sentence: Segment) -> Segment | None:
        """Return the correction in force, even if it was saved in a document of another format."""
        if edit := self.find(sentence):
            return edit.target_for(sentence)
        for edit in self.since(self._indexed):
            self._keys[sentence_key(edit.source)], self._indexed = edit, edit.revision
        edit = self._keys.get(sentence_key(sentence))
        return fitted(sentence, as_written(edit.target)) if edit and edit.target else None

    def _last(self, connection: sqlite3.Connection, sentence: Segment) -> PostEdit | None:
        rows = connection.execute(
            f"{_COLUMNS} WHERE languages = ? AND sentence = ? ORDER BY revision DESC LIMIT 1",
            (self._languages, _row_key(sentence)),
        ).fetchall()
        return _post_edit(*rows[0]) if rows else None

    def since(self, revision: int, most: int = -1) -> list[PostEdit]:
        """Return the last word on each sentence that changed after `revision`, oldest first."""
        with self._using(self._reading):
            if not (reader := self._for_reading()):
                return []
            rows = reader.execute(
                # The + keeps SQLite to the range of revisions, rather than all of one language.
                f"{_COLUMNS} WHERE revision > ? AND +languages = ? AND {_IS_LAST} "
                "ORDER BY revision DESC LIMIT ?",
                (revision, self._languages, most),
            ).fetchall()
        return [_post_edit(*row) for row in reversed(rows)]

    def in_force(self) -> list[PostEdit]:
        return [edit for edit in self.since(0) if edit.target]

    def latest(self) -> PostEdit | None:
        return next(iter(self.since(0, 1)), None)

    def save(self, source: Segment, target: Segment, seen: int) -> PostEdit:
        """Return once the edit is on the disk. `seen` is the revision that it replaces, or 0."""
        row = (
            _json(serialised(source)),
            _json(by_place(target, source)),
            datetime.now(UTC).isoformat(timespec="microseconds"),
        )
        with self._using(self._writing), self._for_writing() as writer:
            writer.execute("BEGIN IMMEDIATE")
            current = self._last(writer, source)
            # So a client that never got its answer may simply send the edit again.
            if current and current.target_for(source) == target:
                return current
            if seen != (current.revision if current else 0):
                raise ConflictError(current)
            added = writer.execute(
                "INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?)",
                (self._languages, _row_key(source), *row),
            )
        assert added.lastrowid
        return _post_edit(added.lastrowid, *row)


def _json(pieces: object) -> str:
    return json.dumps(pieces, ensure_ascii=False)


def _post_edit(revision: int, source: str, target: str, saved: str) -> PostEdit:
    sentence = deserialised(json.loads(source))
    translation = from_places(json.loads(target), sentence)
    return PostEdit(revision, sentence, translation, datetime.fromisoformat(saved))
