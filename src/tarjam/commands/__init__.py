"""The verbs. Each module has `add_arguments` and `run`, and its docstring is its help.

All are imported at every start, so they import what does the work inside `run`.
"""

import argparse
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from tarjam.core.errors import TarjamError
from tarjam.core.project import CHAT_ENGINE, DEFAULT_ENGINE, DEFAULT_SYSTEM, Project, System
from tarjam.core.resources.budget import DEFAULT_MEMORY, Budget, in_bytes, using
from tarjam.engines.chat.settings import SENT, ChatSettings
from tarjam.engines.registry import ENGINES

if TYPE_CHECKING:
    from tarjam.core.guard import Guard
    from tarjam.translator.translator import Translator

_NOT_PLAIN = (
    *(".tmx", ".xlf", ".xliff", ".po", ".pot", ".mo", ".tbx", ".xml", ".json", ".jsonl", ".csv"),
    *(".xlsx", ".xls", ".ods", ".docx", ".pdf", ".html", ".zip", ".tar", ".tgz", ".bz2", ".xz"),
)


def add_system_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--system",
        help="a name under config/, or the path of a YAML file "
        f"(default: the project's only config, or {DEFAULT_SYSTEM})",
    )
    parser.add_argument(
        "--engine", choices=ENGINES, default=DEFAULT_ENGINE, help="what translates prose"
    )
    parser.add_argument(
        "--workdir",
        type=Path,
        metavar="DIR",
        help="the project folder, which holds lm/ and models/",
    )


def add_translator_arguments(parser: argparse.ArgumentParser) -> None:
    add_system_arguments(parser)
    add_chat_arguments(parser)
    parser.add_argument(
        "--glossary",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="terms that win over the model, in two columns; may be repeated",
    )
    parser.add_argument(
        "--terms",
        type=str.lower,
        metavar="REGION",
        help="whose Arabic terms to use: mashriq (the default), maghreb or syria",
    )
    parser.add_argument(
        "--memory",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="translations to reuse for exact matches: TMX, PO, a table or a folder of catalogues",
    )


def add_chat_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--chat-url", metavar="URL", help="such as http://localhost:11434/v1")
    parser.add_argument("--chat-model", metavar="NAME", help="the model, as that server names it")
    parser.add_argument(
        "--chat-send", choices=SENT, help="every sentence (the default), or only those in doubt"
    )


def chat_of(args: argparse.Namespace, is_used: bool) -> ChatSettings | None:
    given = args.chat_url, args.chat_model, args.chat_send
    if any(given) and not is_used:
        raise TarjamError("The --chat options are for the chat engine. Add --engine chat.")
    return ChatSettings.of(system_of(args), *given) if is_used else None


def add_force_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="replace a file that is in the way, keeping a copy"
    )


def guard_of(args: argparse.Namespace, *written: str) -> "Guard":
    """Every file that the command names is an input, but for those under the `written` options."""
    from tarjam.core.guard import Guard

    values = (value for name, value in vars(args).items() if name not in ("output", *written))
    named = (each for value in values for each in (value if isinstance(value, list) else [value]))
    inputs = [path for path in named if isinstance(path, Path)]
    if str(getattr(args, "system", None)).lower().endswith((".yaml", ".yml")):
        inputs.append(Path(args.system))
    return Guard(inputs, args.force)


def check_table_name(path: Path | None, option: str) -> None:
    """Refuse a name that promises something other than lines with tabs between their columns."""
    if path and (suffix := Path(path.name.lower().removesuffix(".gz")).suffix) in _NOT_PLAIN:
        raise TarjamError(
            f"{option} writes plain lines, not a {suffix} file. End {path} with .tsv or .txt."
        )


def _size(text: str) -> int:
    try:
        return in_bytes(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_cluster_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cluster", metavar="ADDRESS", help="work on this dask scheduler")


def add_budget_arguments(parser: argparse.ArgumentParser) -> None:
    add_cluster_argument(parser)
    parser.add_argument(
        "--memory",
        dest="memory_limit",
        type=_size,
        default=DEFAULT_MEMORY,
        metavar="SIZE",
        help="what does not fit waits in TMPDIR (default: 4GB)",
    )


def within_budget(args: argparse.Namespace) -> AbstractContextManager[None]:
    memory, cluster = getattr(args, "memory_limit", None), getattr(args, "cluster", None)
    return using(Budget(memory or DEFAULT_MEMORY, cluster)) if memory or cluster else nullcontext()


def system_of(args: argparse.Namespace) -> System:
    return Project.find(args.workdir).system(args.system, args.engine)


def translator_of(args: argparse.Namespace, corrections: bool = True) -> "Translator":
    from tarjam.translator.translator import Translator

    return Translator.load(
        args.system,
        engine=args.engine,
        workdir=args.workdir,
        glossary=args.glossary,
        memory=args.memory,
        terms=args.terms,
        chat=chat_of(args, args.engine == CHAT_ENGINE),
        corrections=corrections,
    )


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.lstrip("-").isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a whole number from {least:,} to {most:,}")
        return int(text)

    return read
