"""Telling text that is wrapped to a width from text with a sentence or a term on each line."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tarjam.documents.pdf.hyphens import Hyphens

_NARROWEST, _WIDE, _WIDEST = 30, 50, 135  # short lines of equal length may well be a list
_MOST = 0.8  # text copied from a page is not of even width
_DANGLING = (",", "،", " the", " of", " a", " and", " that", " by", " to", " is")  # ends no heading
_FINISHED = re.compile(r"""[.?!:;…؟؛۔।][)\]"'”’»$]*$|(?:\$\$|\\\])$""")
_ITEM = re.compile(r"(?:[-*•–#>]+|\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)])\s|\$\$|\\\[|\\item")


def unwrapped(lines: Sequence[str]) -> Iterator[tuple[range, str]]:
    """Yield each line that is not blank, joined with those over which its sentences run on."""
    texts = [line.strip() for line in lines]
    hyphens = None
    for is_filled, group in groupby(range(len(texts)), lambda at: bool(texts[at])):
        numbers = list(group)
        for run in _runs([texts[at] for at in numbers]) if is_filled else ():
            span = range(numbers[run.start], numbers[run.start] + len(run))
            parts = []
            for line, after in pairwise(texts[span.start : span.stop]):
                if line.endswith("-") and line[-2:-1].isalpha():
                    hyphens = hyphens or Hyphens(texts)
                    is_kept = hyphens.is_kept(line.split()[-1][:-1], after.split()[0])
                    parts.append(line if is_kept else line[:-1])
                else:
                    parts.append(line[:-1] if line.endswith("\u00ad") else f"{line} ")
            yield span, "".join([*parts, texts[span[-1]]])


def _runs(block: list[str]) -> Iterator[range]:
    """Cut the lines between two blank ones into those that belong together."""
    width = max(map(len, block))
    breaks = [_break(line, after, width) for line, after in pairwise(block)]
    inside = [own for own in breaks if own.is_inside]
    is_wrapped = width <= _WIDEST and sum(
        own.is_full or own.goes_on for own in inside
    ) >= _MOST * len(inside)
    start, is_sure = 0, False
    for at, own in enumerate([*breaks, _Break()]):
        # A corpus in lower case has no sentence that opens with a capital.
        opens = not block[start][0].islower() or bool(_ITEM.match(block[start]))
        if is_wrapped and opens and own.is_inside and (is_sure or own.is_full or own.goes_on):
            is_sure |= own.goes_on
        elif not (is_sure and own.goes_on):  # which it does after an abbreviation
            if is_sure and (_FINISHED.search(block[at]) or (at > start + 1 and width >= _WIDE)):
                yield range(start, at + 1)
            else:
                yield from (range(line, line + 1) for line in range(start, at + 1))
            start, is_sure = at + 1, False


class _Break(NamedTuple):
    is_inside: bool = False  # no punctuation ends the line
    is_full: bool = False  # the next word would hardly have fitted on it
    goes_on: bool = False  # the words on either side belong to one sentence


def _break(line: str, after: str, width: int) -> _Break:
    if "\t" in line + after or _ITEM.match(after):
        return _Break()
    is_inside = not _FINISHED.search(line)
    is_full = width >= _NARROWEST and len(line) + 1 + len(after.split()[0]) > _MOST * width
    # A formula has no case, and nor has Arabic.
    lacks_capital = is_inside and is_full and width >= _WIDE and not after[0].isupper()
    is_lower = after[0].islower() and " " in line
    return _Break(is_inside, is_full, is_lower or lacks_capital or line.endswith(_DANGLING))
