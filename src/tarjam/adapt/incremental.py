"""Learning from one corrected translation at a time, with no retraining.

The pair is aligned by the model's own word counts, and its phrases are offered to the decoder
beside those of the table.
"""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from tarjam.adapt.word_memory import WordMemory
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.corpus.masked import Masked, mask, rewritten, with_placeholder_links
from tarjam.engines.phrase.engine import PhraseEngine
from tarjam.languages.placeholders import CLASS_TOKENS
from tarjam.languages.sentences import split_sentences, with_margins
from tarjam.languages.sides import Side
from tarjam.segment import Segment
from tarjam.smt.align.links import ends
from tarjam.smt.decode.request import TranslationOption
from tarjam.smt.phrases.bitext import Aligned
from tarjam.smt.phrases.faithful import Roles
from tarjam.smt.phrases.score import Scorer, Scoring
from tarjam.smt.phrases.table import LONGEST_PHRASE

Tokens = tuple[str, ...]
Lesson = dict[
    Tokens, TranslationOption
]  # what one sentence pair taught, each option starting at word 0

LONGEST_SENTENCE = 200  # in tokens
_MAX_LENGTH = 7
_RIVALS = 4  # translations offered for one phrase, latest first
_FLOOR = 0.02  # a word pair that the user wrote is at least this likely
_NEW_TERM = 0.1  # one that was less likely than this is a correction
_PHRASE_SCORE = -1.0
_BONUS = 1.0
_SENTENCE_BONUS = 2.0  # for each word


