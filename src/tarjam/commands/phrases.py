"""Extract and score phrases: writes phrase-table.gz and reordering-table.gz."""

import argparse
from pathlib import Path

from tarjam.commands import add_budget_arguments, add_force_argument, guard_of, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("links", type=Path)
    parser.add_argument("--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--max-length", type=whole_number(1, 20), default=7, help="(default: 7)")
    parser.add_argument(
        "--smoothing", choices=("none", "good-turing", "kneser-ney"), default="none"
    )
    parser.add_argument(
        "--min-count", type=whole_number(1, 10**6), default=1, help="leave out rarer pairs"
    )
    parser.add_argument(
        "--significance", action="store_true", help="leave out pairs that chance could have made"
    )
    add_force_argument(parser)
    add_budget_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from tarjam.core.scratch import TemporaryFolder
    from tarjam.corpus.masked import read_tokenised
    from tarjam.smt.align.links import read_links
    from tarjam.smt.phrases.bitext import Aligned
    from tarjam.smt.phrases.score import Scorer, Scoring
    from tarjam.smt.phrases.text import PHRASE_TABLE, REORDERING_TABLE, written

    guard, names = guard_of(args), (PHRASE_TABLE, REORDERING_TABLE)
    for name in names:
        guard.check_result(args.output / name)
    source, target = read_tokenised(args.source, args.target)
    links = read_links(args.links, source.lines, target.lines)
    scoring = Scoring(
        args.max_length,
        args.smoothing,
        min_count=args.min_count,
        significance=args.significance,
        as_text=True,
    )
    corpus = Aligned.of(source.lines, target.lines, links)
    with TemporaryFolder() as drafts:
        for _ in written(Scorer(corpus, source.words, target.words, scoring).parts(), Path(drafts)):
            pass
        for name in names:
            guard.write(args.output / name, Path(drafts, name))
