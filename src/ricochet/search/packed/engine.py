"""Searches under the rook bound, and again under the chain bound if that takes long."""

from __future__ import annotations

from collections.abc import Iterator

from ricochet.errors import LimitError
from ricochet.moves import Position, Route
from ricochet.puzzle import Puzzle
from ricochet.search.budget import Budget
from ricochet.search.packed import slides
from ricochet.search.packed.chain import Chain
from ricochet.search.packed.driver import Search
from ricochet.search.packed.entry import layout_of, patience
from ricochet.search.packed.pages import allocate
from ricochet.search.packed.twin import named_route
from ricochet.search.state import State, states_of

_KEPT_CELLS = 256  # Fresh memory would cost a small board more than its search.

_idle: list[Solver] = []


class Solver(Search):
    """For boards of up to `cells` cells."""

    def __init__(self, cells: int) -> None:
        super().__init__()
        self.records = allocate(slides.RECORD * (cells + 1), "H")
        self.rook_moves = allocate(cells, "B")
        self.chain: Chain | None = None

    def solve(
        self, puzzle: Puzzle, start: Position, budget: Budget, exhaustive: bool, rook_states: int
    ) -> None:
        """Build the chain bound after `rook_states`, if it fits."""
        layout, cols, cells = layout_of(puzzle), puzzle.cols, len(puzzle.terrain)
        assert layout is not None
        row, col = puzzle.goal.cell
        self.goal = goal = row * cols + col
        has_holes = slides.measure(puzzle.terrain, cols, goal, self.records, self.rook_moves)
        board, starts = (puzzle.rows, cols, has_holes), states_of(puzzle, start)
        self.prepare(layout, board, self.records, starts, budget, exhaustive)
        self.begin(self.rook_moves, 1, 0)
        try:
            if self.run(rook_states):
                return
            keeps_going = not budget.affords(Chain.bytes_for(cells))
        except LimitError as stop:
            if stop.limit != "memory":
                raise
            keeps_going = False  # The stronger bound may yet fit where this search did not.
        if not keeps_going:
            self.release()
            budget.require_memory(Chain.bytes_for(cells))
            chain = self.chain = self.chain or Chain(cells)
            chain.build(self.records, cells, cols, goal, budget)
            self.begin(chain.table, chain.width, chain.tables.nbytes)
        self.run()

    def solved_states(self) -> Iterator[State]:
        return self.states_on(self.goal)

    def route(self, puzzle: Puzzle, start: Position) -> Route | None:
        moves = self.moves()
        return None if moves is None else named_route(puzzle, start, moves)


def search(puzzle: Puzzle, start: Position, budget: Budget, exhaustive: bool) -> Solver:
    """An `exhaustive` search finishes its last layer, and so holds every shortest route."""
    cells = len(puzzle.terrain)
    solver = Solver(cells)
    solver.solve(puzzle, start, budget, exhaustive, patience(cells))
    return solver


def shortest_route(puzzle: Puzzle, start: Position, budget: Budget) -> Route | None:
    cells = len(puzzle.terrain)
    if cells > _KEPT_CELLS:
        return search(puzzle, start, budget, exhaustive=False).route(puzzle, start)
    try:
        solver = _idle.pop()
    except IndexError:
        solver = Solver(_KEPT_CELLS)
    solver.solve(puzzle, start, budget, False, patience(cells))
    route = solver.route(puzzle, start)
    solver.release()
    _idle.append(solver)
    return route
