"""Counts the moves on a board of the judge's size, straight from its text.

On such a board the planes take longer to set up than to search. This search goes by runs, the
stretches of floor between two blocks: from anywhere in a run the robot reaches both of its ends,
so each run is visited once. That gives the count, but not the plain search's route.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ricochet.search.intrinsics import (
    VECTOR_BYTES,
    Memory,
    blend,
    count_bits,
    int64,
    load,
    load_word,
    lowest_bit,
    store,
    store_word,
    unchecked,
    zeros_on_top,
)
from ricochet.search.jit import inline, kernel

MAX_SIDE = 250  # A slide's length fits a byte, and a cell's number two.

_MARGIN = 6 * VECTOR_BYTES  # Blocks before and after the text: more than a row and two vectors.
_BLOCKS = "D" * (_MARGIN - 1)
_FLOOR, _BLOCK, _BREAK, _ROBOT, _GOAL = b".D\nRG"
_SIGHT = 56  # Cells that one unaligned word of bits is sure to show.
_UNCLEAN = -2

# The rows of `tables`. All have a byte a cell, but for `_WALLS`, which has a bit.
_WALLS, _STEPS_UP, _STEPS_DOWN, _SEEN_ROWS, _SEEN_COLS, _TABLES = range(6)


def count_moves(board: Sequence[str]) -> int | None:
    """The judge's answer, or `None` unless the board is only `.`, `D`, an `R` and a `G`."""
    text = "\n".join([_BLOCKS, *board, _BLOCKS]).encode("ascii", "replace")
    size = len(text)
    tables, queue = np.empty((_TABLES, size), np.uint8), np.empty((2, size), np.uint16)
    start, goal = text.find(_ROBOT), text.find(_GOAL)
    moves = _search(text, len(board), len(board[0]) + 1, start, goal, tables, queue)
    return None if moves == _UNCLEAN else moves


@inline
def _read(text: Memory, rows: int, width: int, tables: Memory) -> bool:
    """Mark the walls and clear the runs seen. Say whether the rows are even, with two letters."""
    size, letters = len(text), 0
    if size != 2 * _MARGIN + rows * width - 1:
        return False
    for row in range(rows):
        if text[_MARGIN - 1 + row * width] != _BREAK:
            return False
    for at in range(0, size - VECTOR_BYTES, VECTOR_BYTES):
        some = load(text, at)
        letters += count_bits((some != _FLOOR) & (some != _BLOCK))
        store_word(unchecked(tables[_WALLS]), at >> 3, (some == _BLOCK) | (some == _BREAK))
        store(unchecked(tables[_SEEN_ROWS]), at, some & 0)
        store(unchecked(tables[_SEEN_COLS]), at, some & 0)
    return letters == rows + 1 + 2


@inline
def _count_steps(text: Memory, first: int, last: int, width: int, steps: Memory) -> None:
    """For each cell, how far a robot slides against `width`, which is negative from the bottom."""
    for strip in range(first, first + width, VECTOR_BYTES if width > 0 else -VECTOR_BYTES):
        run = load(text, strip) & 0
        for at in range(strip, last, width):
            store(steps, at, run)
            some = load(text, at)
            run = blend((some == _BLOCK) | (some == _BREAK), 0, run + 1)


@inline
def _ends(tables: Memory, size: int, width: int, cell: int, seen: int) -> tuple[int, int]:
    """Of the run through `cell`, along a row if `seen` is `_SEEN_ROWS`."""
    if seen == _SEEN_COLS:
        up, down = tables[_STEPS_UP * size + cell], tables[_STEPS_DOWN * size + cell]
        return cell - up * width, cell + down * width
    left = right = cell
    while True:
        walls = load_word(tables, (left >> 3) - 7) << 7 - (left & 7)
        if walls:
            break
        left -= _SIGHT
    left -= zeros_on_top(walls) - 1
    while True:
        walls = load_word(tables, right >> 3) >> (right & 7)
        if walls:
            break
        right += _SIGHT
    return left, right + lowest_bit(walls) - 1


@inline
def _visit(
    tables: Memory,
    size: int,
    width: int,
    seen: int,
    stops: Memory,
    wave: range,
    ends: Memory,
    tail: int,
) -> int:
    """Queue both ends of each new run through these stops, without a branch. Give the new tail."""
    for index in wave:
        low, high = _ends(tables, size, width, int64(stops[index]), seen)
        ends[tail], ends[tail + 1] = low, high
        tail += 2 - tables[seen * size + low]
        tables[seen * size + low] = 2
    return tail


@kernel(
    "int64(Array(uint8, 1, 'C', readonly=True), int64, int64, int64, int64, "
    "uint8[:, ::1], uint16[:, ::1])"
)
def _search(
    text: Memory, rows: int, width: int, start: int, goal: int, memory: Memory, queues: Memory
) -> int:
    if min(start, goal) < 0 or not _read(text, rows, width, memory):
        return _UNCLEAN
    size, end = len(text), _MARGIN + rows * width
    _count_steps(text, _MARGIN - VECTOR_BYTES, end, width, unchecked(memory[_STEPS_UP]))
    _count_steps(text, end, _MARGIN - VECTOR_BYTES, -width, unchecked(memory[_STEPS_DOWN]))
    tables = unchecked(memory)
    left, right = _ends(tables, size, width, goal, _SEEN_ROWS)
    top, bottom = _ends(tables, size, width, goal, _SEEN_COLS)
    ends_row, ends_col = goal == left or goal == right, goal == top or goal == bottom
    # A stop waits in the queue of the axis across the move that led to it.
    for_rows, for_cols = unchecked(queues[0]), unchecked(queues[1])
    for_rows[0] = for_cols[0] = start
    row_wave, col_wave, moves = range(1), range(1), 0
    while len(row_wave) or len(col_wave):
        moves += 1
        cols_tail = _visit(
            tables, size, width, _SEEN_ROWS, for_rows, row_wave, for_cols, col_wave.stop
        )
        rows_tail = _visit(
            tables, size, width, _SEEN_COLS, for_cols, col_wave, for_rows, row_wave.stop
        )
        if (ends_row and tables[_SEEN_ROWS * size + left]) or (
            ends_col and tables[_SEEN_COLS * size + top]
        ):
            return moves
        row_wave, col_wave = range(row_wave.stop, rows_tail), range(col_wave.stop, cols_tail)
    return -1
