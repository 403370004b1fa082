"""Running shards on dask.distributed.

A task carries its own input and returns its result, so the scheduler can give it to another
worker when one dies, and only this process writes files.
"""

import logging
import pickle  # noqa: TID251  dask's own wire format; nothing stored is pickled
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any, TypeVar

from tarjam.core.errors import TarjamError
from tarjam.core.parallel import worked_ahead

Item = TypeVar("Item")
Result = TypeVar("Result")

_SECONDS_TO_CONNECT, _SECONDS_WITHOUT_WORKERS = 10, 60
_CURE = "Then run the command again: the stages that were finished are kept."

_clients: dict[str, Any] = {}


def on_cluster(
    address: str, work: Callable[[Item], Result], shards: Iterable[Item]
) -> Iterator[Result]:
    client = _client(address)

    def submit(shard: Item) -> Any:
        # As bytes, dask does not search the shard, and its arrays arrive writable.
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # "large graph"
            return client.submit(_perform, pickle.dumps(partial(work, shard), 5), pure=False)

    with _explained(address):
        for future in worked_ahead(submit, shards, sum(client.nthreads().values()) + 1):
            while not _is_done(future):
                _wait_for_a_worker(client, address)
            yield pickle.loads(future.result())


def _perform(task: bytes) -> bytes:
    return pickle.dumps(pickle.loads(task)(), 5)


def _client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise TarjamError(
            "A cluster needs the cluster extra. In a checkout, run: uv sync --extra cluster"
        ) from None
    if address in _clients and _clients[address].status == "running":
        return _clients[address]
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # what matters is raised
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError):
        raise TarjamError(
            f"No dask scheduler answers at {address}. Start one with `dask scheduler`, "
            "or leave the cluster out."
        ) from None
    _wait_for_a_worker(client, address)
    for worker, theirs in client.run(version, "tarjam", on_error="return").items():
        if theirs != version("tarjam"):
            client.close()
            raise TarjamError(
                f"The worker at {worker} lacks tarjam {version('tarjam')}. Install it there."
            )
    _clients[address] = client
    return client


def _wait_for_a_worker(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_SECONDS_WITHOUT_WORKERS)
    except TimeoutError:
        raise TarjamError(
            f"The cluster has no workers. Start one with `dask worker {address}`. {_CURE}"
        ) from None


def _is_done(future: Any) -> bool:
    with suppress(TimeoutError):
        future.exception(timeout=_SECONDS_TO_CONNECT)
    return bool(future.done())


@contextmanager
def _explained(address: str) -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.client import ClosedClientError
    from distributed.comm import CommClosedError

    try:
        yield
    except KilledWorker:
        raise TarjamError(
            f"One shard has killed several workers. Give each more memory. {_CURE}"
        ) from None
    except (CancelledError, ClosedClientError, CommClosedError):
        raise TarjamError(
            f"The scheduler at {address} has stopped. Start it again. {_CURE}"
        ) from None
