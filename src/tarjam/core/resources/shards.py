"""Running a function over shards, in this process or on the cluster."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from tarjam.core.parallel import batches, in_threads
from tarjam.core.resources.budget import budget

Item = TypeVar("Item")
Result = TypeVar("Result")

_BYTES_A_LINE, _MOST_LINES = 4000, 20_000


def spread(
    work: Callable[[Item], Result], shards: Iterable[Item], threads: int | None = None
) -> Iterator[Result]:
    """Yield the results in order. `threads` is how many run at once without a cluster.

    `work` may be sent elsewhere and run twice: it is a module's function, or a partial one, that
    changes nothing outside itself.
    """
    if address := budget().cluster:
        from tarjam.core.resources.cluster import on_cluster

        return on_cluster(address, work, shards)
    return in_threads(work, shards, threads or budget().threads, ahead=1)


def spread_lines(work: Callable[[list[Item]], Result], lines: Iterable[Item]) -> Iterator[Result]:
    """For work on strings, which holds the interpreter's lock and gains nothing from threads."""
    return spread(work, batches(lines, min(budget().shard_size(_BYTES_A_LINE), _MOST_LINES)), 1)
