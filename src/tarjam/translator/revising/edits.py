"""Finding what a person has made of each chunk of an output, and what they have added."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rapidfuzz.distance import Postfix, Prefix
from rapidfuzz.fuzz import ratio

from tarjam.documents.syntax import Syntax
from tarjam.tex.groups import open_groups
from tarjam.translator.revising.chunks import Chunk, lines_of, text_of
from tarjam.translator.revising.diffs import common

_TOKEN = re.compile(r"\\[A-Za-z@]+|[\w\u064b-\u065f]+|\S|\n")
_STOPS = (".", "?", "!", "؟", "\n")
_BREAK = re.compile(r"[.?!؟][\"')»]*[ \t]+|\n")
_ENDED = re.compile(r"(?:[.?!؟][\"')»}]*|\\\]|\$\$|\\end\{[^}]*\})\s*\Z")
_ALIKE = 60  # per cent; above this, a text is surely the same one, edited
_MOST_BREAKS = 200


@dataclass
class Edit:
    """The edited file is the sum of each chunk's `before`, `text` and `after`."""

    chunk: Chunk
    text: str
    before: str = ""
    after: str = ""
    is_doubtful: bool = False  # whether the change may be an old source's, and no edit

    @property
    def is_changed(self) -> bool:
        return self.text != self.chunk.text

    @property
    def is_touched(self) -> bool:
        return self.is_changed or bool(self.before or self.after)


def find_edits(chunks: Sequence[Chunk], edited: str, syntax: Syntax) -> list[Edit]:
    """There must be a chunk. If the first is empty, it gets what was added at the top."""
    if edited == (base := text_of(chunks)):
        return [Edit(chunk, chunk.text) for chunk in chunks]
    edits, done, added = list[Edit](), 0, list[str]()
    for chunk, (start, end) in zip(chunks, _extents(chunks, base, edited), strict=True):
        first, last = _own_part(chunk.text, edited[start:end])
        edits.append(Edit(chunk, edited[start + first : start + last]))
        added.append(edited[done : start + first])
        done = start + last
    edits[0].before = added[0]
    for left, right, text in zip(
        edits, [*edits[1:], None], [*added[1:], edited[done:]], strict=True
    ):
        if text:
            _attach(text, left, right, syntax)
    return edits


def _extents(chunks: Sequence[Chunk], base: str, edited: str) -> list[tuple[int, int]]:
    """Return where each chunk starts and ends in the edited text."""
    bounds = [0, *accumulate(len(chunk.text) for chunk in chunks)]
    # Each bound has two images: the end of the chunk before it, and the start of the next.
    ends, starts, shift, done = list[int](), list[int](), 0, 0
    for old, new in _changes(base, edited):
        low, high = bisect_left(bounds, old.start), bisect_right(bounds, old.stop)
        for images in (ends, starts):
            images += [bound + shift for bound in bounds[done:low]]
        inside = range(max(low - 1, 0), min(high, len(chunks)))
        parts = {
            at: base[max(bounds[at], old.start) : min(bounds[at + 1], old.stop)] for at in inside
        }
        # Words that replace those of several chunks go to the sentence that they are most like.
        owner = max(
            (at for at in inside if parts[at].strip()),
            key=lambda at: (bool(chunks[at].signature), ratio(parts[at], edited[new]), -at),
            default=next((at for at in inside if parts[at]), None),
        )
        for at in range(max(low, done), high):
            if owner is None:
                ends.append(new.start)
                starts.append(new.stop)
            else:
                ends.append(new.start if at <= owner else new.stop)
                starts.append(ends[-1])
        shift, done = new.stop - old.stop, max(high, done)
    for images in (ends, starts):
        images += [bound + shift for bound in bounds[done:]]
    # An empty chunk stands before what was inserted at its place.
    return [(min(start, end), end) for start, end in zip(starts, ends[1:], strict=False)]


def _changes(base: str, edited: str) -> Iterator[tuple[slice, slice]]:
    ours = theirs = 0
    for old, new, size in [*_matches(base, edited), (len(base), len(edited), 0)]:
        was, now = base[ours:old], edited[theirs:new]
        if was != now:
            head = Prefix.similarity(was[: len(was) - len(was.lstrip())], now)
            tail = Postfix.similarity(was[max(head, len(was.rstrip())) :], now[head:])
            yield slice(ours + head, old - tail), slice(theirs + head, new - tail)
        ours, theirs = old + size, new + size


