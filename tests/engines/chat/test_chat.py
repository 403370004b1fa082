import json
import socket

import pytest
from toy import toy_pairs, write_pairs

from tarjam import ChatSettings, TarjamError, Translator

ENGLISH = "The short curve $c$ gives a real sum of a line."
GOOD, FRENCH = "De X1 sort une somme.", "De $c$ sort une somme."
KEY = "sk-a-secret-key"


def failure(status, message, headers=None, **more):
    return status, {"error": {"message": message, **more}}, headers or {}


def test_a_lone_sentence_is_sent_with_its_formulae_terms_and_examples(server, chatting, tmp_path):
    server.script = ["<think>X1 is a curve.</think>\nDe l'arc X1 sort une somme."]
    translator = chatting(write_pairs(tmp_path / "terms.tsv", [("curve", "arc"), ("norm", "x")]))
    assert translator.translate([ENGLISH]) == ["De l'arc $c$ sort une somme."]
    assert server.bodies[0]["messages"][-1]["content"] == ENGLISH.replace("$c$", "X1")
    reference = server.reference(0)
    assert reference["formulae"] == {"X1": "$c$"} and reference["terms"] == {"curve": "arc"}
    assert "courbe" in " ".join(reference["examples"].values())
    assert "10 tokens sent and 3 received" in translator.engine.remarks()[0]


def test_passages_go_with_their_neighbours_and_are_paid_for_once(server, chatting):
    lines = [f"A proof number {n} follows." for n in range(20)]
    assert chatting().translate(lines) == [f"Voici {line}" for line in lines]
    assert len(server.bodies) == 3
    assert any(lines[7] in server.reference(n).get("text before", "") for n in range(3))
    assert chatting().translate(lines[::-1]) == [f"Voici {line}" for line in lines[::-1]]
    assert len(server.bodies) == 3


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("Une somme sort.", "placeholder"),
        ("De X1 et X1 sort une somme.", "placeholder"),
        (r"De X1 sort \input{une somme}.", "markup"),
        ("De X1 sort <b>une somme</b>.", "markup"),
        ("من X1 يخرج مجموع جديد كامل.", "script"),
        ("De X1 ne sort pas une somme.", "meaning"),
        (f"{GOOD}{' Voilà une longue explication.' * 9}", "too long or short"),
        (ENGLISH.replace("$c$", "X1"), "copied"),
        (("De X1 sort", "length", {}), "cut off"),
        ((None, "stop", {"refusal": "No."}), "refused"),
        ((None, "content_filter", {}), "refused"),
    ],
)
def test_a_failure_is_asked_again_once_and_then_counted(server, chatting, toy, bad, reason):
    bad = bad if isinstance(bad, str) else server.completion(bad[0], bad[1], **bad[2])
    server.script = [bad, GOOD, bad, bad]
    translator, other = chatting(), ENGLISH.replace("$c$", "$d$")
    assert translator.translate([ENGLISH]) == [FRENCH]
    assert reason in server.reference(1)["why it was refused"]
    assert translator.translate([other]) == toy.translate([other])
    counted = translator.engine.remarks()[1]
    assert counted.startswith("1 of 2 sentences went to the phrase") and reason in counted
    assert len(server.bodies) == 4


def test_a_term_that_was_not_used_is_named(server, chatting, tmp_path):
    server.script = [GOOD, "De l'arc X1 sort une somme."]
    chatting(write_pairs(tmp_path / "terms.tsv", [("curve", "arc")])).translate([ENGLISH])
    assert "curve is arc" in server.reference(1)["why it was refused"]


@pytest.mark.parametrize(
    "trouble",
    [
        failure(429, "Slow down.", {"Retry-After": "0.01"}),
        failure(503, "Loading.", {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}),
        None,
        failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'."),
        failure(400, "'temperature' does not support 0 with this model."),
        failure(400, "Too much.", code="context_length_exceeded"),
    ],
)
def test_passing_trouble_costs_nothing(server, chatting, trouble):
    server.script = [trouble, GOOD]
    assert chatting().translate([ENGLISH]) == [FRENCH]
    first, second = server.bodies
    assert (first == second) == (trouble is None or trouble[0] != 400)


