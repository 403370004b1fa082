"""Holding any engine to the check: its best hypothesis that passes, or else a doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tarjam.languages.sentences import split_sentences, with_margins
from tarjam.languages.table import language
from tarjam.meaning.check import Check, doubts_of
from tarjam.segment import Doubt, Engine, Segment, Terms, Translation

_CHOICES_ON_RETRY = 5


@dataclass
class CheckedEngine:
    engine: Engine
    source: str
    target: str

    def __post_init__(self) -> None:
        self._check = Check(self.source, self.target)

    @property
    def glossary(self) -> Terms:
        return self.engine.glossary

    def remarks(self) -> list[str]:
        return self.engine.remarks()

    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        if not self._check.concepts:
            return self.engine.translate_segments(segments, count)
        results = self._ranked(segments, count)
        failed = [at for at, ranked in enumerate(results) if ranked[0].doubts]
        if failed and count < _CHOICES_ON_RETRY:
            again = self._ranked([segments[at] for at in failed], _CHOICES_ON_RETRY)
            for at, ranked in zip(failed, again, strict=True):
                if len(ranked[0].doubts) < len(results[at][0].doubts):
                    results[at] = ranked[:count]
        return results

    def doubts(self, source: Segment, translation: Segment) -> tuple[Doubt, ...]:
        """Sentences are compared one by one, unless the translation has cut them otherwise."""
        ours, theirs = _sentences(source, self.source), _sentences(translation, self.target)
        pairs = (
            zip(ours, theirs, strict=True) if len(ours) == len(theirs) else [(source, translation)]
        )
        return tuple(
            doubt for pair in pairs for doubt in doubts_of(*pair, self._check.faults(*pair))
        )

    def _ranked(self, segments: Sequence[Segment], count: int) -> list[list[Translation]]:
        results = []
        for source, found in zip(
            segments, self.engine.translate_segments(segments, count), strict=True
        ):
            judged = (replace(t, doubts=t.doubts or self.doubts(source, t.pieces)) for t in found)
            results.append(sorted(judged, key=lambda translation: len(translation.doubts)))
        return results


def _sentences(segment: Segment, code: str) -> list[Segment]:
    parts = map(with_margins, split_sentences(segment, language(code)))
    return [core for _, core, _ in parts if core]
