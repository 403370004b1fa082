"""One request of the OpenAI chat-completions protocol, with its retries and its failures."""

import json
import re
import threading
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

import httpx

from tarjam.core.errors import TarjamError
from tarjam.engines.chat.settings import KEY, URL, ChatSettings

CUT_OFF, REFUSED = "the answer was cut off", "the model refused"
TOO_LONG = "the request was too long for the model's context"

Message = dict[str, str]

_TRIES, _FIRST_WAIT, _LONGEST_WAIT = 5, 0.5, 120  # seconds
_TIMEOUT = httpx.Timeout(600, connect=10)  # a laptop's model may take minutes to answer
_LARGEST_ANSWER = 4 << 20  # bytes
_PASSING = (408, 409, 429, 500, 502, 503, 504, 529)
_ABOUT_CONTEXT = re.compile(
    "context.(?:length|size|window)|too (?:long|many tokens)", re.IGNORECASE
)
# Some servers leave out the tag that opens it.
_REASONING = re.compile(
    r"\A.*</(?:think|thinking|reasoning)>|<(?:think|thinking|reasoning)>.*", re.DOTALL
)


class Reply(NamedTuple):
    text: str
    fault: str = ""


class ChatClient:
    def __init__(self, settings: ChatSettings) -> None:
        self.settings = settings
        self.requests = self.tokens_sent = self.tokens_received = 0
        self._counting = threading.Lock()
        headers = {"Authorization": f"Bearer {settings.key}"} if settings.key else {}
        # No redirect is followed, and no proxy is used for this machine.
        self._http = httpx.Client(
            headers=headers, timeout=_TIMEOUT, trust_env=not settings.is_local
        )
        self._refused: set[str] = set()  # parameters that this server has said it lacks

    def complete(
        self, messages: list[Message], most_tokens: int, stopped: threading.Event
    ) -> Reply:
        problem = ""
        for tried in range(_TRIES):
            wait, body = _FIRST_WAIT * 2**tried, self._body(messages, most_tokens)
            try:
                response, content = self._post(body)
            except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
                raise self._failure(
                    f"cannot be reached ({error})", "Start it, or check the address."
                ) from None
            except httpx.HTTPError as error:
                problem = f"did not answer ({type(error).__name__})"
            else:
                if response.is_success:
                    return self._reply(content)
                status, said = response.status_code, _error_of(content)
                problem = f"answered {status}: {said}"
                if status in (400, 413, 422, 500) and (
                    status == 413 or _ABOUT_CONTEXT.search(said)
                ):
                    return Reply("", TOO_LONG)
                if status == 400 and "content_filter" in said:
                    return Reply("", REFUSED)
                if status == 400 and (
                    names := {n for n in ("max_tokens", "temperature") if n in said and n in body}
                ):
                    self._refused |= names
                    continue
                if status not in _PASSING or "insufficient_quota" in said:
                    raise self._failure(problem, self._cure(status))
                wait = max(wait, _retry_after(response.headers))
            if wait > _LONGEST_WAIT or tried == _TRIES - 1 or stopped.wait(wait):
                break
        raise self._failure(problem, "Try again later: the answers so far are kept.")

    def _body(self, messages: list[Message], most_tokens: int) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        body = {"model": self.settings.model, "messages": messages, limit: most_tokens}
        return body if "temperature" in self._refused else body | {"temperature": 0}

    def _post(self, body: dict[str, Any]) -> tuple[httpx.Response, bytes]:
        content = bytearray()
        with self._http.stream(
            "POST", f"{self.settings.url}/chat/completions", json=body
        ) as response:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > _LARGEST_ANSWER:
                    raise self._failure("sent an answer of over 4 MB", "Check the address.")
        return response, bytes(content)

    def _reply(self, content: bytes) -> Reply:
        try:
            answer = json.loads(content)
            choice, usage = answer["choices"][0], answer.get("usage") or {}
            message, ending = choice["message"], choice.get("finish_reason")
            text = message.get("content") or ""
            text = text if isinstance(text, str) else "".join(part.get("text", "") for part in text)
            with self._counting:
                self.requests += 1
                self.tokens_sent += usage.get("prompt_tokens") or 0
                self.tokens_received += usage.get("completion_tokens") or 0
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._failure("did not send a chat completion", self._cure(404)) from None
        if message.get("refusal") or ending == "content_filter":
            return Reply("", REFUSED)
        text = self._without_key(_REASONING.sub("", text)).encode(errors="replace").decode()
        return Reply(text.strip(), CUT_OFF if ending == "length" else "")

    def _cure(self, status: int) -> str:
        if status not in (401, 403):
            return "Check the model's name, and the address, which usually ends in /v1."
        if self.settings.is_confirmed:
            return f"Put the right key in {KEY}."
        return f"{KEY} is sent only to an address that you give with --chat-url or {URL}."

    def _failure(self, problem: str, cure: str) -> TarjamError:
        problem = "".join(filter(str.isprintable, self._without_key(problem)))[:300].rstrip(".")
        return TarjamError(f"The chat server at {self.settings.url} {problem}. {cure}")

    def _without_key(self, text: str) -> str:
        """A server may quote the key back."""
        return text.replace(self.settings.key, "[key]") if len(self.settings.key) > 7 else text


def _error_of(content: bytes) -> str:
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        error = json.loads(content)["error"]
        return (
            error
            if isinstance(error, str)
            else f"{error['message']} ({error.get('code') or error.get('type')})"
        )
    return " ".join(content.decode(errors="replace").split())


def _retry_after(headers: httpx.Headers) -> float:
    """It is a number of seconds, or a date."""
    given = headers.get("retry-after", "0")
    with suppress(ValueError):
        return float(given)
    with suppress(ValueError, TypeError):
        return parsedate_to_datetime(given).timestamp() - time.time()
    return 0
