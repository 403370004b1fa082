"""The size of each file in a finished folder, by which a lost or shortened one is found."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tarjam.core import files
from tarjam.core.errors import InputError

_SIZES = "sizes"


def write_record(path: Path, version: int, content: Mapping[str, Any]) -> None:
    """Write `content` as the record of the folder that `path` is in."""
    sizes = {
        file.relative_to(path.parent).as_posix(): file.stat().st_size
        for file in sorted(path.parent.rglob("*"))
        if file.is_file() and file != path
    }
    files.write_stamped(path, version, {**content, _SIZES: sizes})


def read_record(path: Path, version: int) -> dict[str, Any]:
    """Return a folder's record, or name the first of its files that is not as it was written."""
    content = files.read_stamped(path, version)
    for name, size in content.pop(_SIZES, {}).items():
        file = path.parent / name
        found = file.stat().st_size if file.is_file() else -1
        if found != size:
            changed = "this file has changed since the model was trained. Train it again."
            raise InputError(file, None, files.DAMAGED if found < size else changed)
    return content


def is_whole(record: Path, version: int) -> bool:
    try:
        read_record(record, version)
    except InputError:
        return False
    return True


def digest(path: Path) -> str:
    if path.is_dir():
        return "".join(digest(inside) for inside in sorted(path.iterdir()))
    try:
        with path.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest()
    except FileNotFoundError:
        raise InputError(path, None, "there is no such file. Check the path.") from None
