"""From a batch of entries to their children."""

from __future__ import annotations

from ricochet.puzzle import STOP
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
    unchecked,
)
from ricochet.search.jit import inline
from ricochet.search.several.bound_kernel import ALONG, FALL, NEVER, REACH, RIGHT, step_of
from ricochet.search.several.buckets import bucket_of
from ricochet.search.several.packed.entry import (
    GAINED_AXIS,
    STEPS_SHIFT,
    Layout,
    axis_of,
    bound_of,
    cell_of,
    relocate,
)
from ricochet.search.several.packed.memory import (
    BATCH,
    BOUND_MASK,
    BOUND_STRIDE,
    CHILDREN,
    CHUNK,
    COLS,
    DETAILS,
    DIRECTION_OF_LANE,
    HOLES,
    LANES,
    MADE,
    MOVE_LIST,
    NOTES,
    PENDING,
    PLACES,
    STRIDES,
    TAKEN,
)


@inline
def list_moves(
    layout: Layout,
    shared: Memory,
    own: Memory,
    scratch: Memory,
    terrain: Memory,
    slides: Memory,
    table: Memory,
    count: int,
) -> int:
    """List the moves worth making. Lane `4 * robot + direction` works on one move.

    Meanwhile, fetch the lines of `table` that the incoming entries will need.
    """
    reach, fall, along = unchecked(slides[REACH]), unchecked(slides[FALL]), unchecked(slides[ALONG])
    cols, has_holes = shared[COLS], shared[HOLES]
    directions = load(scratch, DIRECTION_OF_LANE)
    listed = 0
    for index in range(count):
        for ahead in range(2):
            prefetch(table, own[PLACES + (2 * index + ahead & CHUNK - 1)])
        entry = own[BATCH + index]
        here = steps = directions - directions
        for robot in range(layout.robots):
            cell = cell_of(layout, entry, robot)
            here = blend(15 << 4 * robot, load_fours(along, 4 * cell), here)
            steps = blend(15 << 4 * robot, load_fours(reach, 4 * cell), steps)
        for robot in range(layout.robots):
            # The free cells up to that robot. It wraps to a huge number for a robot behind.
            steps = min(steps, load_fours(along, 4 * cell_of(layout, entry, robot)) - (here + 1))
        moves = steps != 0
        if has_holes:
            for robot in range(layout.robots):
                falls = steps == load_fours(fall, 4 * cell_of(layout, entry, robot))
                moves &= ~(falls & 15 << 4 * robot)

        cells = pick_of_fours(here, RIGHT)
        last_steps = (entry & (1 << layout.note_bits) - 1) >> STEPS_SHIFT
        if last_steps:
            mover, direction = entry >> 2 & 7, entry & 3
            end = cell_of(layout, entry, mover)
            origin = end - last_steps * step_of(direction, cols)
            # Cells as seen along the last move, on which its origin is 0.
            starts = pick_of_fours(here, direction) - along[4 * origin + direction]
            ends = starts + steps * load_fours(scratch, STRIDES + 4 * direction)
            commute = (
                (load_fours(along, 4 * end) - (here + 1) > steps)  # The mover does not stop it,
                & (load_fours(along, 4 * origin) - here - 1 > steps - 1)  # and was not in its way;
                & (starts != last_steps + 1)  # it did not stop the mover,
                & (ends > last_steps)  # and does not end in the mover's way.
                & ~(15 << 4 * mover)
            )
            # Of two moves that commute, only one order is tried.
            comes_first = (cells < origin) & ~15 | mover - 1 >> 3  # All, after the finisher.
            goes_back = 1 << 4 * mover + (direction ^ 1)
            undo_can_help = terrain[origin] & STOP | entry & GAINED_AXIS
            moves &= ~(commute & comes_first | (0 if undo_can_help else goes_back))

        ends = cells + steps * load_fours(scratch, STRIDES + 4 * RIGHT)
        notes = steps * (1 << STEPS_SHIFT) + directions
        ranked = blend(ends > cells, notes, notes + 4)
        for helper in range(1, layout.robots):
            ranked = blend(ends > cell_of(layout, entry, helper), ranked + 4, ranked)
        store(scratch, NOTES + LANES * index, blend(15, notes, ranked))

        place = MOVE_LIST + listed
        listed += count_bits(moves)
        while True:
            for offset in range(8):  # Writing spare words is cheaper than a branch for each.
                scratch[place + offset] = LANES * index + lowest_bit(moves)
                moves &= moves - 1
            if not moves:
                break
            place += 8
    for ahead in range(2 * count, own[TAKEN]):
        prefetch(table, own[PLACES + ahead])
    return listed


@inline
def make_children(
    layout: Layout, shared: Memory, own: Memory, scratch: Memory, bounds: Memory, count: int
) -> None:
    """Turn listed moves into entries and buckets, in short loops that pipeline or vectorise."""
    cols, stride, mask = shared[COLS], shared[BOUND_STRIDE], shared[BOUND_MASK]
    for index in range(count):
        move = scratch[MOVE_LIST + index]
        own[CHILDREN + index] = own[BATCH + (move >> 5)]
        own[DETAILS + index] = scratch[NOTES + move] << 16 | move
    for index in range(count):
        parent, details = own[CHILDREN + index], own[DETAILS + index]
        robot, note = details >> 2 & 7, details >> 16
        end = cell_of(layout, parent, robot) + (note >> STEPS_SHIFT) * step_of(note & 3, cols)
        child = relocate(layout, parent, robot, note >> 2 & 7, end) & -1 << layout.note_bits | note
        gained = (axis_of(note & 3) & layout.axes) << layout.note_bits & ~child
        own[CHILDREN + index] = (
            child | gained | GAINED_AXIS if (robot == 0) & (gained != 0) else child
        )
    for index in range(count):
        bound = bound_of(layout, own[CHILDREN + index], bounds, stride, mask)
        made = own[MADE + (scratch[MOVE_LIST + index] >> 5)]
        own[DETAILS + index] = bucket_of(made, bound) if bound != NEVER else -1
    own[PENDING] = count
