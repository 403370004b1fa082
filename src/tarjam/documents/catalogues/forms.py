"""The forms of a plural entry: which numbers each serves, and which placeholder counts."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from tarjam.documents.catalogues.locales import Plurals
from tarjam.documents.catalogues.message import Message
from tarjam.segment import Kind, Mark, as_written
from tarjam.tex import markup

_SIX = ("zero", "one", "two", "few", "many", "other")  # as Unicode's CLDR calls them
_NUMERIC = re.compile(
    r"%[^A-Za-z(<{]*[hlzj]*[diu]|%<PRI\w+>|%L?n|%\(\w+\)[di]|%<\w+>d"
    r"|\W+(?:n|num|number|\w*count\w*)\b.*",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+")
_REACH = 3  # words from a number to the noun that it counts


class PluralForm(NamedTuple):
    name: str  # such as "few: 3-10, 103-110"
    least: int  # of the numbers that it serves
    message: Message
    counter: Mark | None
    may_drop: bool  # whether words can stand for the counter, as in ملفان


def forms_of(one: Message, many: Message, plurals: Plurals) -> list[PluralForm]:
    counter = _counter(one, many)
    has_singular = _has_own_singular(one, many, plurals)
    forms = []
    for form, numbers in enumerate(plurals.numbers):
        message = one if has_singular and form == plurals.singular else many
        own = counter if message is many else _twin(counter, many, one)
        may_drop = own is not None and len(numbers) == 1 and message.can_do_without(own)
        name = f"{_SIX[form]}: " * (plurals.count == len(_SIX)) + _ranges(numbers)
        forms.append(PluralForm(name, min(numbers, default=0), message, own, may_drop))
    return forms


def _ranges(numbers: tuple[int, ...]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    shown = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:2]]
    if len(runs) == 1 and len(numbers) > 100:
        return f"{numbers[0]}, {numbers[1]}, …"
    return ", ".join(shown + ["…"] * (len(numbers) > 2))


def _has_own_singular(one: Message, many: Message, plurals: Plurals) -> bool:
    """A singular without the number cannot serve where the form for 1 is also that for 21."""
    ours, theirs = (sorted(markup.identities(message.marks)) for message in (one, many))
    return ours == theirs or (plurals.is_only_one and set(ours) <= set(theirs))


def _twin(counter: Mark | None, many: Message, one: Message) -> Mark | None:
    ours = dict(zip(markup.identities(one.marks), one.marks, strict=True))
    return counter and ours.get(markup.identities(many.marks)[many.marks.index(counter)])


def _counter(one: Message, many: Message) -> Mark | None:
    """Prefer a numeric placeholder, and one that comes before a word that the singular lacks."""
    singular = set(_WORD.findall(" ".join(map(as_written, one.segments))))
    scores = {}
    for segment in many.segments:
        for mark, after in pairwise((*segment, "")):
            if isinstance(mark, Mark) and mark.kind is Kind.LITERAL and mark.source != "%%":
                following = after[1:] if isinstance(after, str) and after[:1] == " " else ""
                counts = not singular.issuperset(_WORD.findall(following)[:_REACH])
                scores[mark] = 2 * bool(_NUMERIC.fullmatch(mark.source)) + counts
    return max((mark for mark in scores if scores[mark]), key=scores.__getitem__, default=None)
