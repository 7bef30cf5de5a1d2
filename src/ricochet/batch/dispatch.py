"""Deal items to workers in chunks, and put their values back in order."""

from __future__ import annotations

import heapq
import warnings
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import closing
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from ricochet import words
from ricochet.batch.chunk import Chunk, ChunkResult, FatalItemError, Workers
from ricochet.batch.read_ahead import NOT_YET
from ricochet.errors import RicochetError
from ricochet.search.budget import SearchOptions
from ricochet.words import say

_CHUNK_BYTES = 1 << 20
# How far each worker may run ahead of a slow item. This bounds the memory.
_AHEAD_BYTES = 4 << 20
_LEAST_ITEM_BYTES = 2000


class _Company(IntEnum):
    """Each death of a worker leaves an item less company, until only it can be to blame."""

    CHUNK = 0
    OWN_CHUNK = 1
    NOTHING_ELSE_RUNS = 2


@dataclass(slots=True)
class _Entry:
    item: Any
    weight: int
    company: _Company = _Company.CHUNK
    done: bool = False
    value: Any = None
    error: Exception | None = None


class Dispatcher:
    """One run of `ordered_map` on workers. Items are known by their number in the input."""

    def __init__(
        self,
        function: Callable[..., Any],
        items: Iterable[Any],
        options: SearchOptions | None,
        on_lost: Callable[[Any], Any] | None,
        weigh: Callable[[Any], int] | None,
    ) -> None:
        self._function = function
        self._items = iter(items)
        self._cancel = options.get("cancel") if options else None
        self._options = options and options | {"progress": None, "cancel": None}
        self._language = words.language()
        self._on_lost = on_lost
        self._weigh = weigh
        self._held: dict[int, _Entry] = {}
        self._held_bytes = 0
        self._read = 0
        self._exhausted = False
        self._handed_back: list[int] = []  # A heap, so that the earliest item goes out first.
        self._out: dict[Future[ChunkResult], list[int]] = {}
        self._chunk_size = 1

    def run(self, jobs: int | None, scheduler: str | None) -> Generator[Any, None, None]:
        with closing(self._start_workers(jobs, scheduler)) as workers:
            number = 0
            while self._held or not self._exhausted:
                if self._cancel is not None and self._cancel.is_set():
                    return
                if number in self._held and self._held[number].done:
                    yield self._release(number)
                    number += 1
                else:
                    self._deal(workers)
                    # A wait without a timeout ignores Ctrl-C on Windows.
                    for future in wait(self._out, 0.1, FIRST_COMPLETED).done:
                        self._collect(future, workers.chunk_seconds)

    def _start_workers(self, jobs: int | None, scheduler: str | None) -> Workers:
        if scheduler is not None:
            return _cluster(scheduler, jobs)
        from ricochet.batch.processes import Processes

        jobs = jobs or 1
        while self._read < jobs and self._read_item(jobs):  # A short input needs fewer processes.
            pass
        return Processes(jobs, needed=max(1, self._read) if self._exhausted else jobs)

    def _release(self, number: int) -> Any:
        entry = self._held.pop(number)
        self._held_bytes -= entry.weight
        if isinstance(entry.error, FatalItemError):
            if self._on_lost is not None:
                return self._on_lost(entry.item)
            raise RicochetError(say("task {n} killed each worker that took it", n=number + 1))
        if entry.error is not None:
            raise entry.error
        return entry.value

    def _deal(self, workers: Workers) -> None:
        capacity = workers.capacity()
        while len(self._out) < capacity and (numbers := self._next_chunk(capacity)):
            items = [self._held[number].item for number in numbers]
            chunk = Chunk(self._function, items, self._options, self._language)
            self._out[workers.submit(chunk)] = numbers

    def _next_chunk(self, capacity: int) -> list[int]:
        companies = (self._held[numbers[0]].company for numbers in self._out.values())
        if _Company.NOTHING_ELSE_RUNS in companies:
            return []
        numbers: list[int] = []
        weight = 0
        while len(numbers) < self._chunk_size and weight < _CHUNK_BYTES:
            if not self._handed_back and not self._read_item(capacity):
                break
            entry = self._held[self._handed_back[0]]
            if entry.company != _Company.CHUNK:
                must_wait = numbers or (entry.company == _Company.NOTHING_ELSE_RUNS and self._out)
                return numbers if must_wait else [heapq.heappop(self._handed_back)]
            numbers.append(heapq.heappop(self._handed_back))
            weight += entry.weight
        return numbers

    def _read_item(self, capacity: int) -> bool:
        full = self._held_bytes >= capacity * _AHEAD_BYTES and len(self._held) >= capacity
        if self._exhausted or full:
            return False
        try:
            item = next(self._items)
        except StopIteration:
            self._exhausted = True
            return False
        except Exception as error:  # The items before it still get their values.
            self._exhausted = True
            self._held[self._read] = _Entry(None, 0, done=True, error=error)
            return False
        if item is NOT_YET:
            return False
        weight = _LEAST_ITEM_BYTES + (self._weigh(item) if self._weigh else 0)
        self._held[self._read] = _Entry(item, weight)
        self._held_bytes += weight
        heapq.heappush(self._handed_back, self._read)
        self._read += 1
        return True

    def _collect(self, future: Future[ChunkResult], chunk_seconds: float) -> None:
        numbers = self._out.pop(future)
        try:
            values, seconds, error, raised = future.result()
        except BrokenExecutor:
            self._blame(numbers)
        else:
            for warning in raised:
                warnings.warn(warning, stacklevel=1)
            entries = [self._held[number] for number in numbers]
            for entry, value in zip(entries, values, strict=False):
                entry.done, entry.value = True, value
            if error is not None:
                entries[len(values)].done, entries[len(values)].error = True, error
            fitting = int(len(values) * chunk_seconds / max(seconds, 1e-6))
            self._chunk_size = max(1, min(fitting, 4 * len(values)))
        for number in numbers:
            if not self._held[number].done:
                heapq.heappush(self._handed_back, number)

    def _blame(self, numbers: list[int]) -> None:
        for number in numbers:
            entry = self._held[number]
            if entry.company != _Company.NOTHING_ELSE_RUNS:
                alone = len(numbers) == 1
                entry.company = _Company.NOTHING_ELSE_RUNS if alone else _Company.OWN_CHUNK
            else:
                entry.done, entry.error = True, FatalItemError()


def _cluster(scheduler: str, jobs: int | None) -> Workers:
    try:
        from ricochet.batch.cluster import Cluster
    except ModuleNotFoundError as error:
        fault = say(
            "a cluster needs Dask, and {module} is not installed; "
            "install Ricochet with its 'cluster' extra, or run: pip install distributed",
            module=error.name,
        )
        raise RicochetError(fault) from None
    return Cluster(scheduler, jobs)
