"""From a batch of entries to their children."""

from __future__ import annotations

from ricochet.board import RIGHT, STOP
from ricochet.search.intrinsics import (
    Memory,
    blend,
    count_bits,
    load,
    load_fours,
    lowest_bit,
    pick_of_fours,
    prefetch,
    store,
)
from ricochet.search.jit import inline
from ricochet.search.packed import memory
from ricochet.search.packed.entry import (
    GAINED_AXIS,
    NEVER,
    STEPS_SHIFT,
    Layout,
    axis_of,
    bound_of,
    cell_of,
    pack,
    relocate,
    step_of,
)
from ricochet.search.packed.memory import (
    BATCH,
    CELLS,
    CHILDREN,
    CHUNK,
    DETAILS,
    HEIRLOOMS,
    LANES,
    MOVE_LIST,
    NOTES,
    PLACES,
    STRIDES,
    bucket_of,
)
from ricochet.search.packed.slides import ALONG, FALL, KIND, REACH, RECORD

# A child's details, from the lowest bits up: its note and axes, the robot's old seat, moves made.
_SEAT_SHIFT, MADE_SHIFT = 24, 32


@inline
def list_moves(
    layout: Layout,
    shared: Memory,
    own: Memory,
    scratch: Memory,
    slides: Memory,
    table: Memory,
    count: int,
) -> int:
    """List the moves worth making. Lane `4 * robot + direction` works on one move.

    Meanwhile, fetch the lines of `table` that the incoming entries will need.
    """
    cols, has_holes = shared[memory.COLS], shared[memory.HOLES]
    directions = load(scratch, memory.DIRECTION_OF_LANE)
    listed = 0
    for index in range(count):
        for ahead in range(2):
            prefetch(table, own[PLACES + (2 * index + ahead & CHUNK - 1)])
        entry, robots = own[BATCH + index], own[CELLS + index]
        here = steps = directions - directions
        for robot in range(layout.robots):
            cell = cell_of(layout, robots, robot)
            here = blend(15 << 4 * robot, load_fours(slides, ALONG + RECORD * cell), here)
            steps = blend(15 << 4 * robot, load_fours(slides, REACH + RECORD * cell), steps)
        for robot in range(layout.robots):
            # The free cells up to that robot. It wraps to a huge number for a robot behind.
            steps = min(
                steps,
                load_fours(slides, ALONG + RECORD * cell_of(layout, robots, robot)) - (here + 1),
            )
        moves = steps != 0
        if has_holes:
            for robot in range(layout.robots):
                falls = steps == load_fours(slides, FALL + RECORD * cell_of(layout, robots, robot))
                moves &= ~(falls & 15 << 4 * robot)

        cells = pick_of_fours(here, RIGHT)
        last_steps = (entry & (1 << layout.note_bits) - 1) >> STEPS_SHIFT
        if last_steps:
            mover, direction = entry >> 2 & 7, entry & 3
            end = cell_of(layout, robots, mover)
            origin = end - last_steps * step_of(direction, cols)
            # Cells as seen along the last move, on which its origin is 0.
            starts = pick_of_fours(here, direction) - slides[ALONG + RECORD * origin + direction]
            ends = starts + steps * load_fours(scratch, STRIDES + 4 * direction)
            to_end = load_fours(slides, ALONG + RECORD * end) - here
            to_origin = load_fours(slides, ALONG + RECORD * origin) - here
            commute = (
                (to_end - 1 > steps)  # The mover does not stop it,
                & (to_origin - 1 > steps - 1)  # and was not in its way;
                & (starts != last_steps + 1)  # it did not stop the mover,
                & (ends > last_steps)  # and does not end in the mover's way.
                & ~(15 << 4 * mover)
            )
            # Of two moves that commute, only one order is tried.
            comes_first = (cells < origin) & ~15 | mover - 1 >> 3  # All, after the finisher.
            goes_back = 1 << 4 * mover + (direction ^ 1)
            undo_can_help = slides[KIND + RECORD * origin] & STOP | entry & GAINED_AXIS
            moves &= ~(commute & comes_first | (0 if undo_can_help else goes_back))

        ends = cells + steps * load_fours(scratch, STRIDES + 4 * RIGHT)
        notes = steps * (1 << STEPS_SHIFT) + directions
        seated = blend(ends > cells, notes, notes + 4)
        for helper in range(1, layout.robots):
            seated = blend(ends > cell_of(layout, robots, helper), seated + 4, seated)
        store(scratch, NOTES + LANES * index, blend(15, notes, seated))

        place = MOVE_LIST + listed
        listed += count_bits(moves)
        while True:
            for offset in range(8):  # Writing spare words is cheaper than a branch for each.
                scratch[place + offset] = LANES * index + lowest_bit(moves)
                moves &= moves - 1
            if not moves:
                break
            place += 8
    for ahead in range(2 * count, own[memory.TAKEN]):
        prefetch(table, own[PLACES + ahead])
    return listed


@inline
def make_children(
    layout: Layout,
    shared: Memory,
    own: Memory,
    scratch: Memory,
    ranks: Memory,
    bounds: Memory,
    count: int,
) -> None:
    """Turn listed moves into entries and buckets, in short loops that pipeline or vectorise."""
    cols, stride, mask = shared[memory.COLS], shared[memory.BOUND_STRIDE], shared[memory.BOUND_MASK]
    for index in range(count):
        move = scratch[MOVE_LIST + index]
        own[CHILDREN + index] = own[CELLS + (move >> 5)]
        own[DETAILS + index] = (
            own[HEIRLOOMS + (move >> 5)] | (move & 28) << _SEAT_SHIFT - 2 | scratch[NOTES + move]
        )
    for index in range(count):
        cells, details = own[CHILDREN + index], own[DETAILS + index]
        robot, direction = details >> _SEAT_SHIFT & 7, details & 3
        steps = (details & (1 << layout.note_bits) - 1) >> STEPS_SHIFT
        end = cell_of(layout, cells, robot) + steps * step_of(direction, cols)
        own[CHILDREN + index] = relocate(layout, cells, robot, details >> 2 & 7, end)
        gained = (axis_of(direction) & layout.axes) << layout.note_bits & ~details
        own[DETAILS + index] |= gained | GAINED_AXIS if (robot == 0) & (gained != 0) else 0
    for index in range(count):
        cells, details = own[CHILDREN + index], own[DETAILS + index]
        bound = bound_of(layout, cells, bounds, stride, mask)
        own[CHILDREN + index] = pack(layout, cells, ranks) | details & (1 << _SEAT_SHIFT) - 1
        own[DETAILS + index] = bucket_of(details >> MADE_SHIFT, bound) if bound != NEVER else -1
    own[memory.PENDING] = count
