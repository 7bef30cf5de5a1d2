"""Input of SWERC 2014 "Ricochet Robots" (UVa 12881): `robots width height limit`, then rows."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ricochet.errors import PuzzleError, quote
from ricochet.formats import letters, row_checks
from ricochet.formats.places import Outcome, Places, attempt
from ricochet.puzzle import BLOCK, MAX_ROBOTS, Cell, Goal, Puzzle, Robot, check_size

_NAMES = "".join(str(number) for number in range(1, MAX_ROBOTS + 1))
_ALPHABET = letters.Alphabet(
    {".": 0, "W": BLOCK, "X": 0} | dict.fromkeys(_NAMES, 0),
    robot=_NAMES[0],
    goals="X",
    legend=". floor, W block, X goal and the robots' numbers",
)
_HEADER = r"(?m)^[^\S\n]*+" + r"[^\S\n]++".join([r"([0-9]{1,18})"] * 4) + r"[^\S\n]*+$"


def recognize(head: str) -> bool:
    """Four numbers may also head a grid, so the rows below them decide."""
    header = re.search(_HEADER, head)
    if not header or header[1] == "0":  # Numbers from 0 label a grid's columns.
        return False
    lines = re.sub(r"[^\S\n]", "", head[header.end() :].upper()).split()[: int(header[3])]
    rows = "".join(row for row in lines if "." in row or not row.strip(_ALPHABET.letters))
    ours = sum(map(rows.count, "WX")) + ("1" in rows and len(lines[0]) == int(header[2]))
    return ours > sum(map(rows.count, "DRGSF"))


def read(text: str) -> Iterator[Outcome]:
    places = Places(text)
    headers = list(re.finditer(_HEADER, text))
    if not headers:
        raise PuzzleError("SWERC input starts with four numbers: robots, width, height and limit")
    if stray := re.search(r"(?mi)^[ \t]*+(?=.*\.)[.WX1-8]{2,}+$", text[: headers[0].start()]):
        yield places.error("this row has no line of four numbers above it", stray.start())
    ends = [*(header.start() for header in headers[1:]), len(text)]
    for header, end in zip(headers, ends, strict=True):
        line = places.line(header.start())
        yield attempt(line, _read_case, header, text[header.end() : end], line)


def _read_case(header: re.Match[str], body: str, first_line: int) -> Puzzle:
    count, width, height, limit = map(int, header.groups())
    check_size(height, width, count)
    lines = [(at, text) for at, text in enumerate(body.split("\n"), first_line) if text.strip()]
    rows = ["".join(text.split()) for _, text in lines]

    def fault(cause: str, cell: Cell | None) -> PuzzleError:
        if cell is None:
            return PuzzleError(cause)
        number, text = lines[cell[0]]
        columns = [at for at, char in enumerate(text.rstrip() + "$", 1) if not char.isspace()]
        return PuzzleError(cause, line=number, column=columns[cell[1]])

    if len(rows) < height:
        raise PuzzleError(f"the header states {height} rows, but {len(rows)} follow")
    # Notes and the sample's answer may follow the rows, but more rows may not.
    for at, row in enumerate(rows[height:], height):
        if len(row) > 1 and not row.upper().strip(_ALPHABET.letters) and not row.isdigit():
            raise fault(f"the header states {height} rows, but more follow", (at, 0))
    del rows[height:]
    terrain = row_checks.read_terrain(rows, _ALPHABET, fault)
    if len(rows[0]) != width:
        raise PuzzleError(f"the header states a width of {width}, but the rows have {len(rows[0])}")
    cells = "".join(rows)
    for name in _NAMES[count:]:
        if name in cells:
            cause = f"robot {quote(name)} is past the header's count of {count}"
            raise fault(cause, divmod(cells.index(name), width))
    robots = [
        Robot(name, row_checks.find_one(rows, name, "robot", fault)) for name in _NAMES[:count]
    ]
    goal = Goal(row_checks.find_one(rows, "X", "goal", fault), _NAMES[0])
    return Puzzle(height, width, terrain, tuple(robots), goal, max_moves=limit)
