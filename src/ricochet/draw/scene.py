"""What text and pictures share: a route as straight legs, and how each robot looks."""

from __future__ import annotations

from collections.abc import Mapping

from ricochet.errors import PuzzleError
from ricochet.puzzle import STEPS, Cell, Puzzle
from ricochet.rules import Move, RouteLike, replay

# One move: the robot's index, the cell it leaves and the cell where it stops.
Leg = tuple[int, Cell, Cell]

# For each colour, its value in a picture and its code on a terminal.
COLORS = {
    "red": ("#e03e45", "91"),
    "blue": ("#2b74e0", "94"),
    "green": ("#17965a", "92"),
    "yellow": ("#d99100", "93"),
    "purple": ("#8b52d6", "35"),
    "cyan": ("#0b9bb0", "96"),
    "pink": ("#dd4fa0", "95"),
    "orange": ("#ea6a17", "33"),
    "silver": ("#7c8798", "37"),
    "black": ("#1c222e", "39"),
}


def legs_of(puzzle: Puzzle, route: RouteLike) -> list[Leg]:
    """A solver's moves are taken at their word, since a replay walks every cell of every slide."""
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"expected a Puzzle from parse() or load(), not {type(puzzle).__name__}")
    index_of = {name: index for index, (name, _) in enumerate(puzzle.robots)}
    cells = [cell for _, cell in puzzle.robots]
    if not isinstance(route, tuple | list):
        route = replay(puzzle, route).route
    legs = []
    for move in route:
        if not isinstance(move, Move) or move.robot not in index_of:
            break
        robot = index_of[move.robot]
        row, col = move.to
        straight = heading(cells[robot], move.to) == STEPS.get(move.direction)
        if not (straight and has_cell(puzzle, move.to)):
            break
        legs.append((robot, cells[robot], (row, col)))
        cells[robot] = (row, col)
    return legs if len(legs) == len(route) else legs_of(puzzle, replay(puzzle, route).route)


def has_cell(puzzle: Puzzle, cell: Cell) -> bool:
    return 0 <= cell[0] < puzzle.rows and 0 <= cell[1] < puzzle.cols


def heading(start: Cell, end: Cell) -> Cell:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def letters_of(puzzle: Puzzle) -> list[str]:
    """A capital for each robot: its initial, or failing that the first one free."""
    if len(puzzle.robots) == 1:
        return ["R"]
    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    initials = [name[0].upper()[0] for name, _ in puzzle.robots]
    letters: list[str] = []
    for (name, _), initial in zip(puzzle.robots, initials, strict=True):
        spare = (letter for letter in name.upper() + alphabet if letter not in initials)
        free = (char for char in (initial, *spare) if char in alphabet and char not in letters)
        letters.append(next(free))
    return letters


def colors_of(puzzle: Puzzle) -> list[str]:
    """A key of `COLORS` for each robot: its own name, or failing that the first one free."""
    names = [name.lower() for name, _ in puzzle.robots]
    spare = (color for color in COLORS if color not in names)
    return [
        name if name in COLORS and name not in names[:index] else next(spare)
        for index, name in enumerate(names)
    ]


def line_styles_of(puzzle: Puzzle, legs: list[Leg]) -> list[int]:
    """A number for each robot. The plainest lines, from 0, go to the robots that move last."""
    order = dict.fromkeys([*(leg[0] for leg in reversed(legs)), *range(len(puzzle.robots))])
    return [list(order).index(robot) for robot in range(len(puzzle.robots))]


def goal_robot(puzzle: Puzzle) -> int | None:
    """The index of the robot that must finish. `None` if any of several may."""
    names = [name for name, _ in puzzle.robots]
    if puzzle.goal.robot is None:
        return 0 if len(names) == 1 else None
    return names.index(puzzle.goal.robot)


def heat_range(heat: Mapping[Cell, float]) -> tuple[float, float]:
    return min(heat.values(), default=0), max(heat.values(), default=0)


def shade(value: float, low: float, high: float, shades: int) -> int:
    """Which of `shades` even steps from `low` to `high` is nearest to `value`."""
    return round((value - low) / (high - low) * (shades - 1)) if high > low else 0


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
