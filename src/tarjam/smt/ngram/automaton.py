"""A language model compiled for queries: a state is one integer, and a word is an arc."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays import store
from tarjam.core.arrays.hashing import following, home, pair_key, windows
from tarjam.core.arrays.kernel import inlined, kernel
from tarjam.core.arrays.mapped import zeros
from tarjam.core.arrays.ragged import Array, Ragged, offsets_of, read_only
from tarjam.core.arrays.scanning import Text
from tarjam.smt.ngram.table import BEGIN, EMPTY, END, UNKNOWN, Ngrams, NgramTable

NO_CONTEXT = 0
ARC = np.dtype([("key", np.int64), ("log_prob", np.float32), ("next_state", np.int32)])
# `signature` has a bit for each word that leaves the state: most misses never reach the arcs.
STATE = np.dtype([("signature", np.int64), ("backoff", np.float32), ("shorter", np.int32)])

_LN_10 = math.log(10)


class Automaton(NamedTuple):
    """Scores are natural logarithms."""

    unigrams: Array  # the arcs that leave NO_CONTEXT, by word
    arcs: Array  # all others, open-addressed
    states: Array


@inlined
def advance(model: Automaton, state: int, word: int) -> tuple[float, int]:
    """Return log p(word | state) and the state that follows."""
    penalty = 0.0
    while state != NO_CONTEXT:
        context = model.states[state]
        if context.signature >> (word & 63) & 1:
            key = pair_key(state, word)
            arc = model.arcs[_slot_of(model.arcs, key)]
            if arc.key == key:
                return penalty + arc.log_prob, arc.next_state
        penalty += context.backoff
        state = context.shorter
    arc = model.unigrams[word]
    return penalty + arc.log_prob, arc.next_state


@inlined
def sentence_start(model: Automaton) -> int:
    return model.unigrams[BEGIN].next_state


@inlined
def _slot_of(arcs: Array, key: int) -> int:
    slot = home(key, len(arcs))
    while arcs[slot].key and arcs[slot].key != key:
        slot = following(slot, len(arcs))
    return slot


@dataclass(frozen=True)
class LanguageModel:
    automaton: Automaton
    words: list[str]

    @classmethod
    def compile(cls, table: NgramTable) -> "LanguageModel":
        ngrams, vocabulary = table.ngrams, len(table.words)
        size = len(ngrams.word)
        state_of = zeros(size + 1, np.int32)  # the last entry serves EMPTY
        states = zeros(_mark_states(ngrams, state_of) + 1, STATE)
        _number_states(ngrams, state_of, states)
        arcs = zeros((size - vocabulary) * 3 // 2 + 1, ARC)
        automaton = Automaton(np.zeros(vocabulary, ARC), arcs, states)
        for window in windows(arcs):
            _add_arcs(ngrams, state_of, *window, automaton)
        return cls(read_only(automaton), table.words)

    @classmethod
    def load(cls, folder: Path) -> "LanguageModel":
        arrays = store.load(folder)
        words = store.unpack_words(arrays.pop("words"))
        return cls(Automaton(**arrays), words)

    def save(self, folder: Path) -> None:
        store.save(folder, {**self.automaton._asdict(), "words": store.pack_words(self.words)})

    def table(self, order: int) -> NgramTable:
        """Undo `compile`. Every n-gram is an arc, and the first arc to reach a state names it."""
        unigrams, arcs, states = self.automaton
        arcs = arcs[arcs["key"] != 0]
        origins, ngram_of = arcs["key"] >> 32, np.full(len(states), EMPTY, np.int32)
        level, parts, count = unigrams, [], 0
        contexts, words = np.full(len(unigrams), EMPTY), np.arange(len(unigrams))
        for _ in range(order):
            reached = level["next_state"]
            is_own = (reached != NO_CONTEXT) & (ngram_of[reached] == EMPTY)
            ngram_of[reached[is_own]] = count + np.flatnonzero(is_own)
            backoffs = states["backoff"][reached] * is_own
            parts.append((contexts, words, level["log_prob"] / _LN_10, backoffs / _LN_10))
            level = np.sort(arcs[ngram_of[origins] >= count], order="key")
            count += len(words)
            contexts, words = ngram_of[level["key"] >> 32], level["key"] & 0xFFFFFFFF
        context, word, log_prob, backoff = map(np.concatenate, zip(*parts, strict=True))
        numbers = context.astype(np.int32), word.astype(np.int32), np.full(count, EMPTY, np.int32)
        offsets = offsets_of(np.array([len(part[1]) for part in parts]))
        return NgramTable(Ngrams(*numbers, log_prob, backoff, offsets), self.words)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def numbers(self, words: Sequence[str]) -> Array:
        known = self._numbers
        return np.array([known.get(word, UNKNOWN) for word in words], np.int32)

    def word_scores(self, text: Text) -> Array:
        """Return the log probability of each word of each line, and then of the line's end."""
        scores = np.empty(len(text.lines.values) + text.lines.size, np.float32)
        _score(self.automaton, text.lines.mapped(self.numbers(text.words)), scores)
        return scores

    def line_scores(self, text: Text) -> Array:
        starts = text.lines.offsets[:-1] + np.arange(text.lines.size)
        return np.add.reduceat(self.word_scores(text), starts, dtype=np.float64)

    def likelihoods(self, text: Text) -> Array:
        """Return each line's log probability and its number of words, its end included.

        Unknown words are left out, since each LM tool gives them a probability of its own choosing.
        """
        words, ends = text.lines.mapped(self.numbers(text.words)), text.lines.offsets[1:]
        is_known = np.insert(words.values != UNKNOWN, ends, True)
        columns = np.column_stack([self.word_scores(text) * is_known, is_known])
        starts = text.lines.offsets[:-1] + np.arange(text.lines.size)
        return np.add.reduceat(columns, starts, dtype=np.float64)

    def perplexity(self, text: Text) -> float:
        return perplexity_of(self.likelihoods(text).sum(0))


