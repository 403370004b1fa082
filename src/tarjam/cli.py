"""The `tarjam` command. Each verb is a module of `tarjam.commands`, which doit's tasks share."""

import argparse
import atexit
import errno
import gc
import importlib
import io
import os
import pkgutil
import re
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from types import ModuleType

from tarjam import commands
from tarjam.core.errors import TarjamError

_WRITTEN = ("output", "doubts", "plot", "scores", "workdir")  # options that name what is written
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_CURES = {
    errno.ENOSPC: " Free some space, and run the command again.",
    errno.EDQUOT: " Free some space, and run the command again.",
    errno.EFBIG: " Raise the limit on a file's size (ulimit -f), or use another disk.",
}


def verbs() -> dict[str, ModuleType]:
    names = (found.name for found in pkgutil.iter_modules(commands.__path__))
    return {name: importlib.import_module(f"tarjam.commands.{name}") for name in names}


def parser_for(verb: str, module: ModuleType, program: str = "tarjam") -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        f"{program} {verb}", description=module.__doc__, allow_abbrev=False
    )
    module.add_arguments(parser)
    return parser


def _interrupt_again(ignored: "sys.UnraisableHookArgs") -> None:
    """Python drops an interrupt that lands in a destructor or a callback, as Numba has many."""
    if ignored.exc_type is KeyboardInterrupt:
        threading.Timer(0.05, signal.raise_signal, [signal.SIGTERM]).start()
    else:
        sys.__unraisablehook__(ignored)


def perform(module: ModuleType, args: argparse.Namespace) -> int:
    """Run a verb and return its exit status."""

    def work() -> None:
        with commands.within_budget(args):
            module.run(args)

    prepare_process()
    return status_of(work)


def prepare_process() -> None:
    # A kill should unwind as Ctrl-C does, so that nothing half-written stays.
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.unraisablehook = _interrupt_again
    # Windows gives a redirected stream a code page that has no Arabic.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding.lower() != "utf-8":
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Libraries and models are many lasting objects, which would be walked again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def status_of(work: Callable[[], object]) -> int:
    """Do some work. What the user can mend is one message."""
    try:
        work()
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("Interrupted. Run the same command again to carry on.", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except TarjamError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        cure = _CURES.get(error.errno or 0, "")
        place = f"{error.filename}: " if error.filename else ""
        print(f"{place}{error.strerror or error}.{cure}", file=sys.stderr)
        return 1
    return 0


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    known = verbs()
    if arguments and arguments[0] in known:
        module = known[arguments[0]]
        parser = parser_for(arguments[0], module)
        for flag in filter(re.compile("-[a-z][a-z-]+").fullmatch, arguments):
            # Otherwise Moses's -include-lhs would be read as -i nclude-lhs.
            if flag not in parser._option_string_actions and arguments[0] == "decode":
                parser.error(f"{flag} is not supported")
        args = parser.parse_intermixed_args(arguments[1:])
        for name in _WRITTEN:
            if str(getattr(args, name, None)) == "-":
                parser.error(f"--{name} takes the name of a file or folder, and - is none")
        sys.exit(perform(module, args))
    parser = argparse.ArgumentParser(
        "tarjam", description="Translate mathematics and other specialised text."
    )
    listing = parser.add_subparsers(metavar="VERB", required=True)
    for verb, module in known.items():
        listing.add_parser(verb, help=module.__doc__)
    parser.parse_args(arguments)


def decode() -> None:
    """`tarjam decode` as one word, for scripts such as mert-moses.pl that take a program's path."""
    main(["decode", *sys.argv[1:]])
