"""Reading what a user gives to `adapt`, and telling pairs from text in either language."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from tarjam.adapt.documents import Line, is_plain, pair_up, read_prose
from tarjam.config import Config, Corpus
from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.core.project import System
from tarjam.corpus.read import STRUCTURED, Pair, extension
from tarjam.pipeline.character import corpora as character_corpora
from tarjam.pipeline.character import plan as character_plan
from tarjam.pipeline.clean import CLEAN
from tarjam.pipeline.corpora import DEV, SOURCE, cleaner_for, complete_pairs, read_part
from tarjam.pipeline.plan import plan
from tarjam.pipeline.runner import run_stages
from tarjam.pipeline.stage import in_order
from tarjam.store.models import stored_pairs, stream_stored_pairs

_PAIRS = (".tsv", ".csv", *STRUCTURED)
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 5000  # lines
_DOMINANCE, _MAJORITY = 10, 0.8


@dataclass
class Material:
    pairs: list[Pair] = field(default_factory=list)
    source: list[str] = field(default_factory=list)
    target: list[str] = field(default_factory=list)
    dev: list[Pair] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def own_pairs(config: Config, system: System) -> tuple[list[Pair], list[Pair]]:
    """Return a sample of the pairs that a system is trained on, and its dev set."""
    if config.unit == "character":
        stages = in_order([character_plan.plan_characters(config, system, "rules")])
        corpus = next(stage for stage in stages if stage.name == CLEAN)
        train = corpus.folder / character_corpora.TRAIN
    else:
        corpus = plan(config, system).corpus
        train = corpus.folder / SOURCE
    run_stages([corpus], config)
    step = sum(1 for _ in stream_stored_pairs(train)) // _SAMPLE + 1
    sample = islice(stream_stored_pairs(train), 0, None, step)
    return list(sample), stored_pairs(corpus.folder / DEV)


class Reader:
    def __init__(self, config: Config, known: Sequence[Pair]) -> None:
        """`known` are some of the system's pairs, which show what its two languages look like."""
        self.config, self.material = config, Material()
        ours, theirs = (Counter(_words(side)) for side in zip(*known, strict=True))
        self._own_words = [
            {word for word, count in one.items() if count > _DOMINANCE * other[word]}
            for one, other in ((ours, theirs), (theirs, ours))
        ]

    def read(self, paths: Sequence[Path], side: str | None) -> None:
        for part in self._parts(paths):
            if len(part) == 2 or _holds_pairs(part[0]):
                self._add_pairs(part[0], read_part(self.config, part))
            else:
                self._add_text(part[0], side)

    def read_translated(self, original: Path, translation: Path) -> None:
        ours, theirs = self._prose(original, "source"), self._prose(translation, "target")
        self._add_pairs(original, pair_up(ours, theirs, original))

    def read_dev(self, paths: Sequence[Path]) -> None:
        self.material.dev += complete_pairs(self.config, self._parts(paths))

    def _parts(self, paths: Sequence[Path]) -> list[tuple[Path, ...]]:
        """notes.en and notes.ar together are line-parallel, as they are in a config."""
        codes = {f".{self.config.source}", f".{self.config.target}"}
        stems = (
            path.with_suffix("")
            if path.suffix in codes and all(path.with_suffix(code) in paths for code in codes)
            else path
            for path in paths
        )
        return self.config.parts([Corpus(path=stem) for stem in dict.fromkeys(stems)])

    def _add_pairs(self, path: Path, pairs: list[Pair]) -> None:
        config, cleaner = self.config, cleaner_for(self.config)
        kept = cleaner.clean(pairs)
        sides = [self._side_of([pair[column] for pair in pairs]) for column in (0, 1)]
        if sides == ["target", "source"]:
            problem = f"{config.target} comes first here. Put {config.source} first."
            raise InputError(path, None, problem)
        reasons = ", ".join(f"{count:,} dropped: {rule}" for rule, count in cleaner.dropped.items())
        if not kept:
            problem = f"no pair can be used ({reasons or 'none was found'})."
            raise InputError(path, None, f"{problem} Give {config.source}, then {config.target}.")
        self.material.pairs += kept
        self._note(path, f"{len(kept):,} pairs" + f" ({reasons})" * bool(reasons))

    def _add_text(self, path: Path, side: str | None) -> None:
        lines = self._prose(path, side or "source")
        if side is None:
            side = self._side_of([line.text for line in lines])
            if side is None:
                problem = f"this is not clearly {self.config.source} or {self.config.target}."
                cure = "Put a tab between the halves of a pair, or give --side source or target."
                raise InputError(path, None, f"{problem} {cure}")
            lines = lines if side == "source" else self._prose(path, side)
        getattr(self.material, side).extend(line.text for line in lines)
        self._note(path, f"{len(lines):,} sentences in {getattr(self.config, side)}")

    def _prose(self, path: Path, side: str) -> list[Line]:
        return read_prose(path, getattr(self.config, side), self.config.macros)

    def _side_of(self, lines: list[str]) -> str | None:
        words = _words(lines[:_SAMPLE])
        ours, theirs = (sum(word in own for word in words) for own in self._own_words)
        if max(ours, theirs) <= _MAJORITY * (ours + theirs):
            return None
        return "source" if ours > theirs else "target"

    def _note(self, path: Path, what: str) -> None:
        self.material.names.append(path.name)
        self.material.remarks.append(f"{path.name}: {what}")


def _words(lines: Iterable[str]) -> list[str]:
    return _WORD.findall(" ".join(lines).lower())


def _holds_pairs(path: Path) -> bool:
    if path.is_dir():
        return next(path.rglob("*.tex"), None) is None
    if extension(path) in _PAIRS or not is_plain(path):
        return extension(path) in _PAIRS
    blocks = files.read_blocks(path)
    lines = [line.strip() for block in blocks for line in block.splitlines() if line.strip()]
    return sum(b"\t" in line for line in lines) > len(lines) / 2
