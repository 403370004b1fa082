"""Score a system, or files of translations made elsewhere, on test sets."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tarjam.commands import (
    add_cluster_argument,
    add_force_argument,
    add_translator_arguments,
    guard_of,
    system_of,
    translator_of,
    whole_number,
)
from tarjam.core.errors import InputError, TarjamError

if TYPE_CHECKING:
    from tarjam.config import Config, Corpus
    from tarjam.core.guard import Guard
    from tarjam.evaluation.held_out import Reading, TestSet
    from tarjam.evaluation.results import Results
    from tarjam.evaluation.trial import Trial


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_translator_arguments(parser)
    add_cluster_argument(parser)
    add_files(parser, "--translations", "score these, not the system; the first is the baseline")
    add_scoring_arguments(parser)


def add_files(parser: argparse.ArgumentParser, flag: str, text: str) -> None:
    parser.add_argument(
        flag, type=Path, nargs="+", action="extend", default=[], metavar="FILE", help=text
    )


def words(text: str) -> list[str]:
    if not (found := list(dict.fromkeys(text.lower().replace(",", " ").split()))):
        raise argparse.ArgumentTypeError("give names with commas between them")
    return found


def add_scoring_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser, "--test", "test sets, in place of the config's")
    parser.add_argument(
        "--source", type=Path, metavar="FILE", help="test sentences, to go with --references"
    )
    add_files(parser, "--references", "references, each with a line for every test sentence")
    parser.add_argument(
        "--metrics",
        type=words,
        metavar="LIST",
        help="from bleu, bleu-1 to bleu-9, bleu-loc, chrf, ter, nist, ribes, letter-error, "
        "word-error",
    )
    parser.add_argument(
        "--tokeniser",
        choices=("intl", "13a", "zh", "char", "none"),
        default="intl",
        help="sacreBLEU's, for BLEU, NIST and RIBES (default: intl)",
    )
    parser.add_argument("--lowercase", action="store_true", help="ignore letter case")
    parser.add_argument(
        "--tokenised",
        action=argparse.BooleanOptionalAction,
        help="whether the test sets are Moses-tokenised, if their punctuation does not show it",
    )
    parser.add_argument(
        "--resamples",
        type=whole_number(100, 100_000),
        default=1000,
        metavar="N",
        help="for intervals and significance (default: 1000)",
    )
    parser.add_argument(
        "--output", type=Path, metavar="DIR", help="a folder for the report and the CSV file"
    )
    add_force_argument(parser)


def run(args: argparse.Namespace) -> None:
    from tarjam.evaluation.held_out import references_alone
    from tarjam.evaluation.results import score_trials
    from tarjam.evaluation.trial import run_trial

    if args.translations and (args.glossary or args.memory or args.terms):
        raise TarjamError("A glossary or a memory cannot change --translations. Leave it out.")
    config = _config(args)
    if args.translations and args.references and not named_tests(args):
        tests = [references_alone(_reading(args))]
    else:
        tests = test_sets_of(args, config)
    metrics = metrics_of(args, config, tests)
    if args.translations:
        name, trials = "translations", _from_files(args.translations, tests, metrics)
    else:
        name, translator = system_of(args).name, translator_of(args, corrections=False)
        trials = [run_trial(translator, tests, {"system": name})]
        _warn_of_overlap(args, config, tests)
    show(score_trials(name, trials, tests, metrics, args.resamples), args.output, guard_of(args))
    if config.pairs and not (args.translations or named_tests(args)):
        from tarjam.evaluation.minimal_pairs import report

        print("", *(report(path, translator.translate) for path in config.pairs), sep="\n")


def named_tests(args: argparse.Namespace) -> list["Corpus"]:
    from tarjam.config import Corpus

    if not args.source:
        return [Corpus(path=path) for path in args.test]
    if args.test or not args.references:
        raise TarjamError("--source needs --references, and takes the place of --test.")
    return [Corpus(source=args.source, target=args.references[0])]


def test_sets_of(args: argparse.Namespace, config: "Config") -> list["TestSet"]:
    from tarjam.evaluation.held_out import read_test_sets

    if not (corpora := named_tests(args) or config.test):
        raise TarjamError(
            f"{system_of(args).name} has no test set. "
            "Name one with --test, or under test: in its config."
        )
    return read_test_sets(config, corpora, _reading(args))


def metrics_of(args: argparse.Namespace, config: "Config", tests: list["TestSet"]) -> list[str]:
    """Return the metrics, having checked all that could stop them from being reported."""
    from tarjam.evaluation.results import check_metrics
    from tarjam.metrics.catalogue import USUAL

    metrics = args.metrics or list(USUAL[config.unit])
    check_metrics(metrics, tests)
    if args.output and (args.output.is_file() or args.output.suffix.lower() in (".html", ".csv")):
        raise InputError(args.output, None, "--output takes a folder, for several files.")
    if args.output:
        from tarjam.evaluation.export import REPORT, SCORES

        for name in (SCORES, REPORT):
            guard_of(args).check_result(args.output / name)
    return metrics


def show(results: "Results", folder: Path | None, guard: "Guard") -> None:
    from tarjam.core import files
    from tarjam.evaluation.terminal import print_results

    print_results(results)
    if folder:
        from tarjam.evaluation.export import REPORT, SCORES, export

        export(results, folder, guard)
        files.write_output([f"\nWrote {folder / REPORT} and {SCORES} beside it.\n".encode()])


def _reading(args: argparse.Namespace) -> "Reading":
    from tarjam.evaluation.held_out import Reading

    further = args.references[1:] if args.source else args.references
    return Reading(further, args.tokeniser, args.lowercase, args.tokenised)


def _config(args: argparse.Namespace) -> "Config":
    from tarjam.config import Config
    from tarjam.pipeline.train import config_of
    from tarjam.store.models import Model

    if (system := system_of(args)).config:
        return config_of(system)
    facts = Model.current(system).manifest
    return Config.model_construct(
        source=facts["source"], target=facts["target"], unit=facts["unit"], train=[]
    )


def _from_files(paths: list[Path], tests: list["TestSet"], metrics: list[str]) -> list["Trial"]:
    from tarjam.evaluation.held_out import short_names
    from tarjam.evaluation.results import check_lengths
    from tarjam.evaluation.trial import Output, Trial

    if len(tests) > 1:
        raise TarjamError("--translations belongs to one test set. Name that one with --test.")
    (test,), trials = tests, []
    for path, name in zip(paths, short_names(paths), strict=True):
        lines = test.read_translations(path)
        check_lengths(metrics, test, lines, path)
        trials.append(Trial({"system": name}, {test.name: Output(lines)}, path.name))
    return trials


def _warn_of_overlap(args: argparse.Namespace, config: "Config", tests: list["TestSet"]) -> None:
    from tarjam.evaluation.held_out import seen_in_training
    from tarjam.store.additions import with_additions

    config = with_additions(config, system_of(args))
    held_out = {part[0].resolve() for part in config.parts(config.test)}
    others = [test for test in tests if test.origin.resolve() not in held_out]
    if others and all(path.exists() for path in config.inputs):
        for name, count in seen_in_training(config, others).items():
            print(
                f"The training corpora have sentences of {name} on {count:,} of their lines, which "
                "flatters the scores. To hold them out, list it under test: in the config.",
                file=sys.stderr,
            )
