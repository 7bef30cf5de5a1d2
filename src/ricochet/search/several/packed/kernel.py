"""The search loop: take a chunk, keep what is new, list its moves, make and file its children."""

from __future__ import annotations

from ricochet.search.intrinsics import (
    Memory,
    unchecked,
)
from ricochet.search.jit import inline, kernel
from ricochet.search.several.bound_kernel import NEVER
from ricochet.search.several.buckets import CLASSES, bucket_of
from ricochet.search.several.packed.entry import (
    axis_of,
    bound_of,
    read_layout,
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
    EXHAUSTIVE,
    FOUND,
    IN_USE,
    LANES,
    LAST_LAYER,
    LAYER,
    MADE,
    PENDING,
    ROBOTS,
    SETTINGS,
    SHARED_WORDS,
    STATES,
    STRIDES,
    UNUSED,
    WORDS,
)
from ricochet.search.several.packed.moves import list_moves, make_children
from ricochet.search.several.packed.table import keep_new
from ricochet.search.several.packed.waiting import file_children, take

# Why `search` returned.
PAUSED, LAYER_DONE, POOL_FULL = range(3)


@inline
def _expand_layer(
    robots: int,
    shared: Memory,
    own: Memory,
    scratch: Memory,
    table: Memory,
    pool: Memory,
    terrain: Memory,
    slides: Memory,
    bounds: Memory,
    quota: int,
    alone: bool,
) -> int:
    layout = read_layout(shared, robots)
    while file_children(shared, own, unchecked(pool), len(pool)):
        if own[STATES] >= quota or (shared[FOUND] and not shared[EXHAUSTIVE]):
            return PAUSED
        count, bound = take(shared, own, unchecked(pool))
        if not count:
            return LAYER_DONE
        count = keep_new(own, unchecked(table), len(table), count, layout.note_bits, alone)
        own[STATES] += count
        for index in range(count):
            own[MADE + index] = shared[LAYER] - bound + 1
        if bound == 0 or bound == CLASSES - 1:
            for index in range(count):
                entry = own[BATCH + index]
                exact = bound_of(layout, entry, bounds, shared[BOUND_STRIDE], shared[BOUND_MASK])
                own[MADE + index] = shared[LAYER] - exact + 1
                if exact == 0 and entry >> layout.note_bits & layout.axes == layout.axes:
                    shared[FOUND] = entry
        count = list_moves(layout, shared, own, scratch, terrain, slides, count)
        make_children(layout, shared, own, scratch, bounds, count)
    return POOL_FULL


@kernel(f"void({WORDS}, {WORDS}, uint16[::1], int64)")
def enlist(shared: Memory, own: Memory, scratch: Memory, cells: int) -> None:
    """Prepare one thread's memory."""
    for index in range(CHILDREN):
        own[index] = 0
    for lane in range(LANES):
        scratch[DIRECTION_OF_LANE + lane] = lane & 3
    cols = shared[COLS]
    for seen_along in range(4):
        for direction in range(4):
            # What a step in `direction` adds to the `ALONG` coordinate of `seen_along`.
            across = cols if seen_along & 2 else cells // cols
            size = 1 if axis_of(seen_along) == axis_of(direction) else across
            sign = 1 if seen_along & 1 == direction & 1 else -1
            scratch[STRIDES + 4 * seen_along + direction] = sign * size


@kernel(f"void({WORDS}, {WORDS}, {WORDS}, uint8[::1], {WORDS})")
def begin(shared: Memory, own: Memory, table: Memory, bounds: Memory, starts: Memory) -> None:
    """Clear the search, and file its first entries."""
    for index in range(SETTINGS, SHARED_WORDS):
        shared[index] = 0
    for index in range(len(table)):
        table[index] = 0
    shared[UNUSED] = CHUNK  # Chunk 0 stands for none.
    layout = read_layout(shared, shared[ROBOTS])
    for index, entry in enumerate(starts):
        bound = bound_of(layout, entry, bounds, shared[BOUND_STRIDE], shared[BOUND_MASK])
        own[CHILDREN + index] = entry
        own[DETAILS + index] = bucket_of(0, bound) if bound != NEVER else -1
    own[PENDING] = len(starts)


@kernel(
    f"int64({WORDS}, {WORDS}, uint16[::1], {WORDS}, {WORDS}, "
    "Array(uint8, 1, 'C', readonly=True), uint16[:, ::1], uint8[::1], int64, boolean)"
)
def search(
    shared: Memory,
    own: Memory,
    scratch: Memory,
    table: Memory,
    pool: Memory,
    terrain: Memory,
    slides: Memory,
    bounds: Memory,
    quota: int,
    alone: bool,
) -> int:
    """Expand entries until this thread has done `quota` in all, give or take a chunk.

    A thread that is `alone` goes on to the next layer by itself.
    """
    state = unchecked(shared)
    work = state, unchecked(own), unchecked(scratch), table, pool
    board = unchecked(terrain), slides, unchecked(bounds)
    while True:
        # A constant robot count unrolls the loops over robots.
        if state[ROBOTS] == 4:
            outcome = _expand_layer(4, *work, *board, quota, alone)
        elif state[ROBOTS] == 5:
            outcome = _expand_layer(5, *work, *board, quota, alone)
        else:
            outcome = _expand_layer(state[ROBOTS], *work, *board, quota, alone)
        finished = state[FOUND] or not state[IN_USE] or state[LAYER] >= state[LAST_LAYER]
        if outcome != LAYER_DONE or finished or not alone:
            return outcome
        state[LAYER] += 1
