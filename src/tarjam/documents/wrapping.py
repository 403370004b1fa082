"""Telling text that is wrapped to a width from text with a sentence or a term on each line."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tarjam.documents.pdf.hyphens import Hyphens

_WIDEST = 135
_NARROWEST = 30  # below this, lines that are all full are as likely a list
_FULL = 0.8  # of the widest line; text copied from a page is not of even width
_FINISHED = re.compile(r"""[.?!:;…؟؛۔।][)\]"'”’»$]*$""")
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
    width = max((len(line) for line in block if len(line) <= _WIDEST), default=0)
    # A line is full if the next word would hardly have fitted on it.
    full = [
        width >= _NARROWEST and len(line) + 1 + len(after.split()[0]) > _FULL * width
        for line, after in pairwise(block)
    ]
    unfinished = [not _FINISHED.search(line) for line in block]
    is_even = len(full) > 1 and sum(full) >= _FULL * len(full) and sum(unfinished) > len(full) / 2
    start, is_sure = 0, False
    for at, (line, after) in enumerate(pairwise([*block, ""])):
        if after and len(line) <= _WIDEST and "\t" not in line + after and not _ITEM.match(after):
            opens = not block[start][0].islower() or bool(_ITEM.match(block[start]))
            goes_on = after[0].islower() and opens
            if unfinished[at] and (goes_on or full[at] or is_sure or (opens and _dangles(line))):
                is_sure |= goes_on or (opens and (is_even or _dangles(line)))
                continue
            if goes_on and (is_sure or (full[at] and is_even)):  # e.g.
                continue
        if is_sure and (not unfinished[at] or (is_even and at > start + 1)):
            yield range(start, at + 1)
        else:
            yield from (range(own, own + 1) for own in range(start, at + 1))
        start, is_sure = at + 1, False


def _dangles(line: str) -> bool:
    """No heading ends like this."""
    return line.endswith((",", "،", " the", " of", " a", " and", " that", " by", " to", " is"))
