import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest
from hypothesis import given
from hypothesis import strategies as st
from libretranslatepy import LibreTranslateAPI
from toy import toy_pairs

from tarjam import Translator
from tarjam.documents.markup.html import Fragment
from tarjam.meaning.check import Check, Fault
from tarjam.segment import Kind, marks
from tarjam.server import limits

ENGLISH, FRENCH = "The real sum $f$ gives a norm.", "La somme réelle $f$ donne une norme."
EN_FR = {"source": "en", "target": "fr"}


def test_a_real_client_translates_and_lists_languages_with_its_key(serving):
    with serving(token="a-long-enough-token") as api:
        client = LibreTranslateAPI(str(api.base_url), "a-long-enough-token")
        assert client.translate(ENGLISH, "en", "fr") == FRENCH
        assert client.languages() == [
            {"code": "en", "name": "English", "targets": ["fr", "ar"]},
            {"code": "fr", "name": "French", "targets": []},
            {"code": "ar", "name": "Arabic", "targets": []},
        ]
        with pytest.raises(HTTPError, match="401"):
            LibreTranslateAPI(str(api.base_url), "wrong").translate(ENGLISH, "en", "fr")


def test_weblate_s_check_of_a_new_server_passes_but_german_is_still_refused(serving):
    with serving(token="a-long-enough-token") as api:
        assert [found["code"] for found in api.get("/languages").json()] == ["en", "fr", "ar"]
        assert api.get("/frontend/settings").json()["keyRequired"]
        probe = {"api_key": "a-long-enough-token", "q": ["test"], "source": "en", "target": "de"}
        assert api.post("/translate", json=probe).json()["translatedText"] == ["test"]
        assert api.post("/translate", json=probe | {"api_key": "wrong"}).status_code == 401
        assert api.post("/translate", json=probe | {"q": ["Save"]}).status_code == 400


def test_a_real_client_detects_languages(api):
    client = LibreTranslateAPI(str(api.base_url))
    texts = ["Every bounded sequence has a limit point.", FRENCH, "لتكن الدالة متصلة على الفترة."]
    assert [client.detect(text)[0]["language"] for text in texts] == ["en", "fr", "ar"]


def test_json_forms_and_queries_are_read_alike(api):
    fields = {"q": ENGLISH, "source": "EN", "target": "fr-CA", "api_key": "", "format": "text"}
    parts = {name: (None, value) for name, value in fields.items()}
    for way in ({"json": fields}, {"data": fields}, {"params": fields}, {"files": parts}):
        assert api.post("/translate", **way).json() == {"translatedText": FRENCH}


def test_a_batch_keeps_its_order_lines_and_empty_texts(api):
    texts = [ENGLISH, "", f" {ENGLISH}\r\n\n{ENGLISH}", "12"]
    assert api.translate(texts) == [FRENCH, "", f" {FRENCH}\r\n\n{FRENCH}", "12"]
    assert api.translate([]) == []


def test_alternatives_follow_the_shape_of_the_request(api):
    fields = {"source": "auto", "target": "fr", "alternatives": 2}
    one = api.post("/translate", json={"q": ENGLISH, **fields}).json()
    assert len({one["translatedText"], *one["alternatives"]}) == 3
    assert one["detectedLanguage"]["language"] == "en"
    batch = api.post("/translate", json={"q": [ENGLISH], **fields}).json()
    assert batch == {name: [value] for name, value in one.items()}


def test_requests_that_come_together_each_get_their_own_answer(api, project):
    texts = [source for source, _ in toy_pairs(100, seed=5)]
    with ThreadPoolExecutor(16) as clients:
        answers = list(clients.map(api.translate, texts))
    assert answers == Translator.load("toy", workdir=project).translate(texts)


def test_html_keeps_its_markup_and_its_code(api):
    page = (
        '<h1 title="the sum">The sum</h1><script>the <b>sum</b></script>'
        "<p>The <b>real sum</b> gives a norm <code>the &lt;line&gt;</code>.</p>"
        '<p translate="no">the <i>sum</i></p><p>&lt;i&gt; &amp; <b>'
    )
    assert api.translate(page, format="html") == (
        page.replace("The sum", "La somme")
        .replace("The <b>real sum</b>", "La <b>somme réelle</b>")
        .replace("gives a norm", "donne une norme")
    )


_HTML = ["<b>", "</b>", "<i>", "</i>", "<p>", "</p>", "<br>", "<img>", "<code>", "</code>"]


