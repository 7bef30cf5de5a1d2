"""How results and routes read as text. `verify` and `hint` can read these routes back."""

from __future__ import annotations

from collections.abc import Iterator

from ricochet.errors import Limit, printable
from ricochet.puzzle import Puzzle
from ricochet.result import Result
from ricochet.rules import Move, Route

_MOST_MOVES = 100
_FIRST_MOVES, _LAST_MOVES = 30, 10
_REMEDIES = {"time": "--time-limit", "memory": "--memory-limit", "moves": "--max-moves"}


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def answer(moves: int) -> str:
    return "no route" if moves < 0 else count(moves, "move")


def outcome(result: Result) -> str:
    if result.limit is not None:
        proved = f"; a route needs at least {at_least(result)}" if result.lower_bound else ""
        return stopped(result.limit) + proved
    if result.status == "unsolvable":
        return "-1 (no route exists)"
    return count(len(result.route), "move")


def stopped(limit: Limit) -> str:
    if limit not in _REMEDIES:
        return limit
    return f"stopped at the {limit.removesuffix('s')} limit ({_REMEDIES[limit]})"


def at_least(result: Result) -> str:
    return count(result.lower_bound or 0, "move")


def move(puzzle: Puzzle, step: Move) -> str:
    lone = len(puzzle.robots) == 1
    return step.direction if lone else f"{printable(step.robot)} {step.direction}"


def route_in_one_line(puzzle: Puzzle, route: Route) -> str:
    moves = (text for _, text in _abridged(puzzle, route))
    return ", ".join(moves) or "(no move is needed)"


def numbered_route(puzzle: Puzzle, route: Route, width: int) -> Iterator[str]:
    """Lines of moves, with the numbers that the drawing gives them."""
    line = ""
    for number, text in _abridged(puzzle, route):
        entry = text if number is None else f"{number}. {text}"
        if line and len(line) + 2 + len(entry) >= width:
            yield line
            line = ""
        line += f"  {entry}" if line else entry
    if line:
        yield line


def _abridged(puzzle: Puzzle, route: Route) -> Iterator[tuple[int | None, str]]:
    hidden = range(_FIRST_MOVES, len(route) - _LAST_MOVES if len(route) > _MOST_MOVES else 0)
    for index, step in enumerate(route):
        if index not in hidden:
            yield index + 1, move(puzzle, step)
        elif index == hidden.start:
            yield None, f"… {len(hidden):,} more, which --json lists …"
