"""Compiling functions with Numba.

Kernels never allocate: their callers pass every buffer. That lets Numba leave out reference
counting, which would otherwise cost more than the work of a small function.
"""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache, UserWideCacheLocator
from numba.cpython.unsafe import numbers
from numba.extending import is_jitted

from tarjam.core.caches import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

trailing_zeros: Callable[[int], int] = numbers.trailing_zeros
leading_zeros: Callable[[int], int] = numbers.leading_zeros


def inlined(function: Function) -> Function:
    """Compile a small function into each kernel that calls it."""
    compile_ = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
    return cast(Function, compile_(function))


def slicer(function: Function) -> Function:
    """Compile a function that returns a slice, which Numba allows only if it is spliced in."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


def subroutine(function: Function) -> Function:
    """Compile a larger function that only kernels call."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep its machine code between runs."""
    usual = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{CacheByContent.__name__}"
    try:
        compiled: Any = numba.njit(nogil=True, **_OPTIONS)(function)
        compiled._cache = DispensableCache(function)  # what cache=True does, with Numba's own
        return cast(Function, compiled)
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual


class DispensableCache(FunctionCache):
    """A kernel is compiled anew if its cache is damaged, and not kept if that is read-only."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            Path(self.cache_path).mkdir(parents=True, exist_ok=True)
            super().save_overload(signature, compiled)


class CacheByContent(UserWideCacheLocator):
    """Numba watches only a kernel's own file, so an upgrade could leave stale inlined code."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        self._folder = Path(numba.config.CACHE_DIR or cache_folder("kernels"))
        self._digest = fingerprint(function.__module__)

    def ensure_cache_path(self) -> None:
        """Numba would refuse a folder that it can only read."""

    def get_cache_path(self) -> str:
        return str(self._folder / self._digest)

    def get_source_stamp(self) -> str:
        return self._digest


@cache
def fingerprint(module: str) -> str:
    """Digest all that Numba can compile in: a module, and the code and constants it imports."""
    digest = hashlib.sha256(Path(sys.modules[module].__file__ or "").read_bytes())
    names = vars(sys.modules[module])
    for origin in sorted({_origin(value) for value in names.values()} - {module}):
        if origin.startswith("tarjam."):
            digest.update(fingerprint(origin).encode())
    for name in sorted(filter(str.isupper, names)):
        if _is_constant(names[name]):
            digest.update(f"{name}={names[name]!r}".encode())
    return digest.hexdigest()[:16]


def _origin(value: object) -> str:
    if isinstance(value, ModuleType):
        has_kernels = value.__name__.startswith("tarjam.") and any(
            map(is_jitted, vars(value).values())
        )
        return value.__name__ if has_kernels else ""
    return str(getattr(value, "__module__", ""))


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return isinstance(value, int | float | str | bytes | np.generic | np.dtype | np.ndarray)
