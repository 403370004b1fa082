"""The sentences that users have corrected, in one SQLite file for each system.

Rows are only ever added. A sentence's last row is its correction, and that row's number is its
revision: whoever saves names the revision that they saw, so nobody overwrites unseen work.
"""

import json
import sqlite3
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from tarjam.core.errors import InputError, TarjamError
from tarjam.core.project import System
from tarjam.segment import (
    Kind,
    Mark,
    Segment,
    by_place,
    deserialised,
    from_places,
    serialised,
)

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


def lookup_key(sentence: Segment) -> str:
    """Sentences are the same if they differ only in white space and Unicode composition."""
    parts = (p if isinstance(p, str) else f"\x02{_edge(p)}{p.source}\x03" for p in sentence)
    return unicodedata.normalize("NFC", " ".join("".join(parts).split()))


def _edge(mark: Mark) -> str:
    return {Kind.OPEN: "(", Kind.CLOSE: ")"}.get(mark.kind, ".")


class PostEdits:
    """May be used from several threads, and by several processes at once."""

    def __init__(self, path: Path, source: str, target: str) -> None:
        self.path, self._languages = path, f"{source} {target}"
        path.parent.mkdir(parents=True, exist_ok=True)
        # Readers have a connection of their own, so that they never wait for the disk.
        self._reading, self._writing = threading.Lock(), threading.Lock()
        with self._using(self._writing):
            self._reader, self._writer = self._connect(), self._connect()
            (stamp,) = self._writer.execute("PRAGMA user_version").fetchone()
            if stamp > FORMAT:
                self._reader.close()
                self._writer.close()
                problem = f"this is format {stamp}, and this tarjam reads up to {FORMAT}."
                raise InputError(path, None, f"{problem} Upgrade tarjam.")
            if not stamp:
                self._writer.execute("PRAGMA journal_mode = WAL")
                self._writer.executescript(_SCHEMA)
            self._writer.execute("PRAGMA synchronous = FULL")
            self._writer.execute("PRAGMA fullfsync = ON")  # macOS's fsync leaves the drive's cache

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self.path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )

    @contextmanager
    def _using(self, lock: threading.Lock) -> Iterator[None]:
        try:
            with lock:
                yield
        except sqlite3.DatabaseError as error:
            cure = "Check the disk and the file's permissions, or restore it from a backup."
            problem = f"the post-edits cannot be used ({error}). {cure}"
            raise InputError(self.path, None, problem) from None

    def close(self) -> None:
        with self._reading, self._writing:
            self._reader.close()
            self._writer.close()

    def find(self, sentence: Segment) -> PostEdit | None:
        with self._using(self._reading):
            return self._last(self._reader, sentence)

    def _last(self, connection: sqlite3.Connection, sentence: Segment) -> PostEdit | None:
        rows = connection.execute(
            f"{_COLUMNS} WHERE languages = ? AND sentence = ? ORDER BY revision DESC LIMIT 1",
            (self._languages, lookup_key(sentence)),
        ).fetchall()
        return _post_edit(*rows[0]) if rows else None

    def since(self, revision: int, most: int = -1) -> list[PostEdit]:
        """Return the last word on each sentence that changed after `revision`, oldest first."""
        with self._using(self._reading):
            rows = self._reader.execute(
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
        with self._using(self._writing), self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            current = self._last(self._writer, source)
            # So a client that never got its answer may simply send the edit again.
            if current and current.target_for(source) == target:
                return current
            if seen != (current.revision if current else 0):
                raise ConflictError(current)
            added = self._writer.execute(
                "INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?)",
                (self._languages, lookup_key(source), *row),
            )
        assert added.lastrowid
        return _post_edit(added.lastrowid, *row)


def _json(pieces: object) -> str:
    return json.dumps(pieces, ensure_ascii=False)


def _post_edit(revision: int, source: str, target: str, saved: str) -> PostEdit:
    sentence = deserialised(json.loads(source))
    translation = from_places(json.loads(target), sentence)
    return PostEdit(revision, sentence, translation, datetime.fromisoformat(saved))
