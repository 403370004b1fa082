"""Finding the user's programs, and running them."""

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from tarjam.config.moses import Install
from tarjam.core.errors import TarjamError

_IN_MOSES = ("bin", "scripts/training", "scripts/tokenizer", "scripts/recaser", "tools")
_DEBIAN_IRSTLM = "/usr/lib/irstlm/bin"
_LOG_LINES = 15
_PREFIX, _LOCK, _WORK = "tarjam-programs-", "lock", "work"

Command = Sequence[str | int | Path]


def find(install: Install, *names: str) -> Path:
    """Return the first of these programs in `moses.root`, `moses.tools` or the PATH."""
    folders = [*(install.root / inside for inside in _IN_MOSES if install.root), *install.tools]
    places = os.pathsep.join([*map(str, folders), os.environ.get("PATH", ""), _DEBIAN_IRSTLM])
    for name in names:
        if found := shutil.which(name, path=places):
            return Path(found).absolute()
    raise TarjamError(
        f"Cannot run {names[0]}: it is not in {', '.join([*map(str, folders), 'the PATH'])}. "
        "Install it, and name its place under moses: {root: ..., tools: [...]} in the config, "
        "or in MOSES_ROOT and MOSES_TOOLS."
    )


def run(
    command: Command, folder: Path, stdin: Path | None = None, stdout: Path | None = None
) -> str:
    """Run a program in `folder`, and return its log."""
    words = list(map(str, command))
    environment = {"USER": "tarjam", **os.environ}  # GIZA++ crashes without one
    with (
        tempfile.TemporaryFile() as log,
        Path(stdin or os.devnull).open("rb") as source,
        Path(stdout or os.devnull).open("wb") as sink,
    ):
        status = subprocess.call(
            words,
            cwd=folder,
            env=environment,
            stdin=source,
            stdout=sink if stdout else log,
            stderr=log,
        )
        log.seek(0)
        written = log.read().decode(errors="replace")
    if status:
        end = "\n".join(written.splitlines()[-_LOG_LINES:])
        raise TarjamError(
            f"This command failed with status {status}:\n{shlex.join(words)}\nIts log ends:\n{end}"
        )
    return written


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Moses's scripts put paths into shell commands unquoted, so they never see the user's."""
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX) as name,
        filelock.FileLock((folder := Path(name)) / _LOCK),
    ):
        _remove_abandoned(folder)
        # Made once the lock is held, so that a folder which is just starting is left alone.
        (folder / _WORK).mkdir()
        yield folder / _WORK


def _remove_abandoned(own: Path) -> None:
    """Remove the folders of this user's killed runs, which no process holds."""
    for work in own.parent.glob(f"{_PREFIX}*/{_WORK}"):
        with suppress(OSError):  # which a held lock also raises
            if work.parent.lstat().st_uid == own.stat().st_uid:
                with filelock.FileLock(work.with_name(_LOCK), blocking=False):
                    shutil.rmtree(work.parent)
