"""Puzzles to text."""

from __future__ import annotations

import warnings
from importlib import import_module

from ricochet.errors import ConversionError, RicochetWarning, quote
from ricochet.puzzle import Puzzle

_MODULES = {
    "grid": "grid",
    "json": "json_file",
    "line": "line",
    "array": "judge_array",
    "game-id": "game_id",
}
WRITE_FORMATS = tuple(_MODULES)


def convert(puzzle: Puzzle, to: str) -> str:
    """Write a puzzle as "grid", "json", "line", "array" or "game-id", with no final newline.

    Raises `ConversionError` if that would change the board or its rules.
    """
    if to not in WRITE_FORMATS:
        raise ConversionError(f"cannot write {quote(to)}; choose from {', '.join(WRITE_FORMATS)}")
    text: str = import_module(f"ricochet.formats.{_MODULES[to]}").write(puzzle)
    if puzzle.max_moves is not None and to != "line":
        warnings.warn(
            f"the move limit of {puzzle.max_moves} is left out; only the line format holds it",
            RicochetWarning,
            stacklevel=2,
        )
    return text
