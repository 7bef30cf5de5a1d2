"""Puzzles as requests bring them, and as the page wants them."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ricochet import formats, tiles
from ricochet.errors import PuzzleError, RicochetWarning, quote
from ricochet.formats.json_file import from_dict, to_dict
from ricochet.puzzle import Puzzle
from ricochet.web.limits import MAX_PUZZLES, MAX_SIDE
from ricochet.web.models import Board, Reading, Table

_CORNERS = ((0, 0), (0, tiles.SIDE - 1), (tiles.SIDE - 1, tiles.SIDE - 1), (tiles.SIDE - 1, 0))
# Warnings are caught for the whole process, and a short text can declare a huge board.
_one_text_at_a_time = threading.Lock()


def puzzle_from(source: dict[str, Any] | str) -> Puzzle:
    if isinstance(source, str):
        with _one_text_at_a_time:
            return admit(formats.parse(source))
    _check_sides(source.get("rows"), source.get("cols"))
    return admit(from_dict(source))


def admit(puzzle: Puzzle) -> Puzzle:
    """Refuse what the page cannot show. It has no use for a file's move limit."""
    _check_sides(puzzle.rows, puzzle.cols)
    owners = [target.robot for target in puzzle.targets]
    for name in filter(None, [puzzle.name, puzzle.game_id, *dict(puzzle.robots), *owners]):
        if any("\ud800" <= char <= "\udfff" for char in name):
            raise PuzzleError(f"the name {quote(name)} is not valid Unicode")
    return puzzle if puzzle.max_moves is None else replace(puzzle, max_moves=None)


def read(text: str) -> Reading:
    """Every puzzle of a paste. One that cannot be read is a warning, unless none can."""
    with _one_text_at_a_time, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RicochetWarning)
        puzzles, faults = gather(formats.read_text(text))
    notes = [str(each.message) for each in caught if each.category is RicochetWarning]
    lines = [formats.convert(puzzle, "line") for puzzle in puzzles]
    worded = list(dict.fromkeys([*map(str, faults), *notes]))
    return Reading(board=describe(puzzles[0]), lines=lines, warnings=worded[:10])


def gather(outcomes: Iterable[Puzzle | PuzzleError]) -> tuple[list[Puzzle], list[PuzzleError]]:
    """The puzzles to show, and why others are left out. Raises the first fault if none is left."""
    puzzles: list[Puzzle] = []
    faults: list[PuzzleError] = []
    for count, outcome in enumerate(outcomes):
        if count == MAX_PUZZLES:
            faults.insert(0 if puzzles else count, PuzzleError(f"only the first {count} are read"))
            break
        if isinstance(outcome, PuzzleError):
            faults.append(outcome)
            continue
        try:
            puzzles.append(admit(outcome))
        except PuzzleError as fault:
            faults.append(fault)
            if len(outcome.terrain) > MAX_PUZZLES * MAX_SIDE**2:  # More of these would take long.
                break
    if faults and not puzzles:
        raise faults[0]
    return puzzles, faults


def describe(puzzle: Puzzle) -> Board:
    table = None
    if laid := tiles.find_tiles(puzzle):
        _, targets, symbols = tiles.lay_tiles(laid)
        symbol_of = dict(zip(targets, symbols, strict=True))
        if not puzzle.targets:  # A file may leave out what is printed on the tiles.
            puzzle = replace(puzzle, targets=targets)
        table = Table(tiles=laid, symbols=[symbol_of.get(target) for target in puzzle.targets])
    data = to_dict(puzzle)
    data.setdefault("targets", [])
    return Board(puzzle=data, line=formats.convert(puzzle, "line"), table=table)


def lay(digits: str, previous: Puzzle | None = None) -> Puzzle:
    """A board of four tiles. The robots, the rules and, if it is still there, the goal stay."""
    robots = dict(previous.robots if previous else zip(tiles.COLORS, _CORNERS, strict=False))
    targets = tiles.lay_tiles(digits).targets
    playable = [target for target in targets if target.robot in (None, *robots)]
    if not playable:
        raise PuzzleError(f"no target is for these robots; name them {', '.join(tiles.COLORS)}")
    goal = previous.goal if previous and previous.goal in playable else playable[0]
    return tiles.deal(digits, robots, goal, must_turn=bool(previous and previous.must_turn))


def _check_sides(rows: object, cols: object) -> None:
    if any(isinstance(side, int) and side > MAX_SIDE for side in (rows, cols)):
        raise PuzzleError(
            f"the page shows boards up to {MAX_SIDE} × {MAX_SIDE}, and this one is "
            f"{quote(rows)} × {quote(cols)}; 'ricochet solve' takes larger ones"
        )
