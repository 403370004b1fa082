"""Whatever happens to a training, the last good model loads and the next run carries on."""

import json
import re
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import takewhile
from pathlib import Path

import httpx
import pytest
from mishaps import Run, interrupt_a_destructor, limit_files, signal_at_new_step, stop_before
from toy import toy_pairs, write_pairs, write_toy_system

from tarjam import Translator

OLD, NEW = "La somme.", "La série."
STAGES = ["clean", "tokenise", "lm", "classes", "align", "phrases", "tune"]


def with_word(word):
    return [(source, target.replace("somme", word)) for source, target in toy_pairs(400)]


@pytest.fixture(scope="module")
def twice_trained(tmp_path_factory):
    """With two models there already, the next training also has one to remove."""
    config = write_toy_system(tmp_path_factory.mktemp("twice"))
    # Tuning adds only time here.
    config.write_text("source: en\ntarget: fr\ntrain: train.tsv\nlm: {order: 3, classes: 8}\n")
    for word in ("masse", "somme"):
        write_pairs(config.with_name("train.tsv"), with_word(word))
        Translator.load(config, workdir=config.parent)
    write_pairs(config.with_name("train.tsv"), with_word("série"))
    return config.parent


@pytest.fixture
def project(twice_trained, tmp_path):
    """A trained project whose corpus has changed."""
    return shutil.copytree(twice_trained, tmp_path / "project")


def train(project, mishap=None):
    return Run(["train", "--system", project / "toy.yaml", "--workdir", project], mishap)


def answer(project):
    """By its name the system has no config, so it is not trained first."""
    return Translator.load("toy", workdir=project).translate(["The sum."])[0]


def stages_run(err):
    return re.findall(r"Running (\w+)", err)


def scratch_in(project):
    return [path for path in project.rglob(".partial-*") if ".partial-" not in str(path.parent)]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_kill_at_each_step_loses_only_that_step(project, tarjam, stop):
    passed, ran = [], []
    while True:
        status, err = train(project, partial(signal_at_new_step, stop, project, passed)).end()
        ran += stages_run(err)
        if status == 0:
            break
        (step,) = re.findall("^(?:make|remove) .*", err, re.MULTILINE)
        is_published = any(earlier.endswith("current.json") for earlier in passed)
        assert answer(project) == (NEW if is_published else OLD), step
        passed.append(step)
        decoded = tarjam("decode", "-f", project / "models/toy/moses.ini", stdin="sum")
        assert decoded.out.strip() in ("somme", "série")
        if stop == signal.SIGKILL:
            assert status == -stop and len(scratch_in(project)) <= 1
        else:
            assert (status, scratch_in(project)) == (130, [])
            assert err.endswith("Interrupted. Run the same command again to carry on.\n")
    assert sorted(ran) == sorted(STAGES * 2)
    assert {"model.json", "moses.ini", "current.json"} < {Path(step).name for step in passed}
    assert passed[-1].startswith("remove")
    assert (answer(project), scratch_in(project)) == (NEW, [])
    assert len(list(project.glob("models/toy/model-*"))) == 2


def test_an_interrupt_in_a_destructor_is_not_lost(project):
    status, err = train(project, interrupt_a_destructor).end()
    assert status == 130 and "Traceback" not in err


@pytest.mark.parametrize("size", [100, 20_000, 200_000])
def test_a_limit_on_files_is_one_message(project, size):
    status, err = train(project, partial(limit_files, size)).end()
    assert status == 1 and "Traceback" not in err
    assert re.fullmatch(rf"{project}\S*: File too large\. Raise the limit.*", err.splitlines()[-1])
    assert (answer(project), scratch_in(project)) == (OLD, [])
    assert stages_run(train(project).end().err)[0] == stages_run(err)[-1]
    assert answer(project) == NEW


def test_a_full_disk_is_one_message_until_there_is_room(project, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=200m none "$0" && "$@"', disk]
    if not shutil.which("unshare") or subprocess.call([*mount, "true"]):
        pytest.skip("this user may not mount a disk")
    script = [sys.executable, Path(__file__).with_name("full_disk.py"), project, disk]
    lines = subprocess.check_output([*mount, *script], text=True).splitlines()
    *failures, success = map(json.loads, lines)
    assert len(failures) > 5
    for status, (message,), translation, scratch in failures:
        assert re.fullmatch(rf"{disk}\S*: No space left on device\. Free some space.*", message)
        assert (status, translation, scratch) == (1, OLD, [])
    assert success[2:] == [NEW, []]


@pytest.mark.parametrize(
    ("release", "left"), [(signal.SIGUSR1, []), (signal.SIGKILL, ["phrases", "tune"])]
)
def test_a_second_training_waits_and_does_what_is_left(project, release, left):
    first = train(project, partial(stop_before, "phrases-"))
    try:
        assert "Stopped\n" in first.lines
        second = train(project)
        assert next(second.lines) == "Waiting for another training of toy to finish.\n"
        assert answer(project) == OLD
    finally:
        first.send(release)
    status, err = second.end()
    assert (status, stages_run(err)) == (0, left)
    assert first.end().status == (-release if left else 0)
    assert (answer(project), scratch_in(project)) == (NEW, [])


def test_a_server_answers_throughout_a_killed_training_and_the_next(project):
    command = [sys.executable, "-m", "tarjam", "serve", "--port", "0", "--system", "toy"]
    with subprocess.Popen([*command, "--workdir", project], stdout=subprocess.PIPE) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline().decode())[0]
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:

                def ask():
                    fields = {"q": "The sum.", "source": "en", "target": "fr"}
                    return client.post("/translate", json=fields).json()["translatedText"]

                killed = train(project, partial(stop_before, "current.json"))
                try:
                    before = takewhile(lambda line: line != "Stopped\n", killed.lines)
                    assert {ask() for _ in before} == {OLD}
                finally:
                    killed.send(signal.SIGKILL)
                assert (killed.end().status, ask()) == (-signal.SIGKILL, OLD)
                assert train(project).end().status == 0
                assert any(ask() == NEW or time.sleep(0.1) for _ in range(1200))
        finally:
            server.terminate()
