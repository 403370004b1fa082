"""Translating segments with a phrase-based decoder."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple, Protocol

from tarjam.engines.phrase.confidence import Confidence
from tarjam.engines.phrase.counts import counts_of
from tarjam.engines.phrase.glossary import Glossary, Use
from tarjam.engines.phrase.inflector import Inflector
from tarjam.engines.phrase.judge import Judge
from tarjam.engines.phrase.reassemble import reassemble
from tarjam.engines.phrase.repair import Repairer, without_copula
from tarjam.engines.phrase.requests import (
    Question,
    copied_runs,
    request_for,
    spans_of,
    with_known_words,
)
from tarjam.engines.phrase.substitution import can_substitute, substituted
from tarjam.languages.detokeniser import merged
from tarjam.languages.english.syntax import syntax_of
from tarjam.languages.sentences import split_sentences, with_margins
from tarjam.languages.sides import Sentence, Side
from tarjam.languages.table import Language
from tarjam.meaning.check import Check, Fault, doubts_of
from tarjam.meaning.structure import structure_of
from tarjam.segment import Doubt, Piece, Segment, Translation, by_rank
from tarjam.smt.context.model import SourceContext
from tarjam.smt.decode.hypotheses import Phrase
from tarjam.smt.decode.request import ReorderingConstraint, Request, TranslationOption

_SPARE_HYPOTHESES = 8  # different tokens can be inflected and written alike
_POSSESSIVE = "&apos;s"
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
        self.searches = 0

    @property
    def ranked(self) -> list[_Candidate]:
        return sorted(self.found.values(), key=lambda candidate: len(candidate.faults))


class PhraseEngine:
    def __init__(self, searcher: Searcher, source: Side, target: Side) -> None:
        self.searcher, self.source, self.target = searcher, source, target
        self.glossary = Glossary(source, target)
        self.advisers: list[Adviser] = []  # the glossary wins over these too
        self.context: SourceContext | None = None
        self.inflector: Inflector | None = None
        self.confidence: Confidence | None = None
        self.judge = Judge(Check(source.language.code, target.language.code, literal=True))
        self.repairer = Repairer(self.judge, target)

    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        return by_sentence(
            segments, self.source.language, lambda cores: self._translate(cores, count)
        )

    def remarks(self) -> list[str]:
        return self.glossary.remarks()

    def question(self, core: Segment) -> Question:
        return self.questions([core])[0]

    def questions(self, cores: Sequence[Segment], forces_terms: bool = False) -> list[Question]:
        sentences = self.source.analysed(list(map(self.source.sentence, cores)), self._inside_terms)
        questions = [self._question(sentence, forces_terms) for sentence in sentences]
        if parses := [question.sentence.parse for question in questions if question.sentence.parse]:
            rows, ends = syntax_of(parses), accumulate(len(parse.words) for parse in parses)
            for question, end in zip(questions, ends, strict=True):
                question.syntax = rows[end - len(question.sentence.tokens) : end]
        for question in questions if self.context else ():
            assert self.context
            question.request.hints = self.context.hints(question.sentence.tokens, question.syntax)
        return questions

    def _inside_terms(self, sentence: Sentence) -> list[int]:
        """A term such as "gambler's ruin" would no longer be found if it were turned round."""
        uses = self.glossary.uses(sentence) if _POSSESSIVE in sentence.tokens else []
        return [at for use in uses for at in range(use.start + 1, use.end)]

    def _question(self, analysed: Sentence, forces_terms: bool) -> Question:
        sentence, unknown = with_known_words(analysed, self.source, self._knows)
        cuts = [edge for span in spans_of(sentence).values() for edge in span]
        uses = self.glossary.uses(sentence, cuts)
        later = [use for use in uses if not forces_terms and self._can_wait(sentence, use)]
        options = self.glossary.options(sentence, [use for use in uses if use not in later], cuts)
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
        structure = structure_of(sentence.parse) if sentence.parse else None
        request = request_for(sentence, options, fixed, structure)
        return Question(sentence, request, unknown, structure, later)

    def _can_wait(self, sentence: Sentence, use: Use) -> bool:
        """Say whether a term can replace the model's own translation after the search."""
        is_known = all(map(self.searcher.knows, sentence.tokens[use.start : use.end]))
        return bool(self.inflector) and is_known and can_substitute(sentence, use)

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
            hypotheses = 1 if count == 1 else count * _SPARE_HYPOTHESES
            self._search(attempts, count, hypotheses)
            if unplaced := [one for one in attempts if not one.found]:
                forcing = self.questions([one.core for one in unplaced], forces_terms=True)
                for one, question in zip(unplaced, forcing, strict=True):
                    one.question, one.request, one.searches = question, question.request, 0
                self._search(unplaced, count, hypotheses)
            for _ in range(_RETRIES):
                failed = [one for one in attempts if self._tighten(one)]
                self._search(failed, count, max(hypotheses, _CHOICES_ON_RETRY))
            yield from (self._translations(one)[:count] for one in attempts)

    def _search(self, attempts: Sequence[_Attempts], count: int, hypotheses: int) -> None:
        """Judge each sentence's hypotheses in turn, until enough have passed."""
        batches = self.searcher.decode([one.request for one in attempts], hypotheses)
        answers = (found for batch in batches for found in batch)
        waiting = [
            (one, self._with_terms(one, found), count)
            for one, found in zip(attempts, answers, strict=True)
        ]
        for one in attempts:
            one.searches += 1
        # A rank at a time, since inflecting is quick only in batches.
        while turn := [(*state, found) for state in waiting if (found := next(state[1], None))]:
            searched = [phrases for *_, (phrases, _) in turn]
            inflected = self._inflected([one.question for one, *_ in turn], searched)
            waiting = []
            for (one, rest, wanted, (_, score)), *versions in zip(
                turn, inflected, searched, strict=True
            ):
                # Inflecting must not spoil what the search got right.
                verdict = self._passes(one, versions[0], score)
                if verdict is False and versions[0] != versions[1]:
                    verdict = self._passes(one, versions[1], score)
                has_passed = bool(verdict)
                if wanted > has_passed:
                    waiting.append((one, rest, wanted - has_passed))

    def _with_terms(
        self, one: _Attempts, found: Sequence[Hypothesis]
    ) -> Iterator[tuple[list[Phrase], float]]:
        question = one.question
        for hypothesis in found or (() if one.found else self._in_order(one.request)):
            phrases: list[Phrase] | None = hypothesis.phrases
            if question.terms:
                phrases = substituted(
                    self.glossary, question.sentence, question.terms, hypothesis.phrases
                )
            if phrases is not None:
                yield without_copula(question.sentence.parse, phrases), hypothesis.score

    def _inflected(
        self, questions: list[Question], searched: list[list[Phrase]]
    ) -> list[list[Phrase]]:
        if not self.inflector:
            return searched
        syntax = [question.syntax for question in questions if question.syntax is not None]
        counts = [counts_of(question.sentence) for question in questions]
        return self.inflector.inflected(syntax, counts, searched)

    def _passes(self, one: _Attempts, phrases: list[Phrase], score: float) -> bool | None:
        """Say whether a translation has no fault, or return None if it is not new."""
        typed = list(map(self.glossary.as_typed, phrases))
        straight = any('"' in piece for piece in one.core if isinstance(piece, str))
        pieces = reassemble(one.question.sentence, typed, self.target, straight)
        if pieces in one.found:
            return None
        faults = self.judge.faults(one.question, phrases, pieces)
        one.found[pieces] = _Candidate(pieces, phrases, score, faults)
        return not faults

    def _tighten(self, one: _Attempts) -> bool:
        """Say whether another search could do better."""
        best = one.ranked[0]
        if not best.faults:
            return False
        request = self.repairer.tightened(one.request, best.phrases, best.faults)
        one.request = request or one.request
        return bool(request) or one.searches == 1

    def _translations(self, one: _Attempts) -> list[Translation]:
        translations = []
        for pieces, phrases, score, faults in one.ranked:
            doubts = doubts_of(one.core, pieces, faults)
            if self.confidence and not doubts:
                doubts = self.confidence.doubts(one.core, pieces, score, phrases)
            translations.append(Translation(pieces, score, tuple(one.question.unknown), doubts))
        return translations


def by_sentence(
    segments: Sequence[Segment],
    source: Language,
    translate: Callable[[Sequence[Segment]], Iterable[list[Translation]]],
) -> list[list[Translation]]:
    """Have each distinct sentence translated once, and put the segments together again."""
    split = [list(map(with_margins, split_sentences(s, source))) for s in segments]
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
