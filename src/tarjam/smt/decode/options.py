"""The translation options of a sentence's spans: weighted, ranked, and cut to the best few.

Ranked options are remembered from one sentence to the next, so nothing weighted is ever stored
with the model, and a frequent phrase is ranked once.
"""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.hashing import MISSING, find, find_or_add, mix, new_table
from tarjam.core.arrays.kernel import inlined, slicer, subroutine
from tarjam.core.arrays.ragged import Array, row_of
from tarjam.smt.decode.features.language_models import estimate
from tarjam.smt.decode.features.lexical_reordering import entering, leaving
from tarjam.smt.decode.features.scoring import score_given, score_in_context, score_pair
from tarjam.smt.decode.features.vector import (
    LANGUAGE_MODELS,
    WORD_CHOICE,
)
from tarjam.smt.decode.model import Batch, Limits, Model
from tarjam.smt.phrases.table import ORIENTATIONS, Entries

OPTION = np.dtype(
    [
        ("score", np.float32),  # of the features that need no context
        ("promise", np.float32),  # with a guess at the LMs, and at leaving the phrase
        ("enter", np.float32, (ORIENTATIONS,)),
        ("leave", np.float32, (ORIENTATIONS,)),
        ("entry", np.int32),  # of the table or, complemented, of the batch's given options
        ("first_word", np.int32),
        ("last_word", np.int32),
        # The option of this span that has this one's rank when entered in each orientation.
        ("ranked", np.int32, (ORIENTATIONS,)),
    ]
)
SPAN = np.dtype([("first", np.int32), ("count", np.int32)])
# What is in use, and how much of that outlasts the sentence.
_OPTIONS_USED, _WORDS_USED, _OPTIONS_KEPT, _WORDS_KEPT = range(4)


class Options(NamedTuple):
    records: Array
    words: Array
    used: Array
    of_source: Array  # from a source phrase of the table, once it is ranked, to its first option
    of_span: Array  # a SPAN for each start and length in the sentence


def new_options(room: int, length: int, longest_phrase: int) -> Options:
    return Options(
        np.empty(room, OPTION),
        np.empty(4 * room, np.int32),
        np.zeros(4, np.int64),
        new_table(room),
        np.zeros((length, longest_phrase + 1), SPAN),
    )


@slicer
def words_of(options: Options, option: int) -> Array:
    return options.words[options.records[option].first_word : options.records[option].last_word]


@subroutine
def collect(
    model: Model, limits: Limits, batch: Batch, sentence: int, cache: Array, options: Options
) -> bool:
    """Fill `options.of_span`; return False if the options do not fit."""
    first, last = batch.sentences.offsets[sentence], batch.sentences.offsets[sentence + 1]
    used = options.used
    used[_OPTIONS_USED], used[_WORDS_USED] = used[_OPTIONS_KEPT], used[_WORDS_KEPT]
    for start in range(last - first):
        digest = 0
        for length in range(1, options.of_span.shape[1]):
            span = options.of_span[start, length]
            span.count = 0
            if length <= batch.reach[first + start]:
                digest = mix(digest, batch.sentences.values[first + start + length - 1])
                source = find(model.source_index, digest)
                if source != MISSING:
                    is_new = find(options.of_source, source) == MISSING
                    if is_new and not _rank(model, limits, source, cache, options):
                        return False
                    listed = model.first_entry[source + 1] - model.first_entry[source]
                    span.first = find(options.of_source, source)
                    span.count = min(listed, limits.translations)
    used[_OPTIONS_KEPT], used[_WORDS_KEPT] = used[_OPTIONS_USED], used[_WORDS_USED]
    for start in range(last - first if model.weights[WORD_CHOICE] else 0):
        for length in range(1, options.of_span.shape[1]):
            if not _fit_to_context(model, batch, first, start, length, options):
                return False
    for given in range(batch.first_given[sentence], batch.first_given[sentence + 1]):
        if not _add_given(model, batch, given, cache, options):
            return False
    return True


