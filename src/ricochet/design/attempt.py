"""One attempt at a puzzle: the unit of work that a job takes, decided by a seed and a number."""

from __future__ import annotations

from random import Random
from typing import NamedTuple, Unpack

from ricochet.design.analysis import analyze_level
from ricochet.design.layout import layout_key
from ricochet.design.level_search import search_level
from ricochet.design.robots_search import search_robots
from ricochet.design.specification import Specification
from ricochet.errors import Limit, LimitError
from ricochet.puzzle import Puzzle
from ricochet.search.budget import Budget, SearchOptions
from ricochet.search.solver import solve


class Attempt(NamedTuple):
    """`par` is the nearest that was reached, 0 for none. There is a puzzle if it is near enough."""

    par: int
    work: int
    puzzle: Puzzle | None = None
    layout: bytes = b""
    limit: Limit | None = None


def attempt(
    wishes: Specification, seed: int, number: int, **options: Unpack[SearchOptions]
) -> Attempt:
    search = search_level if wishes.robots == 1 else search_robots
    budget = Budget(**options)  # Its lower bound holds the par reached so far.
    try:
        puzzle, work = search(wishes, Random(seed << 64 | number), budget)
        par = (puzzle and puzzle.expected) or 0
        if puzzle is None or par < wishes.least:
            return Attempt(par, work)
        _confirm(puzzle, wishes, options | {"progress": None})
    except LimitError as stop:
        return Attempt(budget.lower_bound, 0, limit=stop.limit)
    return Attempt(par, work, puzzle, layout_key(puzzle, with_pieces=wishes.standard))


def _confirm(puzzle: Puzzle, wishes: Specification, options: SearchOptions) -> None:
    """Solve the finished puzzle afresh, with code that shares nothing with the annealing."""
    result = solve(puzzle, **options)
    if result.limit is not None:
        raise LimitError(result.limit, 0)
    sound = result.moves == puzzle.expected
    if wishes.robots == 1 and (wishes.unique or wishes.no_traps):
        report = analyze_level(puzzle, fixes=False, **options)
        sound &= report.shortest_routes == 1 or not wishes.unique
        sound &= not (report.traps and wishes.no_traps)
    if not sound:
        raise RuntimeError(f"a bug in the generator: {puzzle!r} does not meet {wishes}")
