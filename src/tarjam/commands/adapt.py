"""Add the text of a domain to a system, and print its scores before and after."""

import argparse
from pathlib import Path

from tarjam.commands import add_system_arguments, system_of
from tarjam.core.errors import TarjamError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for flag, purpose in {
        "--corpus": "pairs, or text or documents in either language",
        "--translation": "the translation of each document given with --corpus",
        "--dev": "pairs of the domain to choose and tune on (default: part of the corpus)",
        "--test": "more pairs to score before and after; they choose nothing",
    }.items():
        parser.add_argument(
            flag, type=Path, nargs="+", action="extend", default=[], metavar="FILE", help=purpose
        )
    parser.add_argument(
        "--side",
        choices=("source", "target"),
        help="the language of monolingual text (default: told from its words)",
    )
    parser.add_argument(
        "--rollback", action="store_true", help="take the last addition back, with its model"
    )
    add_system_arguments(parser)


def run(args: argparse.Namespace) -> None:
    if args.rollback == bool(args.corpus):
        raise TarjamError("Give either --corpus FILE to add text, or --rollback to take it back.")
    from rich.console import Console

    from tarjam.translator.adapting import Given, adapt, roll_back

    out = Console(markup=False, highlight=False)
    if args.rollback:
        roll_back(system_of(args), out)
    else:
        given = Given(args.corpus, args.translation, args.dev, args.test, args.side)
        adapt(system_of(args), given, out)
