"""Estimate a Kneser-Ney language model: tokenised text in, ARPA out."""

import argparse

from tarjam.commands import add_budget_arguments, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--order", type=whole_number(1, 8), default=5, help="(default: 5)")
    parser.add_argument(
        "--min-count",
        type=whole_number(1, 10**6),
        default=1,
        help="leave out rarer n-grams of order 3 and up",
    )
    add_budget_arguments(parser)


def run(args: argparse.Namespace) -> None:
    import sys

    from tarjam.core import files
    from tarjam.core.arrays.scanning import scan
    from tarjam.smt.ngram.arpa import arpa_chunks
    from tarjam.smt.ngram.estimate import estimate

    text = scan(files.blocks_of(sys.stdin.buffer, files.INPUT), files.INPUT)
    files.write_output(arpa_chunks(estimate(text, args.order, args.min_count)))
