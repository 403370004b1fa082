"""Asking a chat model for each sentence: twice at most, and then the system's own engine."""

import hashlib
import json
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import nullcontext
from functools import cached_property

from tarjam.core.parallel import unwatched
from tarjam.core.progress import progress_bar
from tarjam.engines.chat.answers import Answers
from tarjam.engines.chat.checks import Checks, Objection
from tarjam.engines.chat.client import CUT_OFF, TOO_LONG, ChatClient, Reply
from tarjam.engines.chat.examples import Examples
from tarjam.engines.chat.prompts import Item, answers_in, asking_again, messages_for
from tarjam.engines.chat.settings import ChatSettings
from tarjam.engines.phrase.engine import by_sentence
from tarjam.engines.phrase.glossary import Glossary
from tarjam.engines.plain_text import PlainText
from tarjam.engines.vetting import handed_over, letters
from tarjam.languages.preprocessor import Preprocessor
from tarjam.languages.sides import Side
from tarjam.languages.table import language
from tarjam.segment import Engine, Segment, Terms, Translation, as_written
from tarjam.tex.inline import read_line

SegmentPair = tuple[Segment, Segment]

_AT_ONCE = 4  # requests
_PASSAGE_SENTENCES, _PASSAGE_CHARACTERS = 8, 1200
_NEIGHBOUR_CHARACTERS, _FORMULA_CHARACTERS = 400, 200
_MOST_EXAMPLES = 6
_TOKENS_A_CHARACTER, _TOKENS_TO_REASON = 2, 8000


