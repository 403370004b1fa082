"""Compiling with each TeX Live that is at hand.

TARJAM_OTHER_TEX lists further folders of TeX's programs, as PATH does. .ci/install-tex makes one.
"""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

OTHERS = [
    Path(entry) for entry in os.environ.get("TARJAM_OTHER_TEX", "").split(os.pathsep) if entry
]
INSTALLATIONS = [None, *OTHERS]  # None is the one on the PATH
_ERROR = re.compile(r"^! ?(?s:.*?)(?:^l\.\d+.*|\Z)", re.MULTILINE)


class Compiled(NamedTuple):
    pdf: bytes
    error: str
    missing: list[str]


def name_of(installation):
    return installation.parent.name if installation else "default"


def compile_once(main, installation=None, program="lualatex"):
    """Run one pass on the file `main`, in its own folder, as its author would."""
    for suffix in (".aux", ".toc", ".out", ".nav", ".lof", ".lot", ".log", ".pdf"):
        main.with_suffix(suffix).unlink(missing_ok=True)
    executable = str(installation / program) if installation else program
    options = ["-interaction=batchmode", "-halt-on-error", "-no-shell-escape"]
    environment = os.environ | {"max_print_line": "1000"}
    run = subprocess.run(
        [executable, *options, main.name], cwd=main.parent, env=environment, capture_output=True
    )
    log = main.with_suffix(".log").read_text(errors="replace")
    if run.returncode:
        error = _ERROR.search(log)
        return Compiled(b"", error[0][:600] if error else log[-600:], [])
    missing = sorted(set(re.findall(r"^Missing character: There is no (.*)", log, re.MULTILINE)))
    return Compiled(main.with_suffix(".pdf").read_bytes(), "", missing)
