"""Reading and writing ARPA files."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tarjam.core.arrays import scanning
from tarjam.core.arrays.hashing import MISSING, find, find_or_add, new_table, pair_key
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.printing import (
    NEWLINE,
    NUMBER_WIDTH,
    SPACE,
    TAB,
    Spellings,
    put,
    put_float,
    put_word,
)
from tarjam.core.arrays.ragged import Array, offsets_of
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import InputError
from tarjam.core.parallel import blocks, in_threads
from tarjam.core.resources.budget import budget
from tarjam.smt.ngram.table import EMPTY, SPECIAL_WORDS, Ngrams, NgramTable

_UNLISTED_LOG_PROB = -100.0  # KenLM's value for a model without <unk>


def arpa_chunks(table: NgramTable) -> Iterator[bytes | memoryview]:
    offsets, spellings = table.ngrams.offsets, Spellings.of(table.words)
    longest = int(np.diff(spellings.offsets).max()) + 1
    line_room = table.order * longest + 2 * NUMBER_WIDTH
    block = min(1 << 16, budget().shard_size(4 * line_room))

    def render(job: tuple[int, int, int]) -> memoryview:
        order, first, last = job
        out, history = np.empty((last - first) * line_room, np.uint8), np.empty(order, np.int32)
        size = _print(table.ngrams, spellings, first, last, order < table.order, history, out)
        return out[:size].data

    counts = "".join(f"ngram {n}={size}\n" for n, size in enumerate(np.diff(offsets), 1))
    yield f"\\data\\\n{counts}".encode()
    for order in range(1, table.order + 1):
        yield f"\n\\{order}-grams:\n".encode()
        start, end = int(offsets[order - 1]), int(offsets[order])
        jobs = [(order, start + first, start + last) for first, last in blocks(end - start, block)]
        yield from in_threads(render, jobs, budget().threads)
    yield b"\n\\end\\\n"


@kernel
def _print(
    ngrams: Ngrams,
    spellings: Spellings,
    first: int,
    last: int,
    backs_off: bool,
    history: Array,
    out: Array,
) -> int:
    at = 0
    for ngram in range(first, last):
        at = put_float(out, at, ngrams.log_prob[ngram])
        prefix = ngram
        for place in range(len(history) - 1, -1, -1):
            history[place] = ngrams.word[prefix]
            prefix = ngrams.context[prefix]
        for place in range(len(history)):
            at = put_word(out, put(out, at, SPACE if place else TAB), spellings, history[place])
        if backs_off:
            at = put_float(out, put(out, at, TAB), ngrams.backoff[ngram])
        at = put(out, at, NEWLINE)
    return at


def read_arpa(path: Path) -> NgramTable:
    text = scanning.read(path)
    sections = _sections(text, path)
    values, starts, lengths = text.lines.values, text.lines.offsets, text.lines.lengths
    listed = values[starts[sections[0]] + 1]
    spelt = ["<unk>" if text.words[word] == "<UNK>" else text.words[word] for word in listed]
    numbers = {word: n for n, word in enumerate(dict.fromkeys([*SPECIAL_WORDS, *spelt]))}
    word_of = np.full(len(text.words), MISSING, np.int32)
    word_of[listed] = [numbers[word] for word in spelt]

    offsets = offsets_of(np.array([len(numbers), *map(len, sections[1:])]))
    size = int(offsets[-1])
    ngrams = Ngrams(
        context=np.full(size, EMPTY, np.int32),
        word=np.arange(size, dtype=np.int32),
        suffix=np.full(size, EMPTY, np.int32),
        log_prob=np.full(size, _UNLISTED_LOG_PROB, np.float32),
        backoff=np.zeros(size, np.float32),
        offsets=offsets,
    )
    index = new_table(size)
    for order, lines in enumerate(sections, 1):
        here = word_of[listed] if order == 1 else np.arange(offsets[order - 1], offsets[order])
        ngrams.log_prob[here] = np.maximum(text.floats(starts[lines], path), _UNLISTED_LOG_PROB)
        if order < len(sections):
            backs_off = lengths[lines] == order + 2
            backoffs = text.floats(starts[lines + 1][backs_off] - 1, path)
            ngrams.backoff[here[backs_off]] = np.clip(backoffs, _UNLISTED_LOG_PROB, 100)
        if order > 1:
            failed = _link(ngrams, index, values, word_of, starts[lines] + 1, order)
            if failed != MISSING:
                problem = "this n-gram's context, or one of its words, is not listed above it."
                raise InputError(path, int(lines[failed]) + 1, problem)
    return NgramTable(ngrams, list(numbers))


def _sections(text: Text, path: Path) -> list[Array]:
    """Return the lines of each order's n-grams."""
    lengths = text.lines.lengths
    alone = np.flatnonzero(lengths == 1)
    headings = {text.words[text.lines.row(line)[0]]: line for line in alone.tolist()}
    if "\\1-grams:" not in headings:
        problem = "this is not an ARPA file. Binary models are not supported: give the ARPA text."
        raise InputError(path, None, problem)
    if "\\end\\" not in headings:
        raise InputError(path, None, "this ARPA file is cut short: it has no \\end\\ line.")
    sections: list[Array] = []
    while (start := headings.get(f"\\{(order := len(sections) + 1)}-grams:")) is not None:
        end = headings.get(f"\\{order + 1}-grams:", headings["\\end\\"])
        lines = start + 1 + np.flatnonzero(lengths[start + 1 : end])
        wrong = lines[(lengths[lines] <= order) | (lengths[lines] > order + 2)]
        if len(wrong):
            problem = f"expected a probability, {order} words and perhaps a back-off weight."
            raise InputError(path, int(wrong[0]) + 1, problem)
        sections.append(lines)
    return sections


@kernel
def _link(
    ngrams: Ngrams, index: Array, tokens: Array, word_of: Array, starts: Array, order: int
) -> int:
    """Find the context and suffix of each n-gram of one order; return the first that has none."""
    for row in range(len(starts)):
        context = word_of[tokens[starts[row]]]
        for place in range(1, order - 1):
            context = find(index, pair_key(context, word_of[tokens[starts[row] + place]]))
        word = word_of[tokens[starts[row] + order - 1]]
        if context == MISSING or word == MISSING:
            return row
        ngram = ngrams.offsets[order - 1] + row
        find_or_add(index, pair_key(context, word), ngram)
        # Pruned models leave out some suffixes.
        suffix, shorter = MISSING, ngrams.suffix[context]
        while suffix == MISSING:
            suffix = word if shorter == EMPTY else find(index, pair_key(shorter, word))
            shorter = ngrams.suffix[shorter]
        ngrams.context[ngram], ngrams.word[ngram], ngrams.suffix[ngram] = context, word, suffix
    return MISSING
