"""Convert one formula into Arabic notation."""

import argparse
import sys
from pathlib import Path

from tarjam.notation.options import CHOICES, NotationOptions


def add_notation_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("notation of formulae")

    def add_choice(name: str, description: str) -> None:
        group.add_argument(f"--{name}", type=str.lower, choices=CHOICES[name], help=description)

    add_choice(
        "notation",
        "mixed leaves formulae in Latin letters; mirrored writes them right to left in Arabic "
        "letters; alphabetic also has word-signs for sum, product and limit",
    )
    add_choice("digits", "western (3,14; the default) or eastern (Arabic-Indic) digits")
    add_choice(
        "preset",
        "maghreb is mirrored with western digits; machrek is alphabetic with eastern digits",
    )
    for name, what in ("letter", "letters"), ("function", "function names"):
        group.add_argument(
            f"--{name}-dots",
            action=argparse.BooleanOptionalAction,
            help=f"print {what} with their dots (the default) or without",
        )
    group.add_argument(
        "--arabic-commands",
        action="store_true",
        help="write commands such as \\frac under Arabic names",
    )
    add_choice("dialect", "write for lualatex (the default), or for arabtex with RyDArab")
    add_choice("encoding", "of the output in the arabtex dialect (default: utf-8)")
    group.add_argument(
        "--notation-rules",
        type=Path,
        action="append",
        metavar="FILE",
        help="a YAML file that extends or overrides the rules; may be repeated",
    )


def notation_options(args: argparse.Namespace) -> NotationOptions:
    return NotationOptions.choose(
        notation=args.notation,
        digits=args.digits,
        letter_dots=args.letter_dots,
        function_dots=args.function_dots,
        preset=args.preset,
        dialect=args.dialect,
        encoding=args.encoding,
        arabic_commands=args.arabic_commands,
        rules=tuple(args.notation_rules or ()),
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "formula", help="LaTeX, with or without $...$; after -- if it starts with a minus"
    )
    add_notation_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from tarjam.core import files
    from tarjam.documents.hook import encode
    from tarjam.translator.notation import ArabicNotation

    options = notation_options(args)
    if not options.changes_anything:
        print(args.formula)
        if args.notation is None:
            print("Mixed notation leaves formulae as they are. Try --notation.", file=sys.stderr)
        return
    result = ArabicNotation(options).convert_one(args.formula)
    files.write_output([encode(result.formulae[0] + "\n", options.encoding, "the formula")])
    for line in result.report:
        print(line, file=sys.stderr)
