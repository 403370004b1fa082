"""Translating segments with a network, whose every output is checked before it is believed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from tarjam.engines.phrase.engine import PhraseEngine, by_sentence
from tarjam.segment import Kind, Mark, Segment, Translation, marks

_LOST, _TERM = "a placeholder was lost or doubled", "a glossary term was not used"
_UNFINISHED, _COPIED = "the model gave no whole sentence", "the model only copied the source"
_UNFIT = "too long, or too many placeholders"


class Prompt(NamedTuple):
    """A sentence as a network reads it, and the way back from what the network writes."""

    line: str
    read: Callable[[str], Segment | None]  # None unless each placeholder is there once
    unknown: tuple[str, ...] = ()


class Network(Protocol):
    def prompt(self, core: Segment) -> Prompt | None:
        """Return None for a sentence that is beyond this network."""

    def search(self, lines: Sequence[str], count: int) -> list[list[tuple[float, str]]]:
        """Return the whole beam for each line, best first, widened to `count` if need be."""


class NeuralEngine:
    def __init__(self, network: Network, fallback: PhraseEngine) -> None:
        self.network, self.fallback = network, fallback
        self.glossary = fallback.glossary
        self.sentences = 0
        self.retried = 0  # sentences that took a later hypothesis
        self.handed_over: Counter[str] = Counter()  # to the phrase-based engine, by reason

    def translate_segments(
        self, segments: Sequence[Segment], count: int = 1
    ) -> list[list[Translation]]:
        return by_sentence(
            segments, self.fallback.source, lambda cores: self._translate(cores, count)
        )

    def remarks(self) -> list[str]:
        """Say how many sentences so far did not get the network's first choice."""
        outcomes = {"took a later hypothesis": self.retried} | {
            f"went to the phrase-based engine: {reason}": count
            for reason, count in self.handed_over.most_common()
        }
        return self.glossary.remarks() + [
            f"{count:,} of {self.sentences:,} sentences {outcome}"
            for outcome, count in outcomes.items()
            if count
        ]

    def _translate(self, cores: Sequence[Segment], count: int) -> list[list[Translation]]:
        self.sentences += len(cores)
        prompts = {core: prompt for core in cores if (prompt := self.network.prompt(core))}
        self.handed_over[_UNFIT] += len(cores) - len(prompts)
        beams = self.network.search([prompt.line for prompt in prompts.values()], count)
        found = {
            core: self._sound(core, prompt, beam, count)
            for (core, prompt), beam in zip(prompts.items(), beams, strict=True)
        }
        if failed := [core for core in cores if not found.get(core)]:
            found |= zip(failed, self.fallback.translate_segments(failed, count), strict=True)
        return [found[core] for core in cores]

    def _sound(
        self, core: Segment, prompt: Prompt, beam: list[tuple[float, str]], count: int
    ) -> list[Translation]:
        """Return the hypotheses that pass every check, and count what became of the first."""
        sound: dict[Segment, Translation] = {}
        faults = []
        blank, terms = Translation((), unknown=prompt.unknown), self._terms(core)
        for score, line in beam:
            pieces = prompt.read(line)
            if pieces is None or _nesting(pieces) != _nesting(core):
                faults.append(_LOST)
            elif not _letters(pieces):
                faults.append(_UNFINISHED)
            elif _letters(pieces) == _letters(core):
                # A name is rightly copied, and a later hypothesis would spoil it.
                faults.append(_COPIED)
                break
            elif terms and not self._uses(pieces, terms):
                faults.append(_TERM)
            else:
                self.retried += bool(faults) and not sound
                sound.setdefault(pieces, replace(blank, pieces=pieces, score=score))
            if len(sound) == count:
                break
        if not sound:
            self.handed_over[faults[0] if faults else _UNFINISHED] += 1
        return list(sound.values())

    def _terms(self, core: Segment) -> list[list[str]]:
        """Return the accepted forms of each glossary term in the sentence."""
        forms: dict[int, list[str]] = {}
        sentence = self.fallback.source.sentence(core)
        for option in self.glossary.options(sentence, self.glossary.uses(sentence), ()):
            forms.setdefault(option.end, []).append(_searchable(option.words))
        return list(forms.values())

    def _uses(self, pieces: Segment, terms: list[list[str]]) -> bool:
        text = "".join(piece if isinstance(piece, str) else " " for piece in pieces)
        tokens = _searchable(self.fallback.target.term(text))
        return all(any(form in tokens for form in forms) for forms in terms)


def _searchable(tokens: Sequence[str]) -> str:
    return f" {' '.join(tokens).casefold()} "


def _letters(segment: Segment) -> str:
    text = "".join(piece for piece in segment if isinstance(piece, str))
    return "".join(filter(str.isalpha, text)).casefold()


def _nesting(segment: Segment) -> dict[Mark, Mark | None]:
    """Return the innermost span that is open at each mark; a span's end lies inside it."""

    def places() -> Iterator[tuple[Mark, Mark | None]]:
        opened: list[Mark] = []
        for mark in marks(segment):
            yield mark, opened[-1] if opened else None
            if mark.kind is Kind.OPEN:
                opened.append(mark)
            elif mark.kind is Kind.CLOSE and opened:
                opened.pop()

    return dict(places())