@given(
    st.lists(st.sampled_from([*_HTML, "<!-- x -->", "word", "<a ", " ", "\n", "&amp;"])).map(
        "".join
    )
)
def test_any_html_is_cut_into_whole_spans_that_add_up_to_it(text):
    page = Fragment(text)
    assert page.written(page.segments) == text
    for segment in page.segments:
        kinds = [mark.kind for mark in marks(segment)]
        assert kinds.count(Kind.OPEN) == kinds.count(Kind.CLOSE)


def test_faulty_requests_are_refused_with_their_cause(api):
    for fields, status, cause in [
        (EN_FR, 400, "q is missing"),
        ({"q": "a", "source": "en"}, 400, "target is missing"),
        ({"q": 5, **EN_FR}, 400, "q: Input should be"),
        ({"q": "a", "source": "de", "target": "fr"}, 400, "Choose from en to fr, en to ar"),
        ({"q": "a", "system": "../toy", **EN_FR}, 400, "no trained system"),
        ({"q": "a", "format": "rtf", **EN_FR}, 400, "'text' or 'html'"),
        ({"q": "a", "alternatives": 11, **EN_FR}, 400, "alternatives"),
        ({"q": "a " * limits.CHARACTERS, **EN_FR}, 413, "50,000 characters"),
        ({"q": "a " * 3_000, "alternatives": 1, **EN_FR}, 413, "5,000 characters"),
        ({"q": ["a"] * (limits.TEXTS + 1), **EN_FR}, 413, "1,000 texts"),
    ]:
        answer = api.post("/translate", json=fields)
        assert (answer.status_code, cause in answer.json()["error"]) == (status, True), cause
    for body in (b"{", b"[]", b"\xff", b"[" * 100_000, rb'{"q": "\ud800"}'):
        for route in ("/translate", "/corrections"):
            answer = api.post(route, content=body, headers={"Content-Type": "application/json"})
            assert (answer.status_code, list(answer.json())) == (400, ["error"])


def test_a_file_is_translated_and_fetched_from_the_address_given(api):
    upload = {"file": ("../my notes #1.TXT", f"\ufeff{ENGLISH}\r\n".encode())}
    address = api.post("/translate_file", data=EN_FR, files=upload).json()["translatedFileUrl"]
    assert address.endswith("/my%20notes%20%231.fr.TXT")
    assert api.get(address).content == f"{FRENCH}\r\n".encode()


def test_a_paper_of_several_files_comes_back_as_an_archive(api):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(
            "main.tex", r"\documentclass{article}\begin{document}\input{a/b}\end{document}"
        )
        archive.writestr("a/b.tex", ENGLISH)
    answer = api.post("/translate_file", data=EN_FR, files={"file": ("paper.zip", packed)})
    with zipfile.ZipFile(io.BytesIO(api.get(answer.json()["translatedFileUrl"]).content)) as result:
        assert sorted(result.namelist()) == ["a/b.tex", "main.tex"]
        assert result.read("a/b.tex").decode() == FRENCH


def test_a_faulty_file_is_refused_under_its_own_name(api):
    for name, content, start in [
        ("a.pptx", b"x", "a.pptx: this kind of file is not known"),
        ("a.txt", b"fin\xc3\xa9\n\xff", "a.txt, line 2: this is not UTF-8"),
        ("a.zip", b"x", "a.zip: cannot be unpacked"),
    ]:
        answer = api.post("/translate_file", data=EN_FR, files={"file": (name, content)})
        assert (answer.status_code, answer.json()["error"][: len(start)]) == (400, start)


def test_only_the_latest_results_are_kept(api, monkeypatch):
    monkeypatch.setattr(limits, "RESULTS", 1)
    answers = [
        api.post("/translate_file", data=EN_FR, files={"file": ("a.txt", b"a")}) for _ in "ab"
    ]
    statuses = [api.get(answer.json()["translatedFileUrl"]).status_code for answer in answers]
    assert statuses == [404, 200]


def test_an_answer_has_doubts_only_if_there_are_any(api, monkeypatch):
    assert "doubts" not in api.post("/translate", json={"q": ENGLISH, **EN_FR}).json()
    monkeypatch.setattr(Check, "compare", lambda *_: [Fault("'not' has no counterpart")])
    answer = api.post("/translate", json={"q": [ENGLISH, ""], **EN_FR}).json()
    doubt = {"kind": "meaning", "reason": "'not' has no counterpart", "source": ENGLISH}
    assert answer["doubts"] == [[doubt | {"translation": answer["translatedText"][0]}], []]
