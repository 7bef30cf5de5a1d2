"""Boards as the judge gives them: rows of `.`, `D`, `R` and `G`. Their answers, and edits."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ricochet.board import BLOCK, Cell
from ricochet.errors import PuzzleError
from ricochet.puzzle import Puzzle
from ricochet.search import engines, jit
from ricochet.search.judge import solution

Rows = tuple[str, ...]

MIN_SIDE, MAX_SIDE = 3, 100
TINY_CELLS = 25
SMALL_CELLS = 100


class Grid(NamedTuple):
    """A board in one string, ringed with blocks so that a slide needs no bounds check."""

    text: str
    width: int
    start: int
    goal: int

    @classmethod
    def of(cls, board: Rows) -> Grid:
        ringed = framed(board)
        text = "".join(ringed)
        return cls(text, len(ringed[0]), text.find("R"), text.find("G"))

    @property
    def steps(self) -> tuple[int, ...]:
        return -self.width, self.width, -1, 1

    def cell(self, index: int) -> Cell:
        return index // self.width - 1, index % self.width - 1

    def place(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.width + cell[1] + 1

    def distances(self) -> dict[int, int]:
        """The moves to each stop, nearest first.

        A check asks this of thousands of small boards. It is far quicker than the plain search,
        which knows every rule, and unlike a kernel it has nothing to load or compile.
        """
        text, steps = self.text, self.steps
        distance, queue = {self.start: 0}, [self.start]
        for here in queue:
            for step in steps:
                end = here
                while text[end + step] != "D":
                    end += step
                if end not in distance:
                    distance[end] = distance[here] + 1
                    queue.append(end)
        return distance


@lru_cache(maxsize=4096)
def answer(board: Rows) -> int:
    if jit.is_loaded(engines.LONE):  # See `shrink`, which loads it for a long route.
        return solution(board)
    grid = Grid.of(board)
    return grid.distances().get(grid.goal, -1)


def stops(board: Rows) -> dict[Cell, int]:
    """The moves to each stop but the start, nearest first."""
    grid = Grid.of(board)
    return {grid.cell(index): moves for index, moves in grid.distances().items() if moves}


def area(board: Rows) -> int:
    return len(board) * len(board[0])


def is_legal(board: Rows) -> bool:
    text = "".join(board)
    sides = (len(board), len(board[0]) if board else 0)
    return all(MIN_SIDE <= side <= MAX_SIDE for side in sides) and "R" in text and "G" in text


def cells_of(board: Rows, letter: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(board) for c, char in enumerate(row) if char == letter]


def painted(board: Rows, cells: Iterable[Cell], letter: str) -> Rows:
    rows = list(board)
    for row, col in cells:
        rows[row] = rows[row][:col] + letter + rows[row][col + 1 :]
    return tuple(rows)


def moved(board: Rows, letter: str, cell: Cell) -> Rows:
    """The board with its `R` or `G` on another cell."""
    return painted(tuple(row.replace(letter, ".") for row in board), [cell], letter)


def transposed(board: Rows) -> Rows:
    return tuple(map("".join, zip(*board, strict=True)))


def framed(board: Rows) -> Rows:
    """The board inside a ring of blocks, which has the same answer."""
    bar = "D" * (len(board[0]) + 2)
    return (bar, *[f"D{row}D" for row in board], bar)


def from_puzzle(puzzle: Puzzle) -> Rows:
    """Refuses a puzzle that the judge could not set."""
    rows, cols, start = puzzle.rows, puzzle.cols, puzzle.robots[0].cell
    if not (MIN_SIDE <= rows <= MAX_SIDE and MIN_SIDE <= cols <= MAX_SIDE):
        raise PuzzleError(
            f"the judge's boards are {MIN_SIDE} to {MAX_SIDE} a side, and this is {rows} × {cols}"
        )
    if len(puzzle.robots) > 1 or puzzle.must_turn or max(puzzle.terrain) > BLOCK:
        raise PuzzleError("the judge's boards hold only blocks, one robot and its goal")
    if start == puzzle.goal.cell:
        raise PuzzleError("on the judge's boards the robot does not start on the goal")
    board = painted(("." * cols,) * rows, puzzle.blocks, "D")
    return painted(painted(board, [start], "R"), [puzzle.goal.cell], "G")
