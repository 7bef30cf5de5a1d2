"""The course of a check: find a failing board, name the mistake, and make the board small."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from time import perf_counter
from typing import Literal, NamedTuple

from ricochet.learn.report import Mistake
from ricochet.learn.robot import suite
from ricochet.learn.robot.boards import SMALL_CELLS, TINY_CELLS, Rows, answer, area
from ricochet.learn.robot.diagnosis import (
    ENDLESS_BOARD,
    ENOUGH_BOARDS,
    diagnose,
    matches,
    never_stops_searching,
)
from ricochet.learn.robot.mistakes import Model
from ricochet.learn.running.runner import Run
from ricochet.learn.shrink import shrink
from ricochet.learn.submission import Submission, is_right, is_runaway

Stage = Literal["starting", "testing", "diagnosing", "shrinking"]

# These bound the wait for a slow solution, or for a bug that needs a large board.
_GROUP_SECONDS = 6
_EVIDENCE_SECONDS = 2
_SHRINK_SECONDS = 20
_SLOW_SECONDS = 0.25
_SECOND_LOOK_SECONDS = 1.5
_SECOND_LOOK_BOARDS = 2000


class Finding(NamedTuple):
    board: Rows
    outcome: Run
    minimal: bool
    mistake: Mistake | None = None


class Hunt:
    def __init__(
        self, submission: Submission, seed: int, on_stage: Callable[[Stage], object]
    ) -> None:
        self.tried: Counter[str] = Counter()
        self.cut_short = False
        self._submission = submission
        self._seed = seed
        self._on_stage = on_stage

    def run(self, given: Iterable[Rows]) -> Finding | None:
        boards = self._boards({"given": iter(given), **suite.groups(self._seed)})
        wary = True
        for board in boards:
            self._on_stage("testing")
            # Most runs that never end show on a small board, long before the limit.
            if (
                wary
                and area(board) <= SMALL_CELLS
                and is_runaway(self._submission.glance(board, 2))
            ):
                if never_stops_searching(self._submission):
                    outcome = self._submission.seen.get(ENDLESS_BOARD, Run("time_limit"))
                    return Finding(ENDLESS_BOARD, outcome, True, "no_visited_set")
                if finding := self._shrink_runaway(board):
                    return finding
                wary = False
            outcome = self._submission.run(board)
            if is_runaway(outcome) and outcome.kind != "overflow":
                return self._shrink_runaway(board) or Finding(board, outcome, minimal=False)
            if not is_right(board, outcome):
                return self._investigate(board, boards)
        return None

    def _boards(self, groups: dict[str, Iterator[Rows]]) -> Iterator[Rows]:
        for name, boards in groups.items():
            deadline = perf_counter() + _GROUP_SECONDS
            for board in boards:
                if name in ("tiny", "small", "large") and perf_counter() > deadline:
                    self.cut_short = True
                    break
                self.tried[name] += 1
                yield board

    def _investigate(self, first: Rows, rest: Iterator[Rows]) -> Finding:
        submission = self._submission
        self._on_stage("diagnosing")
        # The evidence is what it does on the rest of the small boards. No model ever runs away.
        runaway, deadline = False, perf_counter() + _EVIDENCE_SECONDS
        while not self.tried["large"] and not runaway:
            if perf_counter() > deadline and len(submission.seen) >= ENOUGH_BOARDS:
                break
            runaway = is_runaway(submission.glance(next(rest), patience=4))
        mistake, model = (None if runaway else diagnose(submission)) or (None, None)

        self._on_stage("shrinking")
        finding = self._shrink(first, model)
        if area(finding.board) > TINY_CELLS:
            for board in self._other_failures(first, model):
                other = self._shrink(board, model)
                finding = min(finding, other, key=lambda found: area(found.board))
                if area(finding.board) <= TINY_CELLS:
                    break
        if model and not matches(model, submission.seen.items()):  # Shrinking disproved it.
            return self._shrink(finding.board, None)
        return finding._replace(mistake=mistake)

    def _other_failures(self, first: Rows, model: Model | None) -> Iterator[Rows]:
        """One board may shrink no further while another would, so look again among tiny ones."""
        submission = self._submission
        deadline = perf_counter() + _SECOND_LOOK_SECONDS
        known = sorted(submission.failures(), key=area)
        fresh = islice(suite.tiny_boards(Random(self._seed)), _SECOND_LOOK_BOARDS)
        for board in (b for boards in (known, fresh) for b in boards if area(b) <= SMALL_CELLS):
            if perf_counter() > deadline:
                return
            if model and model(board) == answer(board):
                continue
            if board != first and self._goes_wrong(board):
                yield board

    def _goes_wrong(self, board: Rows) -> bool:
        outcome = self._submission.glance(board)
        return outcome.kind != "time_limit" and not is_right(board, outcome)

    def _shrink(self, board: Rows, model: Model | None) -> Finding:
        def fails(candidate: Rows) -> bool:
            # A large board has too many blocks to run the solution for each.
            if model and area(candidate) > SMALL_CELLS and model(candidate) == answer(candidate):
                return False
            return self._goes_wrong(candidate)

        board, minimal = _shrink_in_time(board, fails)
        return Finding(board, self._submission.run(board), minimal)

    def _shrink_runaway(self, board: Rows) -> Finding | None:
        """Shrink by glances, then give the result the full time. `None` if it then passes."""
        self._on_stage("shrinking")
        submission = self._submission

        def fails(candidate: Rows) -> bool:
            return not is_right(candidate, submission.glance(candidate))

        if fails(ENDLESS_BOARD):
            board, minimal = ENDLESS_BOARD, True
        elif submission.usual_seconds(board) > _SLOW_SECONDS:
            return None  # Slow rather than stuck, which no glance can tell from passing.
        else:
            board, minimal = _shrink_in_time(board, fails)
        outcome = submission.run(board)
        return None if is_right(board, outcome) else Finding(board, outcome, minimal)


def _shrink_in_time(board: Rows, fails: Callable[[Rows], bool]) -> tuple[Rows, bool]:
    """The shrunk board, and whether there was time to finish."""
    deadline = perf_counter() + _SHRINK_SECONDS
    board = shrink(board, lambda candidate: perf_counter() < deadline and fails(candidate))
    return board, perf_counter() < deadline
