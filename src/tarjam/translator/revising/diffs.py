"""Comparing texts: what two have in common, and the changes of two made to a third."""

import re
from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence

from rapidfuzz.distance import LCSseq, Levenshtein

_TOKEN = re.compile(r"\\[A-Za-z@]+|[\w\u064b-\u065f]+|\s+|.", re.DOTALL)
_MOST_CELLS = 500_000_000  # bits; above this, the method that needs no table


def common(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """Return the places of the items that both have in one order."""
    numbers: dict[Hashable, int] = {}
    ours, theirs = ([numbers.setdefault(x, len(numbers)) for x in side] for side in (old, new))
    method = LCSseq if len(ours) * len(theirs) <= _MOST_CELLS else Levenshtein
    blocks = method.opcodes(ours, theirs).as_matching_blocks()
    return [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]


def carried_over(old: str, new: str) -> Callable[[int, bool], int]:
    """Return what moves a place to a text that is nearly the same, before or after an insertion."""
    changes = list(Levenshtein.opcodes(old, new, score_hint=64))
    starts = [change.src_start for change in changes]

    def moved(place: int, after: bool) -> int:
        if not changes:
            return 0
        at = bisect_right(starts, place) - 1
        while not after and at and starts[at - 1] == place:
            at -= 1
        change = changes[at]
        if change.tag == "insert":
            return int(change.dest_end if after else change.dest_start)
        return int(min(change.dest_start + place - change.src_start, change.dest_end))

    return moved


def with_both(base: str, ours: str, theirs: str) -> str | None:
    """Make the changes of both to `base`, word by word, unless two of them meet."""
    tokens = [_TOKEN.findall(text) for text in (base, ours, theirs)]
    in_ours, in_theirs = (dict(common(tokens[0], other)) for other in tokens[1:])
    kept = [(at, in_ours[at], in_theirs[at]) for at in in_ours if at in in_theirs]
    parts: list[str] = []
    starts = [0, 0, 0]
    for ends in [*kept, tuple(map(len, tokens))]:
        was, mine, new = (side[a:b] for side, a, b in zip(tokens, starts, ends, strict=True))
        if was not in (mine, new) and mine != new:
            return None
        parts += (new if mine == was else mine) + tokens[0][ends[0] : ends[0] + 1]
        starts = [end + 1 for end in ends]
    return "".join(parts)
