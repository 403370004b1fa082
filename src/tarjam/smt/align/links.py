"""Links between the words of sentence pairs, and their text form: `0-0 1-2`."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.arrays.kernel import inlined
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import InputError

_LINK = re.compile(r"([0-9]{1,4})-([0-9]{1,4})")


def link(source: Array, target: Array) -> Array:
    """Pack two positions into one number; links then sort by target, as Moses lists them."""
    return (target << 16 | source).astype(np.int32)


def one_link(source: int, target: int) -> int:
    return target << 16 | source


def ends(links: Array) -> tuple[Array, Array]:
    return links & 0xFFFF, links >> 16


def unpacked(links: Array) -> list[tuple[int, int]]:
    return [(link & 0xFFFF, link >> 16) for link in links.tolist()]


packed = inlined(one_link)


@inlined
def source_of(link: int) -> int:
    return link & 0xFFFF


@inlined
def target_of(link: int) -> int:
    return link >> 16


def in_order(links: Ragged) -> Ragged:
    keys = np.sort(links.owners.astype(np.int64) << 32 | links.values)
    return Ragged(keys.astype(np.int32), links.offsets)


def parse_links(text: Text, tokens: Array, path: Path) -> Array:
    """Read the tokens at the given places as links."""
    spelt = text.lines.values[tokens]
    table = np.zeros(len(text.words), np.int32)
    for word in np.flatnonzero(np.bincount(spelt)).tolist():
        if not (match := _LINK.fullmatch(text.words[word])):
            problem = f"'{text.words[word]}' is not a link. Write links as 0-0 1-2."
            raise InputError(path, text.line_of(tokens[spelt == word][0]), problem)
        table[word] = one_link(int(match[1]), int(match[2]))
    return table[spelt]


def stray_rows(links: Ragged, source_lengths: Array, target_lengths: Array) -> Array:
    """Return the rows in which a link points past the last word."""
    (sources, targets), rows = ends(links.values), links.owners
    return rows[(sources >= source_lengths[rows]) | (targets >= target_lengths[rows])]


def read_links(path: Path, source: Ragged, target: Ragged) -> Ragged:
    text = scanning.read(path)
    if text.lines.size != source.size:
        problem = f"{text.lines.size:,} lines of links do not fit {source.size:,} sentence pairs."
        raise InputError(path, None, problem)

    def checked(first: int, last: int) -> Ragged:
        offsets = text.lines.offsets[first : last + 1]
        tokens = np.arange(offsets[0], offsets[-1])
        links = Ragged(parse_links(text, tokens, path), offsets - offsets[0])
        lengths = (side.between(first, last).lengths for side in (source, target))
        if len(stray := stray_rows(links, *lengths)):
            problem = "a link points past the end of its sentence. Links are source-target, from 0."
            raise InputError(path, first + int(stray[0]) + 1, problem)
        return in_order(links)

    return Ragged.join(checked(*span) for span in text.lines.spans())


def write_links(path: Path, links: Ragged) -> None:
    files.write_chunks(path, printed_links(links))


def printed_links(links: Ragged) -> Iterator[memoryview]:
    for shard in links.shards():
        sources, targets = ends(shard.values)
        width = int(sources.max(initial=0)) + 1
        cells = Ragged(targets * width + sources, shard.offsets)
        used = np.bincount(cells.values) > 0
        words = [f"{cell % width}-{cell // width}" for cell in np.flatnonzero(used).tolist()]
        yield from scanning.printed(Text(cells.mapped(np.cumsum(used, dtype=np.int32) - 1), words))


def link_lines(links: Ragged) -> list[str]:
    return files.split_lines(b"".join(printed_links(links)).decode())
