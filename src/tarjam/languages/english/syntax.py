"""What a parse says of each word, as numbers that the context and inflection models can hash."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.ragged import Array
from tarjam.languages.english.editing import RESUMPTIVE
from tarjam.languages.english.treebank import Parse

# The word, its part of speech, its form (NNS, VBZ) and its relation, each hashed. Then the hashed
# words of its determiner, its preposition or conjunction, and its auxiliary or copula; a bit for
# each kind of dependent; and the places of its head, its object and the noun that it agrees with.
COLUMNS = (
    WORD, TAG, FORM, RELATION, DETERMINER, MARKER, AUXILIARY, DEPENDENTS, HEAD, OBJECT, CONTROLLER,
) = range(11)  # fmt: skip
NOWHERE = -1


@lru_cache(1 << 17)
def hashed(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace")) >> 1


_DETERMINERS = tuple(map(hashed, ("det", "nummod", "nmod:poss")))
_MARKERS = tuple(map(hashed, ("case", "mark")))
_AUXILIARIES = tuple(map(hashed, ("aux", "aux:pass", "cop")))
_SUBJECTS = tuple(map(hashed, ("nsubj", "nsubj:pass", "csubj")))
_MODIFIERS = tuple(map(hashed, ("amod", "det", "nummod", "compound", "acl", "acl:relcl")))
_SHARING = tuple(map(hashed, ("conj", "xcomp", "advcl", "aux", "aux:pass", "cop")))
_COUNTED = tuple(map(hashed, ("nmod", "compound", "appos", "conj", "amod", "acl:relcl", "obj")))
_OBJ, _RELATIVE_CLAUSE = hashed("obj"), hashed("acl:relcl")
_RESUMPTIVE, _DISLOCATED = hashed(RESUMPTIVE), hashed("dislocated")
_RELATIVES = tuple(map(hashed, ("WDT", "WP")))


def syntax_of(parses: Sequence[Parse]) -> Array:
    """Return a row for each word of the sentences. Places count from a sentence's start."""
    offsets = np.cumsum([0, *(len(parse.words) for parse in parses)])
    rows = np.zeros((offsets[-1], len(COLUMNS)), np.int32)
    for column, name in ((WORD, "words"), (TAG, "tags"), (FORM, "forms"), (RELATION, "relations")):
        rows[:, column] = list(map(hashed, chain.from_iterable(getattr(p, name) for p in parses)))
    rows[:, HEAD] = list(chain.from_iterable(parse.heads for parse in parses))
    rows[:, OBJECT:] = NOWHERE
    _relate(rows, offsets)
    return rows


@inlined
def fact(words: Array, at: int, column: int) -> int:
    """Return -1 for a word that is nowhere."""
    return words[at, column] + 0 if 0 <= at < len(words) else -1


@inlined
def _is_among(value: int, values: tuple[int, ...]) -> bool:
    found = False
    for one in values:
        found |= one == value
    return found


@kernel
def _relate(rows: Array, offsets: Array) -> None:
    for sentence in range(len(offsets) - 1):
        words = rows[offsets[sentence] : offsets[sentence + 1]]
        for at in range(len(words)):
            if words[at, HEAD] >= 0:
                _tell_head(words, at)
        # A word agrees with its subject, or else with its noun, or with what its head agrees with.
        for _ in range(3):
            for at in range(len(words)):
                head, relation = words[at, HEAD], words[at, RELATION]
                if head < 0 or words[at, CONTROLLER] != NOWHERE:
                    continue
                if _is_among(relation, _MODIFIERS):
                    words[at, CONTROLLER] = head
                elif _is_among(relation, _SHARING):
                    words[at, CONTROLLER] = words[head, CONTROLLER]


@inlined
def _tell_head(words: Array, at: int) -> None:
    head, relation = words[words[at, HEAD]], words[at, RELATION]
    if _is_among(words[at, FORM], _RELATIVES) and head[RELATION] == _RELATIVE_CLAUSE:
        words[at, CONTROLLER] = head[HEAD]
    elif relation == _RESUMPTIVE:
        words[at, CONTROLLER] = head[HEAD]
        for other in range(at):
            if words[other, RELATION] == _DISLOCATED and words[other, HEAD] == words[at, HEAD]:
                words[at, CONTROLLER] = other
    elif _is_among(relation, _SUBJECTS):
        head[CONTROLLER] = at
    elif _is_among(relation, _DETERMINERS):
        head[DETERMINER] = head[DETERMINER] * 31 + words[at, WORD] & 0x7FFFFFFF
    elif _is_among(relation, _MARKERS):
        head[MARKER] = words[at, WORD]
    elif _is_among(relation, _AUXILIARIES) and not head[AUXILIARY]:
        head[AUXILIARY] = words[at, WORD]
    elif relation == _OBJ:
        head[OBJECT] = at
    for place in range(len(_COUNTED)):
        head[DEPENDENTS] |= (relation == _COUNTED[place]) << place
