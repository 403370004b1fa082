"""What is known of a translated sentence, and changing its formulae under a person's words."""

import hashlib
import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from tarjam.documents.syntax import Syntax
from tarjam.segment import Mark, Segment, as_written
from tarjam.tex.fitting import sentence_key

# What a translation copies from its source: formulae, references and numbers.
_VALUE = (
    r"\$\$.+?\$\$|\$(?:[^$\\]|\\.)+\$|\\\[.+?\\\]|\\\(.+?\\\)"
    r"|\\begin\{(?P<name>(?!RLtext)[^{}]+)\}.+?\\end\{(?P=name)\}"
    r"|\\(?:[A-Za-z]*(?:ref|cite)[a-z]*|url|num|qty|SI)\*?(?:\[[^\]]*\])*(?:\{[^{}]*\})+"
    r"|\d+(?:[.,٫٬]\d+)*"
)
_WESTERN = str.maketrans("٠١٢٣٤٥٦٧٨٩٫٬", "0123456789.,")


class Signature(NamedTuple):
    """Digests, so that the record of an output need not hold its source."""

    source: str
    outline: str  # the source less its values
    wording: str  # source and translation less their marks and numbers
    order: str  # the place in the source of each value of the translation; "?" if some has none

    @classmethod
    def of(cls, source: Segment, translation: Segment, syntax: Syntax) -> "Signature":
        key, places = sentence_key(source), defaultdict[str, list[int]](list)
        for place, value in enumerate(ours := values(key, syntax)):
            places[_plain(value[0])].append(place)
        theirs = (places[_plain(value[0])] for value in values(as_written(translation), syntax))
        order = [waiting.pop(0) if waiting else -1 for waiting in theirs]
        is_whole = sorted(order) == list(range(len(ours)))
        return cls(
            key_of(source),
            _digest(_replaced(key, ours, ["\0"] * len(ours)), 6),
            _digest(_words(source) + _words(translation), 6),
            ",".join(map(str, order)) if is_whole else "?",
        )


def key_of(source: Segment) -> str:
    return _digest(sentence_key(source), 10)


def _digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]


def _plain(value: str) -> str:
    return "".join(value.translate(_WESTERN).split())


def _words(sentence: Segment) -> str:
    words = "".join("\0" if isinstance(piece, Mark) else piece for piece in sentence)
    return re.sub(r"\d+", "\0", words)


@cache
def _pattern(syntax: Syntax) -> re.Pattern[str]:
    skipped = rf"(?:{syntax.line_comment})[^\n]*|\\[$\\]"
    return re.compile(f"(?P<skipped>{skipped})|{syntax.literal}|{_VALUE}", re.DOTALL)


def values(text: str, syntax: Syntax) -> list[re.Match[str]]:
    return [match for match in _pattern(syntax).finditer(text) if not match["skipped"]]


def _replaced(text: str, old: list[re.Match[str]], new: list[str]) -> str:
    for match, value in reversed(list(zip(old, new, strict=True))):
        text = text[: match.start()] + value + text[match.end() :]
    return text


def with_new_values(
    edited: str, old: tuple[str, Signature], new: tuple[str, Signature], syntax: Syntax
) -> str | None:
    """Put the new translation's values among the edited words, if each one's place is certain."""
    before, after = ([value[0] for value in values(text, syntax)] for text, _ in (old, new))
    orders = [signature.order.split(",") for _, signature in (old, new)]
    if len(before) != len(after) or ["?"] in orders:
        return None
    if old[1][2:] != new[1][2:]:  # the engine has chosen other words, or another order
        if any(len(order) != max(len(before), 1) for order in orders):
            return None
        by_place = dict(zip(orders[1], after, strict=False))
        after = [by_place[place] for place in orders[0][: len(before)]]
    elif before == after and old[1].source != new[1].source:
        return None  # what has changed is not to be seen here
    found = values(edited, syntax)
    typed = [value[0] for value in found]
    becomes = defaultdict[str, set[str]](set)
    for was, now in zip(before, after, strict=True):
        becomes[was].add(now)
    changed = {was: now for was, now in becomes.items() if now != {was}}
    # Of two values that were alike, the edit may have put either first.
    if any(len(now) > 1 or typed.count(was) != before.count(was) for was, now in changed.items()):
        return None
    return _replaced(edited, found, [min(changed.get(value, {value})) for value in typed])


def with_values_of(plain: str, written: str, edited: str, syntax: Syntax) -> str | None:
    """Spell the values of an edited sentence as they were before a notation rewrote them."""
    ours, theirs = ([value[0] for value in values(text, syntax)] for text in (plain, written))
    if len(ours) != len(theirs):
        return None
    spelt, found = dict(zip(theirs, ours, strict=True)), values(edited, syntax)
    return _replaced(edited, found, [spelt.get(value[0], value[0]) for value in found])
