"""Read an input that may stall, such as a pipe, without holding up the results so far."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from contextvars import copy_context
from queue import Empty, Queue

NOT_YET = object()
_PATIENCE_SECONDS = 0.02
_AHEAD = 16


def without_stalling(items: Iterable[object]) -> Iterator[object]:
    """The items, with `NOT_YET` in place of each wait. Another thread does the reading."""
    arrivals: Queue[tuple[object, BaseException | None]] = Queue(_AHEAD)

    def read() -> None:
        source = iter(items)
        try:
            while True:
                arrivals.put((next(source), None))
        except BaseException as ending:
            arrivals.put((None, ending))

    threading.Thread(target=copy_context().run, args=[read], daemon=True).start()
    while True:
        try:
            item, ending = arrivals.get(timeout=_PATIENCE_SECONDS)
        except Empty:
            item, ending = NOT_YET, None
        if isinstance(ending, StopIteration):
            return
        if ending is not None:
            raise ending
        yield item
