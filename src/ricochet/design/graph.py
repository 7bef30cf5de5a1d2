"""Every slide of a lone robot as tables, and sweeps over them whose time grows with the cells.

Here a cell is its index in the terrain. A position is `axes * size + cell`, where `axes` are
those that the robot has moved along, and stay 0 unless must_turn asks for them.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ricochet.puzzle import BLOCK, DIRECTIONS, HOLE, STOP, WALL_DOWN, WALL_RIGHT, Cell, Puzzle
from ricochet.rules import AXIS, BOTH_AXES
from ricochet.search.budget import Budget

# In place of the cell where a slide ends.
BLOCKED, FALLS = -1, -2
LOST = -1  # In place of the moves to the goal.
MAX_ROUTES = 10**300  # Counting stops here, or its time would grow with the square of the par.

_CHECK_EVERY = 1 << 14
_BYTES_A_CELL = 170


class Wave(NamedTuple):
    """The positions first reached after some number of moves, with the routes to each."""

    moves: int
    routes: dict[int, int]


class Graph:
    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle = puzzle
        self.size = size = puzzle.rows * puzzle.cols
        self.terrain = bytearray(puzzle.terrain)
        self.start = self.index(puzzle.robots[0].cell)
        self.winning_axes = BOTH_AXES if puzzle.must_turn else 0
        self.goal = self.winning_axes * size + self.index(puzzle.goal.cell)
        self.work = 0  # Cells and positions handled so far.
        self._budget = budget
        self._next_check = 0
        budget.require_memory(size * _BYTES_A_CELL * (3 if puzzle.must_turn else 1))
        # One entry for each of DIRECTIONS.
        self.steps = (-puzzle.cols, puzzle.cols, -1, 1)
        self.axes = [AXIS[direction] & self.winning_axes for direction in DIRECTIONS]
        self.ends = [array("i", [BLOCKED]) * size for _ in self.steps]
        for row in range(puzzle.rows):
            self._trace_row(row)
        for col in range(puzzle.cols):
            self._trace_column(col)

    def index(self, cell: Cell) -> int:
        return cell[0] * self.puzzle.cols + cell[1]

    def cell(self, position: int) -> Cell:
        return divmod(position % self.size, self.puzzle.cols)

    def waves(self, *, past_goal: bool = False) -> Iterator[Wave]:
        """Breadth first from the start. Play ends on the goal, unless `past_goal`."""
        size, last = self.size, None if past_goal else self.goal
        directions = list(zip(self.ends, self.axes, strict=True))
        seen = {self.start}
        wave = Wave(0, {self.start: 1})
        while wave.routes:
            yield wave
            self.spend(len(wave.routes))
            reached: dict[int, int] = {}
            for position, routes in wave.routes.items():
                if position == last:
                    continue
                axes, cell = divmod(position, size)
                for ends, axis in directions:
                    if ends[cell] >= 0 and (after := (axes | axis) * size + ends[cell]) not in seen:
                        reached[after] = min(reached.get(after, 0) + routes, MAX_ROUTES)
            seen.update(reached)
            wave = Wave(wave.moves + 1, reached)

    def moves_to_goal(self, *, must_turn: bool) -> array[int]:
        """For every position, by one sweep back from the goal.

        A slide often cannot be undone, so the sweep follows true predecessors: the unbroken run
        of cells behind a stop whose slides end on it. Each run is walked once for each `axes`.
        """
        size, all_axes = self.size, BOTH_AXES if must_turn else 0
        distance = array("i", [LOST]) * (size * (all_axes + 1))
        goal = all_axes * size + self.goal % size
        distance[goal] = 0
        queue = array("i", [goal])
        for position in queue:
            axes, end = divmod(position, size)
            moves = distance[position] + 1
            for ends, step, axis in zip(self.ends, self.steps, self.axes, strict=True):
                axis &= all_axes
                for before in {axes, axes ^ axis} if axes & axis == axis else ():
                    cell = end - step
                    while 0 <= cell < size and ends[cell] == end:
                        if distance[before * size + cell] == LOST:
                            distance[before * size + cell] = moves
                            queue.append(before * size + cell)
                        cell -= step
            self.spend(1)
        return distance

    @contextmanager
    def edited(self, cell: int, flag: int) -> Iterator[None]:
        """The graph with one flag of one cell flipped."""
        self._flip(cell, flag)
        yield
        self._flip(cell, flag)

    def _flip(self, cell: int, flag: int) -> None:
        self.terrain[cell] ^= flag
        row, col = self.cell(cell)
        self._trace_row(row)
        self._trace_column(col)

    def _trace_row(self, row: int) -> None:
        cols = self.puzzle.cols
        self._trace(range(row * cols, (row + 1) * cols), WALL_RIGHT, *self.ends[2:])

    def _trace_column(self, col: int) -> None:
        self._trace(range(col, self.size, self.puzzle.cols), WALL_DOWN, *self.ends[:2])

    def _trace(self, line: range, wall: int, backward: array[int], forward: array[int]) -> None:
        """A slide ends where the slide from the next cell does, unless that cell ends it."""
        terrain = self.terrain
        for ends, cells in ((backward, line), (forward, line[::-1])):
            ahead = cells[0]
            for cell in cells[1:]:
                here, there = terrain[cell], terrain[ahead]
                if not here | there:
                    end = ahead if ends[ahead] == BLOCKED else ends[ahead]
                elif here & (BLOCK | HOLE) or there & BLOCK or terrain[min(cell, ahead)] & wall:
                    end = BLOCKED
                elif there & HOLE:
                    end = FALLS
                else:
                    end = ahead if there & STOP or ends[ahead] == BLOCKED else ends[ahead]
                ends[cell], ahead = end, cell
        self.spend(len(line))

    def spend(self, work: int) -> None:
        """Count work, and check the limits now and then."""
        self.work += work
        if self.work >= self._next_check:
            self._next_check = self.work + _CHECK_EVERY
            self._budget.states = self.work
            self._budget.check()