@subroutine
def _rank(model: Model, limits: Limits, source: int, cache: Array, options: Options) -> bool:
    records, first, count = options.records, options.used[_OPTIONS_USED], 0
    entries, start, end = model.entries, model.first_entry[source], model.first_entry[source + 1]
    kept = min(limits.translations, end - start)
    if first + kept + 1 > len(records):
        return False
    lm_can_only_lower = True
    for lm in range(len(cache)):
        lm_can_only_lower &= model.weights[LANGUAGE_MODELS + lm] >= 0
    for entry in range(start, end):
        score = score_pair(model.weights, None, entries, entry)
        floor = records[first + kept - 1].promise if count == kept else -np.inf
        if count == kept and lm_can_only_lower and score <= floor:
            continue
        promise = score + estimate(model, cache, row_of(entries.targets, entry))
        if count < kept or promise > floor:
            count = min(count + 1, kept)
            place = first + count - 1
            while place > first and records[place - 1].promise < promise:
                records[place] = records[place - 1]
                place -= 1
            records[place].score, records[place].promise = score, promise
            records[place].entry = entry
    for option in range(first, first + count):
        if not _complete(model, entries, records[option].entry, option, options):
            return False
    _order(records, first, count)
    options.used[_OPTIONS_USED] += count
    find_or_add(options.of_source, source, first)
    return True


@inlined
def _make_private(options: Options, start: int, length: int, spare: int) -> bool:
    """Give a span a copy of its options, which other sentences share, with room for more."""
    span, first = options.of_span[start, length], options.used[_OPTIONS_USED]
    if first + span.count + spare > len(options.records):
        return False
    for place in range(span.count):
        options.records[first + place] = options.records[span.first + place]
    span.first, span.count = first, span.count + spare
    options.used[_OPTIONS_USED] += span.count
    return True


@subroutine
def _fit_to_context(
    model: Model, batch: Batch, offset: int, start: int, length: int, options: Options
) -> bool:
    if not _make_private(options, start, length, 0):
        return False
    span = options.of_span[start, length]
    for option in options.records[span.first : span.first + span.count]:
        words = options.words[option.first_word : option.last_word]
        gain = score_in_context(model, None, batch, offset + start, option.entry, words)
        option.score += gain
        option.promise += gain
    _order(options.records, span.first, span.count)
    return True


@subroutine
def _add_given(model: Model, batch: Batch, given: int, cache: Array, options: Options) -> bool:
    placed = batch.given[given]
    if not _make_private(options, placed.start, placed.end - placed.start, 1):
        return False
    span = options.of_span[placed.start, placed.end - placed.start]
    new = options.records[span.first + span.count - 1]
    new.entry = ~given
    new.score = score_given(model.weights, None, batch, given)
    new.promise = new.score + estimate(model, cache, row_of(batch.given_entries.targets, given))
    if not _complete(model, batch.given_entries, given, span.first + span.count - 1, options):
        return False
    _order(options.records, span.first, span.count)
    return True


@subroutine
def _complete(model: Model, entries: Entries, entry: int, option: int, options: Options) -> bool:
    record, target = options.records[option], row_of(entries.targets, entry)
    record.first_word = options.used[_WORDS_USED]
    record.last_word = record.first_word + len(target)
    if record.last_word > len(options.words):
        return False
    options.used[_WORDS_USED] = record.last_word
    for place, word in enumerate(target):
        options.words[record.first_word + place] = word
    for way in range(ORIENTATIONS):
        record.enter[way] = entering(model.weights, None, entries, entry, way)
        record.leave[way] = leaving(model.weights, None, entries, entry, way)
    record.promise += max(record.leave[0], record.leave[1], record.leave[2])
    return True


@inlined
def promise_of(records: Array, option: int, orientation: int) -> float:
    return records[option].promise + records[option].enter[orientation]


@subroutine
def _order(records: Array, first: int, count: int) -> None:
    for way in range(ORIENTATIONS):
        for option in range(first, first + count):
            place, promise = option, promise_of(records, option, way)
            while (
                place > first and promise_of(records, records[place - 1].ranked[way], way) < promise
            ):
                records[place].ranked[way] = records[place - 1].ranked[way]
                place -= 1
            records[place].ranked[way] = option
