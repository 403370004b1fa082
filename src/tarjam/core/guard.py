"""The one way by which a file that the user names is written.

No input is ever replaced, and no file twice in one run. A file that is not as tarjam left it is
replaced only by force, and then a copy stays. A file keeps its mode, and a link stays a link.
"""

import filecmp
import hashlib
import io
import json
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.core.scratch import TemporaryFolder, sweep

Content = bytes | Path  # the bytes themselves, or a file to copy
RECORD = ".tarjam"  # ends the name of a file that says what was written beside it
_FORMAT = 1


def digest(content: Content) -> str:
    """Line ends do not count, since git changes them."""
    hashed = hashlib.sha256()
    with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as stream:
        while block := stream.read(1 << 22):
            hashed.update(block.replace(b"\r", b""))
    return hashed.hexdigest()[:16]


def holds(path: Path, content: Content) -> bool:
    if not path.is_file():
        return False
    if isinstance(content, Path):
        return filecmp.cmp(path, content, shallow=False)
    return path.read_bytes() == content


class Guard:
    """One for each run, so that it knows all that the run reads and writes."""

    def __init__(
        self, inputs: Iterable[Path] = (), force: bool = False, option: str = "--output"
    ) -> None:
        self.force, self._option = force, option
        self.copies: list[Path] = []  # of what was replaced by force
        self._inputs: set[tuple[int, int]] = set()
        self._owners: dict[Path, Path] = {}
        self._swept: set[Path] = set()
        self.protect(inputs)

    def protect(self, inputs: Iterable[Path]) -> None:
        self._inputs |= {_identity(path) for path in inputs if path.exists()}

    def is_input(self, path: Path) -> bool:
        return path.exists() and _identity(path) in self._inputs

    def claim(self, path: Path, owner: Path, content: Content | None = None) -> None:
        """Refuse a path that the run has already given to what it made from another input."""
        first = self._owners.setdefault(path.resolve(), owner)
        if first.resolve() != owner.resolve() and not (content and holds(path, content)):
            problem = f"both {first} and {owner} would be written here."
            raise InputError(path, None, f"{problem} Give each its own {self._option}.")

    def check_place(self, path: Path) -> None:
        """Refuse what not even force allows."""
        cure = f"Name another {self._option}."
        if (path.exists() and not path.is_file()) or any(up.is_file() for up in path.parents):
            raise InputError(path, None, f"a file cannot be written here. {cure}")
        if self.is_input(path):
            raise InputError(path, None, f"this is one of the inputs. {cure}")

    def check(self, path: Path, known: Collection[str], content: Content | None = None) -> None:
        """`known` has the digests of what tarjam has written there."""
        self.check_place(path)
        if not self.force and is_someones_work(path, known, content):
            cause = "has been edited since it was written" if known else "already exists"
            cure = f"Name another {self._option}, or replace it with --force, which keeps a copy."
            raise InputError(path, None, f"{cause}. {cure}")

    def keep_copy(self, path: Path) -> Path:
        names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
        copy = next(name for name in names if not name.exists() or holds(name, path))
        self.put(copy, path, like=path)
        self.copies.append(copy)
        return copy

    def put(self, path: Path, content: Content, like: Path | None = None) -> None:
        """Write a file that has passed `check`. It is no more open than `like` is."""
        self.check_place(path)
        real = path.resolve()
        if real.parent not in self._swept:
            self._swept.add(real.parent)
            sweep(real.parent)
        try:
            mode = real.stat().st_mode if real.exists() else None
            if holds(real, content):
                if like:
                    _narrow(real, like)
                return
            with files.replacing(real) as scratch:
                scratch.touch()
                if like:
                    _narrow(scratch, like)
                elif mode is not None:
                    scratch.chmod(mode | 0o200)
                if isinstance(content, Path):
                    shutil.copyfile(content, scratch)
                else:
                    scratch.write_bytes(content)
            if mode is not None and not mode & 0o200:
                real.chmod(mode)
        except OSError as error:
            problem = f"cannot be written ({error.strerror}). Name another {self._option}."
            raise InputError(path, None, problem) from None

    def check_result(self, path: Path) -> None:
        """Refuse now what `write` would refuse after the work."""
        self.check(path, _written(path.parent).get(path.name, ()))

    def write(self, path: Path, content: Content) -> None:
        """Write a report or a table, and note it, so that the next run may replace it."""
        written = _written(path.parent)
        self.check(path, known := written.get(path.name, []), content)
        if is_someones_work(path, known, content):
            self.keep_copy(path)
        self.put(path, content)
        written = {name: old for name, old in written.items() if (path.parent / name).exists()}
        with suppress(OSError):
            noted = written | {path.name: [digest(content)]}
            files.write_stamped(path.parent / RECORD, _FORMAT, {"written": noted})

    @contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        """As `write`, for code that wants a path. It has the same name."""
        self.check_place(path)
        with TemporaryFolder() as folder:
            yield (draft := Path(folder, path.name))
            if draft.exists():
                self.write(path, draft)


def is_someones_work(path: Path, known: Collection[str], content: Content | None = None) -> bool:
    if not path.is_file() or not path.stat().st_size:
        return False
    return not (content is not None and holds(path, content)) and digest(path) not in known


def _narrow(path: Path, like: Path) -> None:
    if (mode := path.stat().st_mode) != (narrower := mode & (like.stat().st_mode | ~0o077)):
        path.chmod(narrower)


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _written(folder: Path) -> dict[str, list[str]]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["written"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}
