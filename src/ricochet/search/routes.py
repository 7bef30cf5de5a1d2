"""Every shortest route, one at a time.

A search leaves the depth of each state that it reached. Walking back from the solved states
marks those on a shortest route. Walking forward through the marks, with the robots' real names,
then finds every route and never meets a dead end.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Protocol, Unpack

from ricochet.errors import LimitError
from ricochet.puzzle import DIRECTIONS, OPPOSITE, STEPS, STOP, Puzzle
from ricochet.rules import (
    AXIS,
    Move,
    Position,
    Route,
    is_solved,
    legal_moves,
    slide,
    start_position,
)
from ricochet.search import engines, plain
from ricochet.search.budget import Budget, SearchOptions
from ricochet.search.solver import budget_for
from ricochet.search.state import State, states_of


class Reached(Protocol):
    """A finished search that holds every state on a shortest route."""

    def depth(self, state: State) -> int | None: ...
    def solved_states(self) -> Iterable[State]: ...


def shortest_routes(puzzle: Puzzle, **options: Unpack[SearchOptions]) -> Iterator[Route]:
    """Each shortest route once, lazily; none if there is no route.

    The search runs during this call, and raises `LimitError` if it reaches a limit.
    """
    budget = budget_for(puzzle, options)
    start = start_position(puzzle)
    if is_solved(puzzle, start):
        return iter([()])
    try:
        kernel = engines.kernel_for(puzzle)
        if kernel is None:
            reached: Reached = _PlainlyReached(puzzle, start, budget)
        else:
            reached = budget.load(kernel).search(puzzle, start, budget, exhaustive=True)
        return _walk_forward(puzzle, start, _mark(puzzle, reached, budget))
    except MemoryError:
        raise LimitError("memory", budget.lower_bound) from None


class _PlainlyReached:
    def __init__(self, puzzle: Puzzle, start: Position, budget: Budget) -> None:
        self._depths = dict.fromkeys(states_of(puzzle, start), 0)
        self._solved: list[State] = []
        goal = puzzle.goal.cell[0] * puzzle.cols + puzzle.goal.cell[1]
        for attempt in plain.explore(puzzle, start):
            budget.tick(len(self._depths))
            if attempt.is_new and attempt.after is not None:
                if self._solved and attempt.moves > self._depths[self._solved[0]]:
                    break
                budget.prove(attempt.moves)
                for state in states_of(puzzle, attempt.after):
                    self._depths.setdefault(state, attempt.moves)
                    if state.cells[0] == goal and is_solved(puzzle, attempt.after):
                        self._solved.append(state)

    def depth(self, state: State) -> int | None:
        return self._depths.get(state)

    def solved_states(self) -> Iterable[State]:
        return self._solved


def _mark(puzzle: Puzzle, reached: Reached, budget: Budget) -> dict[State, int]:
    """The states on shortest routes, with their depths."""
    marked = {state: reached.depth(state) or 0 for state in reached.solved_states()}
    waiting = list(marked)
    while waiting:
        state = waiting.pop()
        depth = marked[state] - 1
        for earlier in _earlier_states(puzzle, state):
            budget.tick(len(marked))
            if earlier not in marked and reached.depth(earlier) == depth:
                marked[earlier] = depth
                waiting.append(earlier)
    return marked


def _earlier_states(puzzle: Puzzle, state: State) -> Iterator[State]:
    """The states from which one move leads here, and some that cannot occur at all."""
    cells = [divmod(cell, puzzle.cols) for cell in state.cells]
    for robot, end in enumerate(cells):
        on_stop_cell = puzzle.terrain[state.cells[robot]] & STOP
        for direction in DIRECTIONS:
            stops_here = on_stop_cell or slide(puzzle, end, direction, cells).end == end
            axis = AXIS[direction] if puzzle.must_turn and robot == 0 else 0
            if not stops_here or state.axes & axis != axis:
                continue
            row, col = slide(puzzle, end, OPPOSITE[direction], cells).end
            step = STEPS[direction][0] * puzzle.cols + STEPS[direction][1]
            for origin in range(row * puzzle.cols + col, state.cells[robot], step):
                moved = [*state.cells[:robot], origin, *state.cells[robot + 1 :]]
                for axes in {state.axes, state.axes & ~axis}:
                    yield State((moved[0], *sorted(moved[1:])), axes)


def _walk_forward(puzzle: Puzzle, start: Position, marked: dict[State, int]) -> Iterator[Route]:
    route: list[Move] = []
    choices = [legal_moves(puzzle, start)]
    while choices:
        for move, after in choices[-1]:
            if any(marked.get(state) == len(choices) for state in states_of(puzzle, after)):
                route[len(choices) - 1 :] = [move]
                if is_solved(puzzle, after):
                    yield tuple(route)
                else:
                    choices.append(legal_moves(puzzle, after))
                    break
        else:
            choices.pop()
