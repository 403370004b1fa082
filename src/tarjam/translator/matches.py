"""Exact matches, which come before the engine so that one string gets one translation."""

from collections.abc import Sequence
from pathlib import Path

from tarjam.documents.catalogues.memory import Memory, StoredMemory
from tarjam.segment import Engine, Segment, Translation


class Matches:
    """The user's memories come first, then the glossary, then the system's own corpus."""

    def __init__(self, stored: Path) -> None:
        self.given = Memory()
        self._corpus = StoredMemory(stored) if stored.exists() else Memory()

    def translate(
        self, engine: Engine, segments: Sequence[Segment], count: int
    ) -> list[list[Translation]]:
        matches = [self._find(segment, engine) for segment in segments]
        asked = [s for s, match in zip(segments, matches, strict=True) if count > 1 or not match]
        answers = iter(engine.translate_segments(asked, count) if asked else ())
        results = []
        for match in matches:
            ranked = next(answers) if count > 1 or not match else []
            others = [translation for translation in ranked if translation.pieces != match]
            results.append([Translation(match), *others][:count] if match else ranked)
        return results

    def _find(self, segment: Segment, engine: Engine) -> Segment | None:
        if match := self.given.find(segment):
            return match
        match = self._corpus.find(segment)
        return None if match and engine.glossary.applies_to(segment) else match
