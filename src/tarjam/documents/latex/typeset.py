"""Running TeX on a rendering: in a scratch folder, with no shell escape and with limits."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from tarjam.core import files
from tarjam.core.caches import cache_folder
from tarjam.core.errors import TarjamError
from tarjam.core.scratch import TemporaryFolder
from tarjam.documents.document import Rendering
from tarjam.documents.latex.confinement import SCRIPT, TRUST, is_safe_for_biber, read_outside
from tarjam.documents.latex.installation import Installation, installation_of
from tarjam.documents.latex.sandbox import HOME, is_sandboxed, sandbox

SECONDS = 600  # for all the passes of one build
MEMORY_BYTES = 1_000_000_000
MOST_PASSES = 5
_WATCH_SECONDS = 0.2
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
_NOT_IN_A_NAME = re.compile(r"""[%#$&~^{}\\"]""")
_LISTS = (".toc", ".lof", ".lot", ".loa", ".nav", ".bbl", ".ind")
_WRITTEN_TO = ("TEXMFVAR", "TEXMFCACHE", "TMPDIR")
_KEPT_VARIABLES = re.compile(
    r"PATH|HOME|LANG|LC_.*|TZ|TEXMF.*|SOURCE_DATE_EPOCH|SYSTEMROOT|.*APPDATA|USERPROFILE|TE?MP"
)


@dataclass(frozen=True)
class Fault:
    message: str
    file: str = ""  # relative to the document's folder
    line: int = 0
    passes: int = 1  # in which pass it came
    is_final: bool = False  # a limit was reached, so no other translation would fare better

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
        job = _Job(Path(scratch).resolve(), rendering.main, program, seconds, trusted)
        for name, content in rendering.files.items():
            (path := job.root / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, bytes):
                path.write_bytes(content)
            else:
                shutil.copyfile(content, path)
        if program == "lualatex":
            with suppress(OSError):
                shutil.copytree(_font_cache(job.tex, job.is_boxed), job.cache, dirs_exist_ok=True)
        try:
            return job.build(once)
        except _Stopped as stop:
            return Build(None, Fault(str(stop), is_final=True))


class _Stopped(Exception):
    """The build has gone past a limit."""


class _Job:
    def __init__(self, scratch: Path, main: str, program: str, seconds: float, trusted: bool):
        self.scratch, self.root, self.cache = scratch, scratch / "document", scratch / "cache"
        self.cache.mkdir()
        self.main, self.program, self.tex = self.root / main, program, installation_of(program)
        self.trusted, self.is_boxed = trusted, not trusted and is_sandboxed(program)
        self.is_watched = not (trusted or self.is_boxed)
        self.seconds, self.deadline = seconds, time.monotonic() + seconds
        self.named = self.main

    def _take_a_plain_name(self) -> None:
        """TeX reads its command line as TeX, where % starts a comment."""
        if (plain := _NOT_IN_A_NAME.sub("_", self.named.stem)) != self.named.stem:
            self.main = self.named.with_stem(plain)
            for path in list(self.main.parent.iterdir()):
                if path.stem == self.named.stem and path.is_file():
                    shutil.copyfile(path, path.with_stem(plain))

    def build(self, once: bool) -> Build:
        self._take_a_plain_name()
        options = [
            "-no-shell-escape",
            "-interaction=batchmode",
            "-halt-on-error",
            "-file-line-error",
            "-recorder",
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
                if self.is_watched and not is_safe_for_biber(self._read(".bcf").decode("latin-1")):
                    raise _Stopped(
                        f"The bibliography reads outside its folder, or runs code. {TRUST}"
                    )
                self._run("biber", stem)
            elif not self._read(".bcf") and shutil.which("bibtex"):
                self._run("bibtex", stem)
                if rb"\bibitem" not in self._read(".bbl") and rb"\entry" not in self._read(".bbl"):
                    self.main.with_suffix(".bbl").unlink(missing_ok=True)
        if self._read(".idx") and shutil.which("makeindex"):
            self._run("makeindex", f"{stem}.idx")

    def _run(self, name: str, *arguments: str) -> int:
        folder = self.main.parent
        home = HOME if self.is_boxed else self.scratch
        environment = {k: v for k, v in os.environ.items() if _KEPT_VARIABLES.fullmatch(k.upper())}
        environment |= {"openout_any": "p", "shell_escape": "f", "max_print_line": "10000"}
        environment |= dict.fromkeys(_WRITTEN_TO, str(home / self.cache.name))
        # The user's own formats and font maps are in the folder that TEXMFVAR named.
        own = (p for p in self.tex.data if p.name == "texmf-var" and Path.home() in p.parents)
        environment.setdefault("TEXMFAUXTREES", "".join(f"{path}," for path in own) or "{}")
        readable = [self.root, self.cache, *self.tex.data, *self.tex.machinery]
        if self.is_watched:
            listed = "\n".join(map(str, [self.scratch, *readable[2:]]))
            environment |= {"KPATHSEA_DEBUG": "4", "TARJAM_READABLE": listed}
            if name == "lualatex":
                arguments = (f"--lua={SCRIPT}", "--nosocket", *arguments)
        command = [shutil.which(name, path=self.tex.program.parent) or name]
        if self.is_boxed:
            command[:0] = sandbox(self.tex, self.scratch, folder)
        # The document cannot reach a file that has no name, so it cannot rewrite the trace.
        with tempfile.TemporaryFile() as trace:
            process = psutil.Popen(
                [*command, *arguments],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=trace if self.is_watched else subprocess.DEVNULL,
            )
            status = self._wait(process)
            trace.seek(0)
            opened = os.fsdecode(trace.read() + b"\n" + self._read(".fls")) * self.is_watched
        if outside := next(read_outside(opened, folder, [*readable, SCRIPT]), None):
            raise _Stopped(f"The document reads {outside}, outside its folder. {TRUST}")
        return status

    def _wait(self, process: psutil.Popen) -> int:
        try:
            while True:
                with suppress(psutil.TimeoutExpired):
                    return int(process.wait(_WATCH_SECONDS) or 0)
                if time.monotonic() > self.deadline:
                    raise _Stopped(f"TeX did not finish in {self.seconds:g} seconds.")
                if not self.trusted and _is_too_large(process):
                    raise _Stopped(
                        f"TeX was stopped at {MEMORY_BYTES // 10**6:,} MB of memory. Look for a "
                        "macro that calls itself, or lift the limit with --trust."
                    )
        except BaseException:
            _stop(process)
            raise

    def _fault(self, log: str) -> Fault:
        if not (error := _ERROR.search(log)):
            return Fault("TeX wrote no pages.")
        message = error[3].strip()
        if _MISSING_FILE.search(log):
            message += f" Install the package or font that provides it. {_INSTALL}"
        if error[1] and (path := (self.main.parent / error[1]).resolve()).is_relative_to(self.root):
            path = self.named if path == self.main else path
            return Fault(message, path.relative_to(self.root).as_posix(), int(error[2]))
        return Fault(message)


def _is_too_large(process: psutil.Popen) -> bool:
    size = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            size += each.memory_info().rss
    return size > MEMORY_BYTES


def _stop(process: psutil.Popen) -> None:
    with suppress(psutil.Error):
        for each in (*process.children(recursive=True), process):
            each.kill()
    process.wait()


def _font_cache(tex: Installation, is_boxed: bool) -> Path:
    """Return the cache that each job gets a copy of.

    It holds Lua code, which one document could leave for the next, so only this sample fills it.
    """
    name = hashlib.sha256(repr((tex.program, tex.version, is_boxed)).encode()).hexdigest()[:12]
    folder = cache_folder("texmf-var") / name
    if not folder.exists():
        with suppress(OSError, _Stopped), files.creating(folder) as new, TemporaryFolder() as own:
            job = _Job(Path(own).resolve(), "sample.tex", "lualatex", SECONDS, False)
            job.root.mkdir()
            shutil.copyfile(SCRIPT.with_name("font-sample.tex"), job.main)
            job.build(once=True)
            shutil.copytree(job.cache, new, dirs_exist_ok=True)
    return folder
