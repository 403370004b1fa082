"""Translating segments with a network, whose every output is checked before it is believed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from tarjam.engines.phrase.engine import PhraseEngine, by_sentence
from tarjam.engines.vetting import COPIED, UNFINISHED, Prompt, fault_of, handed_over
from tarjam.segment import Segment, Translation

_UNFIT = "too long, or too many placeholders"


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
            segments, self.fallback.source.language, lambda cores: self._translate(cores, count)
        )

    def remarks(self) -> list[str]:
        """Say how many sentences so far did not get the network's first choice."""
        later = f"{self.retried:,} of {self.sentences:,} sentences took a later hypothesis"
        ours = handed_over(self.handed_over, self.sentences)
        return self.glossary.remarks() + ([later, *ours] if self.retried else ours)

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
        blank = Translation((), unknown=prompt.unknown)
        for score, line in beam:
            pieces = prompt.read(line)
            if fault := fault_of(core, pieces, self.glossary):
                faults.append(fault)
                if (
                    fault == COPIED
                ):  # a name is rightly copied, and a later hypothesis would spoil it
                    break
            elif pieces is not None:
                self.retried += bool(faults) and not sound
                sound.setdefault(pieces, replace(blank, pieces=pieces, score=score))
            if len(sound) == count:
                break
        if not sound:
            self.handed_over[faults[0] if faults else UNFINISHED] += 1
        return list(sound.values())
