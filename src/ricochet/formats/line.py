"""The one-line form, which holds any puzzle and needs no quoting in a URL or a shell.

    r1.5x7.red-0-6.1-3-red.3D4D9D1DD4D3D4

Its fields are the version, the size, the robots, the goal, any options and the terrain. The
terrain comes last and must fill the board, so a line that was cut short never reads as another.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from ricochet import tiles
from ricochet.errors import ConversionError, PuzzleError, quote
from ricochet.puzzle import (
    BLOCK,
    HOLE,
    STOP,
    WALL_DOWN,
    WALL_RIGHT,
    Goal,
    Puzzle,
    Robot,
    check_size,
)

VERSION = 1

_LINE = r"(?<![A-Za-z0-9_.-])[rR](\d{1,9})\.\d++[xX]\d[A-Za-z0-9_.-]*+"
_NUMBER = r"\d{1,18}"
_TEXT = r"(?:[A-Za-z0-9]|_[0-9A-F]{2})"

# A letter for each kind of cell: with no wall, one on the right, one below, and both.
_LETTERS = {0: ".esc", BLOCK: "DEFG", STOP: "TUVW", HOLE: "HIJK"}
_WALLS = (0, WALL_RIGHT, WALL_DOWN, WALL_RIGHT | WALL_DOWN)
_ALL_FLAGS = bytes(kind | walls for kind in _LETTERS for walls in _WALLS)
_ALL_LETTERS = "".join(_LETTERS.values()).encode()
_TO_LETTERS = bytes.maketrans(_ALL_FLAGS, _ALL_LETTERS)
_TO_FLAGS = bytes.maketrans(_ALL_LETTERS, _ALL_FLAGS)


def recognize(head: str) -> bool:
    return bool(re.search(_LINE, head, re.ASCII))


def read_line(text: str) -> Puzzle:
    """The puzzle in a line of text, which may be a whole URL."""
    found = re.finditer(_LINE, text, re.ASCII)
    match, second = next(found, None), next(found, None)
    if not match:
        raise PuzzleError(f"a one-line form starts like 'r1.5x7.', not {quote(text.strip())}")
    if second:
        raise PuzzleError("put each one-line form on its own line", column=second.start() + 1)
    if int(match[1]) != VERSION:
        raise PuzzleError(
            f"this one-line form has version {match[1]}, and this Ricochet reads version "
            f"{VERSION}; upgrade Ricochet"
        )
    if match[0].startswith("R"):
        raise PuzzleError("a one-line form starts with 'r'; its letter case must not be changed")
    fields = match[0].rstrip(".").split(".")  # It may end a sentence.
    if len(fields) < 5:
        raise PuzzleError("the one-line form is cut short", column=match.end() + 1)
    _, size, robots_field, goal_field, *options, terrain = fields

    rows, cols = map(int, _match(f"({_NUMBER})x({_NUMBER})", size, "size").groups())
    robots = [
        Robot(_unescape(name), (int(row), int(col))) for name, row, col in _robots(robots_field)
    ]
    check_size(rows, cols, len(robots))
    row, col, name = _match(
        f"({_NUMBER})-({_NUMBER})(?:-({_TEXT}++))?", goal_field, "goal"
    ).groups()
    goal = Goal((int(row), int(col)), name and _unescape(name))
    flags = _read_terrain(terrain, rows * cols)
    details = _read_options(options)
    standard = details.pop("standard", False)
    puzzle = Puzzle(rows, cols, flags, tuple(robots), goal, **details)
    if not standard:
        return puzzle
    if not (implied := _standard_details(puzzle)):
        raise PuzzleError("the one-line form says 'standard', but holds no standard deal")
    return replace(puzzle, **implied)


def write(puzzle: Puzzle) -> str:
    (row, col), finisher = puzzle.goal
    fields = [
        f"r{VERSION}",
        f"{puzzle.rows}x{puzzle.cols}",
        "-".join(f"{_escape(name)}-{cell[0]}-{cell[1]}" for name, cell in puzzle.robots),
        f"{row}-{col}" if finisher is None else f"{row}-{col}-{_escape(finisher)}",
        *_write_options(puzzle),
        _write_terrain(puzzle.terrain),
    ]
    return ".".join(fields)


def _match(pattern: str, field: str, what: str) -> re.Match[str]:
    if match := re.fullmatch(pattern, field):
        return match
    raise PuzzleError(f"the one-line form has a bad {what}: {quote(field)}")


def _robots(field: str) -> list[tuple[str, str, str]]:
    robot = f"({_TEXT}++)-({_NUMBER})-({_NUMBER})"
    _match(f"{robot}(?:-{robot})*", field, "list of robots")
    return re.findall(robot, field)


def _write_options(puzzle: Puzzle) -> list[str]:
    options = ["turn"] if puzzle.must_turn else []
    if puzzle.name is not None:
        options.append(f"name-{_escape(puzzle.name).replace('_2D', '-')}")
    if puzzle.expected is not None:
        options.append(f"expected-{puzzle.expected}")
    if puzzle.max_moves is not None:
        options.append(f"limit-{puzzle.max_moves}")
    details = {"game_id": puzzle.game_id, "targets": puzzle.targets}
    if puzzle.targets and details == _standard_details(puzzle):
        return [*options, "standard"]
    if puzzle.game_id is not None:
        options.append(f"id-{_escape(puzzle.game_id)}")
    if puzzle.targets:
        targets = (f"-{row}-{col}-{_escape(robot or '')}" for (row, col), robot in puzzle.targets)
        options.append("targets" + "".join(targets))
    return options


def _read_options(options: list[str]) -> dict[str, Any]:
    details: dict[str, Any] = {}
    for count, option in enumerate(options):
        key, _, value = option.partition("-")
        if option in ("turn", "standard"):
            details["must_turn" if option == "turn" else option] = True
        elif key in ("name", "id"):
            text = _match(f"(?:{_TEXT}|-)*+", value, key)[0]
            details["name" if key == "name" else "game_id"] = _unescape(text)
        elif key == "expected":
            details["expected"] = int(_match(f"-1|{_NUMBER}", value, "expected count")[0])
        elif key == "limit":
            details["max_moves"] = int(_match(_NUMBER, value, "move limit")[0])
        elif key == "targets":
            target = f"-({_NUMBER})-({_NUMBER})-({_TEXT}*+)"
            _match(f"targets(?:{target})+", option, "list of targets")
            details["targets"] = tuple(
                Goal((int(row), int(col)), _unescape(robot) or None)
                for row, col, robot in re.findall(target, option)
            )
        else:
            raise PuzzleError(f"the one-line form has an unknown option: {quote(option)}")
        if len(details) == count:
            raise PuzzleError(f"the one-line form has the option {quote(key)} twice")
    return details


def _standard_details(puzzle: Puzzle) -> dict[str, Any] | None:
    """The game ID and the targets that follow from the board, if it is a standard deal."""
    try:
        game_id = tiles.game_id_of(puzzle)
    except ConversionError:
        return None
    return {"game_id": game_id, "targets": tiles.lay_tiles(game_id[:4]).targets}


def _write_terrain(terrain: bytes) -> str:
    """A letter for each cell, and a number for each run of bare floor."""
    letters = terrain.translate(_TO_LETTERS).decode()
    # Piece by piece, so that a huge board does not hold an object for each of its runs.
    pieces = re.findall(r".{1,65536}+\.*+", letters)
    return "".join(re.sub(r"\.+", lambda run: str(len(run[0])), piece) for piece in pieces)


def _read_terrain(field: str, cells: int) -> bytes:
    if bad := re.search(rf"[^\d{_ALL_LETTERS.decode()}]|\d{{10}}", field):
        raise PuzzleError(f"the one-line form is cut short, or has {quote(bad[0])} in its terrain")
    terrain = bytearray()
    for run in re.finditer(rb"(\d*+)(\D*+)", field.encode()):
        floor = int(run[1] or 0)
        if len(terrain) + floor + len(run[2]) > cells:
            raise PuzzleError(f"the one-line form's terrain has more than {cells:,} cells")
        terrain += bytes(floor) + run[2].translate(_TO_FLAGS)
    if len(terrain) < cells:
        raise PuzzleError(
            f"the one-line form is cut short: its terrain has {len(terrain):,} of {cells:,} cells"
        )
    return bytes(terrain)


def _escape(text: str) -> str:
    """Like percent-encoding, with an underscore, which means nothing to a URL or a shell."""
    data = text.encode("utf-8", "surrogatepass")
    return re.sub(rb"[^A-Za-z0-9]", lambda byte: b"_%02X" % byte[0][0], data).decode()


def _unescape(text: str) -> str:
    data = re.sub(rb"_(..)", lambda code: bytes([int(code[1], 16)]), text.encode())
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        raise PuzzleError(f"the one-line form has a damaged name: {quote(text)}") from None
