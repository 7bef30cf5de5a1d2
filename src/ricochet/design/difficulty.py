"""The expected moves of a player who picks evenly among the legal ones, and restarts at a trap.

The positions that are neither traps nor solved are numbered from the start, which is 0. Each has
the same number of `links`: the position after each move, where a trap counts as the start.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable

from ricochet.search import stops
from ricochet.search.budget import Budget
from ricochet.search.intrinsics import unchecked
from ricochet.search.jit import kernel, part
from ricochet.search.stops_kernel import Array

MAX_POSITIONS = 2000
MAX_DIFFICULTY = 1e300
NO_MOVE, WINS = -1, -2  # Links that lead to no position.
DIGITS = 12  # The rest is rounding, which must not decide whether a level meets a wish.


def difficulty_of(links: Iterable[int], positions: int, budget: Budget) -> float | None:
    """`None` if it is too large for a float."""
    if not positions:
        return 0.0
    table, matrix = array("i", links), stops.zeros("d", matrix_size(positions))
    arguments = table, positions, len(table) // positions, matrix
    moves = stops.run(_solve, *arguments, size=positions * positions // 4, budget=budget)
    return rounded(moves) if moves < MAX_DIFFICULTY else None


def rounded(difficulty: float) -> float:
    return float(f"{difficulty:.{DIGITS}g}")


def in_few_digits(moves: float) -> str:
    return f"{moves:.1f}" if moves < 1000 else f"{moves:,.0f}" if moves < 1e9 else f"{moves:.2e}"


def matrix_size(positions: int) -> int:
    return positions * (positions + 2)


@part
def expected_moves(links: Array, positions: int, width: int, matrix: Array) -> float:
    """Eliminate the positions from the last to the first.

    A row holds the weight of winning, the moves spent, and the weight of going to each position.
    As in the method of Grassmann, Taksar and Heyman, nothing is subtracted, so no digits are lost.
    """
    stride, matrix = positions + 2, unchecked(matrix)
    for entry in range(positions * stride):
        matrix[entry] = 0.0
    for position in range(positions):
        for move in range(width):
            link = links[position * width + move]
            if link != NO_MOVE:
                matrix[position * stride + (0 if link == WINS else 2 + link)] += 1.0
                matrix[position * stride + 1] += 1.0
    for last in range(positions - 1, 0, -1):
        source = last * stride
        leaving = matrix[source]
        for column in range(2, 2 + last):
            leaving += matrix[source + column]
        for row in range(0, source, stride):
            if matrix[row + 2 + last]:
                share = matrix[row + 2 + last] / leaving
                for column in range(2 + last):
                    matrix[row + column] += share * matrix[source + column]
    return float(matrix[1] / matrix[0]) if matrix[0] else MAX_DIFFICULTY


@kernel("float64(int32[::1], int64, int64, float64[::1])")
def _solve(links: Array, positions: int, width: int, matrix: Array) -> float:
    return expected_moves(links, positions, width, matrix)
