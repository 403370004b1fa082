"""Make a project folder, for your own configs, corpora and models."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="(default: this one)")


def run(args: argparse.Namespace) -> None:
    from tarjam.core import files
    from tarjam.core.errors import InputError
    from tarjam.core.project import TEMPLATE, bundled, is_project

    dodo, configs = args.folder / "dodo.py", args.folder / "config"
    if dodo.exists() and not is_project(args.folder):
        raise InputError(dodo, None, "this file is in the way. Choose another folder.")
    for name in ("config", "corpora", "lm", "models"):
        (args.folder / name).mkdir(parents=True, exist_ok=True)
    if not dodo.exists():
        files.write_text(dodo, files.read_text(bundled() / "dodo.py"))
    if not any(configs.iterdir()):
        files.write_text(configs / TEMPLATE.name, files.read_text(TEMPLATE))
    if not (ignored := args.folder / ".gitignore").exists():
        files.write_lines(ignored, ["/lm/", "/models/", "/post-edits/", "__pycache__/"])
    print(f"Made a project in {args.folder.resolve()}. A system is a YAML file in its config/.")
