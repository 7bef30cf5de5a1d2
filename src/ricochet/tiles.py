"""The board game's 16 tiles, the boards that four of them make, and the game IDs of deals."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from ricochet.errors import ConversionError, PuzzleError, quote
from ricochet.puzzle import BLOCK, WALL_DOWN, WALL_RIGHT, Cell, Goal, Puzzle, Robot

SIDE = 16
COLORS = ("red", "green", "blue", "yellow", "silver")
DIGITS = "0123456789ABCDEF"

# One tile a digit, as it lies at the top left. First come the two walls that touch the border:
# east of [0, n] and south of [n, 0]. Then the targets for red, green, blue, yellow and any robot,
# each as row, column and the two sides that have a wall.
_TILES = (
    "1 5 14NW 21NE 63SW 36SE",
    "3 3 21SW 15SE 62NE 46NW",
    "3 4 57SW 42NE 25SE 61NW",
    "3 6 52SE 45NW 16SW 31NE 57SE",
    "4 5 63SW 21NW 56NE 16SE",
    "4 4 54NE 61SE 36SW 12NW",
    "3 5 11SW 26NE 42SE 57NW",
    "4 4 12SE 31SW 65NE 46NW 73SE",
    "1 6 41SW 13NW 64NE 36SE",
    "5 3 42NE 54SE 35SW 23NW",
    "1 5 31SW 14NE 63SE 55NW",
    "2 3 43SE 56NW 15SW 61NE 27SE",
    "5 5 31NW 62NE 63SW 46SE",
    "2 6 51SW 25SE 74NE 26NW",
    "4 2 43SW 42NE 26SE 65NW",
    "4 6 51SE 33SW 32NE 26NW 75SE",
)
_TARGET_ROBOTS = (*COLORS[:4], None)
_FAMILY_SYMBOLS = (
    ("circle", "triangle", "square", "hexagon"),
    ("square", "hexagon", "triangle", "circle"),
    ("triangle", "circle", "hexagon", "square"),
    ("hexagon", "square", "circle", "triangle", "vortex"),
)
_COMPASS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}

LABELS = tuple(f"{tile % 4 + 1}{'ABCD'[tile // 4]}" for tile in range(16))
# A regular board takes one tile of each family, in any order.
FAMILIES = tuple(DIGITS[family::4] for family in range(4))


class Board(NamedTuple):
    """A 16 × 16 terrain, its targets, and the symbol printed on each target."""

    terrain: bytes
    targets: tuple[Goal, ...]
    symbols: tuple[str, ...]


@lru_cache(maxsize=1024)
def lay_tiles(tiles: str) -> Board:
    """Lay four tiles, given as digits such as "0765", clockwise from the top left."""
    if len(tiles) != 4 or not set(tiles) <= set(DIGITS + DIGITS.lower()):
        raise PuzzleError(f"tiles are four digits from 0 to F, as in '0765', not {quote(tiles)}")
    flags = 0
    targets: list[Goal] = []
    symbols: list[str] = []
    for quadrant, digit in enumerate(tiles):
        tile = int(digit, 16)
        tile_flags, tile_targets = _place(tile, quadrant)
        flags |= tile_flags
        targets += tile_targets
        symbols += _FAMILY_SYMBOLS[tile % 4]
    return Board(flags.to_bytes(SIDE * SIDE), tuple(targets), tuple(symbols))


def deal(tiles: str, robots: Mapping[str, Cell], goal: Goal, **details: Any) -> Puzzle:
    """A puzzle on four tiles, with its targets and, if one can express it, its game ID.

    `details` are further keyword fields of `Puzzle`, such as `name` or `must_turn`.
    """
    terrain, targets, _ = lay_tiles(tiles)
    placed = tuple(Robot(name, (row, col)) for name, (row, col) in robots.items())
    goal = Goal((goal.cell[0], goal.cell[1]), goal.robot)
    try:
        game_id = _spell(tiles.upper(), dict(placed), goal)
    except (ConversionError, TypeError):  # `Puzzle` says what is wrong with a cell.
        game_id = None
    return Puzzle(SIDE, SIDE, terrain, placed, goal, targets=targets, game_id=game_id, **details)


def find_tiles(puzzle: Puzzle) -> str | None:
    """The four tiles that make exactly this puzzle's terrain, if there are any."""
    if (puzzle.rows, puzzle.cols) != (SIDE, SIDE):
        return None
    flags = int.from_bytes(puzzle.terrain)
    fitting = (
        [digit for tile, digit in enumerate(DIGITS) if not _place(tile, quadrant)[0] & ~flags]
        for quadrant in range(4)
    )
    # A terrain of nothing but walls fits every tile, so count before trying the combinations.
    if flags.bit_count() > 4 * 13:
        return None
    choices = map("".join, product(*fitting))
    return next((tiles for tiles in choices if lay_tiles(tiles).terrain == puzzle.terrain), None)


def game_id_of(puzzle: Puzzle) -> str:
    """The game ID of a terrain, its robots and its goal. `ConversionError` says why not."""
    tiles = find_tiles(puzzle)
    if tiles is None:
        raise ConversionError("a game ID needs a board made of four standard tiles")
    robots, goal = dict(puzzle.robots), puzzle.goal
    if len(robots) == 1:  # Neither its name nor the goal's choice of robot changes anything.
        robots, any_robot = {COLORS[0]: puzzle.robots[0].cell}, Goal(goal.cell)
        goal = any_robot if any_robot in lay_tiles(tiles).targets else Goal(goal.cell, COLORS[0])
    return _spell(tiles, robots, goal)


def _spell(tiles: str, robots: Mapping[str, Cell], goal: Goal) -> str:
    colors = COLORS[: len(robots)]
    if set(robots) != set(colors):
        raise ConversionError(
            f"a game ID takes its robots from the start of this list: {', '.join(COLORS)}"
        )
    if goal not in lay_tiles(tiles).targets:
        whom = "any robot" if goal.robot is None else quote(goal.robot)
        raise ConversionError(
            f"a game ID needs its goal on a target, and {list(goal.cell)} has none for {whom}"
        )
    finisher = "F" if goal.robot is None else COLORS.index(goal.robot)
    starts = "".join("%X%X" % robots[color] for color in colors)  # noqa: UP031
    return f"{tiles}+{len(colors)}{finisher}+{starts}+{goal.cell[0]:X}{goal.cell[1]:X}"


@cache
def _place(tile: int, quadrant: int) -> tuple[int, tuple[Goal, ...]]:
    """A tile turned into a quadrant: its share of the terrain as one number, and its targets."""

    def turned(row: int, col: int) -> Cell:
        for _ in range(quadrant):
            row, col = col, SIDE - 1 - row
        return row, col

    top, left, *corners = _TILES[tile].split()
    walls = [(0, int(top), "E"), (int(left), 0, "S")]
    targets = []
    for robot, corner in zip(_TARGET_ROBOTS, corners, strict=False):
        row, col = int(corner[0]), int(corner[1])
        walls += [(row, col, side) for side in corner[2:]]
        targets.append(Goal(turned(row, col), robot))

    terrain = bytearray(SIDE * SIDE)
    row, col = turned(7, 7)
    terrain[row * SIDE + col] = BLOCK
    for row, col, side in walls:
        down, right = _COMPASS[side]
        owner, beyond = sorted((turned(row, col), turned(row + down, col + right)))
        terrain[owner[0] * SIDE + owner[1]] |= WALL_RIGHT if owner[0] == beyond[0] else WALL_DOWN
    return int.from_bytes(terrain), tuple(targets)
