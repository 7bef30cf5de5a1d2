"""A state and the move that led to it, in one word.

From its lowest bits up, an entry holds a note of that move, the finisher's axes (under must_turn
only), the finisher's cell, and the helpers' cells in rising order. Without the note it is a key.
"""

from __future__ import annotations

from typing import NamedTuple

from ricochet.search.intrinsics import Memory
from ricochet.search.jit import inline
from ricochet.search.several.bound_kernel import NEVER
from ricochet.search.several.packed.memory import AXES, CELL_BITS, NOTE_BITS

# A note, from its lowest bits up: direction (2), robot (3), whether it gained an axis, steps.
GAINED_AXIS = 1 << 5
STEPS_SHIFT = 6


class Layout(NamedTuple):
    robots: int
    cell_bits: int
    note_bits: int
    cells_start: int
    axes: int  # The axes that the finisher needs: both, or none.


@inline
def read_layout(shared: Memory, robots: int) -> Layout:
    start = shared[NOTE_BITS] + (shared[AXES] & 2)
    return Layout(robots, shared[CELL_BITS], shared[NOTE_BITS], start, shared[AXES])


@inline
def _shift(layout: Layout, robot: int) -> int:
    return layout.cells_start + robot * layout.cell_bits


@inline
def cell_of(layout: Layout, entry: int, robot: int) -> int:
    return entry >> _shift(layout, robot) & (1 << layout.cell_bits) - 1


@inline
def axis_of(direction: int) -> int:
    return 1 + (direction >> 1)


@inline
def relocate(layout: Layout, entry: int, robot: int, rank: int, cell: int) -> int:
    """Take a robot's cell out of the entry, and put `cell` in at place `rank`."""
    below = (1 << _shift(layout, robot)) - 1
    rest = entry & below | entry >> layout.cell_bits & ~below
    place = _shift(layout, rank)
    below = (1 << place) - 1
    return rest & below | cell << place | (rest & ~below) << layout.cell_bits


@inline
def bound_of(layout: Layout, entry: int, table: Memory, stride: int, mask: int) -> int:
    row = cell_of(layout, entry, 0) * stride
    if not mask:
        return table[row]  # type: ignore[no-any-return]
    least = NEVER
    for helper in range(1, layout.robots):
        least = min(least, table[row + (cell_of(layout, entry, helper) & mask)])
    return least
