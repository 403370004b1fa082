"""Finding each chunk of the last translation in the new one, even if it has moved or changed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise, product

from rapidfuzz.fuzz import ratio

from tarjam.translator.revising.chunks import Chunk
from tarjam.translator.revising.diffs import common
from tarjam.translator.revising.edits import Edit

_LEAST_SCORE = 70  # a likeness is from 0 to 100, and what follows adds to it
_SAME, _SAME_OUTLINE = 400, 200
_SENTENCE_IN_PLACE, _MARKUP_IN_PLACE = 70, 25


def counterparts(edits: Sequence[Edit], new: Sequence[Chunk]) -> dict[int, int]:
    """Return the place among `new` of each edit's chunk that is still there."""
    ours, theirs = [edit.chunk.key for edit in edits], [chunk.key for chunk in new]
    found = _by_neighbours(ours, theirs)
    taken = set(found.values())
    places: dict[
        int, frozenset[int]
    ] = {}  # of a chunk that is not found, the new ones in its place
    for left, right in pairwise([-1, *sorted(found), len(ours)]):
        if run := range(left + 1, right):
            after = _free(found.get(left, -1), 1, taken, len(new))
            before = _free(found.get(right, len(new)), -1, taken, len(new))
            free = sorted({*after, *before})
            for a, b in common([ours[at] for at in run], [theirs[at] for at in free]):
                found[run[a]] = free[b]
                taken.add(free[b])
            places |= dict.fromkeys(run, frozenset(free))
    _by_likeness(edits, new, places, found)
    return found


def _by_neighbours(ours: list[str], theirs: list[str]) -> dict[int, int]:
    """Heckel's method: match what each side has once, and then the equal neighbours of those."""
    counts = Counter(ours), Counter(theirs)
    once = {key: at for at, key in enumerate(theirs) if counts[0][key] == counts[1][key] == 1}
    found = {at: once[key] for at, key in enumerate(ours) if key in once and key.strip()}
    taken = set(found.values())
    # Within their own lines first, since those are surest to move with them.
    for is_within_line, step in product((True, False), (-1, 1)):
        for at in range(len(ours))[::step]:
            if is_within_line and ours[min(at, at - step)].endswith("\n"):
                continue
            if at not in found and at - step in found:
                place = found[at - step] + step
                if 0 <= place < len(theirs) and place not in taken and theirs[place] == ours[at]:
                    found[at] = place
                    taken.add(place)
    return found


def _free(start: int, step: int, taken: set[int], size: int) -> list[int]:
    run = []
    while 0 <= (start := start + step) < size and start not in taken:
        run.append(start)
    return run


def _by_likeness(
    edits: Sequence[Edit],
    new: Sequence[Chunk],
    places: dict[int, frozenset[int]],
    found: dict[int, int],
) -> None:
    """Match what is left, the most alike first. Only a chunk that was touched needs this."""
    taken = set(found.values())
    free = defaultdict[bool, list[int]](list)
    for at, chunk in enumerate(new):
        if at not in taken:
            free[bool(chunk.signature)].append(at)
    candidates = sorted(
        (-score, old, at)
        for old, near in places.items()
        if old not in found and edits[old].is_touched
        for at in free[bool(edits[old].chunk.signature)]
        if (score := _score(edits[old].chunk, new[at], at in near)) >= _LEAST_SCORE
    )
    for _, old, at in candidates:
        if old not in found and at not in taken:
            found[old] = at
            taken.add(at)


def _score(old: Chunk, new: Chunk, is_in_place: bool) -> float:
    likeness = ratio(old.text, new.text)
    if not (old.signature and new.signature):
        is_telling = len(old.text.strip()) > 8 and likeness > 85
        return likeness + _MARKUP_IN_PLACE * is_in_place if is_in_place or is_telling else 0
    return (
        likeness
        + _SENTENCE_IN_PLACE * is_in_place
        + _SAME * (old.signature.source == new.signature.source)
        + _SAME_OUTLINE * (old.signature.outline == new.signature.outline)
    )
