"""Translating only the passages that are new since the last run, and marking their sentences."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tarjam.core.guard import digest
from tarjam.languages.sentences import with_margins
from tarjam.languages.table import Language
from tarjam.segment import (
    ADDED,
    Concern,
    Doubt,
    Origin,
    Segment,
    Translates,
    Translation,
    from_places,
    marks,
)
from tarjam.store.memory import in_sentences, joined, lines_up, units
from tarjam.translator.revising.chunks import END, START, bounded
from tarjam.translator.revising.record import Record
from tarjam.translator.revising.sentences import key_of


class Passages:
    """A document's segments. In their translations, each sentence is between START and END."""

    def __init__(self, segments: Sequence[Segment], source: Language, target: Language) -> None:
        self.segments, self._target = segments, target
        self.cuts = {segment: in_sentences(segment, source) for segment in segments}
        self._found: dict[Segment, Translation] = {}

    def recall(self, record: Record) -> int:
        """Take up the last run's translations, and return how many passages have one."""
        for segment in self.cuts:
            if entry := record.unpacked(_key(segment), self._sentence_keys(segment)):
                self._found[segment] = restored_translation(segment, *entry)
        return sum(segment in self._found for segment in self.segments)

    def translate(self, engine: Translates) -> list[Translation]:
        new = [segment for segment in self.cuts if segment not in self._found]
        uncut = []
        for segment, best in zip(new, _best(engine, new), strict=True):
            cut = self.cuts[segment]
            if len(units(cut)) > 1 and lines_up(
                cut, own := in_sentences(best.pieces, self._target)
            ):
                self._found[segment] = replace(best, pieces=bounded(own))
            elif len(units(cut)) > 1 and best.origin is Origin.ENGINE:
                uncut.append(segment)
            else:
                self._found[segment] = replace(best, pieces=bounded([with_margins(best.pieces)]))
        # Where a translation does not show its sentences, they are asked for one by one.
        sentences = list({unit: None for segment in uncut for unit in units(self.cuts[segment])})
        alone = {
            unit: replace(best, pieces=(START, *best.pieces, END))
            for unit, best in zip(sentences, _best(engine, sentences), strict=True)
        }
        self._found |= {segment: joined(self.cuts[segment], alone) for segment in uncut}
        return [self._found[segment] for segment in self.segments]

    def packed_for(self, record: Record) -> dict[str, str]:
        return {
            _key(segment): record.packed(_entry(self._found[segment]), self._sentence_keys(segment))
            for segment in self.cuts
            if segment in self._found
        }

    def _sentence_keys(self, segment: Segment) -> list[str]:
        return list(map(key_of, units(self.cuts[segment])))


def _best(engine: Translates, segments: Sequence[Segment]) -> list[Translation]:
    return [ranked[0] for ranked in engine.translate_segments(segments)] if segments else []


def _key(segment: Segment) -> str:
    return digest(json.dumps(segment).encode())


def _entry(best: Translation) -> list[object]:
    pieces = [
        p if isinstance(p, str) else [p.kind, p.source] if p.number == ADDED else p.number
        for p in best.pieces
    ]
    return [pieces, best.unknown, best.doubts, best.origin]


def restored_translation(
    segment: Segment, pieces: Any, unknown: Any = (), doubts: Any = (), origin: int = 0
) -> Translation:
    by_number = {mark.number: mark for mark in marks(segment)}
    return Translation(
        tuple(
            by_number.get(p, "") if isinstance(p, int) else from_places([p], ())[0] for p in pieces
        ),
        unknown=tuple(unknown),
        doubts=tuple(Doubt(Concern(kind), *rest) for kind, *rest in doubts),
        origin=Origin(origin),
    )
