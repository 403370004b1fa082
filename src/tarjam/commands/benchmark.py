"""Time each stage on a system's corpus, beside Moses's programs where they are installed."""

import argparse
from pathlib import Path

from tarjam.commands import add_system_arguments, system_of
from tarjam.core.errors import TarjamError

_JOBS = ("tokenise", "lm", "align", "phrases", "decode", "train", "start")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "jobs", nargs="*", metavar="JOB", help=f"of {', '.join(_JOBS)} (default: all)"
    )
    add_system_arguments(parser)
    parser.add_argument(
        "--gold",
        type=Path,
        metavar="FILE",
        help="tokenised pairs and their links (0-0 1?2), to score alignment",
    )


def run(args: argparse.Namespace) -> None:
    from dataclasses import replace

    from tarjam.engines.moses.programs import scratch_folder
    from tarjam.evaluation.benchmark import decoding, stages, whole
    from tarjam.evaluation.benchmark.bench import Bench
    from tarjam.pipeline.train import config_of

    functions = (
        stages.tokenising,
        stages.language_model,
        stages.alignment,
        stages.phrases,
        decoding.decoding,
        whole.training,
        whole.start,
    )
    jobs = dict(zip(_JOBS, functions, strict=True))
    if unknown := set(args.jobs) - jobs.keys():
        raise TarjamError(f"There is no benchmark {min(unknown)}. Choose from {', '.join(_JOBS)}.")
    if args.engine != "phrase":
        raise TarjamError("This times the phrase-based engine. `compare` times the others.")
    system = system_of(args)
    config = config_of(system)
    print("| job | tarjam | peer | ratio |\n|---|---|---|---|")
    for name in args.jobs or _JOBS:
        with scratch_folder() as folder:
            # Its stages are kept apart, so that a training cannot tidy them away.
            for row in jobs[name](
                Bench(config, replace(system, engine="benchmark"), folder, args.gold)
            ):
                print(f"| {' | '.join(row)} |", flush=True)
