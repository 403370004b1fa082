"""Run by test_faults.py, with a small disk of its own: retrain there with ever more room."""

import contextlib
import io
import json
import shutil
import sys
from pathlib import Path

from tarjam import Translator
from tarjam.cli import main

project, disk = map(Path, sys.argv[1:3])
for name in ("models", "lm"):
    shutil.copytree(project / name, disk / name)
ballast, room, status = disk / "ballast", 0, 1
while status:
    ballast.write_bytes(b"")
    ballast.write_bytes(bytes(shutil.disk_usage(disk).free - room))
    with (
        contextlib.redirect_stderr(io.StringIO()) as err,
        contextlib.redirect_stdout(io.StringIO()),
    ):
        try:
            main(["train", "--system", str(project / "toy.yaml"), "--workdir", str(disk)])
        except SystemExit as stop:
            status = stop.code
    (answer,) = Translator.load("toy", workdir=disk).translate(["The sum."])
    scratch = list(map(str, disk.rglob(".partial-*")))
    print(json.dumps([status, err.getvalue().splitlines()[-1:], answer, scratch]))
    room = room * 2 + 4096
