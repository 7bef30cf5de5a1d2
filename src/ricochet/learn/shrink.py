"""Making a failing board as small as it will go."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable

from ricochet.board import Cell
from ricochet.learn.robot.boards import (
    TINY_CELLS,
    Grid,
    Rows,
    answer,
    area,
    cells_of,
    is_legal,
    moved,
    painted,
    stops,
    transposed,
)
from ricochet.search import engines, jit

Fails = Callable[[Rows], bool]

# From here on, solving the board anew for each block takes longer than loading the kernel.
_KERNEL_MOVES = 1500


def shrink(board: Rows, fails: Fails) -> Rows:
    """Remove rows, columns and blocks until none can go with the board still legal and failing."""

    def still_fails(candidate: Rows) -> bool:
        return is_legal(candidate) and fails(candidate)

    if area(board) > TINY_CELLS:
        board = _shorten_route(board, still_fails)
    if answer(board) > _KERNEL_MOVES:
        jit.load(engines.LONE)
    while True:
        before = board
        board = _drop_rows(board, still_fails)
        board = transposed(
            _drop_rows(transposed(board), lambda cols: still_fails(transposed(cols)))
        )
        board = _drop_blocks(board, still_fails)
        if board == before:
            return board


def _shorten_route(board: Rows, fails: Fails) -> Rows:
    """Bring the goal nearer, then the start, since a long route pins every row that it uses."""
    goals = list(stops(board))
    board = _first_failing(board, "G", goals, fails)
    grid = Grid.of(board)
    later = [grid.cell(end) for end, moves in grid.distances().items() if 0 < moves < answer(board)]
    return _first_failing(board, "R", later[::-1], fails)


def _first_failing(board: Rows, letter: str, cells: list[Cell], fails: Fails) -> Rows:
    """Bisection settles only on a cell that it saw fail, even if the failures are scattered."""
    index = bisect_left(cells, True, key=lambda cell: fails(moved(board, letter, cell)))
    return moved(board, letter, cells[index]) if index < len(cells) else board


def _drop_rows(board: Rows, fails: Fails) -> Rows:
    """Long runs of rows first, single rows last."""
    size = len(board) // 2
    while size:
        for end in range(len(board), size - 1, -size):
            candidate = board[: end - size] + board[end:]
            if all(letter in "".join(candidate) for letter in "RG") and fails(candidate):
                board = candidate
        size //= 2
    return board


def _drop_blocks(board: Rows, fails: Fails) -> Rows:
    """All the blocks that no slide touches before the goal at once, then each block alone."""
    grid = Grid.of(board)
    distances = grid.distances()
    last = distances.get(grid.goal, len(distances))
    ends = (end for end, moves in distances.items() if moves <= last)
    touched = {grid.cell(end + step) for end in ends for step in grid.steps}
    idle = [cell for cell in cells_of(board, "D") if cell not in touched]
    if idle and fails(candidate := painted(board, idle, ".")):
        board = candidate
    for cell in cells_of(board, "D"):
        if fails(candidate := painted(board, [cell], ".")):
            board = candidate
    return board
