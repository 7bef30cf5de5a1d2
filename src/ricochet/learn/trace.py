"""The plain breadth-first search of a one-robot puzzle, recorded for teaching."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from types import MappingProxyType
from typing import Literal, NamedTuple, Unpack

from ricochet.errors import PuzzleError
from ricochet.puzzle import BLOCK, DIRECTIONS, HOLE, OPPOSITE, STEPS, Cell, Direction, Puzzle
from ricochet.rules import Route, Stopper, is_solved, slide, start_position
from ricochet.search import plain
from ricochet.search.budget import SearchOptions
from ricochet.search.solver import budget_for

# "goal" is a new end that solves the puzzle. "no_move" stays in place, or would enter a hole.
Outcome = Literal["new", "goal", "seen", "no_move"]
Reason = Literal["cannot_stop", "never_arrives"]


class TracedSlide(NamedTuple):
    """One slide that the search tried. `moves` counts from the start, this slide included."""

    moves: int
    start: Cell
    direction: Direction
    end: Cell
    stopper: Stopper
    outcome: Outcome


class Wave(NamedTuple):
    """The slides that would be move number `moves`, and the queue as the wave begins."""

    moves: int
    queue: tuple[Cell, ...]
    slides: tuple[TracedSlide, ...]


class Conclusion(NamedTuple):
    """How the search ended. `distances` holds each stop that it had found by then.

    `moves` is -1 if no route exists, and `reason` then says why. `approaches` are the directions
    in which some slide ends on the goal, whether or not the robot can get to make that slide.
    """

    moves: int
    route: Route
    distances: Mapping[Cell, int]
    reason: Reason | None
    approaches: tuple[Direction, ...]


@dataclass(frozen=True)
class Trace:
    """A search that runs only as far as it is read. Each method starts it afresh."""

    puzzle: Puzzle

    def slides(self) -> Iterator[TracedSlide]:
        """Every slide in the order tried, up to the one that solves the puzzle."""
        start = start_position(self.puzzle)
        if is_solved(self.puzzle, start):
            return
        for before, moves, _, direction, slid, after, is_new in plain.explore(self.puzzle, start):
            outcome: Outcome = "no_move" if after is None else "new" if is_new else "seen"
            if after is not None and is_solved(self.puzzle, after):
                outcome = "goal"
            yield TracedSlide(moves, before.cells[0], direction, slid.end, slid.stopper, outcome)
            if outcome == "goal":
                return

    def waves(self) -> Iterator[Wave]:
        queue: tuple[Cell, ...] = (self.puzzle.robots[0].cell,)
        for moves, group in groupby(self.slides(), key=lambda tried: tried.moves):
            slides = tuple(group)
            yield Wave(moves, queue, slides)
            queue = tuple(tried.end for tried in slides if tried.outcome == "new")

    def conclusion(self, **options: Unpack[SearchOptions]) -> Conclusion:
        """Run the search to its end. Raises `LimitError` if a limit comes first."""
        puzzle = self.puzzle
        budget = budget_for(puzzle, options)
        route = plain.shortest_route(puzzle, start_position(puzzle), budget)
        distances = {puzzle.robots[0].cell: 0}
        for tried in self.slides():
            budget.tick(len(distances))
            if tried.outcome in ("new", "goal"):
                distances.setdefault(tried.end, tried.moves)  # must_turn may revisit a cell.
        approaches = tuple(way for way in DIRECTIONS if _stops_on_goal(puzzle, way))
        if route is not None:
            return Conclusion(len(route), route, MappingProxyType(distances), None, approaches)
        reason: Reason = "never_arrives" if approaches else "cannot_stop"
        return Conclusion(-1, (), MappingProxyType(distances), reason, approaches)


def explain(puzzle: Puzzle) -> Trace:
    """The breadth-first search of a one-robot puzzle, slide by slide."""
    budget_for(puzzle, {})  # Refuses anything but a puzzle.
    if len(puzzle.robots) != 1:
        raise PuzzleError(f"explain follows one robot, and this puzzle has {len(puzzle.robots)}")
    return Trace(puzzle)


def _stops_on_goal(puzzle: Puzzle, direction: Direction) -> bool:
    """Any slide that ends on the goal passes the cell just before it, so try from there."""
    goal, (down, right) = puzzle.goal.cell, STEPS[OPPOSITE[direction]]
    row, col = goal[0] + down, goal[1] + right
    if not (0 <= row < puzzle.rows and 0 <= col < puzzle.cols):
        return False
    is_floor = not puzzle.terrain[row * puzzle.cols + col] & (BLOCK | HOLE)
    return is_floor and slide(puzzle, (row, col), direction).end == goal
