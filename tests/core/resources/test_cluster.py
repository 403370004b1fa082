"""A real scheduler and worker processes, on loopback."""

import gzip
import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from distributed import Client

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.core.project import Project
from tarjam.core.resources import cluster as connecting
from tarjam.core.resources.budget import Budget, using
from tarjam.core.resources.shards import spread
from tarjam.store.models import Model


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    shared = [
        "--scheduler-file",
        folder / "scheduler.json",
        "--host",
        "127.0.0.1",
        "--no-dashboard",
    ]
    shared += ["--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as running:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *shared]
            process = subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
            running.enter_context(process)
            running.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny", "--name", n) for n in "01"]
        client = Client(scheduler_file=folder / "scheduler.json", set_as_default=False, timeout=120)
        running.enter_context(client).wait_for_workers(2, timeout=120)
        address = json.loads((folder / "scheduler.json").read_text())["address"]
        yield SimpleNamespace(address=address, client=client, workers=workers)
        connecting._clients.pop(address).close()


def tasks_run(cluster):
    return len(cluster.client.get_task_stream())


def content_of(config, workdir):
    folder = Model.current(Project.find(workdir).system(str(config), "phrase")).folder
    return {
        path.relative_to(folder): (gzip.decompress if path.suffix == ".gz" else bytes)(
            path.read_bytes()
        )
        for path in folder.rglob("*")
        # These hold times and the config.
        if path.is_file() and path.name not in ("model.json", "report.json", "origin.json")
        if path.suffix != ".svg"
    }


def test_each_command_gives_on_a_cluster_what_it_gives_here(tarjam, cluster, sides, toy, tmp_path):
    def both_ways(*arguments, stdin=""):
        here, before = tarjam(*arguments, stdin=stdin), tasks_run(cluster)
        there = tarjam(*arguments, "--cluster", cluster.address, stdin=stdin)
        assert (there.status, there.out) == (0, here.out)
        assert tasks_run(cluster) > before
        return here.out

    assert both_ways("lm", stdin=sides[0].read_text()).startswith("\\data\\")
    assert both_ways("align", *sides, "--memory", "10MB").startswith("0-0")
    ini, lines = toy.model.folder / "moses.ini", "the real curve gives a zebra .\n" * 100
    assert "courbe réelle" in both_ways("decode", "-f", ini, "-n-best-list", "-", "3", stdin=lines)
    selecting = "--in-domain", sides[0], "--pool", sides[0], "--output", tmp_path / "selected"
    assert "kept" in both_ways("select", *selecting)


def test_a_workers_complaint_reaches_the_user_as_it_is(cluster, tmp_path):
    with (
        using(Budget(cluster=cluster.address)),
        pytest.raises(InputError, match="lost: there is no"),
    ):
        list(spread(files.read_bytes, [tmp_path / "lost"]))


def test_training_gives_the_same_model_though_a_worker_is_killed(
    tarjam, cluster, large_config, tmp_path
):
    clustered = large_config.with_name("clustered.yaml")
    clustered.write_text(f"{large_config.read_text()}cluster: {cluster.address}\n")
    before, killed = tasks_run(cluster), []

    def kill_a_busy_worker():
        names = {a: int(w["name"]) for a, w in cluster.client.scheduler_info()["workers"].items()}
        while not killed:
            busy = [address for address, tasks in cluster.client.processing().items() if tasks]
            if busy and tasks_run(cluster) > before + 30:
                cluster.workers[names[busy[0]]].kill()
                killed.append(busy[0])
            time.sleep(0.05)

    threading.Thread(target=kill_a_busy_worker, daemon=True).start()
    there = tarjam("train", "--system", clustered, "--workdir", tmp_path / "there")
    assert there.status == 0, there.err
    assert killed
    assert len(cluster.client.nthreads()) == 1
    tarjam("train", "--system", large_config, "--workdir", tmp_path / "here")
    ours, theirs = (
        content_of(large_config, tmp_path / "here"),
        content_of(clustered, tmp_path / "there"),
    )
    assert len(ours) > 20
    assert [
        name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)
    ] == []


def test_a_scheduler_that_does_not_answer_is_named(tarjam, monkeypatch):
    monkeypatch.setattr(connecting, "_SECONDS_TO_CONNECT", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        done = tarjam("lm", "--cluster", address, stdin="a b\n")
    assert done.status == 1
    assert done.err.startswith(f"No dask scheduler answers at {address}.")


def test_without_a_cluster_dask_is_not_even_imported(toy_config):
    program = "import sys, tarjam; tarjam.Translator.load(sys.argv[1], workdir='.')\n"
    program += "print({'dask', 'distributed', 'pyarrow'} & sys.modules.keys())"
    command = [sys.executable, "-c", program, toy_config]
    assert subprocess.check_output(command, cwd=toy_config.parent).endswith(b"set()\n")
