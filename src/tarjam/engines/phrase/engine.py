"""Translating segments with a phrase-based decoder."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from tarjam.engines.phrase.glossary import Glossary
from tarjam.engines.phrase.reassemble import reassemble
from tarjam.engines.phrase.requests import (
    Question,
    copied_runs,
    request_for,
    spans_of,
    with_known_words,
)
from tarjam.languages.detokeniser import merged
from tarjam.languages.sentences import split_sentences, with_margins
from tarjam.languages.sides import Side
from tarjam.segment import Piece, Segment, Translation, by_rank
from tarjam.smt.context.model import SourceContext
from tarjam.smt.decode.hypotheses import Phrase
from tarjam.smt.decode.request import ReorderingConstraint, Request, TranslationOption

_SPARE_HYPOTHESES = 3  # different tokens can be written alike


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


class PhraseEngine:
    def __init__(self, searcher: Searcher, source: Side, target: Side) -> None:
        self.searcher, self.source, self.target = searcher, source, target
        self.glossary = Glossary(source, target)
        self.advisers: list[Adviser] = []  # the glossary wins over these too
        self.context: SourceContext | None = None

    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        return by_sentence(segments, self.source, lambda cores: self._translate(cores, count))

    def remarks(self) -> list[str]:
        return []

    def question(self, core: Segment) -> Question:
        sentence, unknown = with_known_words(self.source.sentence(core), self.source, self._knows)
        cuts = [edge for span in spans_of(sentence).values() for edge in span]
        options = self.glossary.options(sentence.tokens, cuts)
        taken = {at for option in options for at in range(option.start, option.end)}
        for adviser in self.advisers:
            advice = adviser.options(sentence.tokens, cuts)
            options += [
                option for option in advice if taken.isdisjoint(range(option.start, option.end))
            ]
        fixed = copied_runs(sentence, self._knows, self.source.crosses_scripts)
        request = request_for(sentence, options, fixed)
        request.hints = self.context.hints(sentence.tokens) if self.context else None
        return Question(sentence, request, unknown)

    def _knows(self, token: str) -> bool:
        if self.searcher.knows(token) or self.glossary.has(token):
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
        asked: list[Question] = []

        def requests() -> Iterator[Request]:
            for core in cores:
                asked.append(self.question(core))
                yield asked[-1].request

        batches = self.searcher.decode(requests(), 1 if count == 1 else count * _SPARE_HYPOTHESES)
        answers = (hypotheses for batch in batches for hypotheses in batch)
        for number, (core, hypotheses) in enumerate(zip(cores, answers, strict=True)):
            question, found = asked[number], {}
            straight = any('"' in piece for piece in core if isinstance(piece, str))
            for hypothesis in hypotheses or self._in_order(question.request):
                pieces = reassemble(question.sentence, hypothesis.phrases, self.target, straight)
                if pieces not in found:
                    found[pieces] = Translation(pieces, hypothesis.score, tuple(question.unknown))
            yield list(found.values())[:count]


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
            score, unknown = 0.0, list[str]()
            for (left, _, right), chosen in zip(parts, choice, strict=True):
                pieces += [*left, *chosen.pieces, *right]
                score += chosen.score
                unknown += chosen.unknown
            alternatives.append(Translation(merged(pieces), score, tuple(unknown)))
        results.append(alternatives)
    return results
