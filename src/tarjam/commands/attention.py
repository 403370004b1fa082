"""Draw where the GRU engine looks as it translates a sentence."""

import argparse
from pathlib import Path

from tarjam.commands import add_force_argument, add_system_arguments, guard_of, system_of
from tarjam.core.errors import TarjamError

_FORMATS = (".png", ".svg", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sentence")
    add_system_arguments(parser)
    parser.add_argument(
        "--output", type=Path, default=Path("attention.png"), help=", ".join(_FORMATS)
    )
    add_force_argument(parser)
    parser.set_defaults(engine="gru")


def run(args: argparse.Namespace) -> None:
    from tarjam.engines.neural.loading import load_engine
    from tarjam.tex.inline import read_line
    from tarjam.translator.translator import trained_model

    if args.engine != "gru":
        raise TarjamError("Only the gru engine has a single attention to draw. Leave --engine out.")
    if args.output.suffix.lower() not in _FORMATS:
        raise TarjamError(f"Give --output a name that ends in one of {', '.join(_FORMATS)}.")
    network = load_engine(trained_model(system_of(args))).network
    from tarjam.engines.neural.trained import Trained

    assert isinstance(network, Trained)
    with guard_of(args).writing(args.output) as draft:
        if not network.plot_attention(read_line(args.sentence), draft):
            raise TarjamError("The GRU cannot translate this sentence. Try a shorter one.")
    print(args.output)
