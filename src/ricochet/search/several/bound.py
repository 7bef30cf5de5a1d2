"""Lower bounds on the moves that a position still needs.

The finisher is the robot that ends on the goal, and the others are helpers. A position's bound
is the least `table[finisher * stride + (helper & mask)]` over its helpers.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ricochet.puzzle import Puzzle
from ricochet.search.budget import Budget
from ricochet.search.intrinsics import STRIP_BYTES, VECTOR_BYTES
from ricochet.search.several import bound_kernel as kernel
from ricochet.search.several.alignment import aligned
from ricochet.search.several.bound_kernel import NEVER


class Bound(NamedTuple):
    table: NDArray[np.uint8]
    stride: int
    mask: int


class Board:
    """A puzzle's terrain as the kernels read it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.cols = puzzle.cols
        self.cells = len(puzzle.terrain)
        self.goal = puzzle.goal.cell[0] * puzzle.cols + puzzle.goal.cell[1]
        self.terrain = np.frombuffer(puzzle.terrain, np.uint8)
        self.slides = np.empty((kernel.SLIDE_ROWS, 4 * self.cells), np.uint16)
        self.has_holes = kernel.measure_slides(self.terrain, self.cols, self.slides)

    def distances(self, *, stops_anywhere: bool) -> NDArray[np.uint8]:
        moves, spare = np.empty(self.cells, np.uint8), np.empty((2, self.cells + 1), np.int32)
        kernel.measure_to_goal(
            self.terrain, self.cols, self.slides, self.goal, stops_anywhere, moves, spare
        )
        return moves


def rook_bound(board: Board) -> Bound:
    """The moves that the finisher would need if it could stop anywhere."""
    return Bound(board.distances(stops_anywhere=True), 1, 0)


def chain_bound_bytes(board: Board) -> int:
    return 3 * _width(board) ** 2


def chain_bound(board: Board, budget: Budget) -> Bound:
    """Exact distances in a game with one token, which passes to each robot that its holder stops.

    `rook[x, y]` is the distance for a robot that stops anywhere. `on_helper[x, a]` is the cost
    with the token on a helper at x and the finisher at a; `on_finisher[a, y]` with the token on
    the finisher and its next taker at y; `held[a]` with that taker wherever it is wanted.
    """
    budget.require_memory(chain_bound_bytes(board))
    cells, width = board.cells, _width(board)
    site = board.terrain, board.cols, board.slides
    rook, on_helper, on_finisher = (_blank_table(width) for _ in range(3))
    costs, changed = np.empty(4 * cells, np.uint8), np.zeros(cells, np.uint8)
    solo = board.distances(stops_anywhere=False)
    held = solo.copy()

    rook.reshape(-1)[:: width + 1] = 0
    stale = np.invert(changed)
    while kernel.spread_rook_moves(*site, rook, stale):
        budget.check()
    while True:
        kernel.hand_to_finisher(*site, on_helper, rook, held, costs, changed)
        while kernel.spread_token(*site, on_helper, True, changed):
            budget.check()
        if not kernel.price_handovers(*site, on_helper, held, costs):
            break
    kernel.hand_to_helper(*site, on_finisher, rook, costs, changed)
    while kernel.spread_token(*site, on_finisher, False, changed):
        budget.check()
    table = rook  # Its memory is free by now.
    kernel.combine(table, on_finisher, on_helper, solo)
    return Bound(table.reshape(-1), width, -1)


def _blank_table(width: int) -> NDArray[np.uint8]:
    table = aligned(np.empty(width * width + VECTOR_BYTES, np.uint8))
    table.fill(NEVER)
    return table.reshape(width, width)


def _width(board: Board) -> int:
    return -(-board.cells // STRIP_BYTES) * STRIP_BYTES
