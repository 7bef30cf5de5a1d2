"""The line that shows a terminal how a long job is going."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, Self

from ricochet.cli import terminal

if TYPE_CHECKING:
    from ricochet.search.budget import Progress

_DELAY = 0.3
_BAR_WIDTH = 20


class ProgressLine:
    """Appears on standard error, if that is a terminal, once a `with` block has taken a while.

    Set `total`, `done` and `detail` at any time. A thread paints them, so setting costs nothing.
    `count` works out the total in the background, if the line appears at all.
    """

    def __init__(
        self,
        unit: str = "puzzles",
        total: int | None = None,
        count: Callable[[], int | None] | None = None,
    ) -> None:
        self.unit = unit
        self.total = total
        self.done = 0
        self.detail = ""
        self._count = count
        self._started = monotonic()
        self._finished = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True)

    def __enter__(self) -> Self:
        if terminal.is_terminal(sys.stderr):
            self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        if self._painter.is_alive():
            self._painter.join()
        terminal.show_status("")

    @property
    def seconds(self) -> float:
        return monotonic() - self._started

    def advance(self) -> None:
        self.done += 1
        self.detail = ""

    def on_search(self, progress: Progress) -> None:
        """The `progress` option of a search."""
        self.detail = f"at least {progress.lower_bound} moves, {progress.states:,} positions"

    def text(self) -> str:
        parts = []
        if self.total is not None and self.total > 1:
            total = max(self.total, self.done)
            bar = ("█" * (_BAR_WIDTH * self.done // total)).ljust(_BAR_WIDTH, "░")
            parts.append(f"{bar} {self.done:,}/{total:,} {self.unit}")
        elif self.done:
            parts.append(f"{self.done:,} {self.unit}")
        parts += [self.detail, f"{self.seconds:.0f} s"]
        return "  ".join(filter(None, parts))

    def _paint(self) -> None:
        if self._finished.wait(_DELAY):
            return
        if self._count is not None:
            threading.Thread(target=self._find_total, args=(self._count,), daemon=True).start()
        while not self._finished.wait(0.1):
            if self.done or self.detail or self.total:
                terminal.show_status(self.text())

    def _find_total(self, count: Callable[[], int | None]) -> None:
        self.total = count()
