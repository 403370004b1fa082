import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from stand_ins import Rewriting
from toy import toy_pairs, write_pairs

from tarjam.segment import as_written


def eventually(holds):
    return any(holds() or time.sleep(0.05) for _ in range(2400))


def test_a_retrained_model_takes_over_without_dropping_a_request(api, project, trained, tarjam):
    write_pairs(project / "toy.tsv", [(s, t.replace("somme", "série")) for s, t in toy_pairs(400)])
    (project / "toy.yaml").write_text((trained / "toy.yaml").read_text())
    api.correct("A manifold contains the line.", "Une variété contient la droite.")
    answers, done = [], threading.Event()

    def ask():
        while not done.wait(0.03):
            answers.append(api.translate("The sum follows a manifold."))

    with ThreadPoolExecutor(1) as client:
        asking = client.submit(ask)
        try:
            assert eventually(lambda: answers)
            assert (
                tarjam("train", "--system", project / "toy.yaml", "--workdir", project).status == 0
            )
            assert eventually(lambda: "série" in answers[-1] or asking.done())
        finally:
            done.set()
        asking.result()
    assert set(answers) == {"La somme suit une variété.", "La série suit une variété."}


def test_a_damaged_new_model_leaves_the_old_one_in_service(api, project, caplog):
    (project / "models/toy/current.json").write_text('{"format": 1, "models": ["model-gone"]}')
    assert eventually(lambda: "keeps the model" in caplog.text)
    assert api.translate("The sum.") == "La somme."


class Fussy(Rewriting):
    """Cannot learn, waits when told to, and fails on one word."""

    def __init__(self):
        super().__init__(str.upper)
        self.may_go = threading.Event()
        self.may_go.set()

    def translate_segments(self, segments, count=1):
        self.may_go.wait()
        if any("poison" in as_written(segment) for segment in segments):
            raise ValueError("poison")
        return super().translate_segments(segments, count)


@pytest.fixture
def fussy(monkeypatch):
    engine = Fussy()
    monkeypatch.setattr("tarjam.translator.translator.load_engine", lambda model: engine)
    return engine


def test_an_engine_that_cannot_learn_still_uses_corrections(fussy, api):
    api.correct("One word.", "Un mot.").raise_for_status()
    assert api.translate(["One word.", "One more."]) == ["Un mot.", "ONE MORE."]
    assert api.upload("a.txt", "One word.")["learns"] is False


def test_a_request_that_breaks_the_engine_does_not_fail_those_beside_it(fussy, api):
    served = api.app.state.systems.served("toy")
    fussy.may_go.clear()
    method = type(served.translator).alternatives
    first, bad, good = (served.submit(method, [text], 1) for text in ("one", "poison", "two"))
    fussy.may_go.set()
    assert (first.result(), good.result()) == ([["ONE"]], [["TWO"]])
    assert isinstance(bad.exception(), ValueError)
    answer = api.post("/translate", data={"q": "poison", "source": "en", "target": "fr"})
    assert (answer.status_code, "log" in answer.json()["error"]) == (500, True)


def test_documents_past_the_queue_s_length_are_told_to_come_back(fussy, api):
    fussy.may_go.clear()
    try:
        answers = [api.post("/documents", files={"file": ("a.txt", b"word")}) for _ in range(17)]
        assert [answer.status_code for answer in answers] == [202] * 16 + [429]
        statuses = [document["status"] for document in api.get("/documents").json()]
        assert len(statuses) == 16 and statuses.count("waiting") >= 14
        assert api.get(f"/documents/{answers[0].json()['id']}/sentences").status_code == 503
    finally:
        fussy.may_go.set()


def test_a_transliterator_is_served_under_another_engine(serving, project):
    write_pairs(project / "letters.tsv", [("כתאב", "كتاب"), ("קאל", "قال")])
    config = project / "letters.yaml"
    config.write_text("source: jrb\ntarget: ar\nunit: character\ntrain: letters.tsv\n")
    with serving(config, engine="rules") as api:
        assert [system["name"] for system in api.get("/systems").json()["systems"]] == ["letters"]
        assert api.translate("קאל", source="jrb", target="ar") == "قال"
        job = api.upload("a.txt", "קאל כתאב")
        assert api.get(f"{job['at']}/sentences/0/alternatives").is_success
        api.correct("קאל כתאב", "قال الكتاب").raise_for_status()
        assert api.get(f"{job['at']}/download").text == "قال الكتاب"
