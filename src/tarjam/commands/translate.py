"""Translate documents, or standard input line by line; trains the system first if need be."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tarjam.commands import (
    add_cluster_argument,
    add_translator_arguments,
    check_table_name,
    system_of,
    translator_of,
)
from tarjam.commands.formula import add_notation_arguments, notation_options
from tarjam.core.errors import TarjamError
from tarjam.notation.options import NotationOptions
from tarjam.segment import as_written

if TYPE_CHECKING:
    from tarjam.translator.doubts import PlacedDoubt
    from tarjam.translator.translator import Translator


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="a document, folder or archive"
    )
    add_translator_arguments(parser)
    add_cluster_argument(parser)
    parser.add_argument(
        "--output",
        help="a file for one file; a folder for a document of several, or several documents",
    )
    parser.add_argument("--pdf", action="store_true", help="also compile the translation")
    parser.add_argument(
        "--bilingual", action="store_true", help="set source and translation together"
    )
    parser.add_argument(
        "--doubts", type=Path, metavar="FILE", help="list the doubtful sentences in a TSV file"
    )
    parser.add_argument("--review", action="store_true", help="highlight the doubtful sentences")
    parser.add_argument("--no-emphasis", action="store_true", help="drop italics and bold")
    parser.add_argument(
        "--force", action="store_true", help="start afresh, keeping a copy of an edited output"
    )
    parser.add_argument(
        "--keep-edits",
        action="store_true",
        help="save the output's edited sentences as corrections",
    )
    parser.add_argument(
        "--trust",
        action="store_true",
        help="with --pdf: let the document read any file and run Lua",
    )
    parser.add_argument(
        "--root", type=Path, metavar="DIR", help="the document's folder, if above its main file"
    )
    add_notation_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from tarjam.documents.formats import check_file
    from tarjam.translator.doubts import check_table, write_table

    # Training can take minutes, so a slip of the keyboard is reported first.
    _check_options(args)
    if not args.files and (sys.stdin.isatty() or args.output or args.pdf):
        raise TarjamError("Name a file to translate, such as examples/paper.tex.")
    for path in args.files:
        check_file(path)
    if args.doubts:
        check_table_name(args.doubts, "--doubts")
        check_table(args.doubts)
    if args.keep_edits and args.force:
        raise TarjamError("--force sets the edits aside, so --keep-edits has none. Drop one.")
    notation = notation_options(args)
    translator = translator_of(args)
    doubts = (_translate_files if args.files else _translate_input)(args, translator, notation)
    if args.doubts:
        write_table(args.doubts, doubts)
    # A neural engine says how often it fell back on the phrase-based one.
    remarks = translator.engine.remarks()
    sys.stderr.writelines(f"{remark}.\n" for remark in remarks)


def _check_options(args: argparse.Namespace) -> None:
    """Refuse an option that would do nothing."""
    for_files = ("bilingual", "no_emphasis", "keep_edits", "root", "force")
    if not args.files and (given := [name for name in for_files if getattr(args, name)]):
        flag = f"--{given[0].replace('_', '-')}"
        raise TarjamError(f"{flag} does nothing to standard input. Name a file, or leave it out.")
    if args.trust and not args.pdf:
        raise TarjamError("--trust does nothing unless the document is compiled. Add --pdf.")
    if args.root and not any(path.suffix.lower() in (".tex", ".ltx") for path in args.files):
        raise TarjamError("--root is the folder of a .tex file, and none is named. Leave it out.")


def _translate_input(
    args: argparse.Namespace, translator: "Translator", notation: NotationOptions
) -> list["PlacedDoubt"]:
    from tarjam.core import files
    from tarjam.documents.doubts import signed
    from tarjam.languages.table import code_pages
    from tarjam.translator.doubts import PlacedDoubt, summary

    text = files.read_input(code_pages(translator.source, translator.target))
    answers = [best for (best,) in translator.answers(files.split_lines(text))]
    lines = [as_written(signed((text,), own)) if args.review else text for text, own in answers]
    doubts = [
        PlacedDoubt(str(files.INPUT), line, doubt)
        for line, answer in enumerate(answers, 1)
        for doubt in answer.doubts
    ]
    if notation.changes_anything:
        from tarjam.translator.notation import ArabicNotation

        lines, report = ArabicNotation(notation, translator.target).rewrite_lines(
            lines, files.INPUT
        )
        sys.stderr.writelines(f"{line}\n" for line in report)
    files.write_output(f"{line}\n".encode() for line in lines)
    sys.stderr.writelines(f"{line}\n" for line in summary(doubts))
    return doubts


def _translate_files(
    args: argparse.Namespace, translator: "Translator", notation: NotationOptions
) -> list["PlacedDoubt"]:
    from tarjam.translator.documents import translate_document

    output = Path(args.output) if args.output else None
    if output and (len(args.files) > 1 or args.output.endswith(("/", "\\"))):
        output.mkdir(parents=True, exist_ok=True)
    options = replace(
        translator.document_options(args.force, args.keep_edits),
        output=output,
        pdf=args.pdf,
        bilingual=args.bilingual,
        review=args.review,
        emphasis=not args.no_emphasis,
        trusted=args.trust,
        root=args.root,
        notation=notation,
    )
    assert options.guard
    options.guard.protect([*args.files, *filter(None, [system_of(args).config])])
    if args.doubts:
        options.guard.check_place(args.doubts)
        options.guard.claim(args.doubts, Path("--doubts"))
    doubts: list[PlacedDoubt] = []
    for path in args.files:
        print((report := translate_document(path, translator, options)).summary())
        doubts += report.doubts
    return doubts