class Learner:
    """Adds itself to the engine's advisers. `learn` may be called while other threads translate."""

    def __init__(self, engine: PhraseEngine, model_folder: Path) -> None:
        self._source, self._target = engine.source, engine.target
        self._memory = WordMemory(model_folder)
        self._lessons: dict[Tokens, Lesson] = {}
        # Readers take no lock, so a value here is replaced and never changed.
        self._options: dict[Tokens, tuple[TranslationOption, ...]] = {}
        self._words: set[str] = set()
        self._writing = threading.Lock()
        # Loads the kernels now, rather than during the first correction.
        self._lesson(self._masked(("1",), ("1",)))
        engine.advisers.append(self)

    def learn(self, source: Segment, target: Segment) -> None:
        """Learning a sentence again replaces its earlier translation; an empty one forgets it."""
        ours, theirs = _sentences(source, self._source), _sentences(target, self._target)
        if len(ours) != len(theirs):
            for sentence in ours:
                self._replace(_tokens(self._masked(sentence, ()).source), {})
            ours, theirs = [source], [target]
        elif len(ours) > 1:
            self._replace(_tokens(self._masked(source, ()).source), {})
        for sentence, translation in zip(ours, theirs, strict=True):
            pair = self._masked(sentence, translation)
            self._replace(_tokens(pair.source), self._lesson(pair))

    def forget(self, source: Segment) -> None:
        self.learn(source, ())

    def has(self, token: str) -> bool:
        return token in self._words

    def options(self, tokens: Sequence[str], cuts: Sequence[int]) -> list[TranslationOption]:
        if not self._options:
            return []
        words, size = tuple(tokens), len(tokens)
        spans = [(0, size)] * (size > _MAX_LENGTH) + [
            (start, end)
            for start in range(size)
            for end in range(start + 1, min(start + _MAX_LENGTH, size) + 1)
        ]
        return [
            option._replace(start=start, end=end)
            for start, end in spans
            for option in self._options.get(words[start:end], ())[:_RIVALS]
        ]

    def _replace(self, sentence: Tokens, lesson: Lesson) -> None:
        with self._writing:
            earlier = self._lessons.pop(sentence, {})
            for phrase in earlier.keys() | lesson.keys():
                others = [o for o in self._options.get(phrase, ()) if o is not earlier.get(phrase)]
                options = (lesson[phrase], *others) if phrase in lesson else tuple(others)
                if options:
                    self._options[phrase] = options
                else:
                    del self._options[phrase]
            if lesson:
                self._lessons[sentence] = lesson
                self._words.update(sentence)
            elif earlier:
                self._words = {word for known in self._lessons for word in known}

    def _masked(self, source: Segment, target: Segment) -> Masked:
        pair = mask(
            Text.of([self._source.tokeniser.line(source)]),
            Text.of([self._target.tokeniser.line(target)]),
            self._source.preprocessor,
            self._target.preprocessor,
        )
        return rewritten(pair, self._source)

    def _lesson(self, pair: Masked) -> Lesson:
        source, target = _tokens(pair.source), _tokens(pair.target)
        if not source or not target or max(len(source), len(target)) > LONGEST_SENTENCE:
            return {}
        links, lesson = with_placeholder_links(self._memory.align(source, target), pair), Lesson()
        for phrase, option in _phrases(pair, links):
            scored = self._scored(phrase, option)
            # Of a phrase's translations, keep the one with the fewest unlinked words.
            if phrase not in lesson or len(scored.words) < len(lesson[phrase].words):
                lesson[phrase] = scored
        placeholders = sum(token in CLASS_TOKENS for token in (*source, *target))
        inside = _positions(links.values)
        alike = sum(source[s] in CLASS_TOKENS and source[s] == target[t] for s, t in inside)
        if len(source) <= LONGEST_PHRASE and placeholders == 2 * alike:
            bonus = _SENTENCE_BONUS * (len(source) + 1)
            lesson[source] = TranslationOption(
                0, len(source), target, links=inside, penalty=bonus, origin="correction"
            )
        return lesson

    def _scored(self, phrase: Tokens, option: TranslationOption) -> TranslationOption:
        """Score like the table's phrases, with a bonus for each word that is translated anew."""
        linked = np.zeros((len(phrase), len(option.words)), np.bool_)
        linked[tuple(zip(*option.links, strict=True))] = True
        direct, inverse = (p * linked for p in self._memory.likelihoods(phrase, option.words))
        meaningful = self._memory.source.carry_meaning(phrase)
        new_terms = meaningful & linked.any(axis=1) & (direct.max(axis=1) < _NEW_TERM)
        backward = np.log(np.maximum(inverse.max(axis=1), _FLOOR)).sum()
        forward = np.log(np.maximum(direct.max(axis=0), _FLOOR)).sum()
        # How one sentence renders a piece of grammar says little about the next.
        whole = (_PHRASE_SCORE,) * 2 if meaningful.any() else (backward, forward)
        return option._replace(
            scores=(whole[0], backward, whole[1], forward), penalty=_BONUS * int(new_terms.sum())
        )


def _sentences(segment: Segment, side: Side) -> list[Segment]:
    parts = map(with_margins, split_sentences(segment, side.language))
    return [core for _, core, _ in parts if core]


def _tokens(text: Text) -> Tokens:
    return tuple(text.words[word] for word in text.lines.values.tolist())


def _positions(links: Array) -> list[tuple[int, int]]:
    sources, targets = ends(links)
    return list(zip(sources.tolist(), targets.tolist(), strict=True))


def _phrases(pair: Masked, links: Ragged) -> Iterator[tuple[Tokens, TranslationOption]]:
    if not len(links.values):
        return
    words = pair.source.words, pair.target.words
    scoring = Scoring(_MAX_LENGTH, roles=Roles.of(*words, CLASS_TOKENS))
    table = Scorer(Aligned.of(pair.source.lines, pair.target.lines, links), *words, scoring).table()
    sources, targets = table.sources.rows(), table.entries.targets.rows()
    for entry in range(table.size):
        phrase = tuple(table.source_words[word] for word in sources[table.source_of_entry[entry]])
        option = TranslationOption(
            0,
            len(phrase),
            [table.target_words[word] for word in targets[entry]],
            links=_positions(table.entries.links.row(entry)),
            reordering=table.entries.reordering[entry].tolist(),
            origin="correction",
        )
        yield phrase, option
