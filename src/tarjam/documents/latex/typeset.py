"""Running TeX on a rendering: in a scratch folder, with no shell escape and a time limit."""

import os
import re
import shutil
import subprocess
import time
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from tarjam.core.errors import TarjamError
from tarjam.core.scratch import TemporaryFolder
from tarjam.documents.document import Rendering

SECONDS = 600  # for all the passes of one build
MOST_PASSES = 5
_LOG_BYTES = 20_000_000
_INSTALL = (
    "On Debian or Ubuntu, install texlive-luatex, texlive-latex-recommended and "
    "fonts-hosny-amiri; on Windows, MiKTeX or TeX Live; on macOS, MacTeX. "
    "Or upload the .tex file to Overleaf."
)
_ERROR = re.compile(r"^(?:(?:\./)?([^\n:]+\.\w+):(\d+): |! )(.+)", re.MULTILINE)
_MISSING_CHARACTER = re.compile(r"^Missing character: There is no (.+?) in font", re.MULTILINE)
_MISSING_FILE = re.compile(r"File `.*\.(?:sty|cls|ldf)' not found|font .* cannot be found")
_RERUN = re.compile(r"Rerun to get|[Rr]erun LaTeX|Label\(s\) may have changed")
_LISTS = (".toc", ".lof", ".lot", ".loa", ".nav", ".bbl", ".ind")
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/opt", "/nix/store", "/var/lib/texmf")
_SETTINGS = ("fonts", "texmf", "alternatives", "ld.so.cache", "localtime", "papersize")
_KEPT_VARIABLES = re.compile(
    r"PATH|HOME|LANG|LC_.*|TZ|TEXMF.*|SOURCE_DATE_EPOCH|SYSTEMROOT|.*APPDATA|USERPROFILE|TE?MP"
)


@dataclass(frozen=True)
class Fault:
    message: str
    file: str = ""  # relative to the document's folder
    line: int = 0
    passes: int = 1  # in which pass it came
    is_final: bool = False

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.message}" if self.file else self.message


@dataclass(frozen=True)
class Build:
    pdf: bytes | None
    fault: Fault | None = None
    missing: tuple[str, ...] = ()  # characters that no font had


def require(program: str) -> None:
    if not shutil.which(program):
        raise TarjamError(f"Making a PDF needs {program}, which is not installed. {_INSTALL}")


def typeset(
    rendering: Rendering,
    program: str,
    *,
    once: bool = False,
    trusted: bool = False,
    seconds: float = SECONDS,
) -> Build:
    """Build the PDF, or with `once` only find out whether the first pass succeeds."""
    require(program)
    with TemporaryFolder() as scratch:
        root = Path(scratch).resolve()
        for name, content in rendering.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, bytes):
                (root / name).write_bytes(content)
            else:
                shutil.copyfile(content, root / name)
        try:
            return _Job(root, root / rendering.main, program, seconds).build(once)
        except subprocess.TimeoutExpired:
            return Build(None, Fault(f"TeX did not finish in {seconds:g} seconds.", is_final=True))


