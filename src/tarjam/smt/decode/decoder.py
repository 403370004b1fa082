"""The decoder as Python sees it: requests in, ranked hypotheses out."""

import copy
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain, tee
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.ragged import Array, Ragged, read_only
from tarjam.core.parallel import in_threads
from tarjam.core.resources.budget import budget
from tarjam.core.resources.shards import spread
from tarjam.smt.align.links import unpacked
from tarjam.smt.context.model import Hints
from tarjam.smt.decode.derivations import Derivations
from tarjam.smt.decode.hypotheses import Decoded
from tarjam.smt.decode.model import GIVEN, RULE, WINDOW, ZONE, Batch, Limits, Model
from tarjam.smt.decode.request import Request, Settings, TranslationOption
from tarjam.smt.decode.workspace import Workspaces
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.table import END, UNKNOWN
from tarjam.smt.phrases.table import LOWEST_SCORE, Entries, PhraseTable

_BATCH_WORDS = 600
_USUAL_MODELS = 4
_POPS_FOR_EACH_KEPT = 3  # the worse two thirds of a stack almost never lead to the best path


class TargetModel(NamedTuple):
    """A language model over the target words or, given `classes`, over their classes."""

    model: LanguageModel
    classes: Mapping[str, str] | None = None

    def numbers(self, words: Sequence[str]) -> Array:
        """Number the words, then their copies, which as in Moses have no class."""
        if self.classes is None:
            numbers = copies = self.model.numbers(words)
        else:
            numbers = self.model.numbers([self.classes.get(word, "<unk>") for word in words])
            copies = np.full(len(words), UNKNOWN)
        return np.concatenate([numbers, copies, [UNKNOWN, END]], dtype=np.int32)


@dataclass
class Prepared:
    """Requests as arrays. They do not depend on the weights, so tuning prepares them once."""

    batch: Batch
    requests: Sequence[Request]
    options: list[TranslationOption]
    new_words: list[str]  # target words that the model lacks, numbered after its own
    longest_phrase: int


@dataclass(frozen=True)
class Origin:
    """How a cluster's worker loads a decoder's files for itself."""

    load: Callable[[], "Decoder"] = field(compare=False)
    identity: uuid.UUID = field(default_factory=uuid.uuid4)


@lru_cache(1)
def _loaded(origin: Origin) -> "Decoder":
    return origin.load()


@lru_cache(1)
def _weighted(origin: Origin, weights: tuple[float, ...]) -> Workspaces:
    return _loaded(origin).reweighted(np.array(weights)).workspaces


def _search_elsewhere(
    origin: Origin, weights: tuple[float, ...], job: tuple[Batch, Limits]
) -> Derivations:
    return _weighted(origin, weights).decode(*job)


def _batches(requests: Iterable[Request]) -> Iterator[list[Request]]:
    """Count words, since a batch has a cost of its own that a few short strings would not repay."""
    batch, words = [], 0
    for request in requests:
        batch.append(request)
        if (words := words + len(request.words) + 1) >= _BATCH_WORDS:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch


