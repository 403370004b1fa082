"""Show how a sentence gets its translation: tokens, phrases, scores and runners-up."""

import argparse

from tarjam.commands import add_translator_arguments, translator_of, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sentence")
    add_translator_arguments(parser)
    parser.add_argument(
        "--runners-up", type=whole_number(0, 100), default=4, metavar="N", help="(default: 4)"
    )


def run(args: argparse.Namespace) -> None:
    from rich.console import Console

    from tarjam.translator.explanation import explain

    out = Console(markup=False, highlight=False, emoji=False)
    if not out.is_terminal:
        out.width = 1000
    for part in explain(translator_of(args), args.sentence, args.runners_up):
        out.print(part, "")
