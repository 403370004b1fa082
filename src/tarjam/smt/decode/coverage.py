"""Which source words are translated: the first gap, and a bit for each word from there on."""

from tarjam.core.arrays.kernel import inlined, leading_zeros, subroutine, trailing_zeros
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.model import WINDOW, ZONE


@inlined
def low_bits(count: int) -> int:
    return (1 << count) - 1


@inlined
def cover(gap: int, bits: int, start: int, end: int) -> tuple[int, int]:
    bits |= low_bits(end - start) << (start - gap)
    filled = trailing_zeros(~bits)
    return gap + filled, bits >> filled


@inlined
def is_covered(gap: int, bits: int, position: int) -> bool:
    return position < gap or bits >> min(position - gap, WINDOW + 1) & 1 == 1


@inlined
def hole_around(gap: int, bits: int, start: int, size: int) -> tuple[int, int]:
    """Return the ends of the run of untranslated words that holds `start`."""
    before, after = bits & low_bits(start - gap), bits >> (start - gap)
    left = gap + 64 - leading_zeros(before) if before else gap
    return left, start + trailing_zeros(after) if after else size


@inlined
def _any_covered(gap: int, bits: int, start: int, end: int) -> bool:
    inside = low_bits(min(max(end - gap, 0), WINDOW + 1))
    return start < gap or (bits & inside) >> min(start - gap, WINDOW + 1) != 0


@inlined
def _all_covered(gap: int, bits: int, start: int, end: int) -> bool:
    start = max(start, gap)
    return end <= start or trailing_zeros(~(bits >> min(start - gap, WINDOW + 1))) >= end - start


@inlined
def _breaks_zone(
    first: int, last: int, gap: int, bits: int, start: int, end: int, distortion: int
) -> bool:
    if end <= first or last <= start:
        return _any_covered(gap, bits, first, last) and not _all_covered(gap, bits, first, last)
    leaves_early = end > last and not _all_covered(gap, bits, first, start)
    enters_late = start < first and end < last and _any_covered(gap, bits, end, last)
    # The zone must be finished before the gap is, so all of it must be within reach of the gap.
    too_long = gap < min(start, first) and last - gap > distortion
    return leaves_early or enters_late or too_long


@subroutine
def obeys(rules: Array, gap: int, bits: int, start: int, end: int, distortion: int) -> bool:
    """Say whether translating `start` to `end` next keeps the rules, now and to the end."""
    for rule in rules:
        if rule.end <= gap or rule.start > end + WINDOW:
            continue
        if rule.first == ZONE:
            if _breaks_zone(rule.start, rule.end, gap, bits, start, end, distortion):
                return False
            continue
        touches = start < rule.end and rule.start < end
        if touches and not _all_covered(gap, bits, rule.first, min(rule.last, start)):
            return False
    return True
