"""Finding sentences: by their words or their state, and by their likeness to another."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, get_args

from rapidfuzz import fuzz, process

from tarjam.segment import Mark, Segment, is_added, marks
from tarjam.server.units import Unit, Units, folded
from tarjam.store.post_edits import PostEdit, row_key

Filter = Literal["all", "unreviewed", "doubtful", "changed", "reviewed", "replaced"]

_ALIKE = 75  # per cent, as in translators' tools
_MOST_SIMILAR = 2


def _test(units: Units, only: Filter, author: str) -> Callable[[Unit], bool]:
    tests: dict[Filter, Callable[[Unit], bool]] = {
        "all": bool,
        "unreviewed": lambda unit: not unit.is_reviewed,
        "doubtful": lambda unit: unit.is_doubtful,
        "changed": units.changed.__contains__,
        "reviewed": lambda unit: unit.is_reviewed,
        "replaced": lambda unit: unit.was_replaced(author),
    }
    return tests[only]


def matching(units: Units, search: str, only: Filter, author: str) -> list[int]:
    """Search both languages and the formulae, whatever the case, accents and vowel marks."""
    sought, passes = folded(search), _test(units, only, author)
    return [
        index
        for index, unit in enumerate(units.all)
        if (sought in unit.source_text or sought in unit.text) and passes(unit)
    ]


def counts(units: Units, author: str) -> dict[str, int]:
    return {only: sum(map(_test(units, only, author), units.all)) for only in get_args(Filter)}


def with_replacement(translation: Segment, find: str, replacement: str) -> Segment:
    """Replace in the words alone, so that no formula changes."""
    return tuple(p.replace(find, replacement) if isinstance(p, str) else p for p in translation)


def similar(units: Units, source: Segment) -> Iterable[tuple[PostEdit, int, Segment]]:
    """Yield reviewed sentences like this one, how alike, and their words around its own marks."""
    own, edits = row_key(source), units.edits.copy()
    keys = [key for key, edit in edits.items() if edit.target and not edit.is_draft and key != own]
    found = process.extract(own, keys, scorer=fuzz.ratio, limit=_MOST_SIMILAR, score_cutoff=_ALIKE)
    for key, score, _ in found:
        yield edits[key], int(score), _refitted(edits[key], marks(source))


def _refitted(edit: PostEdit, ours: Sequence[Mark]) -> Segment:
    theirs = marks(edit.source)
    if [mark.kind for mark in theirs] == [mark.kind for mark in ours]:
        partner = dict(zip(theirs, ours, strict=True))
    else:
        free, partner = list(ours), {}
        for mark in theirs:
            if alike := [own for own in free if own.source == mark.source]:
                partner[mark] = free.pop(free.index(alike[0]))
    kept = (p for p in edit.target if isinstance(p, str) or p in partner or is_added(p))
    return tuple(piece if isinstance(piece, str) else partner.get(piece, piece) for piece in kept)
