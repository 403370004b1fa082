"""Transliterating segments: words change script, and all else stays where and as it is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

import numpy as np

from tarjam.core.arrays.ragged import Array, ranges
from tarjam.engines.transliterate.choosers import Chooser, Chosen
from tarjam.engines.transliterate.hybrids import Hybrids
from tarjam.engines.transliterate.orthography import Orthography
from tarjam.engines.transliterate.pairs import WordReader
from tarjam.engines.transliterate.running import RunningText, numbered
from tarjam.engines.transliterate.switches import Tagger, Token, has_stop
from tarjam.engines.transliterate.writing import with_native_prefix, written
from tarjam.segment import Concern, Doubt, Segment, Translation

_CLOSE_CALL = 0.5  # in nats, between a word's two best spellings


class FixedSpellings:
    """A user's glossary, word by word. It wins over the model and the tagger."""

    def __init__(self, reader: WordReader) -> None:
        self._reader = reader
        self.spellings: dict[str, str] = {}

    def add(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.spellings |= dict(words for pair in pairs for words in self._reader.pairs(*pair))

    def applies_to(self, segment: Segment) -> bool:
        pieces = (piece for piece in segment if isinstance(piece, str))
        return any(
            word.lower() in self.spellings for text in pieces for word in self._reader.sources(text)
        )


class Transliterator:
    def __init__(
        self,
        orthography: Orthography,
        rules: Mapping[str, str],
        chooser: Chooser,
        tagger: Tagger | None,
        hybrids: Hybrids | None,
        glossary: FixedSpellings,
    ) -> None:
        self.orthography, self.rules, self.chooser = orthography, rules, chooser
        self.tagger, self.hybrids, self.glossary = tagger, hybrids, glossary
        self._alphabet = {letter[0] for letter in rules if letter[0].isalpha()}

    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        text = RunningText(segments, self.orthography)
        if not text.typed:
            return [[Translation(segment)] for segment in segments]
        keys = [word.letters.lower() for word in text.words]
        is_legible = np.array([not self._alphabet.isdisjoint(key) for key in keys])[text.kinds]
        is_fixed = np.array([key in self.glossary.spellings for key in keys])[text.kinds]
        is_foreign = self.foreign(text) & is_legible & ~is_fixed
        places = np.flatnonzero(is_legible & ~is_foreign)
        words, kinds = numbered(map(keys.__getitem__, text.kinds[places].tolist()))
        follows = text.follows[places] & (np.diff(places, prepend=-2) == 1)
        chosen = self.chooser.choose(words, kinds, follows, count)

        @cache
        def write(kind: int, row: int) -> str:
            spelling = self.glossary.spellings.get(keys[kind], chosen.texts[row])
            return written(text.words[kind], spelling or keys[kind], self.rules)

        out = np.array(text.typed, object)
        out[places] = list(map(write, text.kinds[places].tolist(), chosen.best.tolist()))
        is_attested = is_fixed.copy()
        is_attested[places] |= chosen.is_attested
        for at, hybrid in self._split(text, is_foreign, is_attested):
            out[at] = hybrid
        results, others = [], _Alternatives(chosen, kinds, places, text.first)
        for number, (start, end) in enumerate(zip(text.first, text.first[1:], strict=False)):
            best = out[start:end].tolist()
            unknown = tuple(text.typed[start + at] for at in np.flatnonzero(~is_legible[start:end]))
            found = {text.rewritten(number, best): 0.0}
            for at, row, loss in others.of(number) if count > 1 else ():
                if len(found) == count:
                    break
                changed = [*best[: at - start], write(text.kinds[at], row), *best[at - start + 1 :]]
                found.setdefault(text.rewritten(number, changed), -loss)
            doubts = []
            for at, row in others.close_calls(number):
                if (rival := write(text.kinds[at], row)) != out[at] and not is_fixed[at]:
                    reason = f"{out[at]} may be {rival}"
                    doubts.append(Doubt(Concern.GARBLED, reason, text.typed[at], out[at]))
            results.append(
                [Translation(own, score, unknown, tuple(doubts)) for own, score in found.items()]
            )
        return results

    def remarks(self) -> list[str]:
        return []

    def foreign(self, text: RunningText) -> Array:
        """Flag the running words that the tagger takes for another language's."""
        if self.tagger is None:
            return np.zeros(len(text.typed), np.bool_)
        stops = np.fromiter(map(cache(has_stop), text.gaps), np.bool_, len(text.gaps))
        distinct, kinds = np.unique(2 * text.kinds + stops, return_inverse=True)
        tokens = [Token.of(text.words[n // 2], "." * (n % 2)) for n in distinct.tolist()]
        return self.tagger.foreign(tokens, kinds, text.follows)

    def _split(
        self, text: RunningText, is_foreign: Array, is_attested: Array
    ) -> Iterator[tuple[int, str]]:
        if self.hybrids is None:
            return
        hybrids = self.hybrids.find([word.letters for word in text.words])
        after_foreign = np.append(False, is_foreign[:-1]) & text.follows
        before_foreign = np.append(is_foreign[1:] & text.follows[1:], False)
        for at in np.flatnonzero(np.array(list(map(bool, hybrids)))[text.kinds]).tolist():
            hybrid = hybrids[text.kinds[at]]
            assert hybrid
            if not is_foreign[at]:
                splits = hybrid.is_article and not is_attested[at]
            elif hybrid.is_article:
                splits = not (after_foreign[at] and before_foreign[at])
            else:
                splits = text.follows[at] and not (after_foreign[at] or before_foreign[at])
            if splits:
                yield at, with_native_prefix(text.typed[at], hybrid)


class _Alternatives:
    """A segment's next best translations each spell one word another way."""

    def __init__(self, chosen: Chosen, kinds: Array, places: Array, first: Array) -> None:
        self._losses = np.empty(0) if chosen.losses is None else chosen.losses
        sizes = np.diff(chosen.first)[kinds] * (chosen.losses is not None)
        self._rows, self._places = ranges(chosen.first[kinds], sizes), np.repeat(places, sizes)
        self._first = np.searchsorted(self._places, first)
        is_rival = self._rows != np.repeat(chosen.best, sizes)
        self._close = np.flatnonzero(is_rival & (self._losses < _CLOSE_CALL) & chosen.is_weighed)
        self._first_close = np.searchsorted(self._close, self._first)

    def close_calls(self, segment: int) -> list[tuple[int, int]]:
        """Return the words that were nearly spelt another way, each with that spelling's row."""
        close = self._close[slice(*self._first_close[segment : segment + 2])]
        close = close[np.argsort(-self._losses[close])]
        return sorted(dict(zip(self._places[close], self._rows[close], strict=True)).items())

    def of(self, segment: int) -> Iterator[tuple[int, int, float]]:
        start, end = self._first[segment : segment + 2]
        for at in start + np.argsort(self._losses[start:end], kind="stable"):
            yield int(self._places[at]), int(self._rows[at]), float(self._losses[at])
