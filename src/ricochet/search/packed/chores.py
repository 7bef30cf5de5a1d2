"""The kernels around the search loop: start it, grow its table, and read the route."""

from __future__ import annotations

from ricochet.search.intrinsics import Memory, count_bits, load, unchecked
from ricochet.search.jit import kernel
from ricochet.search.packed import memory
from ricochet.search.packed.entry import (
    GAINED_AXIS,
    NEVER,
    STEPS_SHIFT,
    axis_of,
    bound_of,
    cell_of,
    pack,
    read_layout,
    relocate,
    step_of,
    unpack,
)
from ricochet.search.packed.memory import BYTES, HALVES, LINE, WORDS, bucket_of
from ricochet.search.packed.table import find, home_of, insert


@kernel(f"void({WORDS}, {WORDS}, {HALVES}, {WORDS}, {WORDS}, {BYTES})")
def begin(
    state: Memory, crew: Memory, lanes: Memory, slots: Memory, ranks: Memory, bounds: Memory
) -> None:
    """Clear a search whose settings are in place, and hand its starts to the first thread."""
    shared, own, scratch = unchecked(state), unchecked(crew), unchecked(lanes)
    table = unchecked(slots)
    for index in range(len(slots)):
        table[index] = 0
    for index in range(memory.INCOMING):
        own[index] = 0
    shared[memory.LAYER] = shared[memory.FOUND] = 0
    shared[memory.UNUSED] = memory.CHUNK  # Chunk 0 stands for none.
    for lane in range(memory.LANES):
        # What a step in `direction` adds to the `ALONG` coordinate of `seen_along`.
        seen_along, direction = lane >> 2 & 3, lane & 3
        across = shared[memory.COLS if seen_along & 2 else memory.ROWS]
        size = across if (seen_along ^ direction) & 2 else 1
        scratch[memory.STRIDES + lane] = -size if (seen_along ^ direction) & 1 else size
        scratch[memory.DIRECTION_OF_LANE + lane] = direction
    layout, own[memory.PENDING] = read_layout(shared), shared[memory.STARTS]
    stride, mask = shared[memory.BOUND_STRIDE], shared[memory.BOUND_MASK]
    for index in range(shared[memory.STARTS]):
        entry = own[memory.CHILDREN + index] = shared[memory.FIRST_START + index]
        cells = unpack(layout, entry, unchecked(ranks))
        bound = bound_of(layout, cells, unchecked(bounds), stride, mask)
        own[memory.DETAILS + index] = bucket_of(0, bound) if bound != NEVER else -1


@kernel(f"void({WORDS}, {WORDS}, int64, boolean)")
def rehash(old: Memory, new: Memory, note_bits: int, alone: bool) -> None:
    """Copy lines into a larger table. Homes keep their order, so memory is written in order."""
    source, table, slots = unchecked(old), unchecked(new), len(new)
    for line in range(len(old) // LINE):
        for index in range(count_bits(load(source, line * LINE) != 0)):
            entry = source[line * LINE + index]
            insert(table, slots, entry, -1, home_of(entry >> note_bits, slots), alone)


@kernel(f"int64({WORDS}, {WORDS}, {WORDS}, int64, {WORDS})")
def trace(state: Memory, slots: Memory, all_ranks: Memory, entry: int, moves: Memory) -> int:
    """Follow the notes from a key back to the start, and count them: -1 if it was not reached.

    `moves` gets each move as `(4 * origin + direction) << 16 | end`, last move first.
    """
    shared, table, ranks = unchecked(state), unchecked(slots), unchecked(all_ranks)
    layout, count = read_layout(shared), 0
    key_mask = -1 << layout.note_bits
    while True:
        home = home_of(entry >> layout.note_bits, len(slots))
        entry = table[find(table, len(slots), entry, key_mask, home)]
        steps, robot, direction = (entry & ~key_mask) >> STEPS_SHIFT, entry >> 2 & 7, entry & 3
        if not steps:
            return count if entry else -1
        cells = unpack(layout, entry, ranks)
        end = cell_of(layout, cells, robot)
        origin = end - steps * step_of(direction, shared[memory.COLS])
        unchecked(moves)[count] = (4 * origin + direction) << 16 | end
        count += 1
        seat = 0
        for other in range(layout.robots if robot else 0):
            seat += other == 0 or (other != robot and cell_of(layout, cells, other) < origin)
        axes = entry & layout.axes << layout.note_bits
        if entry & GAINED_AXIS:
            axes ^= axis_of(direction) << layout.note_bits
        entry = pack(layout, relocate(layout, cells, robot, seat, origin), ranks) | axes
