"""Marking foreign words with a linear-chain CRF.

CRFsuite learns the weights. They are applied here, because a word's features can then be scored
once however often it occurs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tarjam.core import files
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.ragged import Array
from tarjam.engines.transliterate.evidence import Evidence
from tarjam.engines.transliterate.orthography import Word

ROLES = ("self", "previous", "next")  # what a word is to the one being labelled
BOND = "bond"  # in place of a role, for the features of two words together

_FORMAT = 1
_WEIGHTS = "crf.json"
# Foreign words come in clusters, which a chain cannot see. These are the log odds against a line
# that has no others beginning to have them.
_FIRST_SWITCH = 1.5
_STOPS = frozenset(".,:;?!׃،؛؟")


class Token(NamedTuple):
    letters: str
    is_abbreviated: bool
    has_stop: bool  # after it

    @classmethod
    def of(cls, word: Word, gap: str) -> "Token":
        return cls(word.letters.lower(), word.is_abbreviated, has_stop(gap))

    @property
    def key(self) -> str:
        return self.letters + "." * self.is_abbreviated


def has_stop(gap: str) -> bool:
    return not _STOPS.isdisjoint(gap)


class Described(NamedTuple):
    """A token's features for each role: those that it has, and those that it has in a measure."""

    names: tuple[list[str], list[str], list[str]]
    measures: tuple[str, str, str]  # the prefix of the names under which its odds count


def describe(tokens: Sequence[Token], evidence: Evidence) -> Iterator[Described]:
    for token in tokens:
        key, stop = token.key, "." if token.has_stop else ""
        native, foreign, in_target = evidence.counts(key)
        counts = f"{min(native.bit_length(), 4)}/{min(foreign.bit_length(), 4)}"
        uses = min((in_target.bit_length() + 1) // 2, 5)
        # A rare word has no weights of its own, so that the rest is learned as for new ones.
        name = key if native + foreign >= 5 else ""
        own = [
            f"word {name}",
            f"counts {counts}",
            f"uses {uses} {bool(native)} {bool(foreign)}",
            f"start {key[:1]}",
            f"start {key[:2]}",
            f"start {key[:3]}",
            f"end {key[-1:]}",
            f"end {key[-2:]}",
            f"length {min(len(key), 8)}{stop}",
        ]
        yield Described(
            (
                own,
                [f"word {name}{stop}", f"uses {uses}{stop}"],
                [f"word {name}", f"uses {uses}", f"start {key[:2]}"],
            ),
            ("seen" if native + foreign else "new", f"odds{stop}", "odds"),
        )


@dataclass(frozen=True)
class Tagger:
    evidence: Evidence
    weights: dict[str, dict[str, float]]  # by role and feature, in favour of "foreign"
    transitions: list[list[float]]  # from and to: native, foreign

    def save(self, folder: Path) -> None:
        self.evidence.save(folder)
        content = {"weights": self.weights, "transitions": self.transitions}
        files.write_stamped(folder / _WEIGHTS, _FORMAT, content)

    @classmethod
    def load(cls, folder: Path) -> "Tagger":
        return cls(Evidence.load(folder), **files.read_stamped(folder / _WEIGHTS, _FORMAT))

    def foreign(self, tokens: Sequence[Token], kinds: Array, follows: Array) -> Array:
        """Flag running words; `kinds` says which of `tokens` each is."""
        odds = self.evidence.odds(keys := [token.key for token in tokens])
        described = list(describe(tokens, self.evidence))
        scores = []
        for number, role in enumerate(ROLES):
            weight = self.weights[role].get
            had = [sum(map(weight, one.names[number], repeat(0.0))) for one in described]
            prefixes = [one.measures[number] for one in described]
            slopes = {
                p: [weight(f"{p} {n}", 0.0) for n in range(odds.shape[1])] for p in {*prefixes}
            }
            scores.append((had + (odds * [slopes[p] for p in prefixes]).sum(axis=1))[kinds])
        total, as_previous, as_next = scores
        total[1:] += as_previous[:-1] * follows[1:]
        total[:-1] += as_next[1:] * follows[1:]
        bonds = self.evidence.bonds(keys, kinds, follows)
        total += bonds @ [self.weights[BOND].get(str(n), 0.0) for n in range(bonds.shape[1])]
        moves = np.array(self.transitions)
        labels = best_labels(total, follows, moves)
        return labels & (_line_gains(total, follows, moves, labels) > _FIRST_SWITCH)


def _line_gains(scores: Array, follows: Array, moves: Array, labels: Array) -> Array:
    """Return, for each word, how far its line's labels score above labelling it all native."""
    states, lines = labels.astype(np.int64), np.cumsum(~follows)
    gains = scores * labels + (moves[np.roll(states, 1), states] - moves[0, 0]) * follows
    return np.bincount(lines, gains)[lines]


def best_labels(scores: Array, follows: Array, moves: Array) -> Array:
    labels, parents = np.zeros(len(scores), np.bool_), np.zeros((len(scores), 2), np.uint8)
    _viterbi(scores, follows, moves, parents, labels)
    return labels


@kernel
def _viterbi(scores: Array, follows: Array, moves: Array, parents: Array, labels: Array) -> None:
    lead = 0.0  # of the best path that ends in a foreign word over the best that does not
    for word in range(len(scores)):
        joined = 1.0 if follows[word] else 0.0
        stays, returns = joined * moves[0, 0], lead + joined * moves[1, 0]
        leaves, goes_on = joined * moves[0, 1], lead + joined * moves[1, 1]
        parents[word, 0], parents[word, 1] = returns > stays, goes_on > leaves
        lead = scores[word] + max(leaves, goes_on) - max(stays, returns)
    label = 1 if lead > 0 else 0
    for word in range(len(scores) - 1, -1, -1):
        labels[word], label = label, parents[word, label]
