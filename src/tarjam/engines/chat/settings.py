"""Which chat model to ask, and whether it may be sent the key."""

import ipaddress
import os
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from tarjam.core.errors import TarjamError
from tarjam.core.project import System

if TYPE_CHECKING:
    from tarjam.config import Chat

KEY, URL = "TARJAM_CHAT_KEY", "TARJAM_CHAT_URL"
SENT = ("all", "doubtful")


@dataclass(frozen=True)
class ChatSettings:
    url: str
    model: str
    send: str = "all"  # or "doubtful", or "none" where it is asked only on request
    is_confirmed: bool = True  # the user named the address, and not just a config

    def __post_init__(self) -> None:
        _check(self.url)

    @property
    def key(self) -> str:
        """A config may be a stranger's, so an address that only it names is never sent the key."""
        key = os.environ.get(KEY, "").strip() if self.is_confirmed else ""
        if not (key.isascii() and key.isprintable()):
            raise TarjamError(f"{KEY} holds a character that no key has. Copy the key again.")
        return key

    @classmethod
    def of(
        cls,
        system: System,
        url: str | None = None,
        model: str | None = None,
        send: str | None = None,
    ) -> "ChatSettings":
        from tarjam.config import read_config

        written = (
            read_config(system.config).chat if system.config and system.config.exists() else None
        )
        return cls.choose(written, url, model, send)

    @classmethod
    def choose(
        cls,
        written: "Chat | None",
        url: str | None = None,
        model: str | None = None,
        send: str | None = None,
    ) -> "ChatSettings":
        named = url or os.environ.get(URL)
        url, model = (
            named or (written and written.url) or "",
            model or (written and written.model) or "",
        )
        if not url or not model:
            raise TarjamError(
                "The chat engine needs an address and a model, such as "
                "--chat-url http://localhost:11434/v1 --chat-model NAME."
            )
        send = send or (written.send if written else "all")
        return cls(url.rstrip("/").removesuffix("/chat/completions"), model, send, bool(named))

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        with suppress(ValueError):
            return ipaddress.ip_address(host).is_loopback
        return host == "localhost"


def _check(url: str) -> None:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.username or parts.password or parts.query:
            raise TarjamError(
                f"Give the chat address with no password or query. A key goes in {KEY}."
            )
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return
    raise TarjamError("The chat address must be like http://localhost:11434/v1.")
