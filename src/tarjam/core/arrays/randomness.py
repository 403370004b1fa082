"""Seeded random numbers for kernels, the same on every machine and thread."""

from tarjam.core.arrays.kernel import inlined


@inlined
def draw(state: int) -> tuple[float, int]:
    """Return a number in [0, 1) and the generator's next state (Knuth's MMIX constants)."""
    state = state * 6364136223846793005
    state = ((state & 0x3FFFFFFFFFFFFFFF) + 1442695040888963407) & 0x3FFFFFFFFFFFFFFF
    return (state >> 38) / (1 << 24), state
