"""Handing the pages of mapped files back to the system when a process has grown too large.

The system could take them at any time, but until it does they count as the process's own, and a
batch scheduler kills a job by that count.
"""

import mmap
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LOOKS = 0.02
_HIGH_WATER = 0.8
_WORTH_RELEASING = 1 / 3  # more than a hash table's window, which is in constant use

_mappings: list[weakref.ref[mmap.mmap]] = []
_watches: list[threading.Event] = []  # only the innermost acts


def track(mapping: mmap.mmap) -> None:
    _mappings.append(weakref.ref(mapping, _mappings.remove))


def _alive() -> list[mmap.mmap]:
    return [mapping for known in _mappings.copy() if (mapping := known()) is not None]


def _watch(memory: int, done: threading.Event) -> None:
    while not done.wait(_SECONDS_BETWEEN_LOOKS):
        if _watches[-1:] != [done] or sum(map(len, _alive())) < memory * _WORTH_RELEASING:
            continue
        import psutil

        used = psutil.Process().memory_info()
        mapped = getattr(used, "shared", used.rss)
        if used.rss > memory * _HIGH_WATER and mapped > memory * _WORTH_RELEASING:
            _release()


def _release() -> None:
    for mapping in _alive():
        mapping.madvise(mmap.MADV_DONTNEED)  # what was written stays in the file


@contextmanager
def kept_within(memory: int) -> Iterator[None]:
    _watches.append(done := threading.Event())
    if hasattr(mmap, "MADV_DONTNEED"):
        threading.Thread(target=_watch, args=(memory, done), daemon=True).start()
    try:
        yield
    finally:
        done.set()
        _watches.remove(done)
