"""Select the lines of a pool that are most like an in-domain text."""

import argparse
from pathlib import Path

from tarjam.commands import add_budget_arguments, add_force_argument, check_table_name, guard_of


def _share(text: str) -> float:
    try:
        share = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        share = 0
    if not 0 < share <= 1:
        raise argparse.ArgumentTypeError("give a share such as 0.25 or 25%")
    return share


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for flag, purpose in {
        "--in-domain": "sentences of the domain, or its pairs in two columns",
        "--pool": "sentences or pairs to select from",
        "--output": "gets the selected lines, best first",
    }.items():
        parser.add_argument(flag, type=Path, required=True, metavar="FILE", help=purpose)
    for flag, purpose in {
        "--dev": "chooses the share (default: a tenth of the in-domain text)",
        "--plot": "perplexity against share: .svg, .png or .pdf (default: OUTPUT.svg)",
        "--scores": "gets each line's cross-entropy difference, in the pool's order",
    }.items():
        parser.add_argument(flag, type=Path, metavar="FILE", help=purpose)
    parser.add_argument("--share", type=_share, help="keep this share instead, such as 0.25")
    parser.add_argument(
        "--side",
        choices=("source", "target", "both"),
        help="the side of the pool's pairs to score (default: all that the in-domain text has)",
    )
    add_force_argument(parser)
    add_budget_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from tarjam.adapt.pool import Job, select

    check_table_name(args.output, "--output")
    check_table_name(args.scores, "--scores")
    job = Job(**{name: getattr(args, name) for name in Job._fields})
    print(select(job, guard_of(args, "plot", "scores")))
