"""The translation memory: what has been translated before, found sentence by sentence.

The command, Python and the server all ask it before the engine. The first of these that has a
sentence gives its translation: a saved correction, the user's files, the system's own corpus.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from pathlib import Path

from tarjam.languages.accelerators import without_accelerators
from tarjam.languages.detokeniser import merged
from tarjam.languages.sentences import split_sentences, with_margins
from tarjam.languages.table import Language
from tarjam.segment import (
    Engine,
    Origin,
    Piece,
    Segment,
    Translation,
    context_of,
    keeps_marks,
    without_context,
)
from tarjam.store.pairs import GivenPairs, StoredPairs
from tarjam.store.post_edits import PostEdits
from tarjam.tex.fitting import sentence_key

# The units of a segment that are translated one by one, each between its margins.
Cut = list[tuple[Segment, Segment, Segment]]
_Find = Callable[[Segment], Segment | None]


def in_sentences(segment: Segment, language: Language) -> Cut:
    return list(map(with_margins, split_sentences(segment, language)))


def units(cut: Cut) -> list[Segment]:
    return [unit for _, unit, _ in cut if unit]


def joined(cut: Cut, translated: Mapping[Segment, Translation]) -> Translation:
    pieces: list[Piece] = []
    for left, unit, right in cut:
        pieces += [*left, *(translated[unit].pieces if unit else ()), *right]
    parts = [translated[unit] for unit in units(cut)]
    return Translation(
        merged(pieces),
        unknown=tuple(word for part in parts for word in part.unknown),
        doubts=tuple(doubt for part in parts for doubt in part.doubts),
        origin=min((part.origin for part in parts), default=Origin.ENGINE),
    )


def lines_up(source: Cut, translation: Cut) -> bool:
    """Say whether each sentence has a translation of its own."""
    ours, theirs = units(source), units(translation)
    return len(ours) == len(theirs) and all(map(keeps_marks, ours, theirs))


class TranslationMemory:
    def __init__(
        self,
        source: Language,
        target: Language,
        corpus: Path | None = None,
        corrections: PostEdits | None = None,
    ) -> None:
        self._source, self._target, self.corrections = source, target, corrections
        self._given, self._digest = GivenPairs(), hashlib.sha256()
        self._in_contexts: set[str] = set()
        self._corpus = StoredPairs(corpus) if corpus and corpus.exists() else GivenPairs()

    def add(self, pairs: Iterable[tuple[str, str]]) -> None:
        """These pairs win over those that were added before."""
        self._given.add(pairs := list(pairs))
        self._digest.update(repr(pairs).encode())

    def note_contexts(self, sources: Iterable[str]) -> None:
        """The pairs of these sources were written for one context, and do not serve another."""
        self._in_contexts |= {sentence_key(without_accelerators(s, "")[:1]) for s in sources}

    def correction(self, sentence: Segment) -> Segment | None:
        return self.corrections.translation_of(sentence) if self.corrections else None

    def without_corrections(self) -> "TranslationMemory":
        memory = copy(self)
        memory.corrections = None
        return memory

    @property
    def state(self) -> str:
        """Changes whenever what it holds does."""
        latest = self.corrections and self.corrections.latest()
        return self._digest.hexdigest() + (f" {latest.revision} {latest.saved}" if latest else "")

    def translate(
        self, engine: Engine, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        """Ask the engine only for what is not known, or for runners-up."""
        homes, groups = self._homes(engine), defaultdict(list)
        for segment in dict.fromkeys(segments):
            groups[self._most_trusted(segment)].append(segment)
        ranked: dict[Segment, list[Translation]] = {}
        for most, own in groups.items():
            allowed = {origin: find for origin, find in homes.items() if origin <= most}
            bare = list(dict.fromkeys(map(without_context, own)))
            found = dict(zip(bare, self._translate(engine, bare, count, allowed), strict=True))
            ranked |= {segment: found[without_context(segment)] for segment in own}
        for segment in filter(context_of, ranked):
            left, core, _ = with_margins(segment)
            if saved := self.correction(core):
                first = Translation(merged([*left, *saved]), origin=Origin.CORRECTION)
                ranked[segment] = [first, *ranked[segment]][:count]
        return [ranked[segment] for segment in segments]

    def _most_trusted(self, segment: Segment) -> Origin:
        """What was written for one context says nothing of the same words in another."""
        if not (context := context_of(segment)):
            return Origin.CORRECTION
        is_other = context.name and sentence_key(segment) in self._in_contexts
        return Origin.CORPUS if is_other else Origin.MEMORY

    def _translate(
        self, engine: Engine, segments: Sequence[Segment], count: int, homes: Mapping[Origin, _Find]
    ) -> list[list[Translation]]:
        best = dict[Segment, Translation]()
        cuts = {s: cut for s in dict.fromkeys(segments) if (cut := self._match(s, homes, best))}
        if rest := list({u: None for cut in cuts.values() for u in units(cut) if u not in best}):
            answers = engine.translate_segments(rest)
            best |= {unit: found[0] for unit, found in zip(rest, answers, strict=True)}
        asked = [segment for segment in segments if count > 1 or segment not in cuts]
        answers = engine.translate_segments(asked, count) if asked else []
        ranked = dict(zip(asked, answers, strict=True))
        for segment, cut in cuts.items():
            first = joined(cut, best)
            others = (t for t in ranked.get(segment, ()) if t.pieces != first.pieces)
            ranked[segment] = [first, *others][:count]
        return [ranked[segment] for segment in segments]

    def _homes(self, engine: Engine) -> dict[Origin, _Find]:
        def in_corpus(sentence: Segment) -> Segment | None:
            match = self._corpus.find(sentence)
            return None if match and engine.glossary.applies_to(sentence) else match

        homes: dict[Origin, _Find] = {Origin.MEMORY: self._given.find, Origin.CORPUS: in_corpus}
        if self.corrections and self.corrections.latest():
            return {Origin.CORRECTION: self.corrections.translation_of, **homes}
        return homes

    def _match(
        self, segment: Segment, homes: Mapping[Origin, _Find], best: dict[Segment, Translation]
    ) -> Cut | None:
        """Add what is known of a segment to `best`, and return the cut that it applies to."""
        cut, found = in_sentences(segment, self._source), dict[Segment, Translation]()
        # A catalogue's message, or a memory's paragraph, is also known whole.
        wholes = [
            whole
            for whole in dict.fromkeys([with_margins(segment), ((), segment, ())])
            if whole[1] and whole[1] not in units(cut)
        ]
        for origin, find in homes.items():
            for whole in wholes:
                if not (match := find(whole[1])):
                    continue
                if not found:
                    best[whole[1]] = Translation(match, origin=origin)
                    return [whole]
                if lines_up(cut, theirs := in_sentences(match, self._target)):
                    for unit, own in zip(units(cut), units(theirs), strict=True):
                        found.setdefault(unit, Translation(own, origin=origin))
            for unit in units(cut):
                if unit not in found and (match := find(unit)):
                    found[unit] = Translation(match, origin=origin)
        best |= found
        return cut if found else None
