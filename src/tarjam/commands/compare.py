"""Train and score variants of a system; its own model stays as it is."""

import argparse
from typing import TYPE_CHECKING

from tarjam.commands import (
    add_chat_arguments,
    add_system_arguments,
    chat_of,
    guard_of,
    system_of,
    whole_number,
)
from tarjam.commands.evaluate import (
    add_scoring_arguments,
    metrics_of,
    named_tests,
    show,
    test_sets_of,
    words,
)
from tarjam.core.errors import TarjamError

if TYPE_CHECKING:
    from tarjam.config import Config
    from tarjam.evaluation.grid import Axis


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_system_arguments(parser)
    for flag, text in (
        ("--orders", "n-gram orders of the LM, such as 2,3,4,5"),
        ("--lm-tools", "from tarjam, lmplz, irstlm"),
        ("--corpora", "the config's corpora by domain: general, in, all"),
        ("--adaptation", "none, auto, or methods joined by +"),
        ("--engines", "from phrase, transformer, gru, pretrained, chat, rules"),
    ):
        parser.add_argument(flag, type=words, metavar="LIST", help=text)
    # Not KEY=VALUE, which doit takes for a variable of its own.
    for flag, count, names, text in (
        ("--corpus", "+", ("NAME", "FILE"), "train a variant on these files"),
        ("--vary", 2, ("KEY", "LIST"), "try any config key, such as phrases.max_length 3,7"),
        ("--set", 2, ("KEY", "VALUE"), "change a config key in every variant"),
    ):
        parser.add_argument(
            flag,
            nargs=count,
            action="append",
            default=[],
            metavar=names,
            help=f"{text}; may be repeated",
        )
    parser.add_argument(
        "--baseline",
        type=whole_number(1, 1000),
        default=1,
        metavar="ROW",
        help="the variant that the others are tested against (default: the first)",
    )
    add_chat_arguments(parser)
    add_scoring_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from tarjam.evaluation.experiment import keeping_out, run_grid
    from tarjam.evaluation.grid import as_label, make_grid, read_value
    from tarjam.evaluation.results import score_trials, title
    from tarjam.evaluation.trial import Trial
    from tarjam.pipeline.corrections import with_corrections
    from tarjam.pipeline.train import config_of, plan_model
    from tarjam.store.additions import with_additions

    system = system_of(args)
    config = with_corrections(with_additions(config_of(system), system), system)
    if config.missing_downloads:
        plan_model(config, system)  # refuses, and says how to fetch them
    fixed = {key: read_value(value) for key, value in args.set}
    grid = make_grid(config, args.engine, _axes(args, config), fixed)
    chat = chat_of(args, any(variant.engine == "chat" for variant in grid.variants))
    if args.baseline > len(grid.variants):
        raise TarjamError(f"--baseline is a row from 1 to {len(grid.variants)}.")
    tests = test_sets_of(args, config)
    metrics = metrics_of(args, config, tests)
    if named := named_tests(args):
        grid = keeping_out(grid, named, tests)
    outcomes = run_grid(system, grid, tests, chat)
    if trials := [outcome for outcome in outcomes if isinstance(outcome, Trial)]:
        baseline = next((n for n, t in enumerate(trials) if t is outcomes[args.baseline - 1]), 0)
        settings = {key: as_label(value) for key, value in grid.fixed.items()}
        results = score_trials(
            system.name, trials, tests, metrics, args.resamples, baseline, settings
        )
        guard = guard_of(args)
        guard.force |= not args.output  # the folder under models/ is tarjam's own
        show(results, args.output or system.models / "comparison", guard)
    if failures := [
        f"No result for {title(variant.labels)}: {outcome}"
        for variant, outcome in zip(grid.variants, outcomes, strict=True)
        if not isinstance(outcome, Trial)
    ]:
        raise TarjamError("\n".join(failures))


def _axes(args: argparse.Namespace, config: "Config") -> list["Axis"]:
    from tarjam.evaluation.grid import ENGINE, Axis, adaptation_axis, corpora_axis, listed

    def axis(name: str, key: str, values: list[str] | None) -> list[Axis]:
        return [Axis(name, key, {value: value for value in values})] if values else []

    axes = axis(ENGINE, ENGINE, args.engines)
    if args.corpora or args.corpus:
        axes.append(corpora_axis(config, args.corpora or [], args.corpus))
    if args.adaptation:
        axes.append(adaptation_axis(args.adaptation))
    axes += axis("LM tool", "backends.lm", args.lm_tools) + axis("order", "lm.order", args.orders)
    for key, values in args.vary:
        short = key.rpartition(".")[2]
        axes.append(listed(key if short in [a.name for a in axes] else short, key, values))
    if axes:
        return axes
    if config.unit == "character":
        reranking = axis("rerank", "transliterate.rerank", ["false", "true"])
        return axis(ENGINE, ENGINE, ["rules", "phrase"]) + reranking
    return axis("order", "lm.order", ["2", "3", "4", "5"])
