"""Learning from one corrected translation at a time, with no retraining.

The sentence itself comes back as it was corrected. Other sentences get only the terms that it
changed, through the glossary, which inflects them.
"""

import threading
from collections.abc import Sequence
from pathlib import Path

from tarjam.adapt.terms import LONGEST_SENTENCE, ChangedTerm, TermFinder
from tarjam.core.arrays.scanning import Text
from tarjam.corpus.masked import Masked, mask, rewritten, with_placeholder_links
from tarjam.engines.phrase.engine import PhraseEngine
from tarjam.languages.placeholders import CLASS_TOKENS
from tarjam.languages.sentences import split_sentences, with_margins
from tarjam.languages.sides import Side
from tarjam.segment import Segment
from tarjam.smt.align.links import ends
from tarjam.smt.decode.request import TranslationOption
from tarjam.smt.phrases.table import LONGEST_PHRASE

Tokens = tuple[str, ...]

_SENTENCE_BONUS = 2.0  # for each word


class Learner:
    """Adds itself to the engine's advisers. `learn` may be called while other threads translate."""

    def __init__(self, engine: PhraseEngine, model_folder: Path) -> None:
        self._engine, self._finder = engine, TermFinder(engine, model_folder)
        self._given = engine.glossary.entries  # the user's own terms, which win
        self._sentences: dict[Tokens, TranslationOption] = {}
        self._terms: dict[Tokens, list[ChangedTerm]] = {}
        self._words: set[str] = set()
        self._writing = threading.Lock()
        engine.advisers.append(self)

    def learn(self, source: Segment, target: Segment) -> list[ChangedTerm]:
        """Return the terms that were learned. Learning a sentence again replaces its lesson."""
        ours = _sentences(source, self._engine.source)
        theirs = _sentences(target, self._engine.target)
        with self._writing:
            self._forget([source, *ours])
            pairs = (
                zip(ours, theirs, strict=True) if len(ours) == len(theirs) else [(source, target)]
            )
            return [term for pair in pairs if all(pair) for term in self._learn(*pair)]

    def forget(self, source: Segment) -> None:
        self.learn(source, ())

    def has(self, token: str) -> bool:
        return token in self._words

    def options(self, tokens: Sequence[str], cuts: Sequence[int]) -> list[TranslationOption]:
        return [option] if (option := self._sentences.get(tuple(tokens))) else []

    def _forget(self, sources: Sequence[Segment]) -> None:
        keys = {_tokens(self._masked(source, ()).source) for source in sources}
        if [key for key in keys if self._sentences.pop(key, None)]:
            self._words = {word for known in self._sentences for word in known}
        if [key for key in keys if self._terms.pop(key, None)]:
            self._set_glossary()

    def _learn(self, source: Segment, target: Segment) -> list[ChangedTerm]:
        pair = self._masked(source, target)
        key = _tokens(pair.source)
        if not key or max(len(key), len(pair.target.lines.values)) > LONGEST_SENTENCE:
            return []
        ((shown,),) = self._engine.translate_segments([source])
        if terms := [t for t in self._finder.find(source, shown.pieces, target) if t.is_sure]:
            self._terms[key] = terms
            self._set_glossary()
        if option := self._whole(pair):
            self._sentences[key] = option
            self._words |= set(key)
        return terms

    def _set_glossary(self) -> None:
        latest = {term.source: term.translation for own in self._terms.values() for term in own}
        glossary = self._engine.glossary
        glossary.entries = glossary.entries_of(latest.items()) | self._given

    def _masked(self, source: Segment, target: Segment) -> Masked:
        ours, theirs = self._engine.source, self._engine.target
        pair = mask(
            Text.of([ours.tokeniser.line(source)]),
            Text.of([theirs.tokeniser.line(target)]),
            ours.preprocessor,
            theirs.preprocessor,
        )
        return rewritten(pair, ours)

    def _whole(self, pair: Masked) -> TranslationOption | None:
        """Return the sentence as one phrase, unless its placeholders do not match."""
        source, target = _tokens(pair.source), _tokens(pair.target)
        if not target or len(source) > LONGEST_PHRASE:
            return None
        links = with_placeholder_links(self._finder.memory.align(source, target), pair)
        inside = list(zip(*(side.tolist() for side in ends(links.values)), strict=True))
        alike = sum(source[s] in CLASS_TOKENS and source[s] == target[t] for s, t in inside)
        if sum(token in CLASS_TOKENS for token in (*source, *target)) != 2 * alike:
            return None
        bonus = _SENTENCE_BONUS * (len(source) + 1)
        return TranslationOption(
            0, len(source), target, links=inside, penalty=bonus, origin="correction"
        )


def _sentences(segment: Segment, side: Side) -> list[Segment]:
    parts = map(with_margins, split_sentences(segment, side.language))
    return [core for _, core, _ in parts if core]


def _tokens(text: Text) -> Tokens:
    return tuple(text.words[word] for word in text.lines.values.tolist())
