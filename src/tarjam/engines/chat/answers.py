"""The answers that have been paid for, kept for a month in a file that only the user can read."""

import json
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path

from tarjam.core.caches import cache_folder
from tarjam.engines.chat.client import Reply

_KEPT_SECONDS = 30 * 24 * 3600


class Answers:
    """With a cache that is damaged or cannot be written, answers last as long as the process."""

    def __init__(self) -> None:
        self._lock, self._unsaved = threading.Lock(), dict[str, list[Reply]]()
        try:
            folder = cache_folder("chat")
            folder.mkdir(mode=0o700, exist_ok=True)
            self._database = _opened(folder / "answers-1.sqlite")
        except (OSError, sqlite3.Error):
            self._database = _opened(":memory:")

    def of(self, key: str) -> list[Reply]:
        if key in self._unsaved:
            return self._unsaved[key]
        with self._lock, suppress(sqlite3.Error, ValueError, TypeError):
            for (stored,) in self._database.execute(
                "SELECT replies FROM answers WHERE key = ?", [key]
            ):
                return [Reply(*reply) for reply in json.loads(stored)]
        return []

    def keep(self, key: str, replies: list[Reply]) -> None:
        row = key, json.dumps(replies), time.time()
        try:
            with self._lock:
                self._database.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", row)
        except sqlite3.Error:
            self._unsaved[key] = replies


def _opened(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    database.execute("PRAGMA secure_delete = ON")
    database.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, replies, time)")
    database.execute("DELETE FROM answers WHERE time < ?", [time.time() - _KEPT_SECONDS])
    return database
