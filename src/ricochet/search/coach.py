"""Help for a player: graded hints, and a verdict on a route."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Unpack

from ricochet.errors import IllegalMoveError
from ricochet.notation import read_steps
from ricochet.puzzle import Puzzle, Robot
from ricochet.result import Result
from ricochet.rules import Move, Route, RouteLike, replay
from ricochet.search.budget import SearchOptions
from ricochet.search.solver import budget_for, solve, solve_from


@dataclass(frozen=True)
class Hint:
    """Three grades of help: `result.moves`, then `robots`, then `next_move`.

    `result` answers the present position: its puzzle has the robots where they now stand.
    """

    result: Result

    @property
    def robots(self) -> tuple[str, ...]:
        """The robots that move, in the puzzle's order so as not to give away who is first."""
        moved = {move.robot for move in self.result.route}
        return tuple(name for name, _ in self.result.puzzle.robots if name in moved)

    @property
    def next_move(self) -> Move | None:
        return self.result.route[0] if self.result.route else None


@dataclass(frozen=True)
class Verification:
    """`route` holds the legal moves: all of them, or those before the `illegal` one."""

    route: Route
    illegal: IllegalMoveError | None
    solved: bool
    best: Result

    @property
    def extra_moves(self) -> int | None:
        """Moves above the minimum. `None` unless the route solves and the minimum is known."""
        if not self.solved or self.best.moves is None:
            return None
        return len(self.route) - self.best.moves


def hint(puzzle: Puzzle, played: RouteLike = (), **options: Unpack[SearchOptions]) -> Hint:
    """Hints for the position after the moves `played`."""
    budget = budget_for(puzzle, options)
    route, position, _ = replay(puzzle, played)
    result = solve_from(puzzle, position, budget)
    if route:
        robots = (Robot(name, position.cells[i]) for i, (name, _) in enumerate(puzzle.robots))
        present = replace(puzzle, robots=tuple(robots), expected=None, game_id=None)
        result = replace(result, puzzle=present)
    return Hint(result)


def verify(puzzle: Puzzle, route: RouteLike, **options: Unpack[SearchOptions]) -> Verification:
    """Replay a player's route, and measure it against a shortest one."""
    steps = [(puzzle.robots[robot].name, *rest) for robot, *rest in read_steps(puzzle, route)]
    illegal = None
    try:
        played = replay(puzzle, steps)
    except IllegalMoveError as error:
        illegal = error
        played = replay(puzzle, steps[: error.number - 1])
    solved = played.solved and illegal is None
    best = solve(puzzle, **options)
    if solved and best.lower_bound == len(played.route):  # The player's route completes the proof.
        proven = Result(puzzle, "solved", len(played.route), played.route)
        best = replace(proven, states=best.states, seconds=best.seconds)
    return Verification(played.route, illegal, solved, best)
