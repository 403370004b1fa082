"""Running TeX under bubblewrap, where only its own files and the document exist."""

import shutil
from functools import cache
from pathlib import Path, PurePosixPath

from tarjam.core.scratch import TemporaryFolder
from tarjam.documents.latex.installation import Installation, installation_of, version_of

HOME = PurePosixPath("/tmp/job")  # where TeX finds the scratch folder
_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/nix/store"),
    *(f"/usr/{name}" for name in ("bin", "lib", "lib64", "libexec", "local/lib")),
    *(f"/usr/share/{name}" for name in ("perl", "perl5", "zoneinfo", "poppler", "libpaper")),
    *(f"/etc/{name}" for name in ("alternatives", "ld.so.cache", "localtime", "papersize")),
)


def is_sandboxed(program: str = "lualatex") -> bool:
    """Whether this system lets bubblewrap run, and the user's own TeX run inside it."""
    found = shutil.which("bwrap") and shutil.which(program)
    return bool(found) and _options(installation_of(program)) is not None


def sandbox(tex: Installation, scratch: Path, folder: Path) -> list[str]:
    """Return the start of a command line that runs in `folder`, which is inside `scratch`."""
    options = _options(tex)
    assert options is not None
    return _command(options, scratch, folder)


def _command(options: list[str], scratch: Path, folder: Path) -> list[str]:
    inside = str(HOME / folder.relative_to(scratch).as_posix())
    return [
        *options,
        "--bind",
        str(scratch),
        str(HOME),
        "--chdir",
        inside,
        "--setenv",
        "PWD",
        inside,
    ]


@cache
def _options(tex: Installation) -> list[str] | None:
    options = [
        shutil.which("bwrap") or "bwrap",
        "--unshare-all",
        "--die-with-parent",
        "--new-session",
    ]
    options += ["--dev", "/dev", "--tmpfs", "/tmp"]
    needed = {*map(Path, _SYSTEM), *tex.machinery, *tex.data}
    for path in sorted(path for path in needed if needed.isdisjoint(path.parents)):
        options += ["--ro-bind-try", str(path), str(path)]
    # A program that makes a sandbox of its own needs /proc, which not every container can mount.
    for tried in (options, [*options, "--proc", "/proc"]):
        with TemporaryFolder() as name:
            start = _command(tried, Path(name), Path(name))
            if tex.version and version_of([*start, str(tex.program)]) == tex.version:
                return tried
    return None