class Decoder:
    def __init__(
        self,
        table: PhraseTable,
        lms: Sequence[TargetModel],
        weights: Array,
        settings: Settings,
        origin: Origin | None = None,
    ) -> None:
        self.table, self.lms, self.settings, self._origin = table, lms, settings, origin
        # A copied word may be known to an LM though no phrase has it.
        known = [table.target_words, *(lm.model.words for lm in lms if lm.classes is None)]
        words = list(dict.fromkeys(chain.from_iterable(known)))
        self._target_numbers = dict(zip(words, range(len(words)), strict=True))
        self.words = words * 2  # as translations, then as copies
        self._source_numbers = {word: number for number, word in enumerate(table.source_words)}
        automata = [lm.model.automaton for lm in lms]
        automata += automata[:1] * (-len(lms) % _USUAL_MODELS)
        lm_words = np.stack([lm.numbers(words) for lm in lms])
        model = Model(
            table.index, table.first_entry, table.entries, tuple(automata), lm_words, weights
        )
        self.workspaces = Workspaces(model)

    @property
    def weights(self) -> Array:
        return self.workspaces.model.weights

    def reweighted(self, weights: Array) -> "Decoder":
        other = copy.copy(self)
        other.workspaces = Workspaces(self.workspaces.model._replace(weights=weights))
        return other

    def knows(self, word: str) -> bool:
        """Say whether the table translates this word by itself."""
        return bool(self.table.stands_alone[self._source_numbers.get(word, -1)])

    def entries_of(self, source: Sequence[str]) -> range:
        return self.table.entries_of([self._source_numbers.get(word, -1) for word in source])

    def links_of(
        self, source: Sequence[str], target: Sequence[str]
    ) -> list[tuple[int, int]] | None:
        """Return the links inside a phrase pair, if the table has it."""
        entries, wanted = self.table.entries, [self._target_numbers.get(word) for word in target]
        for entry in self.entries_of(source):
            if entries.targets.row(entry).tolist() == wanted:
                return unpacked(entries.links.row(entry))
        return None

    def decode(
        self,
        requests: Iterable[Request],
        count: int = 1,
        distinct: bool = True,
        threads: int | None = None,
    ) -> Iterator[Decoded]:
        """Yield up to `count` hypotheses for each request, a batch at a time."""
        return self.search(self.prepare(requests), count, distinct, threads)

    def prepare(self, requests: Iterable[Request]) -> Iterator[Prepared]:
        return map(self._prepare, _batches(requests))

    def search(
        self,
        prepared: Iterable[Prepared],
        count: int = 1,
        distinct: bool = True,
        threads: int | None = None,
    ) -> Iterator[Decoded]:
        ahead, behind = tee(prepared)
        jobs = ((one.batch, self._limits(one, count, distinct)) for one in ahead)
        if budget().cluster and self._origin:
            work = partial(_search_elsewhere, self._origin, tuple(self.weights.tolist()))
            results = spread(work, jobs)
        else:
            results = in_threads(lambda job: self.workspaces.decode(*job), jobs, threads)
        links = self.table.entries.links
        for found, one in zip(results, behind, strict=True):
            yield Decoded(
                found, one.requests, one.options, links, self.words, one.new_words, self.weights
            )

    def _limits(self, prepared: Prepared, count: int, distinct: bool) -> Limits:
        settings = self.settings
        distortion = settings.distortion_limit
        return Limits(
            pops=settings.pop_limit,
            stack=settings.stack_size or max(settings.pop_limit // _POPS_FOR_EACH_KEPT, 20),
            distortion=distortion if 0 <= distortion < WINDOW else WINDOW,
            translations=settings.table_limit or self.table.size,
            longest_phrase=prepared.longest_phrase,
            beam=float(settings.beam),
            paths=count,
            distinct=distinct,
        )

    def _prepare(self, requests: Sequence[Request]) -> Prepared:
        number = self._source_numbers.get
        sentences = Ragged.of([[number(word, -1) for word in r.words] for r in requests])
        ends = np.repeat(sentences.offsets[1:], sentences.lengths)
        reach = np.minimum(ends - np.arange(len(ends)), self.table.longest)
        lonely = ~self.table.stands_alone[sentences.values]
        hints = Hints.none(len(ends))
        options: list[TranslationOption] = []
        rules: list[tuple[int, int, int, int]] = []
        first_given, first_rule = [0], [0]
        is_lonely = lonely.tolist()
        for request, first in zip(requests, sentences.offsets.tolist(), strict=False):
            here = slice(first, first + len(request.words))
            if request.hints:
                for rows, given in zip(hints, request.hints, strict=True):
                    rows[here] = given
            if request.options or request.cuts or any(is_lonely[here]):
                options += self._options(request, reach[here], lonely[here])
            if request.zones or request.constraints:
                rules += [
                    (start, end, ZONE, ZONE) for start, end in request.zones
                ] + request.constraints
            first_given.append(len(options))
            first_rule.append(len(rules))
        new_words: dict[str, int] = {}
        batch = Batch(
            sentences,
            reach,
            hints,
            np.array([(option.start, option.end, option.penalty) for option in options], GIVEN),
            self._entries(options, new_words),
            np.array(first_given),
            np.array([tuple(rule) for rule in rules], RULE),
            np.array(first_rule),
        )
        longest = max([self.table.longest, *(option.end - option.start for option in options)])
        return Prepared(batch, requests, options, list(new_words), longest)

    def _options(self, request: Request, reach: Array, lonely: Array) -> list[TranslationOption]:
        """Shorten `reach` as the request asks, and add a copy of each word that needs one."""
        cuts = list(request.cuts)
        for option in request.options:
            if option.exclusive:
                reach[option.start : option.end] = 0
                cuts.append(option.start)
            if option.exclusive or option.end - option.start == 1:
                lonely[option.start : option.end] = False
        for cut in cuts:
            before = reach[max(cut - self.table.longest, 0) : cut]
            np.minimum(before, np.arange(len(before), 0, -1), out=before)
        kept = 0 if self.settings.drop_unknown else 1
        return request.options + [
            TranslationOption(
                at, at + 1, request.words[at : at + kept], (), [(0, 0)] * kept, penalty=LOWEST_SCORE
            )
            for at in lonely.nonzero()[0].tolist()
        ]

    def _entries(self, options: list[TranslationOption], new_words: dict[str, int]) -> Entries:
        def number(word: str, is_copy: bool) -> int:
            known = self._target_numbers.get(word)
            if known is None:
                return new_words.setdefault(word, len(self.words) + len(new_words))
            return known + is_copy * len(self._target_numbers)

        scores = np.zeros((len(options), self.table.entries.scores.shape[1]), np.float32)
        for row, option in enumerate(options):
            if len(option.scores):
                scores[row, : len(option.scores)] = option.scores
        targets = Ragged.of(
            [[number(word, option.is_copy) for word in option.words] for option in options]
        )
        reordering = np.array([option.reordering for option in options], np.float32).reshape(-1, 6)
        # The search never reads links, so the targets stand in for them.
        return read_only(Entries(targets, targets, scores, reordering))
