"""The grid: the judge's four letters, and three more for stop cells, holes and catching goals."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ricochet.errors import ConversionError, PuzzleError, quote
from ricochet.formats import letters
from ricochet.formats.places import Outcome
from ricochet.puzzle import BLOCK, HOLE, STOP, Cell, Puzzle

ALPHABET = letters.Alphabet(
    {".": 0, "D": BLOCK, "R": 0, "G": 0, "T": STOP, "H": HOLE, "C": STOP},
    robot="R",
    goals="GC",
    legend=". floor, D block, R robot, G goal, T stop cell, H hole and C catching goal",
)
_WALL = "|"
_LETTER_OF = bytes(
    ord({0: ".", BLOCK: "D", STOP: "T", HOLE: "H"}.get(flags, _WALL)) for flags in range(256)
)


def read(text: str) -> Iterator[Outcome]:
    from ricochet.formats import paste

    return paste.read(text, (ALPHABET,))


def from_rows(rows: Iterable[str]) -> Puzzle:
    """The puzzle for a list of strings, as the judge passes it."""
    if isinstance(rows, str | bytes) or not isinstance(rows, Iterable):
        raise PuzzleError(f"a board is a list of strings, one a row, not {quote(rows)}")
    board = rows if isinstance(rows, list | tuple) else list(rows)
    if not board:
        raise PuzzleError("the board has no rows")
    if set(map(type, board)) != {str}:
        board = [_as_string(row, number) for number, row in enumerate(board)]
    return letters.from_rows(board, ALPHABET, _fault)


def to_rows(puzzle: Puzzle) -> list[str]:
    """The puzzle as a list of strings. `ConversionError` names what a grid cannot hold."""
    cells = bytearray(puzzle.terrain.translate(_LETTER_OF))
    start, goal = (
        row * puzzle.cols + col for row, col in (puzzle.robots[0].cell, puzzle.goal.cell)
    )
    obstacles = {
        "several robots": len(puzzle.robots) > 1,
        "thin walls": ord(_WALL) in cells,
        "the must_turn rule": puzzle.must_turn,
        "a robot that starts on the goal": start == goal,
        "a robot that starts on a stop cell": puzzle.terrain[start] & STOP,
    }
    if found := [what for what, present in obstacles.items() if present]:
        raise ConversionError(
            f"rows of letters cannot hold {' or '.join(found)}; json and line hold any puzzle"
        )
    cells[start] = ord("R")
    cells[goal] = ord("C" if puzzle.terrain[goal] & STOP else "G")
    return [cells[at : at + puzzle.cols].decode() for at in range(0, len(cells), puzzle.cols)]


def write(puzzle: Puzzle) -> str:
    return "\n".join(to_rows(puzzle))


def _as_string(row: object, number: int) -> str:
    if isinstance(row, str):
        return row
    if isinstance(row, list | tuple) and all(isinstance(c, str) and len(c) == 1 for c in row):
        return "".join(row)
    raise PuzzleError(f"row {number} is {quote(row)}, not a string")


def _fault(cause: str, cell: Cell | None) -> PuzzleError:
    return PuzzleError(f"row {cell[0]}, column {cell[1]} (from 0): {cause}" if cell else cause)
