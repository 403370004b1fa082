"""A sentence's analysis, and reading analyses from a CoNLL-U file."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

from tarjam.core import files
from tarjam.core.errors import InputError

ROOT = -1
_COLUMNS = 10


@dataclass(frozen=True)
class Parse:
    """A tree in the style of Universal Dependencies, with an entry for each token."""

    words: list[str]  # in lower case
    tags: list[str]  # NOUN, VERB, ADJ; SYM for a formula
    forms: list[str]  # NNS, VBZ, JJR; TERM or CLAUSE for a formula
    heads: list[int]  # counted from 0
    relations: list[str]

    @cached_property
    def dependents(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in range(len(self.heads) + 1)]
        for at, head in enumerate(self.heads):
            found[head].append(at)
        return found

    def word(self, at: int) -> str:
        """Return nothing beyond the ends of the sentence."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def children(self, head: int, *relations: str) -> list[int]:
        return [at for at in self.dependents[head] if self.relations[at] in relations]

    def span(self, head: int) -> tuple[int, int]:
        """Return where the phrase that a word heads starts and ends."""
        first = last = head
        while (inner := self.dependents[first]) and inner[0] < first:
            first = inner[0]
        while (inner := self.dependents[last]) and inner[-1] > last:
            last = inner[-1]
        return first, last + 1


def read_treebank(path: Path) -> Iterator[Parse]:
    lines = enumerate(files.stream_lines(path), 1)
    for _, block in groupby(lines, lambda line: bool(line[1].strip())):
        # Comments and ranges of words do not begin with a plain number.
        rows = [(n, row) for n, line in block if (row := line.split("\t"))[0].isdecimal()]
        for number, row in rows:
            if len(row) != _COLUMNS or not row[6].isdecimal() or int(row[6]) > len(rows):
                problem = "a word of CoNLL-U has ten columns, and the seventh numbers its head."
                raise InputError(path, number, problem)
        if rows:
            _, words, _, tags, forms, _, heads, relations, _, _ = zip(
                *(row for _, row in rows), strict=True
            )
            yield Parse(
                [word.lower() for word in words],
                list(tags),
                list(forms),
                [int(head) - 1 for head in heads],
                list(relations),
            )
