"""Puzzles to text."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module

from ricochet.errors import ConversionError, quote
from ricochet.formats.faults import caution
from ricochet.formats.legend import LegendLike, as_legend
from ricochet.puzzle import Puzzle
from ricochet.words import say

# Each format's module and function.
_WRITERS = {
    "grid": ("grid", "write"),
    "json": ("json_file", "write"),
    "line": ("line", "write"),
    "array": ("grid", "write_array"),
    "game-id": ("game_id", "write"),
    "pddl": ("pddl_writer", "write"),
}
_LEGEND_WRITERS = {
    "grid": ("mark_rows", "write_grid"),
    "csv": ("mark_rows", "write_csv"),
    "tiled": ("tiled", "write"),
}
WRITE_FORMATS = tuple(_WRITERS | _LEGEND_WRITERS)
LEGEND_FORMATS = tuple(_LEGEND_WRITERS)


def convert(puzzle: Puzzle, to: str, *, legend: LegendLike | None = None) -> str:
    """Write a puzzle in one of `WRITE_FORMATS`, with no final newline.

    With a `legend`, a grid, CSV or a Tiled map is in a game's own marks.
    Raises `ConversionError` if the format would change the board or its rules.
    """
    if to not in WRITE_FORMATS:
        formats = ", ".join(WRITE_FORMATS)
        raise ConversionError(
            say("cannot write {to}; choose from {formats}", to=quote(to), formats=formats)
        )
    legend = as_legend(legend)
    if legend and to in _LEGEND_WRITERS:
        text = _writer(*_LEGEND_WRITERS[to])(puzzle, legend)
    elif to in _WRITERS:
        text = _writer(*_WRITERS[to])(puzzle)
    else:
        raise ConversionError(
            say("{to} needs a legend, such as --legend floor=0 --legend block=1", to=to)
        )
    if puzzle.max_moves is not None and to != "line":
        caution(
            "the move limit of {max_moves} is left out; only the line format holds it",
            max_moves=puzzle.max_moves,
        )
    return text


def _writer(module: str, function: str) -> Callable[..., str]:
    writer: Callable[..., str] = getattr(import_module(f"ricochet.formats.{module}"), function)
    return writer
