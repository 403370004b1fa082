import socket
from contextlib import ExitStack

from tarjam.server import limits

TOKEN = "a-long-enough-token"
ASKED = {"q": "The sum.", "source": "en", "target": "fr"}
PUBLIC = ("/health", "/download_file", "/languages", "/frontend/settings")


def status(api, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return api.post("/translate", data=ASKED, headers=named).status_code


def test_requests_from_the_pages_of_other_sites_are_refused(api):
    own = str(api.base_url).rstrip("/")
    assert status(api, origin=own) == status(api, sec_fetch_site="same-origin") == 200
    for origin in ("http://other.invalid", "null", "http://127.0.0.1:1", f"{own}.other.invalid"):
        assert status(api, origin=origin) == 403
    assert (
        status(api, sec_fetch_site="cross-site") == status(api, sec_fetch_site="same-site") == 403
    )


def test_another_site_s_page_translates_with_the_token_and_reads_no_documents(serving):
    foreign = {"Origin": "http://other.invalid", "Sec-Fetch-Site": "cross-site"}
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    with serving(token=TOKEN) as api:
        assert api.options("/translate", headers=foreign | asking).status_code == 200
        assert api.post("/translate", data=ASKED, headers=foreign).status_code == 401
        answer = api.post("/translate", data=ASKED | {"api_key": TOKEN}, headers=foreign)
        assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, "*")
        assert api.get("/documents", params={"api_key": TOKEN}, headers=foreign).status_code == 403


def test_a_link_from_another_site_opens_the_page_and_nothing_else(api):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert api.get("/", headers=link).status_code == 200
    assert api.get("/corrections.tmx", headers=link).status_code == 403
    assert api.get("/", headers=link | {"Sec-Fetch-Dest": "iframe"}).status_code == 403


def test_without_a_token_only_loopback_names_are_answered(api):
    assert {status(api, host=host) for host in ("localhost:1", "[::1]:1", "127.0.0.1")} == {200}
    assert {status(api, host=h) for h in ("other.invalid", "127.0.0.1.other.invalid", "[")} == {403}


def test_every_route_with_data_needs_the_token(serving):
    with serving(token=TOKEN) as api:
        paths = api.get("/openapi.json").json()["paths"]
        assert len(paths) > 12
        upload = {"data": ASKED, "files": {"file": ("a.txt", b"a")}}
        for path, methods in paths.items():
            for method in methods if not path.startswith(PUBLIC) else ():
                body = upload if path == "/translate_file" else {"data": ASKED}
                assert api.request(method, path, **body).status_code == 401, path
        assert status(api, authorization=f"Bearer {TOKEN}x") == 401
        assert status(api, authorization=f"bearer {TOKEN}", host="server.invalid") == 200
        assert api.get("/documents", params={"api_key": TOKEN}).status_code == 200
        upload["data"] = {**ASKED, "api_key": TOKEN}
        assert api.get(api.post("/translate_file", **upload).json()["translatedFileUrl"]).is_success


def test_the_server_will_not_start_on_another_address_without_a_good_token(tarjam, monkeypatch):
    monkeypatch.delenv("TARJAM_TOKEN", raising=False)
    monkeypatch.setattr("tarjam.server.listening._bound", None)  # no port may be opened
    assert "needs a token" in tarjam("serve", "--host", "0.0.0.0").err
    assert "12 or more" in tarjam("serve", "--host", "0.0.0.0", "--token", "short").err


def test_a_port_that_is_taken_is_one_message(tarjam):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = tarjam("serve", "--port", taken.getsockname()[1])
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "another --host or --port" in result.err


def begun(api, path, length, *more):
    """Return a connection that has sent its headers and no body."""
    connection = socket.create_connection((api.base_url.host, api.base_url.port), timeout=60)
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", "Content-Type: application/json", *more]
    connection.sendall("\r\n".join([*lines, f"Content-Length: {length}", "", ""]).encode())
    return connection


def test_a_large_request_is_refused_before_its_body_is_read(api):
    for path, most in (("/translate", limits.REQUEST_BYTES), ("/documents", limits.UPLOAD_BYTES)):
        with begun(api, path, most + 1) as connection:
            assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_body_that_hides_its_length_is_cut_off_too(api, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_BYTES", 100)
    for path in ("/translate", "/corrections"):
        chunks = iter([b" " * 60, b" " * 60])
        answer = api.post(path, content=chunks, headers={"Content-Type": "application/json"})
        assert answer.status_code == 413


def test_requests_past_the_limit_are_told_to_come_back(api, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", 0)
    assert api.get("/systems").headers["Retry-After"] == "1"
    assert api.get("/health").status_code == 200


def test_stalled_requests_keep_nobody_out(api, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", 2)
    with ExitStack() as held:
        stalled = []
        for _ in range(5):
            stalled += [held.enter_context(begun(api, "/translate", 10, "Expect: 100-continue"))]
            assert stalled[-1].recv(1000).startswith(b"HTTP/1.1 100")
        assert status(api) == 200
        assert stalled[0].recv(12) == b"HTTP/1.1 408"


def test_half_a_header_is_not_waited_for(api, monkeypatch):
    monkeypatch.setattr(limits, "HEADER_SECONDS", 0.05)
    with socket.create_connection((api.base_url.host, api.base_url.port), timeout=20) as connection:
        connection.sendall(b"GET /health HT")
        assert connection.recv(12) == b""


def test_a_silent_client_loses_its_place(api, monkeypatch):
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.05)
    with begun(api, "/translate", 10) as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"
