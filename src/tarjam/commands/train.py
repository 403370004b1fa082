"""Train a system from its corpora; stages that are up to date are skipped."""

import argparse

from tarjam.commands import add_system_arguments, system_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_system_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from rich.console import Console

    from tarjam.pipeline.train import download_corpora, train

    download_corpora(system_of(args))
    train(system_of(args), Console(markup=False, highlight=False))
