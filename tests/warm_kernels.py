"""Importing this trains a toy system, so that forked processes find all its code loaded."""

import tempfile
from pathlib import Path

from rich.console import Console
from toy import write_toy_system

from tarjam.cli import verbs
from tarjam.core.progress import console
from tarjam.core.project import Project
from tarjam.pipeline.train import train

verbs()
with tempfile.TemporaryDirectory() as name, console.capture():
    train(Project(Path(name)).system(write_toy_system(Path(name))), Console(quiet=True))
