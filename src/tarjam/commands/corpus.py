"""Make a corpus: a document's sentences, or their pairs if its translation is given too."""

import argparse
from pathlib import Path

from tarjam.commands import (
    add_force_argument,
    add_system_arguments,
    check_table_name,
    guard_of,
    system_of,
)
from tarjam.core.errors import TarjamError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("document", type=Path, help="LaTeX, PDF or plain text")
    parser.add_argument("translation", type=Path, nargs="?", help="in the system's target language")
    parser.add_argument(
        "--side",
        choices=("source", "target"),
        default="source",
        help="the language of a lone document (default: source)",
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help="(default: standard output)")
    add_force_argument(parser)
    add_system_arguments(parser)


def run(args: argparse.Namespace) -> None:
    import sys

    from tarjam.adapt.documents import pair_up, read_prose
    from tarjam.config import read_config
    from tarjam.core import files

    check_table_name(args.output, "--output")
    if args.translation and args.side != "source":
        raise TarjamError("--side is for a lone document. Name the source first, and leave it out.")
    inputs = [path.resolve() for path in (args.document, args.translation) if path]
    if args.output and args.output.resolve() in inputs:
        raise TarjamError(f"{args.output} is one of the documents. Give another --output.")
    if (path := system_of(args).config) is None:
        raise TarjamError(
            f"{system_of(args).name} has no config. Give its YAML file with --system."
        )
    config = read_config(path)
    if args.translation:
        ours = read_prose(args.document, config.source, config.macros)
        theirs = read_prose(args.translation, config.target, config.macros)
        lines = ["\t".join(pair) for pair in pair_up(ours, theirs, args.document)]
        print(
            f"{len(lines):,} pairs from {len(ours):,} and {len(theirs):,} sentences",
            file=sys.stderr,
        )
    else:
        prose = read_prose(args.document, getattr(config, args.side), config.macros)
        lines = [line.text for line in prose]
    if args.output:
        with guard_of(args).writing(args.output) as draft:
            files.write_lines(draft, lines)
    else:
        files.write_output(f"{line}\n".encode() for line in lines)
