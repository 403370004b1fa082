"""Tables and LMs are memory-mapped arrays. Another program's text files are compiled once."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol, Self, TypeVar

from isal.isal_zlib import crc32

from tarjam.core import files
from tarjam.core.caches import cache_folder
from tarjam.core.errors import InputError

_FORMAT = 1
_ORIGIN = "origin.json"
_QUICK_TO_READ = 1 << 28  # bytes


class Compiled(Protocol):
    @classmethod
    def load(cls, folder: Path) -> Self: ...

    def save(self, folder: Path) -> None: ...


Table = TypeVar("Table", bound=Compiled)


def compiled_form(text: Path) -> Path:
    """Training writes only this folder. The text is written from it on request."""
    return text.with_name(f"{text.name.removesuffix('.gz')}.compiled")


def note_origin(texts: Sequence[Path]) -> None:
    """Record that the text agrees with its compiled form, so that an edit of it is noticed."""
    origin = {"times": _times(texts), "sizes": _sizes(texts), "checksum": _read_checksum(texts)}
    files.write_stamped(compiled_form(texts[0]) / _ORIGIN, _FORMAT, origin)


def load_compiled(kind: type[Table], texts: Sequence[Path], compile_: Callable[[], Table]) -> Table:
    beside = compiled_form(texts[0])
    if beside.exists():
        if not (texts[0].exists() and (beside / _ORIGIN).exists()):
            return kind.load(beside)
        origin = files.read_stamped(beside / _ORIGIN, _FORMAT)
        # A copy has new times, so then the content decides.
        if origin["sizes"] == _sizes(texts) and (
            origin["times"] == _times(texts) or origin["checksum"] == _checksum(texts)
        ):
            return kind.load(beside)
    cached = cache_folder("tables") / f"{_FORMAT}-{_checksum(texts)}-{sum(_sizes(texts))}"
    if cached.exists():
        with suppress(InputError):
            return kind.load(cached)
        shutil.rmtree(cached, ignore_errors=True)
    table = compile_()
    with suppress(OSError, InputError):  # the cache may be read-only
        table.save(cached)
        return kind.load(cached)
    return table


def _times(texts: Sequence[Path]) -> list[int]:
    return [text.stat().st_mtime_ns for text in texts]


def _sizes(texts: Sequence[Path]) -> list[int]:
    return [text.stat().st_size for text in texts]


def _checksum(texts: Sequence[Path]) -> int:
    """That of large files is remembered, or a copied model would be read whole at every load."""
    if sum(_sizes(texts)) <= _QUICK_TO_READ:
        return _read_checksum(texts)
    facts = repr([[text.resolve() for text in texts], _sizes(texts), _times(texts)])
    note = cache_folder("checksums") / hashlib.sha256(facts.encode()).hexdigest()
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
