"""Spreading kernels, which release the interpreter's lock, over the cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Told what share of a job is done, from 0 to 1.
Progress = Callable[[float], None]


def unwatched(share: float) -> None:
    """The progress of a job that nobody watches."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    threads: int | None = None,
    ahead: int = 3,
) -> Iterator[Result]:
    """Yield the results in order, working only `ahead` items a thread so that few are held."""
    threads = threads or cores()
    if threads == 1:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        for future in worked_ahead(
            lambda item: pool.submit(copy_context().run, work, item), items, ahead * threads
        ):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def worked_ahead(
    start: Callable[[Item], Result], items: Iterable[Item], count: int
) -> Iterator[Result]:
    """Yield what `start` returns for each item, once it has started `count` more."""
    pending: deque[Result] = deque()
    for item in items:
        pending.append(start(item))
        if len(pending) > count:
            yield pending.popleft()
    while pending:
        yield pending.popleft()


def reporting(items: Iterable[Item], count: int, progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items, 1):
        progress(done / count)
        yield item


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    waiting = iter(items)
    while batch := list(islice(waiting, size)):
        yield batch


def blocks(count: int, size: int) -> list[tuple[int, int]]:
    return [(first, min(first + size, count)) for first in range(0, count, size)]
