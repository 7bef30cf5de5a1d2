"""What one move does, when a puzzle is solved, and how a route is replayed."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ricochet.errors import IllegalMoveError, quote
from ricochet.puzzle import (
    BLOCK,
    DIRECTIONS,
    HOLE,
    STEPS,
    STOP,
    WALL_DOWN,
    WALL_RIGHT,
    Cell,
    Direction,
    Puzzle,
)

Stopper = Literal["edge", "wall", "block", "robot", "stop", "hole"]
VERTICAL, HORIZONTAL, BOTH_AXES = 1, 2, 3
AXIS = {"up": VERTICAL, "down": VERTICAL, "left": HORIZONTAL, "right": HORIZONTAL}


class Move(NamedTuple):
    robot: str
    direction: Direction
    to: Cell


Route = tuple[Move, ...]
# Moves, (robot, direction) pairs, a lone robot's directions, or text such as "red up, blue left".
RouteLike = str | Iterable[str | Sequence[object]]


class Position(NamedTuple):
    """Each robot's cell and, where must_turn cares, the axes along which it has moved."""

    cells: tuple[Cell, ...]
    axes: tuple[int, ...]


class Slide(NamedTuple):
    """Where a slide ends and why. A slide stopped by a hole ends in it, and is not allowed."""

    end: Cell
    stopper: Stopper


class Replay(NamedTuple):
    route: Route
    position: Position
    solved: bool


def slide(puzzle: Puzzle, cell: Cell, direction: Direction, robots: Container[Cell] = ()) -> Slide:
    """Follow a robot from `cell`, one step at a time, until something stops it."""
    terrain, rows, cols = puzzle.terrain, puzzle.rows, puzzle.cols
    down, right = STEPS[direction]
    wall = WALL_DOWN if down else WALL_RIGHT
    while True:
        row, col = ahead = cell[0] + down, cell[1] + right
        if not (0 <= row < rows and 0 <= col < cols):
            return Slide(cell, "edge")
        here, there = terrain[cell[0] * cols + cell[1]], terrain[row * cols + col]
        if (here if down + right > 0 else there) & wall:
            return Slide(cell, "wall")
        if there & BLOCK:
            return Slide(cell, "block")
        if ahead in robots:
            return Slide(cell, "robot")
        if there & (HOLE | STOP):
            return Slide(ahead, "hole" if there & HOLE else "stop")
        cell = ahead


def start_position(puzzle: Puzzle) -> Position:
    return Position(tuple([cell for _, cell in puzzle.robots]), (0,) * len(puzzle.robots))


def may_finish(puzzle: Puzzle, robot: int) -> bool:
    return puzzle.goal.robot in (None, puzzle.robots[robot].name)


def is_solved(puzzle: Puzzle, position: Position) -> bool:
    if puzzle.goal.cell not in position.cells:
        return False
    robot = position.cells.index(puzzle.goal.cell)
    return may_finish(puzzle, robot) and (not puzzle.must_turn or position.axes[robot] == BOTH_AXES)


def try_move(
    puzzle: Puzzle, position: Position, robot: int, direction: Direction
) -> tuple[Slide, Position | None]:
    """One robot's slide, and the position after it: `None` if the move is not allowed."""
    cells, axes = position
    slid = slide(puzzle, cells[robot], direction, cells)
    if slid.stopper == "hole" or slid.end == cells[robot]:
        return slid, None
    if puzzle.must_turn and may_finish(puzzle, robot):
        axes = (*axes[:robot], axes[robot] | AXIS[direction], *axes[robot + 1 :])
    return slid, Position((*cells[:robot], slid.end, *cells[robot + 1 :]), axes)


def legal_moves(puzzle: Puzzle, position: Position) -> Iterator[tuple[Move, Position]]:
    for robot, (name, _) in enumerate(puzzle.robots):
        for direction in DIRECTIONS:
            slid, after = try_move(puzzle, position, robot, direction)
            if after is not None:
                yield Move(name, direction, slid.end), after


def replay(puzzle: Puzzle, route: RouteLike) -> Replay:
    """Play a route from the start.

    Raises `RouteError` if it cannot be read, and `IllegalMoveError` at its first forbidden move.
    """
    from ricochet.notation import read_steps  # Late, to keep start-up quick.

    position = start_position(puzzle)
    moves = []
    for number, (robot, direction, claimed) in enumerate(read_steps(puzzle, route), 1):
        name, cell = puzzle.robots[robot].name, position.cells[robot]
        slid, after = try_move(puzzle, position, robot, direction)
        if after is None:
            attempt = f"{quote(name)} cannot move {direction} from {list(cell)}"
            raise IllegalMoveError(number, f"{attempt}: {_obstacle(slid)}")
        if claimed not in (None, slid.end):
            ends = f"stops at {list(slid.end)}, not at {list(claimed or ())}"
            raise IllegalMoveError(number, f"{quote(name)} moving {direction} {ends}")
        moves.append(Move(name, direction, slid.end))
        position = after
    return Replay(tuple(moves), position, is_solved(puzzle, position))


def _obstacle(slid: Slide) -> str:
    if slid.stopper == "hole":
        return f"it would fall into the hole at {list(slid.end)}"
    names = {"edge": "the edge", "wall": "a wall", "block": "a block", "robot": "another robot"}
    return f"{names[slid.stopper]} is in the way"
