"""Make a project folder, for your own configs, corpora and models."""

import argparse
from pathlib import Path

_DODO = '''"""The project's tasks. `doit list` shows them."""

from tarjam.tasks import DOIT_CONFIG, task_verbs

__all__ = ["DOIT_CONFIG", "task_verbs"]
'''


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="(default: this one)")


def run(args: argparse.Namespace) -> None:
    from tarjam.core import files
    from tarjam.core.errors import InputError

    dodo = args.folder / "dodo.py"
    if dodo.exists() and files.read_text(dodo) != _DODO:
        raise InputError(dodo, None, "this file is in the way. Choose another folder.")
    for name in ("config", "corpora", "lm", "models"):
        (args.folder / name).mkdir(parents=True, exist_ok=True)
    files.write_text(dodo, _DODO)
    if not (ignored := args.folder / ".gitignore").exists():
        files.write_lines(ignored, ["/lm/", "/models/", "/post-edits/", "__pycache__/"])
    print(f"Made a project in {args.folder.resolve()}. Put a system's YAML file in its config/.")
