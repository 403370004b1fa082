"""Translate tokenised text with a moses.ini, taking Moses's flags."""

import argparse
import math
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from tarjam.commands import add_cluster_argument, whole_number
from tarjam.core.errors import InputError, TarjamError

if TYPE_CHECKING:
    from tarjam.smt.decode.ini import Ini
    from tarjam.smt.decode.request import Settings

_MOSES_DEFAULTS = {
    "verbose": 1,
    "threads": 1,
    "search_algorithm": 0,
    "cube_pruning_pop_limit": 1000,
    "distortion_limit": -1,
    "beam_threshold": 1e-5,
    "xml_input": "pass-through",
    "mbr_size": 200,
    "mbr_scale": 1.0,
}
_MOSES_STACK = 200
_POPS_FOR_EACH_KEPT = 5


def _switch(text: str) -> bool:
    if text.lower() not in ("true", "false", "yes", "no", "1", "0"):
        raise argparse.ArgumentTypeError("give true or false")
    return text.lower() in ("true", "yes", "1")


def _threads(text: str) -> int:
    return 0 if text == "all" else whole_number(1, 1024)(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def add(names: str, description: str, **how: Any) -> None:
        # Moses takes each flag with one dash or two.
        flags = [dashes + name for name in names.split() for dashes in ("-", "--")[: len(name)]]
        parser.add_argument(
            *flags, dest=names.split()[0].replace("-", "_"), help=description, **how
        )

    def switch(names: str, description: str) -> None:
        add(names, description, nargs="?", const=True, type=_switch, metavar="BOOL")

    size = whole_number(1, 1_000_000)
    add("config f", "the moses.ini", type=Path)
    add("input-file i", "read this in place of standard input", type=Path)
    add("inputtype", "0, for text", choices=["0"])
    add("threads th", "a number, or all (default: 1)", type=_threads)
    add("verbose v", "0 is silent; 2 prints each translation's features", type=whole_number(0, 9))
    add(
        "search-algorithm",
        "0 fills stacks of size -s; 1 stops at the pop limit",
        type=int,
        choices=(0, 1),
    )
    add(
        "stack s",
        f"hypotheses kept in a stack (default: {_MOSES_STACK} for algorithm 0)",
        type=size,
    )
    add("cube-pruning-pop-limit cbp", "hypotheses tried for a stack (default: 1000)", type=size)
    add("beam-threshold b", "drop what is this much less likely than the best", type=float)
    add(
        "distortion-limit dl", "the longest jump; -1 for no limit", type=whole_number(-1, 1_000_000)
    )
    add(
        "n-best-list", "FILE N [distinct]; a FILE of - is standard output", nargs="+", metavar="ARG"
    )
    add("weight-overwrite", "as in 'LM0= 0.5 Distortion0= 0.3'", nargs="+", metavar="WEIGHTS")
    add(
        "xml-input xi",
        "how to read markup",
        choices=("exclusive", "inclusive", "ignore", "pass-through"),
    )
    add("mbr-size", "hypotheses that -mbr compares (default: 200)", type=whole_number(1, 2000))
    add("mbr-scale", "sharpens their probabilities (default: 1)", type=float)
    switch("mbr minimum-bayes-risk", "choose by minimum Bayes risk")
    switch("output-hypo-score", "print the score before the translation")
    switch("print-alignment-info", "print word links after the translation")
    switch("print-alignment-info-in-n-best", "print word links in the n-best list")
    switch("report-segmentation t", "print each phrase's source span")
    switch("drop-unknown du", "leave unknown words out")
    switch("mark-unknown mu", "write UNK before unknown words")
    switch("show-weights", "print the weights and stop")
    add_cluster_argument(parser)


def _with_sections(args: argparse.Namespace, ini: "Ini") -> argparse.Namespace:
    """Any flag can also be a section of the file; the command line wins."""
    parser = argparse.ArgumentParser(exit_on_error=False, allow_abbrev=False)
    add_arguments(parser)
    merged = argparse.Namespace(**_MOSES_DEFAULTS)
    for section, words in ini.settings.items():
        if f"-{section}" not in parser._option_string_actions:
            raise InputError(ini.path, None, f"the section [{section}] is not supported.")
        try:
            _, extra = parser.parse_known_args([f"-{section}", *words], merged)
        except argparse.ArgumentError as error:
            raise InputError(ini.path, None, f"[{section}]: {error.message}") from None
        if extra:
            raise InputError(ini.path, None, f"[{section}] has too many values.")
    given = {name: value for name, value in vars(args).items() if value is not None}
    return argparse.Namespace(**vars(args) | vars(merged) | given)


def _settings(args: argparse.Namespace, ini: "Ini") -> "Settings":
    from tarjam.smt.decode.loading import table_limit
    from tarjam.smt.decode.request import Settings

    stack, pops = args.stack or 0, args.cube_pruning_pop_limit
    if args.search_algorithm == 0:
        stack = stack or _MOSES_STACK
        pops = stack * _POPS_FOR_EACH_KEPT
    beam = -math.log(min(args.beam_threshold, 1)) if args.beam_threshold > 0 else math.inf
    return Settings(
        pops, stack, args.distortion_limit, table_limit(ini), beam, bool(args.drop_unknown)
    )


def _n_best(words: list[str] | None) -> tuple[str | None, int, bool]:
    match words:
        case None:
            return None, 0, False
        case [name, size, *rest] if (
            size.isdecimal() and int(size) <= 100_000 and rest in ([], ["distinct"])
        ):
            return name, int(size), bool(rest)
    raise TarjamError(
        "Write -n-best-list FILE N, or -n-best-list FILE N distinct, with N up to 100,000."
    )


def run(args: argparse.Namespace) -> None:
    from tarjam.core import files
    from tarjam.smt.decode.ini import read_ini
    from tarjam.smt.decode.loading import load_decoder
    from tarjam.smt.decode.moses_output import MosesOutput
    from tarjam.translator.moses_session import Session

    if not args.config:
        raise TarjamError("Name the model with -f moses.ini.")
    ini = read_ini(args.config)
    args = _with_sections(args, ini)
    ini.set_weights(args.weight_overwrite or [])
    output = MosesOutput(
        ini,
        score=bool(args.output_hypo_score),
        alignment=bool(args.print_alignment_info),
        alignment_in_list=bool(args.print_alignment_info_in_n_best),
        segmentation=bool(args.report_segmentation),
        mark_unknown=bool(args.mark_unknown),
    )
    if args.show_weights:
        print(*output.weights(), sep="\n")
        return
    list_name, listed, distinct = _n_best(args.n_best_list)
    with ExitStack() as opened:
        source: Any = (
            opened.enter_context(args.input_file.open("rb"))
            if args.input_file
            else sys.stdin.buffer
        )
        best: BinaryIO | None = sys.stdout.buffer
        lists = None
        if list_name == "-":
            best, lists = None, best
        elif list_name:
            if Path(list_name).resolve() in [
                p.resolve() for p in (args.input_file, args.config) if p
            ]:
                raise InputError(
                    list_name, None, "this is an input. Name another file for the list."
                )
            lists = opened.enter_context(Path(list_name).open("wb"))
        session = Session(
            load_decoder(ini, _settings(args, ini)),
            output,
            xml=args.xml_input,
            threads=args.threads or None,
            listed=listed,
            distinct=distinct or bool(args.mbr),
            mbr_size=args.mbr_size if args.mbr else 0,
            mbr_scale=args.mbr_scale,
            verbosity=args.verbose,
        )
        session.run(source, str(args.input_file or files.INPUT), best, lists)
