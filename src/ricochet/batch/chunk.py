"""What every kind of worker does with a chunk of items, and what a kind of worker must offer."""

from __future__ import annotations

import pickle
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from ricochet.search.budget import Flag, SearchOptions

# A worker hands back the rest of a chunk after this long, so hard items spread over all workers.
_MOST_SECONDS = 0.5


class Chunk(NamedTuple):
    function: Callable[..., Any]
    items: list[Any]
    options: SearchOptions | None


class Share(NamedTuple):
    """One job's part of a machine that `jobs` jobs run on."""

    jobs: int
    threads: int
    memory: int
    cancel: Flag | None = None

    def apply(self, options: SearchOptions) -> SearchOptions:
        limit = options.get("memory_limit")
        memory = self.memory if limit is None else min(self.memory, limit // self.jobs)
        return options | {
            "threads": options.get("threads") or self.threads,
            "memory_limit": max(1, memory),
            "cancel": self.cancel,
        }


class Report(NamedTuple):
    """The values of a chunk's first items, and what the next item raised, if it did."""

    values: list[Any]
    seconds: float
    error: Exception | None = None


class WorkerLostError(Exception):
    """A worker died with a chunk in its hands."""


class Workers(Protocol):
    """The executor seam. Local processes and a Dask cluster both fit it."""

    def capacity(self) -> int:
        """How many chunks should be out at once just now."""

    def submit(self, chunk: bytes) -> Future[Report]:
        """Have `run_chunk` called. The future may fail with `WorkerLostError`."""

    def close(self) -> None:
        """Stop at once, dropping the work in hand."""


def run_chunk(pickled: bytes, share: Share) -> Report:
    started = perf_counter()
    values = []
    try:
        function, items, options = pickle.loads(pickled)
        keywords = {} if options is None else share.apply(options)
        for item in items:
            value = function(item, **keywords)
            if share.cancel is not None and share.cancel.is_set():
                break  # The value was cut short, and must not count if the task is taken up again.
            values.append(value)
            if perf_counter() - started > _MOST_SECONDS:
                break
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return Report(values, perf_counter() - started, error)
    return Report(values, perf_counter() - started)
