"""Compiling kernels: once, announced, cached where a folder is writable, and interruptible."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

# A front end sets this to tell its user about the wait. It is called when a compile starts.
on_compile: Callable[[], object] | None = None

_loaded: dict[str, ModuleType] = {}


def kernel(signature: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """An entry point for Python, compiled or fetched from the cache as its module loads."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        # Numba's cache watches only the kernel's own file, but its name is part of the key.
        function.__qualname__ += f"_{_digest_of_parts()}"
        try:
            return _compiled(function, signature, nogil=True, cache=True)
        except (RuntimeError, OSError):  # No cache folder is writable, or the disk is full.
            return _compiled(function, signature, nogil=True)

    return decorate


def part(function: Callable[P, T]) -> Callable[P, T]:
    """A function that only kernels call."""
    return _compiled(function, no_cpython_wrapper=True)


def inline(function: Callable[P, T]) -> Callable[P, T]:
    """A part that is always inlined, so that constant arguments fold away."""
    return _compiled(function, no_cpython_wrapper=True, forceinline=True)


def _compiled(function: Callable[P, T], *signature: str, **options: bool) -> Callable[P, T]:
    import numba

    # Without Numba's runtime a kernel cannot allocate, and arrays pass without reference counts.
    # Bounds checks need it, because there `unchecked` hands on whole arrays.
    options |= {"_nrt": bool(numba.config.BOUNDSCHECK), "no_cfunc_wrapper": True}
    return cast(Callable[P, T], numba.njit(*signature, error_model="numpy", **options)(function))


@cache
def _digest_of_parts() -> str:
    """Of this package's source, which holds every part that a kernel can import."""
    from pathlib import Path
    from zlib import crc32

    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return f"{crc32(b''.join(path.read_bytes() for path in sources)):08x}"


def is_loaded(module: str) -> bool:
    return module in _loaded


def load(module: str) -> Any:
    """Import a module of kernels, which compiles them unless they are cached."""
    if module not in _loaded:
        _loaded[module] = _interruptibly(lambda: _import_announced(module))
    return _loaded[module]


def _import_announced(module: str) -> ModuleType:
    import numba
    import numpy
    from numba.core import event

    numba.typeof(numpy.empty(0))  # Its late imports would else be charged to the first search.

    class Announcer(event.Listener):  # type: ignore[misc]
        announced = False

        def on_start(self, _: object) -> None:
            if on_compile is not None and not self.announced:
                self.announced = True
                on_compile()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        return import_module(module)


def _interruptibly(work: Callable[[], T]) -> T:
    """LLVM holds up Ctrl-C for seconds and its callbacks swallow it, so it gets a thread."""
    import threading

    outcome: list[T] = []
    failure: list[BaseException] = []

    def run() -> None:
        try:
            outcome.append(work())
        except BaseException as error:
            failure.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)  # A wait without a timeout ignores Ctrl-C on Windows.
    if failure:
        raise failure[0]
    return outcome[0]
