"""Every shortest route, one at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Unpack

from ricochet.puzzle import Puzzle
from ricochet.rules import Route, is_solved, legal_moves, start_position
from ricochet.search.budget import SearchOptions
from ricochet.search.solver import solve


def shortest_routes(puzzle: Puzzle, **options: Unpack[SearchOptions]) -> Iterator[Route]:
    """Yield each shortest route once. Raises `LimitError` if a limit comes first."""
    from ricochet.errors import LimitError

    result = solve(puzzle, **options)
    if result.limit:
        raise LimitError(result.limit, result.lower_bound or 0)
    stack = [((), start_position(puzzle))] if result.status == "solved" else []
    while stack:
        route, position = stack.pop()
        if len(route) < len(result.route):
            stack += [((*route, move), after) for move, after in legal_moves(puzzle, position)]
        elif is_solved(puzzle, position):
            yield route
