"""Tokenise standard input as Moses's tokenizer.perl does."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-l", "--language", default="en", help="(default: en)")
    parser.add_argument("-a", "--aggressive", action="store_true", help="split words at hyphens")
    parser.add_argument(
        "--no-escape", action="store_true", help="leave & | < > ' \" [ ] as they are"
    )


def run(args: argparse.Namespace) -> None:
    from tarjam.core import files
    from tarjam.languages.moses import MosesTokeniser

    tokeniser = MosesTokeniser(args.language, args.aggressive, not args.no_escape)
    lines = map(tokeniser.line, files.stream_input())
    files.write_output(f"{line}\n".encode() for line in lines)
