"""A position as the kernels see it: one robot is the finisher, and the rest have no names."""

from __future__ import annotations

from typing import NamedTuple

from ricochet.puzzle import Puzzle
from ricochet.rules import Position, may_finish


class State(NamedTuple):
    """`cells` are numbered row by row: the finisher's, then the helpers' in rising order."""

    cells: tuple[int, ...]
    axes: int  # The finisher's.


def states_of(puzzle: Puzzle, position: Position) -> list[State]:
    """One state for each robot that may finish."""
    cells = [row * puzzle.cols + col for row, col in position.cells]
    return [
        State((cell, *sorted(cells[:robot] + cells[robot + 1 :])), position.axes[robot])
        for robot, cell in enumerate(cells)
        if may_finish(puzzle, robot)
    ]
