"""The one way that work reaches other processes and machines."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

from ricochet.errors import RicochetError, quote
from ricochet.search.budget import Budget, SearchOptions
from ricochet.words import say

Item = TypeVar("Item")
Value = TypeVar("Value")

MAX_JOBS = 1024


def ordered_map(
    function: Callable[..., Value],
    items: Iterable[Item],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    options: SearchOptions | None = None,
    on_lost: Callable[[Item], Value] | None = None,
    weigh: Callable[[Item], int] | None = None,
    may_stall: bool = False,
) -> Generator[Value, None, None]:
    """Yield `function(item)` for each item, in order, reading only a bounded way ahead.

    The work runs here, in `jobs` processes, or on the Dask cluster at `scheduler`, where `jobs`
    caps the items in work at once. `function` must be importable, or a `partial` of such a one.
    Given `options`, the call is `function(item, **options)` with one job's share of the threads
    and the memory; `progress` stays behind when work leaves this process, and `cancel` ends the
    iteration. An item that keeps killing its worker gives `on_lost(item)`, by default an error.
    `weigh` tells an item's size in bytes, so that few large ones are held at once.
    If `items` `may_stall`, a thread reads them, so that the values so far need not wait.
    Workers speak the caller's language, and their warnings are raised again here.
    Closing the generator stops the workers.
    """
    if jobs is not None and (type(jobs) is not int or not 1 <= jobs <= MAX_JOBS):
        fault = say(
            "jobs must be a whole number from 1 to {most}, not {value}",
            most=MAX_JOBS,
            value=quote(jobs),
        )
        raise RicochetError(fault)
    Budget(**options or {})  # Refuses bad options now, not in a worker.
    if runs_here(jobs, scheduler):
        return _map_here(function, items, options or {})
    from ricochet.batch.dispatch import Dispatcher
    from ricochet.batch.read_ahead import without_stalling

    arrivals = without_stalling(items) if may_stall else items
    return Dispatcher(function, arrivals, options, on_lost, weigh).run(jobs, scheduler)


def runs_here(jobs: int | None, scheduler: str | None) -> bool:
    return scheduler is None and jobs in (None, 1)


def _map_here(
    function: Callable[..., Value], items: Iterable[Item], options: SearchOptions
) -> Generator[Value, None, None]:
    cancel = options.get("cancel")
    for item in items:
        value = function(item, **options)
        if cancel is not None and cancel.is_set():
            return
        yield value
