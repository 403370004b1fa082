"""Write a model's tables and LMs as Moses's text files, so that `moses -f moses.ini` runs it."""

import argparse

from tarjam.commands import add_system_arguments, system_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_system_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from tarjam.core.errors import TarjamError
    from tarjam.smt.decode.export import export
    from tarjam.smt.decode.ini import read_ini
    from tarjam.store.models import INI
    from tarjam.translator.translator import trained_model

    ini = trained_model(system_of(args)).folder / INI
    if not ini.exists():
        raise TarjamError("Only the phrase-based engine has Moses's files. Leave --engine out.")
    print(*export(read_ini(ini)), ini, sep="\n")