def _matches(base: str, edited: str) -> Iterator[tuple[int, int, int]]:
    """Yield the common stretches: lines that each text has once, and tokens between those."""
    old, new = _unique_lines(base), _unique_lines(edited)
    shared = [[line for line in side if line in old and line in new] for side in (old, new)]
    lines = (shared[0][at] for at, _ in common(*shared))
    anchors = [(old[line], new[line], len(line)) for line in lines]
    for (a, b, size), anchor in pairwise([(0, 0, 0), *anchors, (len(base), len(edited), 0)]):
        was, now = base[a + size : anchor[0]], edited[b + size : anchor[1]]
        if was != now:
            for ours, theirs, length in _common_tokens(was, now):
                yield a + size + ours, b + size + theirs, length
        yield anchor


def _unique_lines(text: str) -> dict[str, int]:
    counts = Counter(lines := lines_of(text))
    starts = accumulate(map(len, lines), initial=0)
    return {
        line: at
        for line, at in zip(lines, starts, strict=False)
        if counts[line] == 1 and line.strip()
    }


def _common_tokens(old: str, new: str) -> Iterator[tuple[int, int, int]]:
    (ours, our_tokens), (theirs, their_tokens) = _weighted(old), _weighted(new)
    last = -1, -1
    for a, b in common(ours, theirs):
        place = our_tokens[a].start(), their_tokens[b].start()
        if place[0] > last[0] and place[1] > last[1]:
            yield *(last := place), len(our_tokens[a][0])


def _weighted(text: str) -> tuple[list[Hashable], list[re.Match[str]]]:
    """An end of a sentence or line counts for more, and for most beside the same neighbours."""
    tokens = list(_TOKEN.finditer(text))
    words = ["\n", *(token[0] for token in tokens), ""]
    items, owners = list[Hashable](), list[re.Match[str]]()
    for before, token, after in zip(words, tokens, words[2:], strict=False):
        word = token[0]
        own = [(before, word, 0), word, word, (word, after, 1)] if word in _STOPS else [word]
        items += own
        owners += [token] * len(own)
    return items, owners


def _own_part(base: str, text: str) -> tuple[int, int]:
    """Leave out whole sentences and lines at the edges that the chunk never had."""
    if base == text or not text.strip():
        return 0, len(text)
    if (at := text.find(base)) >= 0:
        return at, at + len(base)
    if not base.strip():
        return 0, 0
    breaks = list(_BREAK.finditer(text))[:_MOST_BREAKS]
    ends = [b.end() if base[-1].isspace() else b.start() + len(b[0].rstrip()) for b in breaks]
    first = max([0, *(b.end() for b in breaks)], key=lambda start: ratio(base, text[start:]))
    last = max([len(text), *ends], key=lambda end: ratio(base, text[first:end]))
    is_apart = "\n\n" in text[:first] or "\n\n" in text[last:]
    return (first, last) if is_apart or ratio(base, text[first:last]) > _ALIKE else (0, len(text))


def _attach(added: str, left: Edit, right: Edit | None, syntax: Syntax) -> None:
    """Words that touch a sentence are part of it. Anything else is an addition, beside a chunk."""

    def are_words(text: str) -> bool:
        is_plain = not any(open_groups(text)) and not re.search(syntax.line_comment, text)
        return is_plain and any(map(str.isalnum, re.sub(r"\\[A-Za-z]+(?:\{[^{}]*\})?", "", text)))

    if left.chunk.signature and not _ENDED.search(left.text):
        head = added.partition("\n")[0]
        if are_words(head) or head.strip() in _STOPS:
            left.text, added = left.text + head, added[len(head) :]
    if right and right.chunk.signature:
        tail = _BREAK.split(added)[-1]
        if are_words(tail):
            right.text, added = tail + right.text, added[: -len(tail)]
    closes = open_groups(added)[0]
    follows = left.chunk.signature or not left.chunk.text or closes
    if not right or follows or (left.text.strip() and right.chunk.text == "\n"):
        left.after += added
    else:
        right.before = added + right.before
