"""The resources of the job in hand, and the sizes that follow from them.

They hold for all that runs inside `using`, as NumPy's error state does, since every large array
has to heed them and none of the algorithms cares.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from tarjam.core.parallel import cores
from tarjam.core.resources.pages import kept_within

DEFAULT_MEMORY = 4 * 10**9

_LEAST_MEMORY = 10**7
_FOR_A_THREAD = 5 * 10**8  # with less, shards are too small to be worth their bookkeeping
_LARGEST_SHARD = 2 * 10**9


def in_bytes(size: object) -> int:
    """Read a size such as 8GB, 8 GiB or 500M."""
    from pydantic import ByteSize, TypeAdapter

    with suppress(ValueError):
        if (amount := int(TypeAdapter(ByteSize).validate_python(size))) >= _LEAST_MEMORY:
            return amount
    raise ValueError("give a size with its unit, such as 8GB, and at least 10MB")


@dataclass(frozen=True)
class Budget:
    memory: int = DEFAULT_MEMORY
    cluster: str | None = None
    scratch: Path | None = None  # by default the system's temporary folder

    @property
    def threads(self) -> int:
        return max(1, min(cores(), self.memory // _FOR_A_THREAD))

    def shard_size(self, bytes_each: int) -> int:
        """Return how many items a shard holds. No result may depend on it."""
        # Half is for shards: one in each thread, one being made ready and one being put away.
        return max(1, min(self.memory // 2 // (self.threads + 2), _LARGEST_SHARD) // bytes_each)

    @property
    def at_once(self) -> int:
        """The memory of work whose result depends on how much it sees together.

        It stops at the default, so that more memory gives the same model.
        """
        return min(self.memory, DEFAULT_MEMORY)

    @property
    def largest_array(self) -> int:
        """In bytes. A larger one lies in a file."""
        return self.memory // 32

    def scratch_file(self) -> IO[bytes]:
        """Return a file without a name, which is gone however the process ends."""
        return tempfile.TemporaryFile(dir=self.scratch)


_current = ContextVar("budget", default=Budget())  # noqa: B039
budget = _current.get


@contextmanager
def using(chosen: Budget) -> Iterator[None]:
    earlier = _current.set(chosen)
    try:
        with kept_within(chosen.memory):
            yield
    finally:
        _current.reset(earlier)
