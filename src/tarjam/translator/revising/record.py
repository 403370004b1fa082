"""The file beside an output that says what tarjam wrote, before anyone edited it.

It is JSON with a line for each sentence, so git shows small changes to it, and it names no folder.
"""

import base64
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from tarjam.core.errors import InputError
from tarjam.core.guard import RECORD
from tarjam.translator.revising.chunks import Chunk, markup, sentences_in, text_of
from tarjam.translator.revising.sentences import Signature

FORMAT = 1


@dataclass(frozen=True)
class Record:
    source: str = ""  # the path from the output to its input
    digests: dict[str, str] = field(default_factory=dict)  # by the path from the record
    chunks: dict[str, list[Chunk]] = field(default_factory=dict)  # of the files that are merged
    engine: str = ""
    translations: dict[str, str] = field(default_factory=dict)  # packed, by passage
    # While the files are being written: the record of those that have not been reached.
    earlier: "Record | None" = None

    @cached_property
    def sentences(self) -> dict[str, str]:
        found = (pair for chunks in self.chunks.values() for pair in sentences_in(chunks))
        return {signature.source: chunk.text for signature, chunk in found}

    def packed(self, entry: object, keys: Sequence[str]) -> str:
        """A translation repeats the text of its sentences, and against that packs to little."""
        packer = zlib.compressobj(9, zdict=self._dictionary(keys))
        content = json.dumps(entry, ensure_ascii=False, separators=(",", ":")).encode(
            errors="replace"
        )
        return base64.b85encode(packer.compress(content) + packer.flush()).decode()

    def unpacked(self, passage: str, keys: Sequence[str]) -> Any:
        try:
            unpacker = zlib.decompressobj(zdict=self._dictionary(keys))
            return json.loads(
                unpacker.decompress(base64.b85decode(self.translations[passage]), 1 << 24)
            )
        except (KeyError, ValueError, zlib.error):
            return None

    def _dictionary(self, keys: Sequence[str]) -> bytes:
        return " ".join(["", *(self.sentences.get(key, "") for key in keys)]).encode(
            errors="replace"
        )

    def as_bytes(self) -> bytes:
        rows = (json.dumps(row, ensure_ascii=False) for row in self._rows())
        # Bytes that were not text become escapes, which JSON reads back.
        return ("[\n" + ",\n".join(rows) + "\n]\n").encode(errors="backslashreplace")

    def _rows(self) -> Iterator[object]:
        yield {"format": FORMAT, "source": self.source, "engine": self.engine}
        for name, digest in self.digests.items():
            yield {"file": name, "digest": digest}
            yield from _stored(self.chunks.get(name, ()))
        for passage, packed in self.translations.items():
            yield {passage: packed}
        if self.earlier:
            yield from self.earlier._rows()


def record_path(main: Path) -> Path:
    return main.with_name(main.name + RECORD)


def read_record(main: Path) -> Record | None:
    """One that is damaged counts as missing, which leaves the output as it is."""
    try:
        rows = json.loads((path := record_path(main)).read_bytes())
        if (stamp := rows[0]["format"]) > FORMAT:
            problem = f"this is format {stamp}, and this tarjam reads up to {FORMAT}."
            raise InputError(path, None, f"{problem} Upgrade tarjam.")
        return _from_rows(rows)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _from_rows(rows: list[Any]) -> Record:
    digests, chunks, translations = dict[str, str](), dict[str, list[Chunk]](), dict[str, str]()
    name, earlier = "", None
    for at, row in enumerate(rows[1:], 1):
        if not isinstance(row, dict):
            chunks.setdefault(name, []).extend(_read([row]))
        elif "format" in row:
            earlier = _from_rows(rows[at:])
            break
        elif "file" in row:
            digests[name := str(row["file"])] = row["digest"]
        else:
            translations |= row
    return Record(str(rows[0]["source"]), digests, chunks, rows[0]["engine"], translations, earlier)


def _stored(chunks: Sequence[Chunk]) -> Iterator[object]:
    for is_markup, run in groupby(chunks, lambda chunk: not chunk.signature):
        if is_markup:
            yield text_of(list(run))
            continue
        for text, signature, parts in run:
            yield [" ".join(signature or ()), list(_stored(parts)) if parts else text]


def _read(stored: list[Any]) -> Iterator[Chunk]:
    for row in stored:
        if isinstance(row, str):
            yield from markup(row)
        else:
            parts = () if isinstance(row[1], str) else tuple(_read(row[1]))
            yield Chunk(text_of(parts) if parts else row[1], Signature(*row[0].split(" ")), parts)
