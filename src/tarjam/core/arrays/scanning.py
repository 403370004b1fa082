"""Text of tokens between white space (a corpus, an ARPA file, a phrase table) as arrays."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tarjam.core import files
from tarjam.core.arrays.hashing import enlarged, find_or_add, is_crowded, mix, new_table
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.printing import NEWLINE, SPACE, Spellings, put, put_row
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.errors import InputError

_RETURN = ord("\r")
_AT, _TOKENS, _LINES, _WORDS = range(4)


class Text(NamedTuple):
    """Lines of word numbers. Words are numbered as they first appear."""

    lines: Ragged
    words: list[str]

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Text":
        return scan(files.encoded(lines), "text")

    @classmethod
    def join(cls, texts: Sequence["Text"]) -> "Text":
        numbers: dict[str, int] = {}
        tables = [_numbered(text.words, numbers) for text in texts]
        lines = Ragged.join(
            shard.mapped(table)
            for text, table in zip(texts, tables, strict=True)
            for shard in text.lines.shards()
        )
        return cls(lines, list(numbers))

    @property
    def frequencies(self) -> Array:
        return self.lines.frequencies(len(self.words))

    def between(self, first: int, last: int) -> "Text":
        return Text(self.lines.between(first, last), self.words)

    def take(self, rows: Array) -> "Text":
        return Text(self.lines.take(rows), self.words)

    def compacted(self) -> "Text":
        """Forget the words that no line uses."""
        used = self.frequencies > 0
        words = [self.words[word] for word in np.flatnonzero(used).tolist()]
        return Text(self.lines.mapped(np.cumsum(used, dtype=np.int32) - np.int32(1)), words)

    def respelt(self, spellings: Sequence[str]) -> "Text":
        """Give each word a new spelling; words that now look alike become one."""
        numbers: dict[str, int] = {}
        return Text(self.lines.mapped(_numbered(spellings, numbers)), list(numbers))

    def number(self, word: str) -> int:
        return self.words.index(word) if word in self.words else -1

    def floats(self, tokens: Array, path: Path) -> Array:
        """Read the tokens at the given places as numbers."""
        spelt = self.lines.values[tokens]
        used = np.zeros(len(self.words), np.bool_)
        used[spelt] = True
        values = np.zeros(len(self.words), np.float32)
        for word in np.flatnonzero(used).tolist():
            try:
                values[word] = _number(self.words[word])
            except ValueError:
                line = self.line_of(tokens[spelt == word][0])
                problem = f"'{self.words[word]}' stands where a number should."
                raise InputError(path, line, problem) from None
        return values[spelt]

    def line_of(self, token: int) -> int:
        return int(np.searchsorted(self.lines.offsets, token, side="right"))


def _numbered(words: Sequence[str], numbers: dict[str, int]) -> Array:
    return np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int32)


def _number(word: str) -> float:
    """Read a number that fits a float32, or minus infinity, which is a fair logarithm."""
    if not (value := float(word)) < 1e38:
        raise ValueError(word)
    return value if value > -1e38 else -np.inf


def read(path: Path) -> Text:
    return scan(files.read_blocks(path), path)


def write(path: Path, text: Text) -> None:
    files.write_chunks(path, printed(text))


def printed(text: Text) -> Iterator[memoryview]:
    spellings = Spellings.of(text.words)
    for lines in text.lines.shards():
        out = np.empty(spellings.room_for(lines.values) + lines.size, np.uint8)
        yield out[: _print(lines, spellings, out)].data


@kernel
def _print(lines: Ragged, spellings: Spellings, out: Array) -> int:
    at = 0
    for line in range(len(lines.offsets) - 1):
        end = put_row(out, at, spellings, lines, line)
        at = put(out, max(end - 1, at), NEWLINE)
    return at


def scan(blocks: Iterable[bytes], name: str | Path) -> Text:
    """Read blocks of whole lines."""
    scanner = _Scanner(name)
    return Text(Ragged.join(map(scanner.lines_of, chain(blocks, [b""]))), scanner.words)


class _Scanner:
    def __init__(self, name: str | Path) -> None:
        self.words: list[str] = []
        self._name, self._table, self._lines_read = name, new_table(1 << 10), 0

    def lines_of(self, content: bytes) -> Ragged:
        if not self._lines_read:
            content = content.removeprefix(b"\xef\xbb\xbf")
        if content and not content.endswith((b"\n", b"\r")):
            content += b"\n"
        data, known = np.frombuffer(content, np.uint8), len(self.words)
        # Pages of these are only taken as they are written.
        tokens, offsets = np.empty(len(data) // 2 + 1, np.int32), np.empty(len(data) + 1, np.int64)
        spans, progress = np.empty((len(tokens), 2), np.int64), np.array([0, 0, 0, known])
        offsets[0] = 0
        while not _scan(data, self._table, known, tokens, offsets, spans, progress):
            self._table = enlarged(self._table)
        starts, lengths = spans[: progress[_WORDS] - known].T
        spellings = Ragged.gather(data, starts, lengths + 1).values
        spellings[spellings <= SPACE] = NEWLINE
        with suppress(UnicodeDecodeError):
            self.words += spellings.tobytes().decode().split("\n")[:-1]
        if len(self.words) != progress[_WORDS] or b"\0" in content[:4096]:
            files.decode(content, self._name, first_line=self._lines_read + 1)  # raises
        self._lines_read += int(progress[_LINES])
        return Ragged(tokens[: progress[_TOKENS]].copy(), offsets[: progress[_LINES] + 1].copy())


@kernel
def _scan(
    data: Array,
    table: Array,
    known: int,
    tokens: Array,
    offsets: Array,
    spans: Array,
    progress: Array,
) -> bool:
    """Continue from `progress`; return False if the table must grow first."""
    at, count, lines, words = progress[_AT], progress[_TOKENS], progress[_LINES], progress[_WORDS]
    while at < len(data) and not is_crowded(table, words + 1):
        byte = data[at]
        if byte > SPACE:
            start, digest = at, 0
            while data[at] > SPACE:
                digest = mix(digest, data[at])
                at += 1
            tokens[count] = find_or_add(table, digest, words)
            if tokens[count] == words:
                spans[words - known, 0], spans[words - known, 1] = start, at - start
                words += 1
            count += 1
            continue
        at += 1
        if byte == NEWLINE or (byte == _RETURN and (at == len(data) or data[at] != NEWLINE)):
            lines += 1
            offsets[lines] = count
    progress[_AT], progress[_TOKENS], progress[_LINES], progress[_WORDS] = at, count, lines, words
    return at == len(data)