def test_a_model_that_spent_its_room_reasoning_gets_more(server, chatting):
    server.script = [server.completion("<think>Hm, X1", "length"), GOOD]
    assert chatting().translate([ENGLISH]) == [FRENCH]
    assert server.bodies[1]["max_tokens"] > 10 * server.bodies[0]["max_tokens"]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ([failure(401, f"Incorrect key: {KEY}")], "Put the right key in TARJAM_CHAT_KEY"),
        ([failure(404, "No such model.")], "Check the model's name"),
        ([failure(429, "No credit.", code="insufficient_quota")], "No credit"),
        ([failure(429, "Tomorrow.", {"Retry-After": "86400"})], "Try again later"),
        ([failure(500, "Broken.")] * 5, "Try again later"),
        ([failure(307, "Moved.", {"Location": "/elsewhere"})], "answered 307"),
        ([(200, "<html>", {})], "did not send a chat completion"),
    ],
)
def test_lasting_trouble_is_one_message_without_the_key(
    server, chatting, monkeypatch, script, expected
):
    monkeypatch.setenv("TARJAM_CHAT_KEY", KEY)
    server.script = list(script)
    with pytest.raises(TarjamError, match=expected) as caught:
        chatting().translate([ENGLISH])
    assert KEY not in str(caught.value) and server.keys == [f"Bearer {KEY}"] * len(script)


def test_a_server_that_never_answers_is_reported(server, toy, monkeypatch):
    monkeypatch.setattr("tarjam.engines.chat.client._TIMEOUT", 0.02)
    with socket.create_server(("127.0.0.1", 0), backlog=9) as silent:
        settings = ChatSettings(f"http://127.0.0.1:{silent.getsockname()[1]}/v1", "m")
        with pytest.raises(TarjamError, match="did not answer"):
            Translator(toy.model, chat=settings).translate([ENGLISH])


def test_a_dead_server_writes_no_document(tarjam, system, tmp_path):
    (notes := tmp_path / "notes.txt").write_text(ENGLISH)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        chat = "--chat-url", f"http://127.0.0.1:{unused.getsockname()[1]}/v1", "--chat-model", "m"
        result = tarjam("translate", notes, *system, "--engine", "chat", *chat)
    assert result.status == 1 and "cannot be reached" in result.err
    assert not (tmp_path / "notes.fr.txt").exists()


def test_only_doubtful_sentences_are_sent(server, chatting, toy, tmp_path):
    lines = [ENGLISH, "The curve gives no sum."]
    (terms := tmp_path / "terms.tsv").write_text("no\tune\n")  # which loses the negation
    server.script = ["Une courbe ne donne pas de somme."]
    found = chatting(terms, send="doubtful").translate(lines)
    assert found == [toy.translate(lines)[0], "Une courbe ne donne pas de somme."]
    assert len(server.bodies) == 1


def test_a_configs_address_gets_no_key_and_stays_out_of_the_model(
    server, tarjam, toy_config, monkeypatch
):
    monkeypatch.setenv("TARJAM_CHAT_KEY", KEY)
    toy_config.write_text(toy_config.read_text() + f"chat: {{url: '{server.url}', model: m}}\n")
    options = "translate", "--system", toy_config, "--workdir", toy_config.parent
    assert tarjam(*options, stdin=ENGLISH).status == 0 and not server.bodies
    assert tarjam(*options, "--engine", "chat", stdin=ENGLISH).out == f"Voici {ENGLISH}\n"
    tarjam(*options, "--engine", "chat", "--chat-url", server.url, stdin="A new line, too.")
    assert server.keys == [None, f"Bearer {KEY}"]
    for path in filter(lambda path: path.is_file(), toy_config.parent.rglob("*")):
        assert KEY.encode() not in path.read_bytes()
        assert path == toy_config or server.url.encode() not in path.read_bytes()


def test_chat_options_without_the_engine_are_refused(server, tarjam, system):
    assert "Add --engine chat" in tarjam("translate", *system, "--chat-url", server.url).err


def test_it_is_compared_like_any_engine(server, tarjam, system):
    chat = "--chat-url", server.url, "--chat-model", "m", "--metrics", "chrf"
    result = tarjam("compare", *system, "--engines", "phrase,chat", *chat)
    assert result.status == 0 and "▼" in result.out and server.bodies


@pytest.mark.parametrize("is_local", [True, False])
def test_it_teaches_the_offline_system(server, tarjam, toy_config, is_local):
    text = [english.replace("sum", "graph") for english, _ in toy_pairs(60, 9)]
    toy_config.with_name("text.en").write_text("\n".join(text))
    url = server.url if is_local else "https://chat.invalid/v1"
    adapt = {"teacher": "chat", "source_text": "text.en", "methods": ["self-train"]}
    more = f"adapt: {json.dumps(adapt)}\nchat: {{url: '{url}', model: m}}\n"
    toy_config.write_text(toy_config.read_text() + more)
    result = tarjam("train", "--system", toy_config, "--workdir", toy_config.parent)
    if is_local:
        assert "by the chat engine kept" in " ".join(result.out.split()) and server.bodies
    else:
        assert "set TARJAM_CHAT_URL" in result.err