def perplexity_of(summed_likelihoods: Iterable[float]) -> float:
    log_probability, words = summed_likelihoods
    return math.exp(-log_probability / words)


@kernel
def _mark_states(ngrams: Ngrams, state_of: Array) -> int:
    """An n-gram needs a state only if it changes what may follow; others share their suffix's."""
    for context in ngrams.context[ngrams.offsets[1] :]:
        state_of[context] = 1
    count = 0
    for ngram in range(len(ngrams.word)):
        state_of[ngram] |= ngrams.backoff[ngram] != 0
        count += state_of[ngram]
    return count


@kernel
def _number_states(ngrams: Ngrams, state_of: Array, states: Array) -> None:
    count = 1
    for ngram in range(len(ngrams.word)):
        shorter = state_of[ngrams.suffix[ngram]]
        if state_of[ngram]:
            states[count].backoff, states[count].shorter = ngrams.backoff[ngram] * _LN_10, shorter
            state_of[ngram] = count
            count += 1
        else:
            state_of[ngram] = shorter
        if ngrams.context[ngram] != EMPTY:
            states[state_of[ngrams.context[ngram]]].signature |= 1 << (ngrams.word[ngram] & 63)


@kernel
def _add_arcs(ngrams: Ngrams, state_of: Array, low: int, high: int, model: Automaton) -> None:
    for ngram in range(len(ngrams.word)):
        word, context = ngrams.word[ngram], ngrams.context[ngram]
        if context == EMPTY:
            arc = model.unigrams[word]
        else:
            key = pair_key(state_of[context], word)
            if not low <= home(key, len(model.arcs)) < high:
                continue
            arc = model.arcs[_slot_of(model.arcs, key)]
            arc.key = key
        arc.log_prob, arc.next_state = ngrams.log_prob[ngram] * _LN_10, state_of[ngram]


@kernel
def _score(model: Automaton, lines: Ragged, scores: Array) -> None:
    for line in range(len(lines.offsets) - 1):
        state, end = sentence_start(model), lines.offsets[line + 1]
        for place in range(lines.offsets[line], end + 1):
            word = lines.values[place] if place < end else END
            scores[place + line], state = advance(model, state, word)
