"""Test sets: their sources, their references, and whether training has seen them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from tarjam.config import Config, Corpus
from tarjam.core import files
from tarjam.core.errors import InputError, TarjamError
from tarjam.corpus.read import Pair
from tarjam.languages.moses import unescape
from tarjam.languages.table import code_pages
from tarjam.metrics.metric import Conventions
from tarjam.pipeline.corpora import cleaner_for, read_part, stream_part

_SPLIT_PUNCTUATION = re.compile(r"\w [.,](?: |$)|&(?:apos|quot|#9[13]);")
_ATTACHED_PUNCTUATION = re.compile(r"\w[.,](?: |$)")
_SPLIT_PLACEHOLDER = re.compile(r"% (?:\d+ \$ )?[sd]\b")
_FEWEST_SIGNS, _MOSTLY = 3, 0.9


@dataclass(frozen=True)
class TestSet:
    """Holds only the lines that have a reference."""

    name: str
    origin: Path
    lines: int  # in its file
    kept: list[int]
    sources: list[str]  # empty strings, if only the references were given
    references: list[list[str]]
    conventions: Conventions

    def read_translations(self, path: Path) -> list[str]:
        lines = _beside(path, self.origin, self.lines)
        plain = unescape if self.conventions.tokenised else str
        return [plain(lines[number]) for number in self.kept]

    def in_file_order(self, translations: Sequence[str]) -> list[str]:
        placed = dict(zip(self.kept, translations, strict=True))
        return [placed.get(number, "") for number in range(self.lines)]


@dataclass(frozen=True)
class Reading:
    """What the user said about the test sets."""

    references: Sequence[Path] = ()  # beyond a test set's own
    tokeniser: str = "intl"
    lowercase: bool = False
    tokenised: bool | None = None  # None: tell from the sources


def read_test_sets(config: Config, corpora: Sequence[Corpus], reading: Reading) -> list[TestSet]:
    parts = list(dict.fromkeys(config.parts(corpora)))
    if reading.references and len(parts) > 1:
        raise TarjamError("--references belongs to one test set. Name that one with --test.")
    names = short_names([part[0] for part in parts])
    return [
        _test_set(name, part[0], read_part(config, part), reading, config.source)
        for name, part in zip(names, parts, strict=True)
    ]


def references_alone(reading: Reading) -> TestSet:
    first, *others = reading.references
    pairs = [("", line) for line in _lines(first)]
    return _test_set(short_names([first])[0], first, pairs, replace(reading, references=others), "")


def short_names(paths: Sequence[Path]) -> list[str]:
    """Name each file by its stem, or by as much more of its path as tells it from the others."""
    stems = [Path(path.name.removesuffix(".gz")).stem for path in paths]
    for names in (stems, [p.name for p in paths], [f"{p.parent.name}/{p.name}" for p in paths]):
        if len(set(names)) == len(names):
            return names
    return [f"{stem}-{number}" for number, stem in enumerate(stems, 1)]


def seen_in_training(config: Config, tests: Sequence[TestSet]) -> Counter[str]:
    """Count, for each test set, the training lines that cleaning would drop if it knew of it."""
    cleaners, together = {test.name: cleaner_for(config) for test in tests}, cleaner_for(config)
    for test in tests:
        pairs = list(zip(test.sources, (theirs[0] for theirs in test.references), strict=True))
        cleaners[test.name].hold_out(pairs)
        together.hold_out(pairs)
    pages = code_pages(config.target)
    lines = chain[Sequence[str]](
        (pair for part in config.parts(config.train) for pair in stream_part(config, part)),
        ((line,) for path in config.monolingual for line in files.stream_lines(path, pages)),
    )
    seen = [line for line in lines if any(map(together.is_held_out, line))]
    return Counter(
        name
        for name, cleaner in cleaners.items()
        for line in seen
        if any(map(cleaner.is_held_out, line))
    )


def _test_set(name: str, origin: Path, pairs: list[Pair], reading: Reading, code: str) -> TestSet:
    while pairs and not any(pairs[-1]):
        pairs.pop()
    columns = [[reference for _, reference in pairs]]
    columns += [_beside(path, origin, len(pairs)) for path in reading.references]
    found = [list(filter(None, theirs)) for theirs in zip(*columns, strict=True)]
    kept = [number for number, theirs in enumerate(found) if theirs]
    if not kept:
        raise InputError(origin, None, "there is no reference here. Give one on each line.")
    if code and (bare := [number for number in kept if not pairs[number][0]]):
        problem = f"sentence {bare[0] + 1:,} has a reference but no source."
        raise InputError(origin, None, f"{problem} Add the source, or empty the reference.")
    sources, references = [pairs[n][0] for n in kept], [found[n] for n in kept]
    tokenised = _looks_tokenised(sources) if reading.tokenised is None else reading.tokenised
    # No system can restore capitals that the source has lost.
    lost_case = tokenised and sum(map(str.islower, sources)) > _MOSTLY * len(sources)
    if tokenised:
        sources = _detokenised(sources, code) if code else sources
        references = [list(map(unescape, theirs)) for theirs in references]
    conventions = Conventions(reading.tokeniser, reading.lowercase or lost_case, tokenised)
    return TestSet(name, origin, len(pairs), kept, sources, references, conventions)


def _beside(path: Path, origin: Path, count: int) -> list[str]:
    """Read a file that has a line for each of the `count` sentences of `origin`."""
    lines = _lines(path)
    while len(lines) > count and not lines[-1]:
        lines.pop()
    if len(lines) != count:
        raise TarjamError(
            f"{origin} has {count:,} sentences but {path} has {len(lines):,} lines. Give one line "
            "for each sentence, and none for a table's header or empty rows."
        )
    return lines


def _lines(path: Path) -> list[str]:
    return [" ".join(line.split()) for line in files.read_lines(path)]


def _looks_tokenised(sources: Sequence[str]) -> bool:
    split, attached = (
        sum(1 for line in sources if pattern.search(line))
        for pattern in (_SPLIT_PUNCTUATION, _ATTACHED_PUNCTUATION)
    )
    # Moses's tokeniser leaves the full stop on an abbreviation, and before a small letter.
    return split >= _FEWEST_SIGNS and split > 2 * attached


def _detokenised(sources: Sequence[str], code: str) -> list[str]:
    from sacremoses import MosesDetokenizer

    detokeniser = MosesDetokenizer(code)
    joined = (_SPLIT_PLACEHOLDER.sub(lambda m: m[0].replace(" ", ""), line) for line in sources)
    return [detokeniser.detokenize(line.split()) for line in joined]
