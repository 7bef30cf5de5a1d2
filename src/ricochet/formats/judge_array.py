"""The array of strings that the judge's test box takes. It reads back as a grid."""

from __future__ import annotations

from ricochet.errors import ConversionError
from ricochet.formats import grid
from ricochet.puzzle import HOLE, STOP, Puzzle


def write(puzzle: Puzzle) -> str:
    rows = grid.to_rows(puzzle)
    if STOP in puzzle.terrain or HOLE in puzzle.terrain:
        raise ConversionError(
            "the judge knows no stop cells, holes or catching goals; a grid can hold them"
        )
    return '["' + '", "'.join(rows) + '"]'
