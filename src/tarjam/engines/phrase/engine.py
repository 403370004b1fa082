"""Translating segments with a phrase-based decoder."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from tarjam.engines.phrase.glossary import Glossary
from tarjam.engines.phrase.judge import Judge
from tarjam.engines.phrase.reassemble import reassemble
from tarjam.engines.phrase.repair import Repairer
from tarjam.engines.phrase.requests import (
    Question,
    copied_runs,
    request_for,
    spans_of,
    with_known_words,
)
from tarjam.languages.detokeniser import merged
from tarjam.languages.sentences import split_sentences, with_margins
from tarjam.languages.sides import Sentence, Side
from tarjam.meaning.check import Check, Fault, doubts_of
from tarjam.meaning.structure import structure_of
from tarjam.segment import Doubt, Piece, Segment, Translation, by_rank
from tarjam.smt.context.model import SourceContext
from tarjam.smt.decode.hypotheses import Phrase
from tarjam.smt.decode.request import ReorderingConstraint, Request, TranslationOption

_SPARE_HYPOTHESES = 3  # different tokens can be written alike
_RETRIES, _CHOICES_ON_RETRY = 2, 8
_SENTENCES_AT_ONCE = 1000


class Hypothesis(Protocol):
    @property
    def phrases(self) -> list[Phrase]: ...

    @property
    def score(self) -> float: ...


class Searcher(Protocol):
    def knows(self, word: str) -> bool: ...

    def decode(
        self, requests: Iterable[Request], count: int
    ) -> Iterable[Iterable[Sequence[Hypothesis]]]: ...


class Adviser(Protocol):
    """Knows translations that the table does not."""

    def has(self, token: str) -> bool: ...

    def options(self, tokens: Sequence[str], cuts: Sequence[int]) -> list[TranslationOption]: ...


class _Candidate(NamedTuple):
    pieces: Segment
    phrases: list[Phrase]
    score: float
    faults: list[Fault]


class _Attempts:
    """All that the searches for one sentence have found."""

    def __init__(self, core: Segment, question: Question) -> None:
        self.core, self.question, self.request = core, question, question.request
        self.found: dict[Segment, _Candidate] = {}

    @property
    def ranked(self) -> list[_Candidate]:
        return sorted(self.found.values(), key=lambda candidate: len(candidate.faults))


class PhraseEngine:
    def __init__(self, searcher: Searcher, source: Side, target: Side) -> None:
        self.searcher, self.source, self.target = searcher, source, target
        self.glossary = Glossary(source, target)
        self.advisers: list[Adviser] = []  # the glossary wins over these too
        self.context: SourceContext | None = None
        self.judge = Judge(Check(source.language.code, target.language.code, literal=True))
        self.repairer = Repairer(self.judge, target)

    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        return by_sentence(segments, self.source, lambda cores: self._translate(cores, count))

    def remarks(self) -> list[str]:
        return []

    def question(self, core: Segment) -> Question:
        return self.questions([core])[0]

    def questions(self, cores: Sequence[Segment]) -> list[Question]:
        sentences = self.source.analysed(list(map(self.source.sentence, cores)))
        return list(map(self._question, sentences))

    def _question(self, analysed: Sentence) -> Question:
        sentence, unknown = with_known_words(analysed, self.source, self._knows)
        cuts = [edge for span in spans_of(sentence).values() for edge in span]
        options = self.glossary.options(sentence.tokens, cuts)
        taken = {at for option in options for at in range(option.start, option.end)}
        for adviser in self.advisers:
            advice = adviser.options(sentence.tokens, cuts)
            options += [
                option for option in advice if taken.isdisjoint(range(option.start, option.end))
            ]
        given = len(options)
        for option in self.repairer.options(sentence, self.searcher.knows):
            # What an adviser has learned from the user must stay in the running.
            if not any(o.start < option.end and option.start < o.end for o in options[:given]):
                options.append(option)
        fixed = copied_runs(sentence, self._knows, self.source.crosses_scripts)
        structure = sentence.parse and structure_of(sentence.parse)
        request = request_for(sentence, options, fixed, structure)
        request.hints = self.context.hints(sentence.tokens) if self.context else None
        return Question(sentence, request, unknown, structure)

    def _knows(self, token: str) -> bool:
        if self.searcher.knows(token) or self.glossary.has(token) or self.repairer.has(token):
            return True
        return bool(self.advisers) and any(adviser.has(token) for adviser in self.advisers)

    def _in_order(self, request: Request) -> Sequence[Hypothesis]:
        """Forced terms can clash with brackets so that nothing fits. The source's order does."""
        constraints = [ReorderingConstraint(at, at + 1, 0, at) for at in range(len(request.words))]
        ((hypotheses,),) = self.searcher.decode(
            [replace(request, zones=[], constraints=constraints)], 1
        )
        return hypotheses

    def _translate(self, cores: Sequence[Segment], count: int) -> Iterator[list[Translation]]:
        for start in range(0, len(cores), _SENTENCES_AT_ONCE):
            some = cores[start : start + _SENTENCES_AT_ONCE]
            attempts = list(map(_Attempts, some, self.questions(some)))
            self._search(attempts, count, 1 if count == 1 else count * _SPARE_HYPOTHESES)
            for _ in range(_RETRIES):
                failed = [one for one in attempts if self._tighten(one)]
                self._search(failed, count, max(count * _SPARE_HYPOTHESES, _CHOICES_ON_RETRY))
            yield from (self._translations(one)[:count] for one in attempts)

    def _search(self, attempts: Sequence[_Attempts], count: int, hypotheses: int) -> None:
        """Judge each sentence's hypotheses in turn, until enough have passed."""
        batches = self.searcher.decode([one.request for one in attempts], hypotheses)
        answers = (found for batch in batches for found in batch)
        for one, found in zip(attempts, answers, strict=True):
            straight = any('"' in piece for piece in one.core if isinstance(piece, str))
            passed = 0
            for hypothesis in found or (() if one.found else self._in_order(one.request)):
                phrases = hypothesis.phrases
                pieces = reassemble(one.question.sentence, phrases, self.target, straight)
                if pieces not in one.found:
                    faults = self.judge.faults(one.question, phrases, pieces)
                    one.found[pieces] = _Candidate(pieces, phrases, hypothesis.score, faults)
                    if (passed := passed + (not faults)) == count:
                        break

    def _tighten(self, one: _Attempts) -> bool:
        """Say whether another search could do better."""
        best = one.ranked[0]
        if not best.faults:
            return False
        request = self.repairer.tightened(one.request, best.phrases, best.faults)
        one.request = request or one.request
        return bool(request) or len(one.found) == 1

    def _translations(self, one: _Attempts) -> list[Translation]:
        unknown = tuple(one.question.unknown)
        return [
            Translation(pieces, score, unknown, doubts_of(one.core, pieces, faults))
            for pieces, _, score, faults in one.ranked
        ]


def by_sentence(
    segments: Sequence[Segment],
    source: Side,
    translate: Callable[[Sequence[Segment]], Iterable[list[Translation]]],
) -> list[list[Translation]]:
    """Have each distinct sentence translated once, and put the segments together again."""
    split = [list(map(with_margins, split_sentences(s, source.language))) for s in segments]
    cores = list(dict.fromkeys(core for parts in split for _, core, _ in parts if core))
    translated = dict(zip(cores, translate(cores), strict=True))
    translated[()] = [Translation(())]
    results = []
    for parts in split:
        left, core, right = parts[0]
        if len(parts) == 1 and not any(left) and not any(right):
            results.append(list(translated[core]))
            continue
        alternatives = []
        for choice in by_rank([translated[core] for _, core, _ in parts]):
            pieces: list[Piece] = []
            score, unknown, doubts = 0.0, list[str](), list[Doubt]()
            for (left, _, right), chosen in zip(parts, choice, strict=True):
                pieces += [*left, *chosen.pieces, *right]
                score += chosen.score
                unknown += chosen.unknown
                doubts += chosen.doubts
            alternatives.append(Translation(merged(pieces), score, tuple(unknown), tuple(doubts)))
        results.append(alternatives)
    return results
