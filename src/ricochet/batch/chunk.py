"""What every kind of worker does with a chunk of items, and what a kind of worker must offer."""

from __future__ import annotations

import pickle
import traceback
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from ricochet import words
from ricochet.errors import RicochetWarning
from ricochet.search.budget import Flag, SearchOptions

# A worker hands back the rest of a chunk after this long, so hard items spread over all workers.
_MOST_SECONDS = 0.5


class Chunk(NamedTuple):
    function: Callable[..., Any]
    items: list[Any]
    options: SearchOptions | None
    language: str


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


class ChunkResult(NamedTuple):
    """The values of a chunk's first items, and what the next item raised, if it did."""

    values: list[Any]
    seconds: float
    error: Exception | None = None
    warnings: tuple[Warning, ...] = ()


class FatalItemError(Exception):
    """A chunk's `error` when the next item has killed each worker that took it."""


class Workers(Protocol):
    """The executor seam. Local processes and a Dask cluster both fit it."""

    chunk_seconds: float  # Long enough to hide a round trip, and short so that jobs end together.

    def capacity(self) -> int:
        """How many chunks should be out at once just now."""

    def submit(self, chunk: Chunk) -> Future[ChunkResult]:
        """Have `run_chunk` called. If a worker dies, the future may fail as `BrokenExecutor`."""

    def close(self) -> None:
        """Stop at once, dropping the work in hand."""


def run_chunk(
    pickled: bytes, share: Share, before_item: Callable[[int], None] | None = None
) -> ChunkResult:
    """Given `before_item`, which hears each item's index, no part is handed back for time."""
    started = perf_counter()
    values = []
    error = None
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always", RicochetWarning)
        try:
            function, items, options, language = pickle.loads(pickled)
            words.use(language)
            keywords = {} if options is None else share.apply(options)
            for index, item in enumerate(items):
                if before_item is not None:
                    before_item(index)
                value = function(item, **keywords)
                if share.cancel is not None and share.cancel.is_set():
                    break  # The value was cut short, and must not count if the task runs again.
                values.append(value)
                if before_item is None and perf_counter() - started > _MOST_SECONDS:
                    break
        except Exception as failure:
            failure.add_note(f"In a worker:\n{traceback.format_exc()}")
            error = failure
    ours = {str(w.message): w.message for w in raised if isinstance(w.message, RicochetWarning)}
    return ChunkResult(values, perf_counter() - started, error, tuple(ours.values()))
