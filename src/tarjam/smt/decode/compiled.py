"""Text tables and ARPA files are compiled once; from then on they are memory-mapped."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol, Self, TypeVar

from isal.isal_zlib import crc32
from platformdirs import user_cache_path

from tarjam.core import files
from tarjam.core.errors import InputError

_FORMAT = 1
_ORIGIN = "origin.json"
_QUICK_TO_READ = 1 << 28  # bytes


class Compiled(Protocol):
    @classmethod
    def load(cls, folder: Path) -> Self: ...

    def save(self, folder: Path) -> None: ...


Table = TypeVar("Table", bound=Compiled)


def save_beside(table: Compiled, texts: Sequence[Path]) -> None:
    """Store the compiled form of `texts` where `load_compiled` will find it."""
    folder = _beside(texts[0])
    table.save(folder)
    origin = {"times": _times(texts), "sizes": _sizes(texts), "checksum": _read_checksum(texts)}
    files.write_stamped(folder / _ORIGIN, _FORMAT, origin)


def load_compiled(kind: type[Table], texts: Sequence[Path], compile_: Callable[[], Table]) -> Table:
    beside = _beside(texts[0])
    if (beside / _ORIGIN).exists():
        origin = files.read_stamped(beside / _ORIGIN, _FORMAT)
        # A copy has new times, so then the content decides.
        if origin["sizes"] == _sizes(texts) and (
            origin["times"] == _times(texts) or origin["checksum"] == _checksum(texts)
        ):
            return kind.load(beside)
    cached = (
        user_cache_path("tarjam") / "tables" / f"{_FORMAT}-{_checksum(texts)}-{sum(_sizes(texts))}"
    )
    if not cached.exists():
        compile_().save(cached)
    try:
        return kind.load(cached)
    except InputError as error:
        raise InputError(
            cached, None, "this cached table is damaged. Delete the folder."
        ) from error


def _beside(text: Path) -> Path:
    return text.with_name(f"{text.name.removesuffix('.gz')}.compiled")


def _times(texts: Sequence[Path]) -> list[int]:
    return [text.stat().st_mtime_ns for text in texts]


def _sizes(texts: Sequence[Path]) -> list[int]:
    return [text.stat().st_size for text in texts]


def _checksum(texts: Sequence[Path]) -> int:
    """That of large files is remembered, or a copied model would be read whole at every load."""
    if sum(_sizes(texts)) <= _QUICK_TO_READ:
        return _read_checksum(texts)
    facts = repr([[text.resolve() for text in texts], _sizes(texts), _times(texts)])
    note = user_cache_path("tarjam") / "checksums" / hashlib.sha256(facts.encode()).hexdigest()
    with suppress(OSError, ValueError):
        return int(note.read_text())
    checksum = _read_checksum(texts)
    with suppress(OSError):
        files.write_text(note, str(checksum))
    return checksum


def _read_checksum(texts: Sequence[Path]) -> int:
    checksum = 0
    for text in texts:
        with text.open("rb") as content:
            while chunk := content.read(1 << 20):
                checksum = crc32(chunk, checksum)
    return checksum
