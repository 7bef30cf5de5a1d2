"""DriftingDroids' game IDs, such as `0765+42+2E21BD0F+93`: tiles, robots, their cells, the goal."""

from __future__ import annotations

import re
import warnings

from ricochet import tiles
from ricochet.errors import ConversionError, PuzzleError, RicochetWarning, quote
from ricochet.puzzle import Cell, Goal, Puzzle

# Loose on purpose: an ID with a typo gets an error that names its group.
_PLUS = r"(?: ?\+ ?|%2[Bb])"
_ID = rf"(?<![^\W_])([^\W_]++){_PLUS}([^\W_]++){_PLUS}([^\W_]++){_PLUS}([^\W_]++)"
_START = rf"(?<![^\W_])\w{{3,5}}{_PLUS}\d\w{_PLUS}(?:\w{{6}}|\w{{2,4}}{_PLUS}\w\w)"


def recognize(head: str) -> bool:
    return bool(re.search(_START, head, re.ASCII) or re.fullmatch(rf"\s*{_ID}\s*", head))


def resembles(text: str) -> bool:
    return recognize(text) or bool(re.search(rf"\b[0-9A-F]{{4}}{_PLUS}|{_ID}", text, re.ASCII))


def read_line(text: str) -> Puzzle:
    found = re.finditer(_ID, text, re.ASCII)
    match, second = next(found, None), next(found, None)
    if not match:
        raise PuzzleError(
            f"a game ID has four groups joined by +, as in 0765+42+2E21BD0F+93, "
            f"not {quote(text.strip())}"
        )
    if second:
        raise PuzzleError("put each game ID on its own line", column=second.start() + 1)

    def fault(cause: str, group: int) -> PuzzleError:
        return PuzzleError(f"in the game ID, {cause}", column=match.start(group) + 1)

    def digits(group: int, count: int, what: str) -> str:
        value: str = match[group][: count if group == 4 else None]
        if not re.fullmatch(f"[0-9A-Fa-f]{{{count}}}", value):
            raise fault(f"{what} {count} digits from 0 to F, not {quote(match[group])}", group)
        return value.upper()

    board = digits(1, 4, "the tiles take")
    count, finisher = (int(digit, 16) for digit in digits(2, 2, "the second group takes"))
    if not 1 <= count <= len(tiles.COLORS):
        raise fault(f"there are 1 to {len(tiles.COLORS)} robots, not {count}", 2)
    if count <= finisher < 0xF:
        raise fault(f"robot {finisher} must finish, but the robots are 0 to {count - 1}", 2)
    starts = _cells(digits(3, 2 * count, f"the cells of {count} robots take"))
    [cell] = _cells(digits(4, 2, "the goal takes"))
    goal = Goal(cell, None if finisher == 0xF else tiles.COLORS[finisher])
    targets = dict(tiles.lay_tiles(board).targets)
    if cell not in targets:
        raise fault(f"the goal {list(cell)} is not a target of these tiles", 4)
    if targets[cell] != goal.robot:
        owner, named = (robot or "any robot" for robot in (targets[cell], goal.robot))
        raise fault(f"the goal is given to {named}, but the target there is for {owner}", 4)
    if extra := match[4][2:]:  # DriftingDroids ignores it too.
        warnings.warn(f"{quote(extra)} after a game ID is ignored", RicochetWarning, stacklevel=2)
    return tiles.deal(board, dict(zip(tiles.COLORS, starts, strict=False)), goal)


def write(puzzle: Puzzle) -> str:
    game_id = tiles.game_id_of(puzzle)
    if puzzle.must_turn:
        raise ConversionError("a game ID cannot hold the must_turn rule; json and line can")
    return game_id


def _cells(digits: str) -> list[Cell]:
    return [divmod(byte, tiles.SIDE) for byte in bytes.fromhex(digits)]
