"""The solution under test, and everything that it has been seen to do."""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable

from ricochet.learn.robot.boards import SMALL_CELLS, Rows, answer, area
from ricochet.learn.running.runner import Run, Runner

_GLANCE_SECONDS = 0.15
_SMALL_BOARD_SHARE = 0.3


class Submission:
    """A run has the full time limit, or is a glance, which gives up on a run far slower than usual.

    A glance that gives up is a hint and no verdict, so it stays out of `seen`.
    """

    def __init__(self, runner: Runner, time_limit: float, on_run: Callable[[], object]) -> None:
        self.seen: dict[Rows, Run] = {}
        self._runner = runner
        self._time_limit = time_limit
        self._on_run = on_run
        self._seconds: list[float] = []  # Of each answer, in ascending order.

    def limit(self, board: Rows) -> float:
        """The limit is meant for the largest boards; waiting that long on a small one is idle."""
        return self._time_limit * (_SMALL_BOARD_SHARE if area(board) <= SMALL_CELLS else 1)

    def usual_seconds(self, board: Rows) -> float:
        """The median answer's time for a small board, and the slowest one's for a large board."""
        times = self._seconds or [0.0]
        return times[len(times) // 2 if area(board) <= SMALL_CELLS else -1]

    def run(self, board: Rows) -> Run:
        if board not in self.seen:
            self.seen[board] = self._run(board, self.limit(board))
        return self.seen[board]

    def glance(self, board: Rows, patience: float = 1) -> Run:
        if board in self.seen:
            return self.seen[board]
        seconds = patience * max(_GLANCE_SECONDS, 4 * self.usual_seconds(board))
        outcome = self._run(board, min(seconds, self.limit(board)))
        if outcome.kind != "time_limit":
            self.seen[board] = outcome
        return outcome

    def failures(self) -> list[Rows]:
        return [board for board, outcome in self.seen.items() if not is_right(board, outcome)]

    def _run(self, board: Rows, seconds: float) -> Run:
        self._on_run()
        outcome = self._runner.run(board, seconds)
        if outcome.kind == "answer":
            insort(self._seconds, outcome.seconds)
        return outcome


def is_right(board: Rows, outcome: Run) -> bool:
    return outcome.kind == "answer" and outcome.got == answer(board)


def is_runaway(outcome: Run) -> bool:
    """Each such run is costly, so few of them can be afforded."""
    return outcome.kind in ("time_limit", "memory_limit", "output_limit", "overflow")
