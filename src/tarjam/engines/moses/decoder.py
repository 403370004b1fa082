"""Searching with the `moses` or `moses2` program."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from tarjam.config.moses import Install
from tarjam.core import files
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import cores
from tarjam.engines.moses.programs import find, run, scratch_folder
from tarjam.smt.decode.decoder import Decoder
from tarjam.smt.decode.hypotheses import Phrase
from tarjam.smt.decode.ini import Ini
from tarjam.smt.decode.request import Request

_PHRASE = re.compile(r"(.*?)\|(\d+)[-,](\d+)\|")


class _Best(NamedTuple):
    phrases: list[Phrase]
    score: float


@dataclass
class MosesSearcher:
    """Gives one hypothesis for each request. Our `decoder` is only asked about the table."""

    program: str
    install: Install
    ini: Ini
    decoder: Decoder

    @property
    def _classes(self) -> Mapping[str, str] | None:
        return next((lm.classes for lm in self.decoder.lms if lm.classes), None)

    def knows(self, word: str) -> bool:
        return self.decoder.knows(word)

    def decode(self, requests: Iterable[Request], count: int) -> Iterator[list[list[_Best]]]:
        # Moses cannot keep a phrase from crossing the edge of a span, so it is given the parts.
        parts = [
            (request, list(pairwise(sorted({0, *request.cuts, len(request.words)}))))
            for request in requests
        ]
        lines = iter(
            self._run(
                [
                    _markup(request, *part, self._classes)
                    for request, spans in parts
                    for part in spans
                ]
            )
        )
        found = []
        for request, spans in parts:
            phrases, score = list[Phrase](), 0.0
            for start, _ in spans:
                total, _, translation = next(lines).partition(" ")
                phrases += self._phrases(request, start, translation)
                score += float(total)
            found.append([_Best(phrases, score)])
        yield found

    def _run(self, lines: list[str]) -> list[str]:
        if not lines:
            return []
        with scratch_folder() as folder:
            files.write_lines(folder / "input", lines)
            flags = [
                "-v",
                "0",
                "-xml-input",
                "exclusive",
                "-output-hypo-score",
                "-report-segmentation",
            ]
            flags += ["-output-factors", "0", "1"] if self._classes else []
            command = [str(find(self.install, self.program)), "-f", self.ini.path.name, *flags]
            run(
                [*command, "-threads", cores()],
                self.ini.path.parent,
                folder / "input",
                folder / "output",
            )
            output = files.read_lines(folder / "output")
        if len(output) != len(lines):
            raise TarjamError(f"{self.program} gave {len(output):,} lines for {len(lines):,}.")
        return output

    def _phrases(self, request: Request, offset: int, translation: str) -> Iterator[Phrase]:
        for text, first, last in _PHRASE.findall(translation):
            start, end = offset + int(first), offset + int(last) + 1
            words = [word.partition("|")[0] for word in text.split()]
            source = list(request.words[start:end])
            links = self.decoder.links_of(source, words)
            is_copy = links is None and source == words
            yield Phrase(start, end, words, [(0, 0)] if is_copy else links or [], is_copy)


def _markup(request: Request, start: int, end: int, classes: Mapping[str, str] | None) -> str:
    before = dict.fromkeys(range(start, end + 1), "")
    # A wall halfway between two formulae keeps them in order.
    for wait in request.constraints:
        wall = (wait.last + wait.start + 1) // 2
        if start < wall < end and not any(o.start < wall < o.end for o in request.options):
            before[wall] = "<wall/> "
    forced: dict[tuple[int, int], list[str]] = {}
    for option in request.options:
        if option.exclusive and start <= option.start < end:
            # Moses looks no class up for a forced word, and crashes if it has none.
            words = [f"{w}|{classes.get(w, 'UNK')}" if classes else w for w in option.words]
            forced.setdefault((option.start, option.end), []).append(" ".join(words))
    for (first, last), translations in forced.items():
        before[first] += f'<term translation="{"||".join(translations)}"> '
        before[last] = "</term> " + before[last]
    return " ".join(
        tags + word
        for tags, word in zip(before.values(), [*request.words[start:end], ""], strict=True)
    )
