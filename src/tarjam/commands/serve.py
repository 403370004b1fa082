"""Serve the REST API and the page for post-editing; trains the system first if need be."""

import argparse
import os
from dataclasses import replace
from functools import partial

from tarjam.commands import add_translator_arguments, chat_of, system_of, whole_number
from tarjam.core.project import CHAT_ENGINE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_translator_arguments(parser)
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on (default: 127.0.0.1); any but loopback needs a token",
    )
    parser.add_argument(
        "--port",
        type=whole_number(0, 65_535),
        default=8000,
        help="the port (default: 8000); 0 takes a free one",
    )
    parser.add_argument(
        "--token", help="what clients must send; TARJAM_TOKEN keeps it out of the list of processes"
    )


def run(args: argparse.Namespace) -> None:
    from tarjam.server.listening import serve
    from tarjam.translator.translator import Translator

    token = args.token or os.environ.get("TARJAM_TOKEN") or None
    chat = chat_of(args, args.engine == CHAT_ENGINE or bool(args.chat_url))
    if chat and args.engine != CHAT_ENGINE:
        chat = replace(chat, send="none")
    load = partial(
        Translator, glossaries=args.glossary, memories=args.memory, terms=args.terms, chat=chat
    )
    serve(system_of(args), load, args.host, args.port, token)
