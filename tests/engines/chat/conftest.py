import pytest
from chat_stand_in import standing_in
from toy import write_toy_system

from tarjam import ChatSettings, Translator


@pytest.fixture
def server(monkeypatch, tmp_path):
    with standing_in(monkeypatch, tmp_path) as running:
        yield running


@pytest.fixture
def chatting(server, toy):
    return lambda *glossaries, send="all", model=toy.model: Translator(
        model, glossaries, chat=ChatSettings(server.url, "stand-in", send)
    )


@pytest.fixture(scope="session")
def system(tmp_path_factory):
    config = write_toy_system(tmp_path_factory.mktemp("chat"))
    return "--system", config, "--workdir", config.parent
