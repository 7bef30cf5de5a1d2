"""A board with many targets and none chosen is one puzzle a target."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ricochet.errors import PuzzleError
from ricochet.puzzle import Goal, Puzzle

# Each of the puzzles carries every target, so the work grows with the square of their number.
MAX_TARGETS = 256


def one_puzzle_a_target(board: Puzzle, choices: tuple[Goal, ...]) -> Iterator[Puzzle]:
    """The board with each choice as its goal, leaving out those whose robot is not in play."""
    if max(len(choices), len(board.targets)) > MAX_TARGETS:
        raise PuzzleError(f"a board with no goal has at most {MAX_TARGETS} targets to choose from")
    names = {None, *(robot.name for robot in board.robots)}
    playable = [goal for goal in choices if goal.robot in names]
    if not playable:
        raise PuzzleError("the board has no goal, and no target for any of its robots")
    for goal in playable:
        yield replace(board, goal=goal, name=f"{goal.robot or 'any robot'} to {list(goal.cell)}")
