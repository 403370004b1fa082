"""A phrase table with its reordering scores, as arrays that can be memory-mapped."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tarjam.core.arrays import columns, store
from tarjam.core.arrays.hashing import digest_of, find, find_or_add, home, new_table, windows
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.mapped import Growing
from tarjam.core.arrays.ragged import Array, GrowingRows, Ragged, offsets_of, read_only
from tarjam.core.errors import TarjamError

MONOTONE, SWAP, DISCONTINUOUS = range(3)
ORIENTATIONS = 3
LOWEST_SCORE = -100.0  # Moses's floor, which stands for log 0
LONGEST_PHRASE = 60  # a phrase must fit in the decoder's 64-bit window
MOST_ENTRIES = 2**31 - 2


class Entries(NamedTuple):
    """Translations. Scores are unweighted natural logarithms."""

    targets: Ragged
    links: Ragged
    scores: Array
    reordering: Array  # towards the phrase before, then the one after, by orientation


class Part(NamedTuple):
    """The entries of a range of source phrases."""

    sources: Ragged
    sizes: Array  # how many entries each has
    entries: Entries
    text: tuple[bytes, bytes]  # as the phrase table and the reordering table have them


@dataclass(frozen=True)
class PhraseTable:
    sources: Ragged  # the distinct source phrases
    first_entry: Array  # of each source phrase, and then the number of entries
    index: Array  # from the digest of a source phrase to its number
    entries: Entries
    # These two spare the decoder a pass over the whole table.
    stands_alone: Array  # whether each source word is a phrase, and then False for unknown ones
    longest: int
    source_words: list[str]
    target_words: list[str]

    @classmethod
    def of(
        cls,
        sources: Ragged,
        source_of_entry: Array,
        entries: Entries,
        source_words: list[str],
        target_words: list[str],
    ) -> "PhraseTable":
        """`source_of_entry` never decreases. Sources without an entry are left out."""
        sizes = np.bincount(source_of_entry, minlength=sources.size)
        if not sizes.all():
            sources, sizes = sources.take(np.flatnonzero(sizes)), sizes[sizes > 0]
        return cls._indexed(sources, offsets_of(sizes), entries, source_words, target_words)

    @classmethod
    def joined(
        cls, parts: Iterable[Part], source_words: list[str], target_words: list[str]
    ) -> "PhraseTable":
        sources, first_entry = GrowingRows(Ragged.of([])), Growing(np.zeros(1, np.int64))

        def entries() -> Iterator[Entries]:
            count = 0
            for part in parts:
                sources.append(part.sources)
                first_entry.append(count + np.cumsum(part.sizes))
                count += part.entries.targets.size
                yield part.entries

        whole = columns.joined(entries())
        return cls._indexed(
            sources.finished(), first_entry.finished(), whole, source_words, target_words
        )

    @classmethod
    def _indexed(
        cls,
        sources: Ragged,
        first_entry: Array,
        entries: Entries,
        source_words: list[str],
        target_words: list[str],
    ) -> "PhraseTable":
        if entries.targets.size > MOST_ENTRIES:
            raise TarjamError(
                f"There are {entries.targets.size:,} phrase pairs, and a table holds "
                f"{MOST_ENTRIES:,}. Prune it, with phrases.significance or phrases.min_count."
            )
        sources, index = read_only(sources), new_table(sources.size)
        for window in windows(index):
            _index(sources, *window, index)
        stands_alone = np.zeros(len(source_words) + 1, np.bool_)
        longest = _survey(sources, stands_alone)
        arrays = read_only(first_entry), read_only(index), read_only(entries)
        return cls(sources, *arrays, stands_alone, longest, source_words, target_words)

    @classmethod
    def load(cls, folder: Path) -> "PhraseTable":
        arrays = store.load(folder, sparse=True)
        sources, targets, links = (
            Ragged(arrays[name], arrays[f"{name}-offsets"])
            for name in ("sources", "targets", "links")
        )
        return cls(
            sources,
            arrays["first-entry"],
            arrays["index"],
            Entries(targets, links, arrays["scores"], arrays["reordering"]),
            arrays["stands-alone"],
            int(arrays["longest"][0]),
            store.unpack_words(arrays["source-words"]),
            store.unpack_words(arrays["target-words"]),
        )

    def save(self, folder: Path) -> None:
        rows = {
            "sources": self.sources,
            "targets": self.entries.targets,
            "links": self.entries.links,
        }
        arrays = {
            **{name: ragged.values for name, ragged in rows.items()},
            **{f"{name}-offsets": ragged.offsets for name, ragged in rows.items()},
            "first-entry": self.first_entry,
            "index": self.index,
            "scores": self.entries.scores,
            "reordering": self.entries.reordering,
            "stands-alone": self.stands_alone,
            "longest": np.array([self.longest]),
            "source-words": store.pack_words(self.source_words),
            "target-words": store.pack_words(self.target_words),
        }
        store.save(folder, arrays, sparse=True)

    @property
    def size(self) -> int:
        return self.entries.targets.size

    @cached_property
    def source_of_entry(self) -> Array:
        return np.repeat(np.arange(self.sources.size, dtype=np.int32), np.diff(self.first_entry))

    def entries_of(self, source: list[int]) -> range:
        number = _find(self.index, np.array(source, np.int32))
        return range(*self.first_entry[number : number + 2]) if number >= 0 else range(0)

    def keeping(self, rows: Array) -> "PhraseTable":
        """Return the table with only the given entries, which are in order."""
        return PhraseTable.of(
            self.sources,
            self.source_of_entry[rows],
            columns.taken(self.entries, rows),
            self.source_words,
            self.target_words,
        )


@kernel
def _find(index: Array, source: Array) -> int:
    return find(index, digest_of(source, 0, len(source)))


@kernel
def _index(sources: Ragged, low: int, high: int, index: Array) -> None:
    for source in range(len(sources.offsets) - 1):
        digest = digest_of(sources.values, sources.offsets[source], sources.offsets[source + 1])
        if low <= home(digest, len(index)) < high:
            find_or_add(index, digest, source)


@kernel
def _survey(sources: Ragged, stands_alone: Array) -> int:
    longest = 1
    for source in range(len(sources.offsets) - 1):
        length = sources.offsets[source + 1] - sources.offsets[source]
        longest = max(longest, length)
        stands_alone[sources.values[sources.offsets[source]]] |= length == 1
    return longest
