"""Naming the mistake behind a failure. A wrong name is worse than none, so doubt means none."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import NamedTuple

from ricochet.learn.report import Mistake
from ricochet.learn.robot.boards import (
    SMALL_CELLS,
    Rows,
    answer,
    area,
    framed,
    moved,
    stops,
    transposed,
)
from ricochet.learn.robot.mistakes import Model, capped, models
from ricochet.learn.robot.suite import staircase
from ricochet.learn.running.runner import Run
from ricochet.learn.submission import Submission, is_right, is_runaway

# The robot circles the corners for ever, and nothing can be taken from this board.
ENDLESS_BOARD: Rows = ("R..", ".G.", "...")

ENOUGH_BOARDS = 40

_EXPERIMENTS = 40
_LEAST_INFINITY = 4


class Diagnosis(NamedTuple):
    """`model` predicts the solution's answers, where the mistake allows that."""

    mistake: Mistake
    model: Model | None = None


def diagnose(submission: Submission) -> Diagnosis | None:
    if len(submission.seen) < ENOUGH_BOARDS:
        return None
    for find in (_printing, _no_route_value, _modelled, _small_infinity, _mixed_sides, _bad_edge):
        if diagnosis := find(submission):
            return diagnosis
    return None


def matches(model: Model, seen: Iterable[tuple[Rows, Run]]) -> bool:
    return all(model(board) in (None, outcome.got) for board, outcome in seen)


def never_stops_searching(submission: Submission) -> bool:
    """Whether the solution slides well, yet runs on wherever a stop can be reached twice.

    A search that only fails to notice its empty queue would answer the long route, and one that
    is merely slow would not be quick on the short ones.
    """
    if any(not is_runaway(submission.seen[board]) for board in submission.failures()):
        return False
    across: list[Rows] = [("R.G", "DDD", "DDD"), ("DDDD", "DDDD", "G..R")]
    one_move = [*across, *map(transposed, across)]
    return (
        all(is_right(board, submission.glance(board)) for board in one_move)
        and is_runaway(submission.glance(staircase(10)))
        and is_runaway(submission.glance(ENDLESS_BOARD, patience=4))
    )


def _printing(submission: Submission) -> Diagnosis | None:
    """It prints each route's length last, and returns the same thing whatever that is."""
    solvable = [(b, outcome) for b, outcome in submission.seen.items() if answer(b) > 0]
    if (
        len({outcome.got for _, outcome in solvable}) > 1
        or len({answer(b) for b, _ in solvable}) < 3
    ):
        return None
    printed = all(outcome.printed == answer(board) for board, outcome in solvable)
    return Diagnosis("prints_answer") if printed else None


def _no_route_value(submission: Submission) -> Diagnosis | None:
    """It is right wherever a route exists, and gives one other value wherever none does."""
    replies = {outcome[:2] for board, outcome in submission.seen.items() if answer(board) < 0}
    if len(replies) != 1 or any(answer(board) > 0 for board in submission.failures()):
        return None
    kind, got = replies.pop()
    if kind != "answer":
        return None
    return Diagnosis("zero_for_no_route" if got == 0 else "wrong_value_for_no_route")


def _modelled(submission: Submission) -> Diagnosis | None:
    # Small boards first and among them the failures, which rule a model out most cheaply.
    seen = sorted(
        submission.seen.items(), key=lambda item: (area(item[0]) > SMALL_CELLS, is_right(*item))
    )
    fitting: dict[Mistake, Model] = {}
    for mistake, model in models():
        if mistake not in fitting and matches(model, seen):
            # A model must predict failures, not merely excuse them.
            predicted = (board for board in submission.failures() if model(board) is not None)
            if len(list(islice(predicted, 3))) == 3:
                fitting[mistake] = model
    return Diagnosis(*fitting.popitem()) if len(fitting) == 1 else None


def _small_infinity(submission: Submission) -> Diagnosis | None:
    """It gives up at one length of route, however much else there is to search."""
    failures = submission.failures()
    shortest, instead = min(map(answer, failures)), submission.seen[failures[0]].got
    if not isinstance(instead, int) or shortest < _LEAST_INFINITY:
        return None
    if not matches(partial(capped, shortest, instead), submission.seen.items()):
        return None
    corridor = next((b for b in map(staircase, (8, 20, 42, 72)) if answer(b) >= shortest), None)
    if corridor is None:
        return None
    goals = {moves: cell for cell, moves in stops(corridor).items()}

    def fails(moves: int) -> bool:
        board = moved(corridor, "G", goals[moves])
        return not is_right(board, submission.glance(board))

    limit = bisect_left(range(shortest), True, lo=1, key=fails)
    # From the middle of a longer corridor the same moves take twice the search, which tells
    # a cap on the moves from a full queue or a small array.
    longer = staircase(min(100, len(corridor) * 3 // 2))
    path = list(stops(longer))
    longer = moved(longer, "R", path[len(path) // 2])
    for cell, moves in stops(longer).items():
        if moves in (limit - 1, limit):
            submission.glance(moved(longer, "G", cell))
    model = partial(capped, limit, instead)
    return Diagnosis("small_infinity", model) if matches(model, submission.seen.items()) else None


def _mixed_sides(submission: Submission) -> Diagnosis | None:
    """It fails on small oblong boards of many shapes, and not once blocks make them square."""
    failures = submission.failures()
    small = [board for board in failures if area(board) <= SMALL_CELLS]
    shapes = {(len(board), len(board[0])) for board in small}
    if len(shapes) < 4 or any(len(board) == len(board[0]) for board in failures):
        return None
    # So that a bug which only needs a long side is not taken for this one.
    cured = all(is_right(b, submission.glance(b)) for b in map(_squared, small[:_EXPERIMENTS]))
    return Diagnosis("rows_and_cols_swapped") if cured else None


def _bad_edge(submission: Submission) -> Diagnosis | None:
    """It crashes on many boards, square ones too, and on none that blocks keep off the edge."""
    failures = [board for board in submission.failures() if area(board) <= SMALL_CELLS]
    crashes = [board for board in failures if submission.seen[board].kind == "crash"]
    if len(crashes) * 5 < len(submission.seen) or all(len(b) != len(b[0]) for b in crashes):
        return None
    if len({(len(board), len(board[0])) for board in crashes}) < 8:
        return None
    cured = all(is_right(b, submission.glance(b)) for b in map(framed, failures[:_EXPERIMENTS]))
    return Diagnosis("edge_off_by_one") if cured else None


def _squared(board: Rows) -> Rows:
    side = max(len(board), len(board[0]))
    return tuple(row.ljust(side, "D") for row in board + ("",) * (side - len(board)))
