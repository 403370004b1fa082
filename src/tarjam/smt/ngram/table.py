"""A back-off language model as flat arrays."""

from typing import NamedTuple

from tarjam.core.arrays.ragged import Array

SPECIAL_WORDS = ("<unk>", "<s>", "</s>")
UNKNOWN, BEGIN, END = range(3)
EMPTY = -1  # the context of a unigram
MAX_ORDER = 8


class Ngrams(NamedTuple):
    """N-grams are numbered order by order, and a unigram has its word's number."""

    context: Array  # the n-gram without its last word
    word: Array
    suffix: Array  # the longest listed n-gram that is a proper suffix
    log_prob: Array  # base 10, as in ARPA files
    backoff: Array
    offsets: Array  # where each order starts


class NgramTable(NamedTuple):
    ngrams: Ngrams
    words: list[str]  # begins with SPECIAL_WORDS

    @property
    def order(self) -> int:
        return len(self.ngrams.offsets) - 1
