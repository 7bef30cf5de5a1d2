"""What can be wrong with rows of letters, and where."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ricochet.errors import quote
from ricochet.formats.letters import Alphabet, Fault
from ricochet.puzzle import LONE_ROBOT, Cell, Goal, Puzzle, Robot


def read_slowly(rows: Sequence[str], alphabet: Alphabet, fault: Fault) -> Puzzle:
    """The plain twin of `letters.from_rows`, which turns to it for the cause of a refusal."""
    terrain = read_terrain(rows, alphabet, fault)
    robot = Robot(LONE_ROBOT, find_one(rows, alphabet.robot, "robot", fault))
    goal = Goal(find_one(rows, alphabet.goals, "goal", fault), LONE_ROBOT)
    return Puzzle(len(rows), len(rows[0]), terrain, (robot,), goal)


def read_terrain(rows: Sequence[str], alphabet: Alphabet, fault: Fault) -> bytes:
    """Refuses an unknown letter, or a row that differs in length from most others."""
    unknown = re.compile(f"[^{alphabet.letters}{alphabet.letters.lower()}]")
    for number, row in enumerate(rows):
        if match := unknown.search(row):
            raise fault(unknown_letter(match[0], alphabet), (number, match.start()))
    width = usual_width(rows)
    for number, row in enumerate(rows):
        if len(row) != width:
            raise fault(ragged(len(row), width), (number, min(len(row), width)))
    return "".join(rows).encode().translate(alphabet.table)


def find_one(rows: Sequence[str], letters: str, what: str, fault: Fault) -> Cell:
    """The one cell that holds any of `letters`."""
    pattern = re.compile(f"[{letters}{letters.lower()}]")
    cells = ((at, match.start()) for at, row in enumerate(rows) for match in pattern.finditer(row))
    first, second = next(cells, None), next(cells, None)
    if first is None:
        raise fault(f"the board has no {what} ({letters[0]})", None)
    if second is not None:
        raise fault(f"a second {what}; the first is at cell {list(first)}", second)
    return first


def usual_width(rows: Sequence[str]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0]


def ragged(cells: int, width: int) -> str:
    return f"rows differ in length: this one has {cells}, another has {width} cells"


def unknown_letter(letter: str, alphabet: Alphabet) -> str:
    return f"unknown letter {quote(letter)}; the letters are {alphabet.legend}"
