"""`solve`: pick an engine, and turn what it finds into a `Result`."""

from __future__ import annotations

from typing import Unpack

from ricochet.errors import LimitError, PuzzleError
from ricochet.puzzle import Puzzle
from ricochet.result import Result
from ricochet.rules import Position, Route, is_solved, start_position
from ricochet.search import engines, plain
from ricochet.search.budget import Budget, SearchOptions


def solve(puzzle: Puzzle, **options: Unpack[SearchOptions]) -> Result:
    """Find a shortest route, prove that none exists, or stop at a limit."""
    budget = budget_for(puzzle, options)
    return solve_from(puzzle, start_position(puzzle), budget)


def budget_for(puzzle: Puzzle, options: SearchOptions) -> Budget:
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"expected a Puzzle from parse() or load(), not {type(puzzle).__name__}")
    budget = Budget(**options)
    if budget.max_moves is None:
        budget.max_moves = puzzle.max_moves
    return budget


def solve_from(puzzle: Puzzle, start: Position, budget: Budget) -> Result:
    try:
        route = _shortest_route(puzzle, start, budget)
    except (LimitError, MemoryError) as stop:
        limit = stop.limit if isinstance(stop, LimitError) else "memory"
        bound = budget.lower_bound
        return Result(puzzle, "limit", None, (), limit, bound, budget.states, budget.seconds)
    if route is None:
        return Result(puzzle, "unsolvable", -1, (), None, None, budget.states, budget.seconds)
    return Result(puzzle, "solved", len(route), route, None, None, budget.states, budget.seconds)


def _shortest_route(puzzle: Puzzle, start: Position, budget: Budget) -> Route | None:
    if is_solved(puzzle, start):
        return ()
    budget.prove(1)
    if kernel := engines.kernel_for(puzzle):
        route: Route | None = budget.load(kernel).shortest_route(puzzle, start, budget)
        return route
    try:
        return plain.shortest_route(puzzle, start, budget)
    finally:
        engines.charge_plain(budget.seconds)
