"""What is remembered between runs: each document's translations, and what was written."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tarjam.core.files import write_text
from tarjam.segment import Concern, Doubt, Origin, Segment, Translates, Translation, marks

VERSION = 1
_ENTRY = 3  # the form of a remembered translation; those of another form are made anew


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Record:
    """A JSON file in the cache. One that is missing, damaged or of another version is empty."""

    def __init__(self, folder: Path, *key: str) -> None:
        self.path = folder / f"{digest(json.dumps(key).encode())[:32]}.json"

    def load(self) -> dict[str, Any]:
        try:
            stored = json.loads(self.path.read_bytes())
            return dict(stored["entries"]) if stored["version"] == VERSION else {}
        except (OSError, ValueError, KeyError, TypeError):
            return {}

    def save(self, entries: dict[str, Any]) -> None:
        write_text(self.path, json.dumps({"version": VERSION, "entries": entries}))


def translate_once(
    segments: Sequence[Segment], engine: Translates, record: Record | None, engine_id: str
) -> tuple[list[Translation], int]:
    """Return the best translation of each segment, and how many were remembered."""
    keys = [digest(json.dumps([_ENTRY, engine_id, segment]).encode())[:32] for segment in segments]
    stored = record.load() if record else {}
    remembered = sum(key in stored for key in keys)
    new = {key: segment for key, segment in zip(keys, segments, strict=True) if key not in stored}
    results = engine.translate_segments(list(new.values())) if new else []
    for key, (best, *_) in zip(new, results, strict=True):
        pieces = [piece if isinstance(piece, str) else piece.number for piece in best.pieces]
        stored[key] = pieces, best.unknown, best.doubts, best.origin
    if record:
        record.save({key: stored[key] for key in keys})
    return [
        _restore(*pair) for pair in zip(segments, map(stored.get, keys), strict=True)
    ], remembered


def _restore(segment: Segment, entry: Any) -> Translation:
    pieces, unknown, doubts, origin = entry
    by_number = {mark.number: mark for mark in marks(segment)}
    restored = (piece if isinstance(piece, str) else by_number.get(piece, "") for piece in pieces)
    return Translation(
        tuple(restored),
        unknown=tuple(unknown),
        doubts=tuple(Doubt(Concern(kind), *rest) for kind, *rest in doubts),
        origin=Origin(origin),
    )
