"""Align the words of two tokenised, line-parallel files."""

import argparse
from pathlib import Path

from tarjam.commands import add_budget_arguments, whole_number
from tarjam.smt.align.heuristics import DEFAULT_HEURISTIC, HEURISTICS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--symmetrise", choices=HEURISTICS, default=DEFAULT_HEURISTIC)
    parser.add_argument("--seed", type=whole_number(0, 1 << 32), default=1)
    parser.add_argument(
        "--directions",
        nargs=2,
        type=Path,
        metavar=("SOURCE_TO_TARGET", "TARGET_TO_SOURCE"),
        help="only symmetrise these two files of links, both written source-target",
    )
    add_budget_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from tarjam.core import files
    from tarjam.corpus.masked import read_tokenised
    from tarjam.smt.align.aligner import align
    from tarjam.smt.align.links import printed_links, read_links
    from tarjam.smt.align.symmetrise import symmetrise

    source, target = read_tokenised(args.source, args.target)
    if args.directions:
        forward, backward = (
            read_links(path, source.lines, target.lines) for path in args.directions
        )
    else:
        forward, backward = align(source, target, args.seed)
    files.write_output(printed_links(symmetrise(forward, backward, args.symmetrise)))
