"""Where the TeX that is first on the PATH keeps its programs and its files."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tarjam.core.scratch import TemporaryFolder

_FONTS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "/etc/fonts", "/usr/share/fontconfig"),
    *("/Library/Fonts", "/System/Library/Fonts", "~/Library/Fonts"),
    *("~/.fonts", "~/.local/share/fonts", "C:/Windows/Fonts"),
    "~/AppData/Local/Microsoft/Windows/Fonts",
)
_SIGNS_OF_TEX = ("texmf-dist", "usr/share/texlive", "share/texmf-dist")
_NAMED_PATH = re.compile(r"""(?<=")/[^"$]+(?=")|(?<=')/[^']+(?=')|(?<=[\s=])/[^\s"'$:;]+""")


class Installation(NamedTuple):
    program: Path
    data: tuple[Path, ...]  # TeX's trees, its settings and the fonts
    machinery: tuple[Path, ...]  # what its programs need in order to start
    version: str


def installation_of(program: str) -> Installation:
    return _installation(shutil.which(program) or program)


@cache
def _installation(found: str) -> Installation:
    program = Path(found).absolute()
    # Under its own name, which tells TeX its format, but in the folder that the links lead to.
    if (beside := program.resolve().with_name(program.name)).exists():
        program = beside
    asked = shutil.which("kpsewhich", path=program.parent) or shutil.which("kpsewhich") or ""
    trees = _printed(asked, "-expand-path=$TEXMF").strip().split(os.pathsep)
    settings = _printed(asked, "-all", "texmf.cnf").splitlines()
    # MiKTeX's programs lie in ROOT/miktex/bin.
    roots = [str(up.parent) for up in program.parents if up.name == "miktex"]
    named = (Path(name).expanduser() for name in (*trees, *settings, *roots, *_FONTS) if name)
    data = [path for path in named if not Path.home().is_relative_to(path)]
    data += [path.resolve() for path in data]
    machinery = [program.parent, program.resolve().parent, *_wrapped(program)]
    machinery += [up / "tlpkg" for up in program.parents] + [program.parent.with_name("lib")]
    return Installation(program, _existing(data), _existing(machinery), version_of([str(program)]))


def version_of(command: list[str]) -> str:
    return _printed(*command, "--version").partition("\n")[0]


def _wrapped(program: Path) -> list[Path]:
    """A script that stands for a program names the installation that it starts."""
    with program.open("rb") as file:
        start = file.read(4096)
    script = start.decode(errors="replace") if start.startswith(b"#!") else ""
    named = (up for name in _NAMED_PATH.findall(script) for up in (Path(name), *Path(name).parents))
    return [
        folder
        for folder in named
        if len(folder.parts) > 2 and any((folder / sign).is_dir() for sign in _SIGNS_OF_TEX)
    ]


def _existing(paths: list[Path]) -> tuple[Path, ...]:
    return tuple(path for path in dict.fromkeys(paths) if path.is_absolute() and path.exists())


def _printed(*command: str) -> str:
    try:
        with TemporaryFolder() as folder:
            run = subprocess.run(
                command,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=60,
                check=False,
            )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(run.stdout)
