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
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from tarjam.core.errors import InputError, TarjamError
from tarjam.core.project import System
from tarjam.core.scratch import TemporaryFolder
from tarjam.segment import (
    Kind,
    Mark,
    Segment,
    as_written,
    by_place,
    context_of,
    deserialised,
    from_places,
    serialised,
)
from tarjam.tex.fitting import fitted, sentence_key

FORMAT = 2
FOLDER = "post-edits"

# The statements that lead from each format to the next. Only a writer runs them.
_STEPS = (
    (
        """CREATE TABLE IF NOT EXISTS edits (
            revision INTEGER PRIMARY KEY AUTOINCREMENT,
            languages TEXT NOT NULL,
            sentence TEXT NOT NULL,  -- the source as it is looked up
            source TEXT NOT NULL,  -- JSON: text, and [kind, source] for each mark
            target TEXT NOT NULL,  -- JSON: as `by_place` gives it; [] if withdrawn
            saved TEXT NOT NULL
        )""",
        "CREATE INDEX IF NOT EXISTS by_sentence ON edits (languages, sentence, revision)",
    ),
    (
        "ALTER TABLE edits ADD author TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE edits ADD replaced_author TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE edits ADD is_draft INTEGER NOT NULL DEFAULT 0",
    ),
)
_COLUMNS = "SELECT * FROM edits"
_IS_LAST = """revision = (SELECT max(revision) FROM edits AS other
    WHERE other.languages = edits.languages AND other.sentence = edits.sentence)"""
_WAIT_SECONDS = 10  # for another process that is writing


@dataclass(frozen=True)
class PostEdit:
    revision: int
    source: Segment
    target: Segment  # empty if the correction was withdrawn
    saved: datetime
    author: str = ""
    replaced_author: str = ""  # of the last version by someone else
    is_draft: bool = False  # changed by search and replace, and not read: it holds only in the page

    @property
    def is_in_force(self) -> bool:
        return bool(self.target) and not self.is_draft

    def target_for(self, sentence: Segment) -> Segment:
        """Return the target with the marks of `sentence`, another occurrence of the source."""
        return from_places(by_place(self.target, self.source), sentence)


class Change(NamedTuple):
    source: Segment
    target: Segment
    seen: int  # the revision that it replaces, or 0
    author: str = ""
    is_draft: bool = False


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


def row_key(sentence: Segment) -> str:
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
            with writer:
                writer.execute("BEGIN IMMEDIATE")
                for step in _STEPS[self._stamp(writer) :]:
                    for statement in step:
                        writer.execute(statement)
                writer.execute(f"PRAGMA user_version = {FORMAT}")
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
            return None if edit.is_draft else edit.target_for(sentence)
        if context_of(sentence):
            return None
        for edit in self.since(self._indexed):
            self._indexed = edit.revision
            if not context_of(edit.source):
                self._keys[sentence_key(edit.source)] = edit
        edit = self._keys.get(sentence_key(sentence))
        return fitted(sentence, as_written(edit.target)) if edit and edit.is_in_force else None

    def history(self, sentence: Segment) -> list[PostEdit]:
        """Return all that was saved of a sentence, newest first."""
        with self._using(self._reading):
            reader = self._for_reading()
            return self._versions(reader, sentence) if reader else []

    def _last(self, connection: sqlite3.Connection, sentence: Segment) -> PostEdit | None:
        return next(iter(self._versions(connection, sentence, 1)), None)

    def _versions(
        self, connection: sqlite3.Connection, sentence: Segment, most: int = -1
    ) -> list[PostEdit]:
        rows = connection.execute(
            f"{_COLUMNS} WHERE languages = ? AND sentence = ? ORDER BY revision DESC LIMIT ?",
            (self._languages, row_key(sentence), most),
        )
        return list(map(_post_edit, rows.fetchall()))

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
        return list(map(_post_edit, reversed(rows)))

    def in_force(self) -> list[PostEdit]:
        return [edit for edit in self.since(0) if edit.is_in_force]

    def in_general(self) -> list[PostEdit]:
        """Return those in force that are not for one context or plural form."""
        return [edit for edit in self.in_force() if not context_of(edit.source)]

    def latest(self) -> PostEdit | None:
        return next(iter(self.since(0, 1)), None)

    def save(self, source: Segment, target: Segment, seen: int) -> PostEdit:
        return self.save_all([Change(source, target, seen)])[0]

    def save_all(self, changes: Sequence[Change]) -> list[PostEdit]:
        """Return once all are on the disk. If one conflicts, none is saved."""
        with self._using(self._writing), self._for_writing() as writer:
            writer.execute("BEGIN IMMEDIATE")
            return [self._add(writer, change) for change in changes]

    def _add(self, writer: sqlite3.Connection, change: Change) -> PostEdit:
        source, target, seen, author, is_draft = change
        current = self._last(writer, source)
        # So a client that never got its answer may simply send the edit again.
        if current and (current.target_for(source), current.is_draft) == (target, is_draft):
            return current
        if seen != (current.revision if current else 0):
            raise ConflictError(current)
        replaced = ""
        if current and current.author == author:
            replaced = current.replaced_author
        elif current and current.target and current.target_for(source) != target:
            replaced = current.author
        row = (
            self._languages,
            row_key(source),
            _json(serialised(source)),
            _json(by_place(target, source)),
            datetime.now(UTC).isoformat(timespec="microseconds"),
            author,
            replaced,
            is_draft,
        )
        added = writer.execute("INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        return _post_edit((added.lastrowid, *row))


def _json(pieces: object) -> str:
    return json.dumps(pieces, ensure_ascii=False)


def _post_edit(row: Sequence[Any]) -> PostEdit:
    """A row of format 1 ends after `saved`."""
    revision, _, _, source, target, saved, *rest = row
    sentence = deserialised(json.loads(source))
    translation = from_places(json.loads(target), sentence)
    return PostEdit(revision, sentence, translation, datetime.fromisoformat(saved), *rest)
