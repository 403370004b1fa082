"""Opening the port, and running the application on it."""

import asyncio
import contextlib
import gc
import logging
import os
import socket
import sys

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from tarjam.core.errors import TarjamError
from tarjam.core.project import System
from tarjam.core.scratch import sweep_temporary
from tarjam.documents.latex.sandbox import is_sandboxed
from tarjam.server import limits
from tarjam.server.app import create_app
from tarjam.server.edition import Load
from tarjam.server.guard import is_loopback
from tarjam.server.systems import Systems

SHORTEST_TOKEN = 12
_MAKE_ONE = "python -c 'import secrets; print(secrets.token_urlsafe())' makes one."
_GOODBYE_SECONDS = 5


class Impatient(H11Protocol):
    """uvicorn waits for ever for the rest of a request's headers."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_request()

    def on_response_complete(self) -> None:
        self._await_request()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._timer:
            self._timer.cancel()

    def _await_request(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(limits.HEADER_SECONDS, self._give_up, self.cycle)

    def _give_up(self, last: object) -> None:
        if self.cycle is last:
            self.transport.close()


def serve(system: System, load: Load, host: str, port: int, token: str | None) -> None:
    check_token(host, token)
    sweep_temporary()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("tarjam").setLevel(logging.INFO)
    # Training can take minutes, so a port that is taken is reported first.
    with _bound(host, port) as listener:
        config = uvicorn.Config(
            create_app(Systems(system, load), token),
            log_level="warning",
            access_log=False,  # it would hold the texts and keys that come in queries
            http=Impatient,  # httptools would read headers of any size
            h11_max_incomplete_event_size=limits.HEADER_BYTES,
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=_GOODBYE_SECONDS,
        )
        # Otherwise each full collection walks all of the model's words, while requests wait.
        gc.collect()
        gc.freeze()
        listener.listen(config.backlog)
        shown = f"[{host}]" if ":" in host else host
        address = f"http://{shown}:{listener.getsockname()[1]}"
        print(
            f"Serving {system.name} at {address} (API: {address}/docs). Ctrl-C stops.", flush=True
        )
        if not is_sandboxed():
            print("bubblewrap is not available, so no PDFs will be made.", file=sys.stderr)
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def check_token(host: str, token: str | None) -> None:
    if token is None and not is_loopback(host):
        raise TarjamError(
            f"Other machines could reach {host or 'every address'}, so the server needs a token. "
            f"Set TARJAM_TOKEN, or give --token. {_MAKE_ONE}"
        )
    if token is not None and (
        len(token) < SHORTEST_TOKEN or not all("!" <= letter <= "~" for letter in token)
    ):
        raise TarjamError(
            f"A token needs {SHORTEST_TOKEN} or more ASCII characters, and no space. {_MAKE_ONE}"
        )


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":  # on Windows it would let two servers share the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise TarjamError(
            f"Cannot listen on {host}, port {port} ({error.strerror}). "
            "Choose another --host or --port."
        ) from None
    return listener
