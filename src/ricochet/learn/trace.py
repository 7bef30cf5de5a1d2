"""The search of a one-robot puzzle, recorded for teaching."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count, groupby
from types import MappingProxyType
from typing import Literal, NamedTuple, Unpack

from ricochet.board import DIRECTIONS, Cell, Direction
from ricochet.errors import LimitError, PuzzleError
from ricochet.learn.trace_goal import Miss, approaches_of, misses_of, passes_goal
from ricochet.moves import Path, Position, Route
from ricochet.puzzle import Puzzle
from ricochet.rules import Stopper, is_solved, move_of, try_move
from ricochet.search.budget import Budget, SearchOptions
from ricochet.search.plain import Parents, walk_back
from ricochet.search.solver import budget_for, defer_move_limit
from ricochet.words import say

# "goal" is a new end that solves the puzzle. "cheaper" enters fewer cells than the best way so far.
Finding = Literal["new", "goal", "cheaper", "seen", "no_move"]
Outcome = Finding  # Until the page has moved.
Reason = Literal["cannot_stop", "never_arrives", "too_many_goals"]
FINDS: tuple[Finding, ...] = ("new", "goal", "cheaper")

_BYTES_A_STOP = 3000  # With its four slides.


class _SlideParts(NamedTuple):
    moves: int
    start: Cell
    direction: Direction
    end: Cell
    stopper: Stopper
    outcome: Finding


class TracedSlide(_SlideParts):
    """One slide that the search tried. It unpacks and compares as its six parts.

    `moves`, `cost` and `axes` count from the puzzle's start, with this slide if it is a move.
    """

    path: Path = ()
    passes_goal: bool = False
    start_cost: int = 0
    cost: int = 0
    start_axes: int = 0
    axes: int = 0


class Wave(NamedTuple):
    """The slides from stops that cost the same to reach, and the queue as the wave begins.

    `moves` numbers the waves from 1. Unless cells are counted, its slides are that move.
    """

    moves: int
    queue: tuple[Cell, ...]
    slides: tuple[TracedSlide, ...]


class _ConclusionParts(NamedTuple):
    moves: int
    route: Route
    distances: Mapping[Cell, int]
    reason: Reason | None
    approaches: tuple[Direction, ...]


class Conclusion(_ConclusionParts):
    """How the search ended. `distances` holds the cost of each stop that it had found by then.

    `moves` is -1 if no route exists. `reason` then says why, and `misses` say so for each goal and
    direction. `approaches` are the directions in which some slide ends on a goal, whether or not
    the robot can get to make that slide.
    """

    misses: tuple[Miss, ...] = ()


class Findings(NamedTuple):
    """What a search leaves. A goal has a distance only if stopping there solved the puzzle."""

    route: Route | None
    distances: Mapping[Cell, int]
    stood_on: set[Cell]  # The goals on which the robot has stopped, solved or not.


class _Search:
    """Takes the cheapest stop from the queue and slides four ways, one stop at a time.

    Where every move costs the same, that is breadth-first search, and the first slide that reaches
    the goal ends it. Where cells are counted, it goes on until the goal is the cheapest stop.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.slides: list[TracedSlide] = []
        self.prices = {puzzle.start: 0}
        self.parents: Parents = {}
        self.solved: Position | None = None
        self.proved = 0  # No route costs less.
        self._queue = [(0, 0, 0, puzzle.start)]  # A price, a place in line, moves and a stop.

    def advance(self) -> bool:
        """Deal with one stop, unless the search is over."""
        if self.solved is not None or not self._queue:
            return False
        price, _, moves, stop = heappop(self._queue)
        if is_solved(self.puzzle, stop):
            self.solved = stop
        elif price == self.prices[stop]:  # Else a cheaper way has been dealt with.
            for direction in DIRECTIONS:
                if self.solved is None:
                    self.slides.append(self._slide(stop, moves + 1, direction))
        return True

    def _slide(self, stop: Position, moves: int, direction: Direction) -> TracedSlide:
        puzzle, objective, [start] = self.puzzle, self.puzzle.objective, stop.cells
        slid, after = try_move(puzzle, stop, 0, direction)
        move, price = move_of(puzzle, start, 0, direction, slid), self.prices[stop]
        finding: Finding = "no_move"
        if after is not None:
            finding, price = "seen", price + objective.price(move)
            if price < self.prices.get(after, price + 1):
                finding = "cheaper" if after in self.prices else "new"
                self.prices[after], self.parents[after] = price, (move, stop)
                heappush(self._queue, (price, len(self.slides), moves, after))
                self.proved = objective.cost_in(self.prices[stop]) + 1
                if is_solved(puzzle, after):
                    finding = "goal"
                    self.solved = after if puzzle.cost == "moves" else None
        tried = TracedSlide(moves, start, direction, slid.end, slid.stopper, finding)
        tried.path, tried.passes_goal = move.path, passes_goal(puzzle, move.path, after is not None)
        tried.start_cost, tried.cost = (
            objective.cost_in(self.prices[stop]),
            objective.cost_in(price),
        )
        tried.start_axes, tried.axes = stop.axes[0], (after or stop).axes[0]
        return tried

    def findings(self) -> Findings:
        puzzle, goals = self.puzzle, {cell for cell, _ in self.puzzle.goals}
        distances: dict[Cell, int] = {}
        for stop, price in sorted(self.prices.items(), key=lambda found: found[1]):
            if stop.cells[0] not in goals or is_solved(puzzle, stop):
                distances.setdefault(stop.cells[0], puzzle.objective.cost_in(price))
        route = None if self.solved is None else walk_back(self.parents, self.solved)
        stood_on = goals & {stop.cells[0] for stop in self.prices}
        return Findings(route, MappingProxyType(distances), stood_on)


