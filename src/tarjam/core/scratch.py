"""Scratch files and folders. What a killed process leaves behind, the next one removes."""

import os
import re
import shutil
import socket
import tempfile
import uuid
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

PARTIAL, _TEMPORARY = ".partial-", "tarjam-"
_OWNER = re.compile(r"(?:\.partial|tarjam)-([0-9a-f]{8})\.(\d+)-")


class TemporaryFolder(tempfile.TemporaryDirectory[str]):
    """Only its user can open it."""

    def __init__(self) -> None:
        sweep_temporary()
        super().__init__(prefix=f"{_TEMPORARY}{_machine()}.{os.getpid()}-")
        self.path = Path(self.name).resolve()


def beside(path: Path) -> Path:
    """Return a name under which to make what will become `path`."""
    owner = f"{_machine()}.{os.getpid()}"
    return path.with_name(f"{PARTIAL}{owner}-{uuid.uuid4().hex[:6]}-{path.name[-50:]}")


@cache
def sweep_temporary() -> None:
    sweep(Path(tempfile.gettempdir()))


def sweep(folder: Path) -> None:
    """Remove the scratch of this machine's processes that have ended."""
    with suppress(OSError):
        for path in list(folder.iterdir()):
            owner = _OWNER.match(path.name)
            if not owner or owner[1] != _machine() or _is_running(int(owner[2])):
                continue
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                with suppress(OSError):
                    path.unlink()


def _is_running(process: int) -> bool:
    import psutil

    try:
        return bool(psutil.Process(process).status() != psutil.STATUS_ZOMBIE)
    except psutil.Error as error:
        return not isinstance(error, psutil.NoSuchProcess)


@cache
def _machine() -> str:
    """A process number means nothing on another machine, or in another container."""
    container = Path("/proc/self/ns/pid")
    name = f"{socket.gethostname()} {container.readlink() if container.is_symlink() else ''}"
    return f"{zlib.crc32(name.encode()):08x}"
