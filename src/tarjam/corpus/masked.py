"""Tokenising a corpus as documents are tokenised, and pairing the placeholders of its two sides."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.arrays.ragged import Array, GrowingRows, Ragged, offsets_of
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import InputError
from tarjam.core.resources.shards import spread_lines
from tarjam.corpus.read import require_parallel
from tarjam.languages.english.rewriting import rewrite
from tarjam.languages.placeholders import CLASS_TOKENS, class_of
from tarjam.languages.preprocessor import Preprocessor
from tarjam.languages.sides import Side
from tarjam.languages.tokeniser import Tokeniser
from tarjam.smt.align.links import ends, in_order, one_link, unpacked
from tarjam.tex.inline import read_line

_WORDS_PARSED_AT_ONCE = 20_000
_Names = dict[int, dict[int, str]]  # of placeholders, by line and position


class Masked(NamedTuple):
    source: Text
    target: Text
    placeholder_links: Ragged


def read_tokenised(source: Path, target: Path) -> tuple[Text, Text]:
    ours, theirs = scanning.read(source), scanning.read(target)
    require_parallel(source, ours.lines.size, target, theirs.lines.size)
    for path, text in ((source, ours), (target, theirs)):
        if not text.words:
            raise InputError(path, None, "this corpus is empty.")
    return ours, theirs


def words_of(sentences: Iterable[str], tokeniser: Tokeniser) -> Text:
    return scanning.scan(spread_lines(partial(_tokenised, tokeniser), sentences), "text")


def _tokenised(tokeniser: Tokeniser, sentences: list[str]) -> bytes:
    return b"".join(files.encoded(tokeniser.line(read_line(line)) for line in sentences))


def mask(
    source: Text, target: Text, source_preprocessor: Preprocessor, target_preprocessor: Preprocessor
) -> Masked:
    """Turn the words of both sides into tokens."""
    source_tokens, target_tokens = (
        source_preprocessor.apply(source),
        target_preprocessor.apply(target),
    )
    spans = source.lines.spans()

    def paired(span: tuple[int, int], ours: _Names, theirs: _Names) -> Ragged:
        rows: list[Sequence[int]] = [()] * (span[1] - span[0])
        for line in ours.keys() & theirs.keys():
            rows[line] = _pair_up(ours[line], theirs[line])
        return in_order(Ragged.of(rows))

    names = _placeholders(source, source_tokens, spans), _placeholders(target, target_tokens, spans)
    return Masked(source_tokens, target_tokens, Ragged.join(map(paired, spans, *names)))


def rewritten(masked: Masked, side: Side) -> Masked:
    """Rewrite the source as `Side.analysed` does, if the side has a parser."""
    if (parser := side.parser) is None:
        return masked
    words = masked.source.words
    numbers = {word: number for number, word in enumerate(words)}
    lines, links = GrowingRows(Ragged.of([])), GrowingRows(Ragged.of([]))
    for span in masked.source.lines.spans(_WORDS_PARSED_AT_ONCE):
        rows, paired = (
            masked.source.lines.between(*span).rows(),
            masked.placeholder_links.between(*span).rows(),
        )
        sentences = [[words[word] for word in row] for row in rows]
        changes = rewrite(parser.parse, sentences, [()] * len(rows))
        for n, (tokens, origins, _, _) in enumerate(changes):
            if origins is not None:
                rows[n] = [numbers.setdefault(token, len(numbers)) for token in tokens]
                moved = ((origins.index(s), t) for s, t in unpacked(np.array(paired[n], np.int32)))
                paired[n] = [one_link(*pair) for pair in moved]
        lines.append(Ragged.of(rows))
        links.append(in_order(Ragged.of(paired)))
    return Masked(Text(lines.finished(), list(numbers)), masked.target, links.finished())


def _placeholders(words: Text, tokens: Text, spans: list[tuple[int, int]]) -> Iterator[_Names]:
    """Each named word has become one class token, so the two come in the same order."""
    is_named = np.array([class_of(word) is not None for word in words.words], np.bool_)
    is_class = is_placeholder(tokens.words)
    for span in spans:
        spelt, masked = words.lines.between(*span).values, tokens.lines.between(*span)
        places = np.flatnonzero(is_class[masked.values])
        lines = masked.owners[places]
        positions, names = places - masked.offsets[lines], spelt[is_named[spelt]]
        found: _Names = {}
        for line, at, name in zip(lines.tolist(), positions.tolist(), names.tolist(), strict=True):
            found.setdefault(line, {})[at] = words.words[name]
        yield found


def _pair_up(ours: dict[int, str], theirs: dict[int, str]) -> list[int]:
    """Pair placeholders that stand for the same thing; then a last one of a class with its like."""
    links = []
    for source, name in list(ours.items()):
        target = next((place for place, other in theirs.items() if other == name), None)
        if target is not None:
            links.append(one_link(source, target))
            del ours[source], theirs[target]
    if len(ours) == len(theirs) == 1:
        (source, name), (target, other) = *ours.items(), *theirs.items()
        links += [one_link(source, target)] * (class_of(name) == class_of(other))
    return links


def is_placeholder(words: Sequence[str]) -> Array:
    return np.array([word in CLASS_TOKENS for word in words], np.bool_)


def with_placeholder_links(links: Ragged, masked: Masked) -> Ragged:
    """Replace the aligner's guesses about placeholders with what is known of them."""
    flags = is_placeholder(masked.source.words), is_placeholder(masked.target.words)

    def corrected(first: int, last: int) -> Ragged:
        guessed, known = links.between(first, last), masked.placeholder_links.between(first, last)
        pairs, free = guessed.owners, np.ones(len(guessed.values), np.bool_)
        for (lines, _), is_class, at in zip(masked[:2], flags, ends(guessed.values), strict=True):
            free &= ~is_class[lines.values[lines.offsets[first + pairs] + at]]
        owners = np.concatenate([pairs[free], known.owners]).astype(np.int64)
        keys = np.sort(owners << 32 | np.concatenate([guessed.values[free], known.values]))
        return Ragged(keys.astype(np.int32), offsets_of(np.bincount(owners, None, guessed.size)))

    return Ragged.join(corrected(*span) for span in links.spans())
