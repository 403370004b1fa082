"""What stands before every request: who may ask, from where, how much and how many at once."""

import asyncio
import hmac
import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, QueryParams
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tarjam.server import limits
from tarjam.server.refusal import Refusal, answer

_PAGES = ("/", "/docs")
# These hold nothing of the user's, or have an address that cannot be guessed.
_PUBLIC = (*_PAGES, "/openapi.json", "/health", "/languages", "/frontend/settings")
_PUBLIC_FOLDERS = ("/static/", "/static-offline-docs/", "/download_file/")
# LibreTranslate's clients put their key in the body, so these routes call `require_token`.
_KEY_IN_BODY = ("/translate", "/translate_file", "/detect", "/suggest")
# With a token, which no browser sends unasked, the pages of other sites may call these.
_SHARED = (*_KEY_IN_BODY, "/languages", "/frontend/settings")
_UPLOADS = ("/translate_file", "/documents")
_NO_TOKEN = "This server needs its token. Send `Authorization: Bearer TOKEN`, or `api_key`."

# MathML lays out its tables with style attributes, and Swagger's page starts with an inline script.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
)
_DOCS_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-inline'"
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def require_token(request: Request, given: object) -> None:
    token = request.scope["awaited_token"]
    if token and not _matches(given, token):
        raise Refusal(401, _NO_TOKEN)


def _matches(given: object, token: str) -> bool:
    return isinstance(given, str) and hmac.compare_digest(
        given.encode(errors="replace"), token.encode()
    )


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token, self._in_progress = app, token, set[_Body]()
        self.silent: dict[_Body, asyncio.Timeout] = {}  # the bodies that are waited for
        self._shared = CORSMiddleware(self._guarded, ["*"], ["GET", "POST"], ["Authorization"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        scope["has_token"] = bool(self._token)
        await (self._shared if self._is_shared(scope) else self._guarded)(scope, receive, send)

    def _is_shared(self, scope: Scope) -> bool:
        path = scope["path"]
        return bool(self._token) and (path in _SHARED or path.startswith("/download_file/"))

    async def _guarded(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, headers = scope["path"], Headers(scope=scope)
        most = limits.UPLOAD_BYTES if path in _UPLOADS else limits.REQUEST_BYTES
        body = _Body(receive, most, self)
        policy = (_DOCS_POLICY if path == "/docs" else _POLICY).encode()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = [*_HEADERS, (b"content-security-policy", policy)]
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        try:
            self._check_site(scope, headers)
            self._check_token(scope, headers)
            _check_size(int(headers.get("content-length", 0)), most)
            # A request takes a place only once it has all come, so a stalled one holds none.
            has_body = "transfer-encoding" in headers or int(headers.get("content-length", 0))
            if not has_body and path != "/health":
                self.admit(body)
        except Refusal as refusal:
            return await answer(refusal)(scope, receive, send_with_headers)
        try:
            await self._app(scope, body, send_with_headers)
        finally:
            self._in_progress.discard(body)

    def admit(self, body: "_Body") -> None:
        if body not in self._in_progress and len(self._in_progress) >= limits.REQUESTS:
            raise Refusal(429, f"{limits.REQUESTS} requests are in progress. Try again.")
        self._in_progress.add(body)

    def _check_site(self, scope: Scope, headers: Headers) -> None:
        host = headers.get("host", "localhost")
        # Another site can point its own name at this machine, and then counts as our origin.
        if not self._token and not is_loopback(_host_name(host)):
            raise Refusal(403, "Without a token, this server answers only to localhost.")
        if site := headers.get("sec-fetch-site"):
            is_foreign = site not in ("same-origin", "none")
        else:
            origin = headers.get("origin")
            is_foreign = origin is not None and origin.partition("://")[2] != host
        is_link = (
            scope["method"] == "GET"
            and scope["path"] in _PAGES
            and headers.get("sec-fetch-dest") == "document"
        )
        if is_foreign and not is_link and not self._is_shared(scope):
            raise Refusal(403, "Requests from the pages of other sites are refused.")

    def _check_token(self, scope: Scope, headers: Headers) -> None:
        scope["awaited_token"], path = None, scope["path"]
        if not self._token or path in _PUBLIC or path.startswith(_PUBLIC_FOLDERS):
            return
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            given = QueryParams(scope["query_string"]).get("api_key", "")
        if not _matches(given.strip(), self._token):
            if path not in _KEY_IN_BODY:
                raise Refusal(401, _NO_TOKEN)
            scope["awaited_token"] = self._token


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise Refusal(413, f"The request is over {most // 1_000_000} MB. Send it in parts.")


class _Body:
    """Counts a body as it comes, since a chunked one does not state its length."""

    def __init__(self, receive: Receive, most: int, guard: Guard) -> None:
        self._receive, self._most, self._guard = receive, most, guard
        self._size, self._is_whole = 0, False

    async def __call__(self) -> Message:
        if self._is_whole:
            return await self._receive()
        silent = self._guard.silent
        try:
            async with asyncio.timeout(limits.BODY_SECONDS) as patience:
                silent[self] = patience
                # Whoever has kept silent longest makes room.
                oldest = silent.pop(next(iter(silent))) if len(silent) > limits.REQUESTS else None
                if oldest and not oldest.expired():
                    oldest.reschedule(0)
                message = await self._receive()
        except TimeoutError:
            raise Refusal(408, "The rest of the request never came. Send it again.") from None
        finally:
            silent.pop(self, None)
        self._size += len(message.get("body", b""))
        self._is_whole = not message.get("more_body")
        _check_size(self._size, self._most)
        if self._is_whole:
            self._guard.admit(self)
        return message
