"""Boards written with one letter a cell, in any alphabet. Built to take 100 million cells."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ricochet.errors import PuzzleError
from ricochet.puzzle import LONE_ROBOT, Cell, Goal, Puzzle, Robot, check_size

# Makes the error for a cause, at a cell or in the board as a whole, placed as its reader sees fit.
Fault = Callable[[str, Cell | None], PuzzleError]

_UNKNOWN = 255


class Alphabet:
    """The terrain under each letter, and which letters mark the robot and the goal."""

    def __init__(self, terrain: dict[str, int], *, robot: str, goals: str, legend: str) -> None:
        self.letters = "".join(terrain)
        self.robot = robot
        self.goals = goals
        self.legend = legend
        table = bytearray([_UNKNOWN]) * 256
        for letter, flags in terrain.items():
            table[ord(letter)] = table[ord(letter.lower())] = flags
        self.table = bytes(table)


def from_rows(rows: Sequence[str], alphabet: Alphabet, fault: Fault) -> Puzzle:
    """A one-robot puzzle, or an error for the first thing wrong with its rows."""
    width = len(rows[0])
    if len(set(map(len, rows))) == 1:
        check_size(len(rows), width)
        if puzzle := _from_cells("".join(rows).encode("ascii", "replace"), width, alphabet):
            return puzzle
    from ricochet.formats import row_checks

    return row_checks.read_slowly(rows, alphabet, fault)


def from_clean_text(text: str, alphabets: Sequence[Alphabet]) -> Puzzle | None:
    """The paste reader's fast path: one faultless board, as bare lines or an array of strings."""
    if not text.isascii():
        return None
    body = text.strip()
    if body.startswith('["') and body.endswith('"]'):
        body = body[2:-2]
        width = body.find('"')
        separator = body[width : body.find('"', width + 1) + 1]
        if separator not in ('", "', '","'):
            return None
    else:
        width, separator = body.find("\n"), "\n"
    stride = width + len(separator)
    height, rest = divmod(len(body) + len(separator), stride) if width > 0 else (0, 1)
    if rest or any(body[width + at :: stride].strip(char) for at, char in enumerate(separator)):
        return None
    cells = body.encode()
    del body  # Each copy costs a byte a cell.
    cells = cells.replace(separator.encode(), b"")
    if len(cells) != height * width:
        return None
    return next(filter(None, (_from_cells(cells, width, each) for each in alphabets)), None)


def _from_cells(cells: bytes, width: int, alphabet: Alphabet) -> Puzzle | None:
    """The puzzle whose rows these are, laid end to end; `None` if anything is wrong."""
    robot, goal = _only(cells, alphabet.robot), _only(cells, alphabet.goals)
    if robot is None or goal is None:
        return None
    terrain = cells.translate(alphabet.table)
    if _UNKNOWN in terrain:
        return None
    robots = (Robot(LONE_ROBOT, divmod(robot, width)),)
    height = len(cells) // width
    return Puzzle(height, width, terrain, robots, Goal(divmod(goal, width), LONE_ROBOT))


def _only(cells: bytes, letters: str) -> int | None:
    """The index of the one cell that holds any of `letters`."""
    found = []
    for letter in (letters + letters.lower()).encode():
        if (index := cells.find(letter)) >= 0:
            found += [index, cells.find(letter, index + 1)]
    return found[0] if len(found) == 2 and found[1] < 0 else None
