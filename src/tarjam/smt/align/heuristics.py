"""The ways to merge the two directions of an alignment, under Moses's names."""

from typing import NamedTuple


class Heuristic(NamedTuple):
    seeds: int  # which links to start from
    neighbours: int = 0  # 4 to grow along rows and columns, 8 along diagonals too
    final: int = 0  # how many ends of a leftover link must be free for it to be added


_FORWARD_ONLY, _BACKWARD_ONLY, _BOTH = 1 << 1, 1 << 2, 1 << 3

DEFAULT_HEURISTIC = "grow-diag-final-and"
HEURISTICS = {
    "intersection": Heuristic(_BOTH),
    "union": Heuristic(_BOTH | _FORWARD_ONLY | _BACKWARD_ONLY),
    "srctotgt": Heuristic(_BOTH | _FORWARD_ONLY),
    "tgttosrc": Heuristic(_BOTH | _BACKWARD_ONLY),
    "grow": Heuristic(_BOTH, 4),
    "grow-final": Heuristic(_BOTH, 4, 1),
    "grow-diag": Heuristic(_BOTH, 8),
    "grow-diag-final": Heuristic(_BOTH, 8, 1),
    "grow-diag-final-and": Heuristic(_BOTH, 8, 2),
}
