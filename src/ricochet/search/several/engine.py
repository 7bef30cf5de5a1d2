"""Picks the kernel and the bound for a puzzle with several robots."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ricochet.errors import LimitError
from ricochet.puzzle import DIRECTIONS, Puzzle
from ricochet.rules import Move, Position, Route
from ricochet.search.budget import Budget
from ricochet.search.several.bound import Board, chain_bound, chain_bound_bytes, rook_bound
from ricochet.search.several.packed import driver as packed
from ricochet.search.state import states_of

if TYPE_CHECKING:
    from ricochet.search.several.wide import driver as wide

# The chain bound is built once the search has cost about as much as building it would.
_TABLE_ENTRIES_A_STATE = 28


def search(
    puzzle: Puzzle, start: Position, budget: Budget, exhaustive: bool
) -> packed.Search | wide.Search:
    """An `exhaustive` search finishes its last layer, and so holds every shortest route."""
    kind: type[packed.Search | wide.Search] = packed.Search
    if not packed.fits(puzzle):
        kind = budget.load("ricochet.search.several.wide.driver").Search
    board, starts = Board(puzzle), states_of(puzzle, start)
    attempt = kind(puzzle, board, rook_bound(board), starts, budget, exhaustive)
    out_of_memory = False
    try:
        if attempt.run(board.cells**2 // _TABLE_ENTRIES_A_STATE):
            return attempt
    except LimitError as stop:
        if stop.limit != "memory":
            raise
        out_of_memory = True  # The stronger bound may yet fit where this search did not.
    if out_of_memory or budget.affords(chain_bound_bytes(board)):
        del attempt
        attempt = kind(puzzle, board, chain_bound(board, budget), starts, budget, exhaustive)
    attempt.run(math.inf)
    return attempt


def shortest_route(puzzle: Puzzle, start: Position, budget: Budget) -> Route | None:
    slides = search(puzzle, start, budget, exhaustive=False).slides()
    if slides is None:
        return None
    cols = puzzle.cols
    placed = zip(puzzle.robots, start.cells, strict=True)
    name_at = {row * cols + col: robot.name for robot, (row, col) in placed}
    route = []
    for origin, direction, end in slides:
        name = name_at[end] = name_at[origin]
        route.append(Move(name, DIRECTIONS[direction], divmod(end, cols)))
    return tuple(route)