class _Job:
    def __init__(self, root: Path, main: Path, program: str, seconds: float) -> None:
        self.root, self.main, self.program = root, main, program
        self.deadline = time.monotonic() + seconds

    def build(self, once: bool) -> Build:
        options = [
            "-no-shell-escape",
            "-interaction=batchmode",
            "-halt-on-error",
            "-file-line-error",
        ]
        for index in range(1 if once else MOST_PASSES):
            before = self._lists()
            status = self._run(self.program, *options, f"./{self.main.name}")
            log = self._read(".log").decode(errors="replace")
            if status != 0 or not self._read(".pdf"):
                return Build(None, replace(self._fault(log), passes=index + 1))
            if index == 0 and not once:
                self._run_helpers()
            if not _RERUN.search(log) and self._lists() == before:
                break
        missing = tuple(dict.fromkeys(_MISSING_CHARACTER.findall(log)))
        return Build(self._read(".pdf"), None, missing)

    def _read(self, suffix: str) -> bytes:
        path = self.main.with_suffix(suffix)
        if not path.is_file() or path.is_symlink():
            return b""
        with path.open("rb") as file:
            return file.read(_LOG_BYTES if suffix == ".log" else -1)

    def _lists(self) -> list[bytes]:
        return [self._read(suffix) for suffix in _LISTS]

    def _run_helpers(self) -> None:
        stem = f"./{self.main.stem}"
        # A bibliography that came ready-made, as from arXiv, may lack its database.
        if any(self.root.rglob("*.bib")) and not self._read(".bbl"):
            if self._read(".bcf") and shutil.which("biber"):
                self._run("biber", stem)
            elif not self._read(".bcf") and shutil.which("bibtex"):
                self._run("bibtex", stem)
                if rb"\bibitem" not in self._read(".bbl") and rb"\entry" not in self._read(".bbl"):
                    self.main.with_suffix(".bbl").unlink(missing_ok=True)
        if self._read(".idx") and shutil.which("makeindex"):
            self._run("makeindex", f"{stem}.idx")

    def _run(self, *command: str) -> int:
        environment = {k: v for k, v in os.environ.items() if _KEPT_VARIABLES.fullmatch(k.upper())}
        environment |= {"openout_any": "p", "shell_escape": "f", "max_print_line": "10000"}
        return subprocess.run(
            [*_sandbox(self.root, self.main.parent), *command],
            cwd=self.main.parent,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=max(self.deadline - time.monotonic(), 0.01),
            check=False,
        ).returncode

    def _fault(self, log: str) -> Fault:
        if not (error := _ERROR.search(log)):
            return Fault("TeX wrote no pages.")
        message = error[3].strip()
        if _MISSING_FILE.search(log):
            message += f" Install the package or font that provides it. {_INSTALL}"
        if error[1] and (path := (self.main.parent / error[1]).resolve()).is_relative_to(self.root):
            return Fault(message, path.relative_to(self.root).as_posix(), int(error[2]))
        return Fault(message)


@cache
def is_sandboxed() -> bool:
    """Whether bubblewrap is installed and this system lets it run."""
    if not shutil.which("bwrap"):
        return False
    trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--dev", "/dev", "true"]
    return subprocess.run(trial, capture_output=True, check=False).returncode == 0


@cache
def _tex_folders() -> tuple[list[str], str]:
    """Return the folders that TeX reads, and the one where it keeps its font cache."""
    variables = "$TEXMFROOT\n$TEXMFSYSVAR\n$TEXMFSYSCONFIG\n$TEXMFLOCAL\n$TEXMFHOME\n$TEXMFVAR"
    found = subprocess.run(
        ["kpsewhich", f"-expand-var={variables}"], capture_output=True, text=True, check=False
    )
    *folders, cache_folder = found.stdout.splitlines() or [""]
    fonts = [str(Path.home() / folder) for folder in (".fonts", ".local/share/fonts")]
    return [folder for folder in folders + fonts if len(Path(folder).parts) > 2], cache_folder


def _sandbox(root: Path, folder: Path) -> list[str]:
    """The start of a command line under which only TeX's own files and `root` exist."""
    if not is_sandboxed():
        return []
    readable, font_cache = _tex_folders()
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session"]
    command += ["--dev", "/dev", "--tmpfs", "/tmp"]
    for path in (*_SYSTEM, *(f"/etc/{name}" for name in _SETTINGS), *readable):
        command += ["--ro-bind-try", path, path]
    if font_cache:
        # The cache holds Lua code, so documents get one apart from that of the user's own TeX.
        own = user_cache_path("tarjam") / "texmf-var"
        own.mkdir(parents=True, exist_ok=True)
        command += ["--bind", str(own), font_cache]
    return [*command, "--bind", str(root), str(root), "--chdir", str(folder)]
