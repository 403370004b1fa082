"""Tokens for the networks that we train, with each mark as a numbered token.

A source line shows a mark's class and then its number, `@term@ ①`; a target line only the number.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tarjam.core.arrays.ragged import Ragged
from tarjam.corpus.masked import Masked
from tarjam.engines.phrase.reassemble import reassemble
from tarjam.engines.vetting import Prompt
from tarjam.languages.moses import escape, unescape
from tarjam.languages.placeholders import CLASS_TOKENS, TOKENS
from tarjam.languages.sides import Side
from tarjam.segment import Kind, Segment
from tarjam.smt.align.links import unpacked
from tarjam.smt.decode.hypotheses import Phrase

NUMBERS = tuple("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳")
_OPEN, _CLOSE = "@open@", "@close@"  # a silent mark, which follows its word, is shown as a close
_CLASSES = sorted(CLASS_TOKENS)
RESERVED = (*NUMBERS, *_CLASSES, _OPEN, _CLOSE)

# A corpus shows few spans, high numbers or rare classes, so these shares of it are given some.
_WITH_SPAN, _RENUMBERED, _RECLASSED = 0.05, 0.3, 0.1
_LONGEST_SPAN = 4

# A word, or a mark's class and what identifies the mark.
_Item = str | tuple[str, int]


def numbered_pairs(masked: Masked, links: Ragged | None, seed: int) -> Iterator[tuple[str, str]]:
    """Yield the pairs whose placeholders match. With word `links`, vary them for training."""
    generator = random.Random(seed)
    words = [list(map(unescape, text.words)) for text in (masked.source, masked.target)]
    rows = zip(masked.source.lines.rows(), masked.target.lines.rows(), strict=True)
    for line, (ours, theirs) in enumerate(rows):
        source: list[_Item] = [words[0][word] for word in ours]
        target: list[_Item] = [words[1][word] for word in theirs]
        for here, there in unpacked(masked.placeholder_links.row(line)):
            is_reclassed = links and generator.random() < _RECLASSED
            kind = generator.choice(_CLASSES) if is_reclassed else str(source[here])
            source[here] = target[there] = kind, here
        if not (source and target) or not set(RESERVED).isdisjoint([*source, *target]):
            continue
        if links and generator.random() < _WITH_SPAN:
            _add_span(source, target, unpacked(links.row(line)), generator)
        found = [item for item in source if not isinstance(item, str)]
        if len(found) <= len(NUMBERS):
            is_renumbered = links and generator.random() < _RENUMBERED
            first = generator.randint(0, len(NUMBERS) - len(found)) if is_renumbered else 0
            numbers = dict(zip(found, NUMBERS[first:], strict=False))
            yield (
                _source_line(source, numbers),
                " ".join(item if isinstance(item, str) else numbers[item] for item in target),
            )


def _add_span(
    source: list[_Item], target: list[_Item], links: list[tuple[int, int]], generator: random.Random
) -> None:
    """Put marks around a few words and their translation, if that is all in one place."""
    start = generator.randrange(len(source))
    end = min(start + generator.randint(1, _LONGEST_SPAN), len(source))
    inside = [there for here, there in links if start <= here < end]
    if not inside or any(
        min(inside) <= there <= max(inside) and not start <= here < end for here, there in links
    ):
        return
    is_silent = generator.random() < 0.25
    for items, first, last in ((source, start, end), (target, min(inside), max(inside) + 1)):
        items.insert(last, (_CLOSE, -1))
        if not is_silent:
            items.insert(first, (_OPEN, -1))


def _source_line(items: Sequence[_Item], numbers: dict[tuple[str, int], str]) -> str:
    return " ".join(i if isinstance(i, str) else f"{i[0]} {numbers[i]}" for i in items)


def numbered_prompt(
    source: Side, target: Side, can_spell: Callable[[str], bool], core: Segment
) -> Prompt | None:
    sentence = source.sentence(core)
    items: list[_Item] = []
    unknown = []
    for at, token in enumerate(map(unescape, sentence.tokens)):
        if token in CLASS_TOKENS:
            items.append((token, at))
        elif token in RESERVED or not can_spell(token):
            items.append((TOKENS[Kind.LITERAL], at))
            unknown += [str(sentence.written[at])] * any(map(str.isalpha, token))
        else:
            items.append(token)
    # Unspoken marks become further words of the sentence, to be copied as a formula is.
    unspoken = [mark for _, mark in sentence.unspoken]
    for at, (place, mark) in reversed(list(enumerate(sentence.unspoken, len(items)))):
        items.insert(place, (_OPEN if mark.kind is Kind.OPEN else _CLOSE, at))
    sentence = replace(
        sentence,
        written=[*sentence.written, *unspoken],
        glued=sentence.glued + [False] * len(unspoken),
        unspoken=[],
    )
    found = [item for item in items if not isinstance(item, str)]
    if len(found) > len(NUMBERS):
        return None
    numbers = dict(zip(found, NUMBERS, strict=False))
    origins = {number: at for (_, at), number in numbers.items()}
    straight_quotes = any('"' in piece for piece in core if isinstance(piece, str))

    def read(line: str) -> Segment | None:
        tokens = line.split()
        if sorted(token for token in tokens if token in RESERVED) != list(origins):
            return None
        words = [TOKENS[Kind.LITERAL] if token in origins else escape(token) for token in tokens]
        links = [(origins[token], at) for at, token in enumerate(tokens) if token in origins]
        whole = Phrase(0, len(sentence.written), words, links, False)
        return reassemble(sentence, [whole], target, straight_quotes)

    return Prompt(_source_line(items, numbers), read, tuple(unknown))