class ChatEngine:
    def __init__(
        self,
        settings: ChatSettings,
        fallback: Engine,
        languages: tuple[str, str],
        corpus: Callable[[], list[tuple[str, str]]] = list,
    ) -> None:
        self.settings, self.fallback, self.client = settings, fallback, ChatClient(settings)
        self.corrections: Callable[[], Sequence[SegmentPair]] = list
        self.sentences, self.retried, self.handed_over = 0, 0, Counter[str]()
        self._source, self._target = map(language, languages)
        self._text = PlainText(Side(Preprocessor(languages[0], True), languages[1]), lambda _: True)
        self._terms = fallback.glossary if isinstance(fallback.glossary, Glossary) else None
        self._checks = Checks(self._source, self._target, self._terms)
        self._read_corpus, self._answers = corpus, Answers()

    @property
    def glossary(self) -> Terms:
        return self.fallback.glossary

    def remarks(self) -> list[str]:
        client = self.client
        cost = (
            f"{self.settings.model} was given {self.sentences:,} sentences and asked again for "
            f"{self.retried:,}: {client.requests:,} requests, {client.tokens_sent:,} tokens sent "
            f"and {client.tokens_received:,} received"
        )
        ours = [cost, *handed_over(self.handed_over, self.sentences)] if self.sentences else []
        return self.fallback.remarks() + ours

    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        return by_sentence(segments, self._source, lambda cores: self._translate(cores, count))

    def _translate(self, cores: Sequence[Segment], count: int) -> list[list[Translation]]:
        ours = self.fallback.translate_segments(cores, count)
        wanted = [
            bool(letters(core)) and (self.settings.send != "doubtful" or bool(best.doubts))
            for core, (best, *_) in zip(cores, ours, strict=True)
        ]
        found = self.ask(cores, wanted)
        return [
            [Translation(found[core]), *(t for t in others if t.pieces != found[core])][:count]
            if core in found
            else others
            for core, others in zip(cores, ours, strict=True)
        ]

    def ask(self, cores: Sequence[Segment], wanted: Sequence[bool]) -> dict[Segment, Segment]:
        """Return the answers that pass. Sentences that are not wanted serve as neighbours."""
        items = [self._item(cores, at) for at in range(len(cores)) if wanted[at]]
        self._send([item for item in items if self._is_unsettled(item)])
        self.sentences += len(items)
        found = {}
        for item in items:
            replies = self._answers.of(self._key(item))
            self.retried += len(replies) > 1
            if objection := self._objection(item, replies[-1]):
                self.handed_over[objection.reason] += 1
            else:
                found[item.core] = item.prompt.read(replies[-1].text) or ()
        return found

    def _item(self, cores: Sequence[Segment], at: int) -> Item:
        prompt = self._text.prompt(core := cores[at])
        legend = {name: text[:_FORMULA_CHARACTERS] for name, text in prompt.legend.items()}
        uses = self._terms.uses(self._terms.source.sentence(core)) if self._terms else []
        before, after = (
            " ".join(map(as_written, some))
            for some in (cores[max(at - 2, 0) : at], cores[at + 1 : at + 2])
        )
        terms = {use.term: " / ".join(use.translations) for use in uses}
        return Item(
            core,
            prompt._replace(legend=legend),
            terms,
            before[-_NEIGHBOUR_CHARACTERS:],
            after[:_NEIGHBOUR_CHARACTERS],
        )

    def _key(self, item: Item) -> str:
        asked = self.settings.url, self.settings.model, self._source.code, self._target.code
        return hashlib.sha256(
            json.dumps([*asked, item.prompt.line, item.prompt.legend, item.terms]).encode()
        ).hexdigest()

    def _objection(self, item: Item, reply: Reply) -> Objection | None:
        return (
            Objection(reply.fault)
            if reply.fault
            else self._checks.objection(item.core, item.prompt.read(reply.text))
        )

    def _is_unsettled(self, item: Item) -> bool:
        replies = self._answers.of(self._key(item))
        return not replies or (len(replies) == 1 and bool(self._objection(item, replies[0])))

    def _send(self, items: list[Item]) -> None:
        if not (passages := list(_passages(items))):
            return
        corrections, stopped = self.corrections(), threading.Event()
        index = Examples(as_written(source) for source, _ in corrections)
        examples = [self._examples(passage, corrections, index) for passage in passages]
        bar = (
            progress_bar(f"Asking {self.settings.model}")
            if len(passages) > 1
            else nullcontext(unwatched)
        )
        pool = ThreadPoolExecutor(_AT_ONCE)
        try:
            with bar as progress:
                jobs = [
                    pool.submit(self._settle, *job, stopped)
                    for job in zip(passages, examples, strict=True)
                ]
                for done, job in enumerate(as_completed(jobs), 1):
                    job.result()
                    progress(done / len(jobs))
        finally:
            stopped.set()
            pool.shutdown(wait=False, cancel_futures=True)

    @cached_property
    def _corpus(self) -> tuple[list[tuple[str, str]], Examples]:
        pairs = self._read_corpus()
        return pairs, Examples(source for source, _ in pairs)

    def _examples(
        self, passage: list[Item], corrections: Sequence[SegmentPair], index: Examples
    ) -> list[tuple[str, str]]:
        """The user's own corrections come first."""
        (pairs, corpus), each = self._corpus, max(1, 3 // len(passage))
        found = [corrections[n] for item in passage for n in index.nearest(item.core, each)]
        for item in passage:
            found += [
                (read_line(pairs[n][0]), read_line(pairs[n][1]))
                for n in corpus.nearest(item.core, each)
            ]
        lines = (self._text.pair(*pair) for pair in found)
        return list(dict.fromkeys(filter(None, lines)))[:_MOST_EXAMPLES]

    def _settle(
        self, passage: list[Item], examples: list[tuple[str, str]], stopped: threading.Event
    ) -> None:
        if new := [item for item in passage if not self._answers.of(self._key(item))]:
            self._ask_first(new, examples, stopped)
        for item in passage:
            if not stopped.is_set() and self._is_unsettled(item):
                self._ask_again(item, examples, stopped)

    def _ask_first(
        self, items: list[Item], examples: list[tuple[str, str]], stopped: threading.Event
    ) -> None:
        messages = messages_for(items, examples, self._source, self._target)
        reply = self.client.complete(messages, _room_for(items), stopped)
        # Only the last line of an answer that was cut off is incomplete.
        text = reply.text.rpartition("\n")[0] if reply.fault and len(items) > 1 else reply.text
        for item, answer in zip(items, answers_in(text, len(items)), strict=True):
            if answer is not None:
                self._answers.keep(self._key(item), [reply if len(items) == 1 else Reply(answer)])
            elif reply.fault == TOO_LONG:
                self._ask_first([item], examples, stopped)
            else:
                self._answers.keep(self._key(item), [Reply("", reply.fault)])

    def _ask_again(
        self, item: Item, examples: list[tuple[str, str]], stopped: threading.Event
    ) -> None:
        first = self._answers.of(self._key(item))[0]
        reason = ": ".join(filter(None, self._objection(item, first) or ()))
        messages = messages_for(
            [item], examples, self._source, self._target, first.fault == TOO_LONG
        )
        if first.fault != TOO_LONG:
            messages = asking_again(messages, first.text, reason)
        # A model that ran out of room before writing a word was reasoning.
        room = _room_for([item]) + _TOKENS_TO_REASON * (first == Reply("", CUT_OFF))
        self._answers.keep(self._key(item), [first, self.client.complete(messages, room, stopped)])


def _room_for(items: Sequence[Item]) -> int:
    return sum(_TOKENS_A_CHARACTER * len(item.prompt.line) + 40 for item in items)


def _passages(items: Sequence[Item]) -> Iterator[list[Item]]:
    passage, size = list[Item](), 0
    for item in items:
        size += len(item.prompt.line)
        if passage and (len(passage) == _PASSAGE_SENTENCES or size > _PASSAGE_CHARACTERS):
            yield passage
            passage, size = [], len(item.prompt.line)
        passage.append(item)
    yield from filter(None, [passage])
