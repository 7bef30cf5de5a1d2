"""The puzzle as an immutable value. Whatever passes its checks is safe for the kernels."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple

from ricochet.errors import PuzzleError, quote

Cell = tuple[int, int]
Direction = Literal["up", "down", "left", "right"]

# One-robot searches try moves in this order, which decides among equally short routes.
DIRECTIONS: tuple[Direction, ...] = ("up", "down", "left", "right")
STEPS: dict[Direction, Cell] = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
OPPOSITE: dict[Direction, Direction] = {
    "up": "down",
    "down": "up",
    "left": "right",
    "right": "left",
}

# The bits of one terrain byte. A wall belongs to the cell above it or left of it.
BLOCK, STOP, HOLE, WALL_RIGHT, WALL_DOWN = 1, 2, 4, 8, 16

LONE_ROBOT = "red"
MAX_CELLS = 250_000_000
MAX_ROBOTS = 8
MAX_CELLS_WITH_SEVERAL_ROBOTS = 100 * 100
MAX_NAME_LENGTH = 1000

_LEGAL_TERRAIN = bytes(
    kind | walls
    for kind in (0, BLOCK, STOP, HOLE)
    for walls in (0, WALL_RIGHT, WALL_DOWN, WALL_RIGHT | WALL_DOWN)
)
_KIND_NAMES = {BLOCK: "block", STOP: "stop cell", HOLE: "hole"}


class Robot(NamedTuple):
    name: str
    cell: Cell


class Goal(NamedTuple):
    """The cell to stop on, and the robot that must do so. `None` lets any robot finish."""

    cell: Cell
    robot: str | None = None


class Wall(NamedTuple):
    """A thin wall on one side of a cell. It stops robots from both sides."""

    row: int
    col: int
    side: Direction


@dataclass(frozen=True, repr=False)
class Puzzle:
    """A board, its robots and its goal. Cells are `(row, col)` from 0 at the top left.

    `terrain` holds one byte of flags a cell, row by row; `Puzzle.build` makes it from cells.
    `max_moves` is a move limit that came with the puzzle's file.
    """

    rows: int
    cols: int
    terrain: bytes
    robots: tuple[Robot, ...]
    goal: Goal
    _: KW_ONLY
    must_turn: bool = False
    name: str | None = None
    expected: int | None = None
    game_id: str | None = None
    targets: tuple[Goal, ...] = ()
    max_moves: int | None = None

    def __post_init__(self) -> None:
        check_size(self.rows, self.cols, len(self.robots))
        self._check_terrain()
        self._check_robots()
        self._check_goal(self.goal, "the goal")
        for target in self.targets:
            self._check_goal(target, "a target")
        if self.name is not None and len(self.name) > MAX_NAME_LENGTH:
            raise PuzzleError(f"the puzzle's name is longer than {MAX_NAME_LENGTH} characters")

    @classmethod
    def build(
        cls,
        rows: int,
        cols: int,
        *,
        robots: Mapping[str, Cell],
        goal: Goal,
        blocks: Iterable[Cell] = (),
        walls: Iterable[tuple[int, int, Direction]] = (),
        stops: Iterable[Cell] = (),
        holes: Iterable[Cell] = (),
        **details: Any,
    ) -> Puzzle:
        """Make a puzzle from lists of cells. `details` are the keyword fields, such as `name`."""
        check_size(rows, cols, len(robots))
        terrain = bytearray(rows * cols)
        for kind, cells in ((BLOCK, blocks), (STOP, stops), (HOLE, holes)):
            for cell in cells:
                index = _index(rows, cols, cell, f"a {_KIND_NAMES[kind]}")
                if terrain[index] & ~kind:
                    raise PuzzleError(
                        f"cell {list(cell)} is both a {_KIND_NAMES[terrain[index]]} "
                        f"and a {_KIND_NAMES[kind]}"
                    )
                terrain[index] = kind
        for row, col, side in walls:
            index = _index(rows, cols, (row, col), "a wall")
            if side not in DIRECTIONS:
                raise PuzzleError(f"a wall's side is up, down, left or right, not {quote(side)}")
            down, right = STEPS[side]
            if 0 <= row + down < rows and 0 <= col + right < cols:  # The border is implicit.
                terrain[min(index, index + down * cols + right)] |= (
                    WALL_DOWN if down else WALL_RIGHT
                )
        placed = tuple(Robot(name, (cell[0], cell[1])) for name, cell in robots.items())
        (row, col), finisher = goal
        return cls(rows, cols, bytes(terrain), placed, Goal((row, col), finisher), **details)

    @property
    def blocks(self) -> tuple[Cell, ...]:
        return tuple(self._cells_with(BLOCK))

    @property
    def stops(self) -> tuple[Cell, ...]:
        return tuple(self._cells_with(STOP))

    @property
    def holes(self) -> tuple[Cell, ...]:
        return tuple(self._cells_with(HOLE))

    @property
    def walls(self) -> tuple[Wall, ...]:
        """Each inner wall once, as the right or the lower side of a cell."""
        right = (Wall(*cell, "right") for cell in self._cells_with(WALL_RIGHT))
        down = (Wall(*cell, "down") for cell in self._cells_with(WALL_DOWN))
        return tuple(sorted([*right, *down]))

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        robots = ", ".join(f"{robot.name!r} at {robot.cell}" for robot in self.robots)
        return f"<Puzzle{name} {self.rows}x{self.cols}, {robots}, goal {self.goal.cell}>"

    def _repr_svg_(self) -> str:
        from ricochet.draw import to_svg

        return to_svg(self)

    def _cells_with(self, flag: int) -> Iterator[Cell]:
        marks = self.terrain.translate(bytes(bool(byte & flag) for byte in range(256)))
        index = marks.find(1)
        while index >= 0:
            yield divmod(index, self.cols)
            index = marks.find(1, index + 1)

    def _check_terrain(self) -> None:
        if not isinstance(self.terrain, bytes) or len(self.terrain) != self.rows * self.cols:
            raise PuzzleError(f"the terrain must be {self.rows * self.cols} bytes, one a cell")
        if self.terrain.translate(None, _LEGAL_TERRAIN):
            raise PuzzleError("the terrain holds a byte that is no kind of cell")
        last_col, last_row = self.terrain[self.cols - 1 :: self.cols], self.terrain[-self.cols :]
        for edge, wall in ((last_col, WALL_RIGHT), (last_row, WALL_DOWN)):
            if any(byte in edge for byte in _LEGAL_TERRAIN if byte & wall):
                raise PuzzleError("the terrain holds a wall on the border, which is implicit")

    def _check_robots(self) -> None:
        taken: dict[Cell, str] = {}
        for name, cell in self.robots:
            if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME_LENGTH:
                raise PuzzleError(
                    f"a robot's name has 1 to {MAX_NAME_LENGTH} characters; {quote(name)} has not"
                )
            self._check_floor(cell, f"robot {quote(name)}")
            if name in taken.values():
                raise PuzzleError(f"two robots are named {quote(name)}")
            if cell in taken:
                raise PuzzleError(
                    f"robots {quote(taken[cell])} and {quote(name)} share cell {list(cell)}"
                )
            taken[cell] = name

    def _check_goal(self, goal: Goal, what: str) -> None:
        self._check_floor(goal.cell, what)
        # A board may show targets for robots that sit this game out.
        absent = goal.robot is not None and all(goal.robot != name for name, _ in self.robots)
        if absent and goal is self.goal:
            names = ", ".join(quote(name) for name, _ in self.robots)
            raise PuzzleError(f"the goal is for robot {quote(goal.robot)}; the robots are {names}")

    def _check_floor(self, cell: Cell, what: str) -> None:
        if kind := self.terrain[_index(self.rows, self.cols, cell, what)] & (BLOCK | HOLE):
            raise PuzzleError(f"{what} is on a {_KIND_NAMES[kind]} at {list(cell)}")


def check_size(rows: int, cols: int, robots: int = 1) -> None:
    """Refuse a size past the limits. Readers call this before they allocate a board."""
    size = f"{quote(rows)} × {quote(cols)}"
    if type(rows) is not int or type(cols) is not int or rows < 1 or cols < 1:
        raise PuzzleError(f"a board's sides are whole numbers from 1, not {size}")
    if not 1 <= robots <= MAX_ROBOTS:
        raise PuzzleError(f"a puzzle has 1 to {MAX_ROBOTS} robots, not {robots}")
    if rows * cols > MAX_CELLS:
        raise PuzzleError(f"a {size} board is past the limit of {MAX_CELLS:,} cells")
    if robots > 1 and rows * cols > MAX_CELLS_WITH_SEVERAL_ROBOTS:
        raise PuzzleError(
            f"a {size} board is past the limit for several robots, "
            f"which is {MAX_CELLS_WITH_SEVERAL_ROBOTS:,} cells (100 × 100)"
        )


def _index(rows: int, cols: int, cell: Cell, what: str) -> int:
    if len(cell) != 2 or type(cell[0]) is not int or type(cell[1]) is not int:
        raise PuzzleError(f"{what} needs a row and a column as whole numbers, not {quote(cell)}")
    row, col = cell
    if not (0 <= row < rows and 0 <= col < cols):
        raise PuzzleError(
            f"{what} at [{quote(row)}, {quote(col)}] is off the {rows} × {cols} board "
            "(rows and columns count from 0)"
        )
    return row * cols + col
