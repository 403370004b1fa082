"""A translator that gives a sentence its saved correction, whatever else it would say."""

from collections.abc import Mapping, Sequence

from tarjam.core.project import System
from tarjam.languages.detokeniser import merged
from tarjam.languages.sentences import split_sentences, with_margins
from tarjam.languages.table import Language, language
from tarjam.segment import Piece, Segment, Translation
from tarjam.store.post_edits import PostEdits, store_path
from tarjam.translator.translator import Translator

# The units of a segment that are corrected one by one, each between its margins.
Cut = list[tuple[Segment, Segment, Segment]]


def with_post_edits(translator: Translator, system: System) -> Translator:
    """Return a translator that uses the system's post-edits; the same one if there are none."""
    if not store_path(system).exists():
        return translator
    store = PostEdits(store_path(system), translator.source, translator.target)
    if not (latest := store.latest()):
        store.close()
        return translator
    corrected = CorrectedTranslator(translator, store)
    corrected.identity += f" {latest.revision} {latest.saved}"
    return corrected


def in_sentences(segment: Segment, source: Language) -> Cut:
    return list(map(with_margins, split_sentences(segment, source)))


def units(cut: Cut) -> list[Segment]:
    return [unit for _, unit, _ in cut if unit]


def joined(cut: Cut, translated: Mapping[Segment, Translation]) -> Translation:
    pieces: list[Piece] = []
    for left, unit, right in cut:
        pieces += [*left, *(translated[unit].pieces if unit else ()), *right]
    unknown = tuple(word for unit in units(cut) for word in translated[unit].unknown)
    doubts = tuple(doubt for unit in units(cut) for doubt in translated[unit].doubts)
    return Translation(merged(pieces), unknown=unknown, doubts=doubts)


class CorrectedTranslator(Translator):
    def __init__(self, plain: Translator, store: PostEdits) -> None:
        vars(self).update(vars(plain))
        self.plain, self.store = plain, store

    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        best: dict[Segment, Translation] = {}
        cuts = {s: cut for s in dict.fromkeys(segments) if (cut := self._corrected(s, best))}
        if rest := [unit for cut in cuts.values() for unit in units(cut) if unit not in best]:
            answers = self.plain.translate_segments(rest)
            best |= {unit: found[0] for unit, found in zip(rest, answers, strict=True)}
        asked = [segment for segment in segments if count > 1 or segment not in cuts]
        answers = self.plain.translate_segments(asked, count) if asked else []
        ranked = dict(zip(asked, answers, strict=True))
        for segment, cut in cuts.items():
            first = joined(cut, best)
            others = (t for t in ranked.get(segment, ()) if t.pieces != first.pieces)
            ranked[segment] = [first, *others][:count]
        return [ranked[segment] for segment in segments]

    def _corrected(self, segment: Segment, found: dict[Segment, Translation]) -> Cut | None:
        """Add a segment's corrections to `found`, and return the cut that they apply to."""
        cut = in_sentences(segment, language(self.source))
        # A catalogue's message is corrected whole, even if it has several sentences.
        for candidate in ([with_margins(segment)], cut) if len(cut) > 1 else (cut,):
            saved = {
                unit: Translation(edit.target_for(unit))
                for unit in units(candidate)
                if (edit := self.store.find(unit)) and edit.target
            }
            if saved:
                found |= saved
                return candidate
        return None