@dataclass(frozen=True)
class Trace:
    """A search that runs only as far as it is read, and only once: its methods share it."""

    puzzle: Puzzle
    _search: _Search = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_search", _Search(self.puzzle))

    def slides(self) -> Iterator[TracedSlide]:
        """Every slide in the order tried, up to the end of the search."""
        for index in count():
            while index >= len(self._search.slides):
                if not self._advance():
                    return
            yield self._search.slides[index]

    def waves(self) -> Iterator[Wave]:
        waiting = {(self.puzzle.robots[0].cell, 0): (0, 0)}  # The cost and moves of each stop.
        by_cost = groupby(self.slides(), key=lambda tried: tried.start_cost)
        for number, (_, group) in enumerate(by_cost, 1):
            queue = tuple(cell for cell, _ in sorted(waiting, key=waiting.__getitem__))
            wave = Wave(number, queue, tuple(group))
            yield wave
            for tried in wave.slides:
                waiting.pop((tried.start, tried.start_axes), None)
                if tried.outcome in FINDS:
                    waiting.pop((tried.end, tried.axes), None)
                    waiting[tried.end, tried.axes] = tried.cost, tried.moves

    def conclusion(self, **options: Unpack[SearchOptions]) -> Conclusion:
        """Run the search to its end. Raises `LimitError` if a limit comes first."""
        puzzle = self.puzzle
        budget = budget_for(puzzle, options)
        most_moves = defer_move_limit(puzzle, budget)
        route, distances, stood_on = self._finish(budget)
        if route and len(route) > most_moves:
            raise LimitError("moves", budget.lower_bound, puzzle.cost)
        approaches = approaches_of(puzzle)
        if route is not None:
            return Conclusion(len(route), route, distances, None, approaches)
        if puzzle.objective.need > 1:
            return Conclusion(-1, (), distances, "too_many_goals", approaches)
        reason: Reason = "never_arrives" if approaches else "cannot_stop"
        conclusion = Conclusion(-1, (), distances, reason, approaches)
        conclusion.misses = tuple(misses_of(puzzle, stood_on))
        return conclusion

    def _finish(self, budget: Budget) -> Findings:
        for turn in count():
            stops = len(self._search.prices)
            budget.prove(self._search.proved)
            budget.tick(stops)
            if turn % 1024 == 0:
                budget.require_memory(stops * _BYTES_A_STOP, held=stops * _BYTES_A_STOP * 3 // 4)
            if not self._advance():
                break
        return self._search.findings()

    def _advance(self) -> bool:
        try:
            return self._search.advance()
        except BaseException:  # Ctrl-C in a notebook: half a turn would give a wrong answer later.
            self.__post_init__()
            raise


def explain(puzzle: Puzzle) -> Trace:
    """The search of a one-robot puzzle, slide by slide."""
    budget_for(puzzle, {})  # Refuses anything but a puzzle.
    if (robots := len(puzzle.robots)) != 1:
        raise PuzzleError(
            say("explain follows one robot, and this puzzle has {count}", count=robots)
        )
    return Trace(puzzle)
