"""Taking the layout off a message's prose, and putting it on the translation."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from tarjam.languages.detokeniser import merged
from tarjam.segment import Kind, Mark, Piece, Segment

_BULLET = re.compile(r"\s*(?:(?:[-*+•>]|#{2,6}|#(?= [A-Z])|\d{1,2}[.)]) +(?:\[[ x]\] )?(?!\d))*")
_RUN_ON = re.compile(r"[%$]L?\d+\0\d|\$[A-Za-z_]\w*\0\w", re.ASCII)
# reStructuredText and Markdown see their signs only at the edge of a word.
_STARTS_WORD = re.compile(r"[`*]|\|\w|:[a-z:]+:`|_+$")
_ENDS_WORD = re.compile(r".*(?:[`*|]_*|^_+)")


def flattened(pieces: Sequence[Piece]) -> str:
    return "".join(piece if isinstance(piece, str) else "%" for piece in pieces)


def edges_of_cut_spans(parts: Sequence[Piece], cuts: set[int]) -> Iterator[int]:
    """A span with a cut inside it joins the frame, so that each segment's spans are whole."""
    cuts_before = list(accumulate(place in cuts for place in range(len(parts))))
    opened = []
    for place, part in enumerate(parts):
        if isinstance(part, Mark) and part.kind is Kind.OPEN:
            opened.append(place)
        elif isinstance(part, Mark) and part.kind is Kind.CLOSE:
            start = opened.pop()
            if cuts_before[place] > cuts_before[start]:
                yield from (start, start + 1, place, place + 1)


def trimmed(run: Segment) -> tuple[Segment, Segment, Segment]:
    """Return the white space and bullets before some prose, the prose, and what ends it."""
    if not any(isinstance(piece, str) and any(map(str.isalpha, piece)) for piece in run):
        return run, (), ()
    prose, before, after = list(run), "", ""
    if isinstance(first := prose[0], str):
        before = match[0] if (match := _BULLET.match(first)) else ""
        prose[0] = first[len(before) :]
    if isinstance(last := prose[-1], str):
        prose[-1] = words = last.rstrip().removesuffix("::").rstrip()  # as in reStructuredText
        after = last[len(words) :]
    return (before,), merged(prose), (after,)


def without_letter(pieces: list[Piece], place: int) -> list[Piece]:
    """Drop one character, counting each mark as one."""
    letters = _letters(pieces)
    return list(merged(letters[:place] + letters[place + 1 :]))


def _letters(pieces: Sequence[Piece]) -> list[Piece]:
    return [unit for piece in pieces for unit in (piece if isinstance(piece, str) else [piece])]


def wrapped(pieces: Segment, shares: list[float]) -> Segment:
    """Break the lines at the first spaces past these shares of the text's length."""
    if not shares:
        return pieces
    letters = _letters(pieces)
    spaces = [place for place, letter in enumerate(letters) if letter == " "]
    chosen = 0
    for remaining, share in zip(range(len(shares), 0, -1), shares, strict=True):
        while chosen < len(spaces) - remaining and spaces[chosen] < share * len(letters) - 1:
            chosen += 1
        if chosen < len(spaces):
            letters[spaces[chosen]] = "\n"
        chosen += 1
    return merged(letters)


def _hides_sign(left: Piece, right: Piece) -> bool:
    if isinstance(left, str) and isinstance(right, Mark) and right.kind is not Kind.CLOSE:
        return (
            left[-1].isalpha() and not left[-1].isascii() and bool(_STARTS_WORD.match(right.source))
        )
    if isinstance(left, Mark) and isinstance(right, str) and left.kind is not Kind.OPEN:
        return (
            right[0].isalpha()
            and not right[0].isascii()
            and bool(_ENDS_WORD.fullmatch(left.source))
        )
    return False


def kept_apart(pieces: Segment) -> Segment:
    """`%1` and `5`, or `$name` and `s`, would be read as another placeholder if they touched."""
    kept = list(pieces[:1])
    for left, right in pairwise(pieces):
        is_text_after_mark = isinstance(left, Mark) and isinstance(right, str)
        touches = is_text_after_mark and _RUN_ON.fullmatch(f"{left[2]}\0{right[0]}")
        kept += [" ", right] if touches or _hides_sign(left, right) else [right]
    return merged(kept)
