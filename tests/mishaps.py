"""Running the command in a process of its own, in which something is made to go wrong."""

import multiprocessing
import os
import resource
import signal
import sys
import time
from functools import cache
from multiprocessing import forkserver
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from tarjam.cli import main

_FORKS = multiprocessing.get_context("forkserver")


@cache
def _start_forking():
    """A fork of a process that has trained once takes a fraction of a new process's time."""
    _FORKS.set_forkserver_preload(["warm_kernels"])
    with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path)):
        forkserver.ensure_running()


class Ended(NamedTuple):
    status: int
    err: str


class Run:
    def __init__(self, arguments, mishap=None):
        _start_forking()
        self._err, writer = _FORKS.Pipe(duplex=False)
        self._process = _FORKS.Process(
            target=_run, args=(list(map(str, arguments)), mishap, writer)
        )
        self._process.start()
        writer.close()
        self.lines = os.fdopen(self._err.fileno(), closefd=False)

    def end(self):
        err = self.lines.read()
        self._process.join()
        return Ended(self._process.exitcode, err)

    def send(self, number):
        os.kill(self._process.pid, number)


def _run(arguments, mishap, err):
    os.dup2(err.fileno(), 2)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if mishap:
        mishap()
    main(arguments)


def signal_at_new_step(number, project, passed):
    """Signal just before the first rename or removal in `project` that is not among `passed`."""

    def step_of(event, arguments):
        if event == "os.rename":
            return f"make {arguments[1]}"
        if event == "os.rmdir" and "model-" in str(arguments[0]):
            return f"remove {arguments[0]}"
        return ""

    def watch(event, arguments):
        step = step_of(event, arguments)
        if str(project) in step and ".partial-" not in step and step not in passed and not sent:
            sent.append(step)
            print(step, file=sys.stderr, flush=True)
            signal.raise_signal(number)

    sent = []
    sys.addaudithook(watch)


def stop_before(name):
    """Stand still just before a file or folder with this name's beginning is put in place."""

    def watch(event, arguments):
        if event == "os.rename" and Path(arguments[1]).name.startswith(name):
            print("Stopped", file=sys.stderr, flush=True)
            signal.sigwait([signal.SIGUSR1])

    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
    sys.addaudithook(watch)


def interrupt_a_destructor():
    """Have Ctrl-C land where Python ignores exceptions, as the first stage is put in place."""

    class Doomed:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    def watch(event, arguments):
        if event == "os.rename" and Path(arguments[1]).name.startswith("clean-"):
            Doomed()
            for _ in range(600):
                time.sleep(0.1)

    sys.addaudithook(watch)


def limit_files(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
