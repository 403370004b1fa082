"""Writing words and numbers into a byte buffer. Each function returns the next free place."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.kernel import inlined
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of

SPACE, TAB, NEWLINE, HYPHEN = b" \t\n-"
NUMBER_WIDTH = 16  # enough for any number and the separator after it

_ZERO, _POINT, _EXPONENT = b"0.e"
_DIGITS = 7
_UNIT = 60
_POWERS = 10.0 ** np.arange(-_UNIT, _UNIT + 1)
_ROUNDING = 1 + 5e-8  # 0.99999996 is written as 1
_FOURS = (np.arange(10_000)[:, None] // [1000, 100, 10, 1] % 10 + _ZERO).astype(np.uint8)


class Spellings(NamedTuple):
    letters: Array
    offsets: Array

    @classmethod
    def of(cls, words: Sequence[str]) -> "Spellings":
        encoded = [word.encode() for word in words]
        lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets_of(lengths))

    def room_for(self, words: Array) -> int:
        return int(np.diff(self.offsets).take(words).sum()) + len(words)


@inlined
def put(out: Array, at: int, byte: int) -> int:
    out[at] = byte
    return at + 1


@inlined
def put_word(out: Array, at: int, spellings: Spellings, word: int) -> int:
    for place in range(spellings.offsets[word], spellings.offsets[word + 1]):
        at = put(out, at, spellings.letters[place])
    return at


@inlined
def put_row(out: Array, at: int, spellings: Spellings, rows: Ragged, row: int) -> int:
    """Write each word of a row with a space after it."""
    for place in range(rows.offsets[row], rows.offsets[row + 1]):
        at = put(out, put_word(out, at, spellings, rows.values[place]), SPACE)
    return at


@inlined
def put_integer(out: Array, at: int, number: int) -> int:
    width = 1
    while number >= _POWERS[_UNIT + width]:
        width += 1
    for place in range(at + width - 1, at - 1, -1):
        out[place] = _ZERO + number % 10
        number //= 10
    return at + width


@inlined
def put_float(out: Array, at: int, number: float) -> int:
    """Write a finite float32 to seven significant digits."""
    if number < 0:
        at = put(out, at, HYPHEN)
    size = abs(float(number))
    if size == math.floor(size) or size >= 1e6:
        return put_integer(out, at, int(size))
    # Counting the powers below it has no branch to mispredict, and is faster than a logarithm.
    exponent = -5
    for power in range(-4, 6):
        exponent += size * _ROUNDING >= _POWERS[_UNIT + power]
    if exponent == -5:
        exponent = math.floor(math.log10(size * _ROUNDING))
    digits = int(size * _POWERS[_UNIT + _DIGITS - 1 - exponent] + 0.5)
    whole = exponent + 1 if exponent >= -4 else 1  # digits before the point
    if whole <= 0:
        for place in range(5):
            out[at + place] = _POINT if place == 1 else _ZERO
        at += 2 - whole
    high, low = digits // 10_000, digits % 10_000
    for place in range(_DIGITS):
        digit = _FOURS[high, place + 1] if place < 3 else _FOURS[low, place - 3]
        out[at + place + (0 < whole <= place)] = digit
    if whole > 0:
        out[at + whole] = _POINT
    at += _DIGITS + (whole > 0)
    while out[at - 1] == _ZERO:
        at -= 1
    at -= out[at - 1] == _POINT
    if exponent < -4:
        at = put_integer(out, put(out, put(out, at, _EXPONENT), HYPHEN), -exponent)
    return at
