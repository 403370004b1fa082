"""Outputs of tarjam 0.1, which kept its records in the user's cache and not beside them."""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rapidfuzz.fuzz import partial_ratio

from tarjam.documents.latex.tree import OWN_BLOCKS
from tarjam.documents.syntax import Syntax
from tarjam.segment import Segment
from tarjam.translator.revising.chunks import Chunk, lines_of, text_of
from tarjam.translator.revising.edits import Edit
from tarjam.translator.revising.merge import file_edits
from tarjam.translator.revising.sentences import Signature

_WORD = re.compile(r"[^\W\d_]")


class Cached:
    """What that cache knows of one document: its files' digests, and its translations."""

    def __init__(self, cache: Path, path: Path, main: Path, source: str, target: str) -> None:
        keys = ("written", str(main.resolve())), ("segments", str(path.resolve()), source, target)
        self._paths = [cache / f"{_hash(key)}.json" for key in keys]
        self._written, self._entries = map(_entries, self._paths)
        self._gone = dict(self._entries)  # those of passages that the source no longer has

    def knows(self, path: Path) -> bool:
        return str(path.resolve()) in self._written

    def is_unedited(self, path: Path) -> bool:
        known = self._written.get(str(path.resolve()))
        return bool(known) and known == hashlib.sha256(path.read_bytes()).hexdigest()

    def translations(self, segments: Sequence[Segment], engines: Iterable[str]) -> dict[int, Any]:
        """Return the stored pieces of the passages that have not changed, by their numbers."""
        for engine in engines:
            keys = {at: _hash([engine, segment]) for at, segment in enumerate(segments)}
            if found := {at: self._entries[k][0] for at, k in keys.items() if k in self._entries}:
                for key in keys.values():
                    self._gone.pop(key, None)
                return found
        return {}

    def edits(self, name: str, base: Sequence[Chunk], edited: str, syntax: Syntax) -> list[Edit]:
        """`base` is rendered from today's source, since the old one is not known.

        So any other markup may be the old source's, and any other prose its translation.
        """
        today = text_of(base)
        for block in OWN_BLOCKS:
            if (old := block.search(edited)) and (new := block.search(today)):
                edited = edited[: old.start()] + new[0] + edited[old.end() :]
        gone = [
            "".join(p for p in pieces if isinstance(p, str)) for pieces, *_ in self._gone.values()
        ]

        def checked(added: str) -> str:
            return "".join(
                syntax.comment([f"tarjam was: {line.strip()}"]) if _is_among(line, gone) else line
                for line in lines_of(added)
            )

        return [
            replace(
                edit,
                before=checked(edit.before),
                after=checked(edit.after),
                is_doubtful=not edit.chunk.signature,
            )
            for edit in file_edits(name, base, edited, syntax)
        ]

    def forget(self) -> None:
        """They hold the user's text, and the new record takes their place."""
        for path in self._paths:
            with suppress(OSError):
                path.unlink()


def as_changed(chunks: Sequence[Chunk], unchanged: Collection[str]) -> list[Chunk]:
    """Make each sentence that the cache does not know differ from every new one."""
    return [
        Chunk(chunk.text, Signature("", "", "", "?"))
        if chunk.signature and chunk.signature.source not in unchanged
        else chunk
        for chunk in chunks
    ]


def engine_ids(
    model: Path, glossaries: Sequence[object], memories: Sequence[object], corrected: str
) -> Iterator[str]:
    """Yield the names that it gave to the system's models, with and without the run's pairs."""
    for manifest in sorted(model.parent.glob("model-*/model.json")):
        with suppress(OSError, ValueError, KeyError):
            plain = f"{manifest.parent.name} {json.loads(manifest.read_bytes())['backends']}"
            given = [*(f"glossary {pairs!r}" for pairs in glossaries), *map(repr, memories)]
            for text in (plain + "".join(given), plain):
                identity = hashlib.sha256(text.encode()).hexdigest()
                yield from (identity + corrected, identity)


def _is_among(line: str, translations: Sequence[str]) -> bool:
    words = "".join(_WORD.findall(line))
    known = ("".join(_WORD.findall(text)) for text in translations)
    return len(words) > 3 and any(
        len(text) * 2 > len(words) and partial_ratio(words, text) > 70 for text in known
    )


def _hash(key: object) -> str:
    return hashlib.sha256(json.dumps(key).encode()).hexdigest()[:32]


def _entries(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes())["entries"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}
