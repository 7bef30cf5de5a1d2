"""Boards written with one letter a cell, in any alphabet. Built to take 100 million cells."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from ricochet.errors import PuzzleError, quote
from ricochet.puzzle import LONE_ROBOT, Goal, Puzzle, Robot, check_size

# Makes the error for a cause at a row and column of the board, placed as its reader sees fit.
Fault = Callable[[str, int, int], PuzzleError]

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
        if puzzle := from_cells("".join(rows).encode("ascii", "replace"), width, alphabet):
            return puzzle
    check_rows(rows, alphabet, fault)
    find_one(rows, alphabet.robot, "robot", fault)
    find_one(rows, alphabet.goals, "goal", fault)
    raise AssertionError("rows that were refused have a fault")


def from_cells(cells: bytes, width: int, alphabet: Alphabet) -> Puzzle | None:
    """The puzzle whose rows these are, laid end to end; `None` if anything is wrong."""
    robot, goal = _only(cells, alphabet.robot), _only(cells, alphabet.goals)
    if robot is None or goal is None:
        return None
    terrain = cells.translate(alphabet.table)
    if _UNKNOWN in terrain:
        return None
    robots = (Robot(LONE_ROBOT, divmod(robot, width)),)
    return Puzzle(
        len(cells) // width, width, terrain, robots, Goal(divmod(goal, width), LONE_ROBOT)
    )


def from_clean_text(text: str, alphabets: Sequence[Alphabet]) -> Puzzle | None:
    """The fast path: one faultless board, as bare lines or as one array of strings."""
    if not text.isascii():
        return None
    body = text.rstrip()
    if body.startswith('["') and body.endswith('"]'):
        body = body[2:-2]
        width = body.find('"')
        separator = body[width : body.find('"', width + 1) + 1]
        if separator.replace(" ", "").replace("\n", "") != '","':
            return None
    else:
        width, separator = body.find("\n"), "\n"
    stride = width + len(separator)
    height, rest = divmod(len(body) + len(separator), stride) if width > 0 else (0, 1)
    if rest or any(body[width + at :: stride].strip(char) for at, char in enumerate(separator)):
        return None
    cells = body.encode()
    del body
    cells = cells.replace(separator.encode(), b"")
    if len(cells) != height * width:
        return None
    return next(filter(None, (from_cells(cells, width, each) for each in alphabets)), None)


def check_rows(rows: Sequence[str], alphabet: Alphabet, fault: Fault) -> None:
    """Refuse an unknown letter, or a row that differs in length from most others."""
    unknown = re.compile(f"[^{alphabet.letters}{alphabet.letters.lower()}]")
    for number, row in enumerate(rows):
        if match := unknown.search(row):
            raise fault(unknown_letter(match[0], alphabet), number, match.start())
    width = usual_width(rows)
    for number, row in enumerate(rows):
        if len(row) != width:
            raise fault(ragged(len(row), width), number, min(len(row), width))


def usual_width(rows: Sequence[str]) -> int:
    from collections import Counter

    return Counter(map(len, rows)).most_common(1)[0][0]


def ragged(cells: int, width: int) -> str:
    return f"rows differ in length: this one has {cells} cells, another has {width}"


def unknown_letter(letter: str, alphabet: Alphabet) -> str:
    return f"unknown letter {quote(letter)}; the letters are {alphabet.legend}"


def find_one(rows: Sequence[str], letters: str, what: str, fault: Fault) -> tuple[int, int]:
    """The one cell that holds any of `letters`."""
    pattern = re.compile(f"[{letters}{letters.lower()}]")
    cells = ((at, match.start()) for at, row in enumerate(rows) for match in pattern.finditer(row))
    first, second = next(cells, None), next(cells, None)
    if first is None:
        raise fault(f"the board has no {what} ({letters[0]})", 0, 0)
    if second is not None:
        raise fault(f"a second {what} at {list(second)}; the first is at {list(first)}", *second)
    return first


def _only(cells: bytes, letters: str) -> int | None:
    """The index of the one cell that holds any of `letters`."""
    found = []
    for letter in (letters + letters.lower()).encode():
        if (index := cells.find(letter)) >= 0:
            found += [index, cells.find(letter, index + 1)]
    return found[0] if len(found) == 2 and found[1] < 0 else None
