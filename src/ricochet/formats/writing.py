"""Puzzles to text."""

from __future__ import annotations

from importlib import import_module

from ricochet.errors import ConversionError, quote
from ricochet.formats.faults import caution
from ricochet.puzzle import Puzzle
from ricochet.words import say

# Each format's module and function.
_WRITERS = {
    "grid": ("grid", "write"),
    "json": ("json_file", "write"),
    "line": ("line", "write"),
    "array": ("grid", "write_array"),
    "game-id": ("game_id", "write"),
}
WRITE_FORMATS = tuple(_WRITERS)


def convert(puzzle: Puzzle, to: str) -> str:
    """Write a puzzle in one of `WRITE_FORMATS`, with no final newline.

    Raises `ConversionError` if that would change the board or its rules.
    """
    if to not in WRITE_FORMATS:
        formats = ", ".join(WRITE_FORMATS)
        raise ConversionError(
            say("cannot write {to}; choose from {formats}", to=quote(to), formats=formats)
        )
    module, function = _WRITERS[to]
    text: str = getattr(import_module(f"ricochet.formats.{module}"), function)(puzzle)
    if puzzle.max_moves is not None and to != "line":
        caution(
            "the move limit of {max_moves} is left out; only the line format holds it",
            max_moves=puzzle.max_moves,
        )
    return text
