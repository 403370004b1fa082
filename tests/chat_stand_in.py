"""A stand-in for a chat model's server, on loopback."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(text, finish_reason="stop", **message):
    choice = {"message": {"content": text, **message}, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 10, "completion_tokens": 3}}, {}


class StandIn(ThreadingHTTPServer):
    """Gives the answers of its script in turn, and then writes "Voici" before each sentence."""

    completion = staticmethod(completion)

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script, self.bodies, self.keys = [], [], []

    def answer(self, body):
        if self.script:
            given = self.script.pop(0)
            return completion(given) if isinstance(given, str) else given
        text = body["messages"][-1]["content"]
        return completion(re.sub(r"(?m)^(\d+\. )?", r"\1Voici ", text))

    def reference(self, number):
        return json.loads(self.bodies[number]["messages"][1]["content"])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.keys.append(self.headers["Authorization"])
        if (answer := self.server.answer(body)) is None:
            return  # hangs up
        status, content, headers = answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@contextmanager
def standing_in(monkeypatch, tmp_path):
    monkeypatch.setattr("tarjam.engines.chat.answers.cache_folder", lambda *_, **__: tmp_path)
    monkeypatch.setattr("tarjam.engines.chat.client._FIRST_WAIT", 0.001)
    monkeypatch.delenv("TARJAM_CHAT_URL", raising=False)
    with StandIn() as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield running
        running.shutdown()
