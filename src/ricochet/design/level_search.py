"""One attempt at a one-robot level, made by the kernel."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from ricochet.design.layout import random_layout
from ricochet.design.specification import MAX_MOVES, Specification
from ricochet.puzzle import LONE_ROBOT, Cell, Goal, Puzzle, Robot
from ricochet.rules import BOTH_AXES
from ricochet.search import jit
from ricochet.search.budget import Budget

KERNEL = "ricochet.design.level_kernel"

# Work is counted in positions searched.
_WORK_A_CALL = 1_000_000
_MOST_WORK = 400_000_000
_PATIENCE_A_CELL = 400  # Edits without a new top score, before an attempt ends.


def search_level(wishes: Specification, rng: Random, budget: Budget) -> tuple[Puzzle | None, int]:
    """The level nearest to the par that meets the other wishes, and the work that it took."""
    import numpy as np  # Late, since `analyze` does without.

    kernel = jit.load(KERNEL)
    rows, cols, width = wishes.rows, wishes.cols, wishes.cols + 2
    terrain, (start,) = random_layout(wishes, rng)
    board = np.full((rows + 2, width), kernel.EDGE, np.uint8)
    board[1:-1, 1:-1] = np.frombuffer(terrain, np.uint8).reshape(rows, cols)
    best = board.copy()
    budget.require_memory(kernel.TABLES * 16 * board.size)
    tables = np.zeros((kernel.TABLES, 4 * board.size), np.int32)
    registers = np.zeros(kernel.REGISTERS, np.int64)
    for register, value in {
        kernel.WIDTH: width,
        kernel.TARGET: _target(wishes, rng),
        kernel.WINNING_AXES: BOTH_AXES if wishes.must_turn else 0,
        kernel.UNIQUE: wishes.unique,
        kernel.NO_TRAPS: wishes.no_traps,
        kernel.FREE_DENSITY: wishes.density is None,
        kernel.PATIENCE: _PATIENCE_A_CELL * wishes.cells,
        kernel.RANDOM: rng.randrange(1, 1 << 60),
        kernel.START: (start // cols + 1) * width + start % cols + 1,
        kernel.SCORE: kernel.NO_SCORE,
        kernel.TOP_SCORE: kernel.NO_SCORE,
    }.items():
        registers[register] = value

    def run(function: Callable[..., bool], *boards: Any, most: float) -> None:
        while not function(*boards, registers, tables, registers[kernel.WORK] + _WORK_A_CALL):
            budget.prove(int(registers[kernel.BEST_PAR]))
            budget.check()
            if registers[kernel.WORK] >= most:
                break

    def cell(index: int) -> Cell:
        return int(index) // width - 1, int(index) % width - 1

    run(kernel.anneal, board.ravel(), best.ravel(), most=_MOST_WORK)
    par = int(registers[kernel.BEST_PAR])
    if par == 0:
        return None, int(registers[kernel.WORK])
    if wishes.prunes and par >= wishes.least:
        run(kernel.prune, best.ravel(), most=np.inf)
    level = Puzzle(
        rows,
        cols,
        best[1:-1, 1:-1].tobytes(),
        (Robot(LONE_ROBOT, cell(registers[kernel.BEST_START])),),
        Goal(cell(registers[kernel.BEST_GOAL] >> 2), LONE_ROBOT),
        must_turn=wishes.must_turn,
        expected=par,
    )
    return level, int(registers[kernel.WORK])


def _target(wishes: Specification, rng: Random) -> int:
    """A closed range is spread over, as far as a board of this size comfortably goes."""
    most = wishes.least if wishes.most == MAX_MOVES else min(wishes.most, wishes.cells // 3)
    return rng.randint(wishes.least, max(wishes.least, most))
