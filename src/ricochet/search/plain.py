"""Breadth-first search, written to be read. Every kernel is tested against it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ricochet.puzzle import DIRECTIONS, Direction, Puzzle
from ricochet.rules import Move, Position, Route, Slide, is_solved, try_move
from ricochet.search.budget import Budget


class Attempt(NamedTuple):
    """One slide that the search tried. `after` is `None` where the move is not allowed."""

    before: Position
    moves: int  # Moves from the start, this one included.
    robot: int
    direction: Direction
    slide: Slide
    after: Position | None
    is_new: bool


def explore(puzzle: Puzzle, start: Position) -> Iterator[Attempt]:
    """Try every move from every reachable position, nearest positions first."""
    distance = {start: 0}
    queue = deque([start])
    while queue:
        before = queue.popleft()
        moves = distance[before] + 1
        for robot in range(len(puzzle.robots)):
            for direction in DIRECTIONS:
                slide, after = try_move(puzzle, before, robot, direction)
                is_new = False
                if after is not None and after not in distance:
                    is_new = True
                    distance[after] = moves
                    queue.append(after)
                yield Attempt(before, moves, robot, direction, slide, after, is_new)


def shortest_route(puzzle: Puzzle, start: Position, budget: Budget) -> Route | None:
    """The first route that the search finds, which is a shortest one. `None` if none exists."""
    if is_solved(puzzle, start):
        return ()
    found_by: dict[Position, Attempt] = {}
    for attempt in explore(puzzle, start):
        budget.tick(len(found_by) + 1, lower_bound=attempt.moves)
        if attempt.is_new and attempt.after is not None:
            budget.prove(attempt.moves)
            found_by[attempt.after] = attempt
            if is_solved(puzzle, attempt.after):
                budget.states = len(found_by) + 1
                return _walk_back(puzzle, found_by, attempt.after)
    budget.states = len(found_by) + 1
    return None


def _walk_back(puzzle: Puzzle, found_by: dict[Position, Attempt], position: Position) -> Route:
    route = []
    while position in found_by:
        attempt = found_by[position]
        route.append(Move(puzzle.robots[attempt.robot].name, attempt.direction, attempt.slide.end))
        position = attempt.before
    return tuple(reversed(route))
