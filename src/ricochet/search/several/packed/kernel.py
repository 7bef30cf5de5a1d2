"""The search loop: take a chunk, keep what is new, list its moves, make and file its children."""

from __future__ import annotations

from ricochet.search.intrinsics import Memory, unchecked
from ricochet.search.jit import inline, kernel
from ricochet.search.several.bound_kernel import NEVER
from ricochet.search.several.buckets import CLASSES, bucket_of
from ricochet.search.several.packed.entry import Layout, axis_of, bound_of, read_layout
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
    PAUSE,
    PENDING,
    ROBOTS,
    SETTINGS,
    SHARED_WORDS,
    STATES,
    STRIDES,
    TAKEN,
    TAKEN_CLASS,
    UNUSED,
    WORDS,
)
from ricochet.search.several.packed.moves import list_moves, make_children
from ricochet.search.several.packed.table import keep_new, locate_incoming
from ricochet.search.several.packed.waiting import file_children, take

# Why `search` returned.
PAUSED, LAYER_DONE, POOL_FULL = range(3)

Work = tuple[Memory, ...]
_SLOTS_IN_CACHE = 1 << 16


@inline
def _note_depths(
    layout: Layout, shared: Memory, own: Memory, bounds: Memory, count: int, bound: int
) -> None:
    """An entry's depth is its layer less its bound. One with a bound of 0 is on the goal."""
    for index in range(count):
        own[MADE + index] = shared[LAYER] - bound + 1
    if bound == 0 or bound == CLASSES - 1:
        for index in range(count):
            entry = own[BATCH + index]
            exact = bound_of(layout, entry, bounds, shared[BOUND_STRIDE], shared[BOUND_MASK])
            own[MADE + index] = shared[LAYER] - exact + 1
            if exact == 0 and entry >> layout.note_bits & layout.axes == layout.axes:
                shared[FOUND] = entry
                shared[PAUSE] |= not shared[EXHAUSTIVE]


@inline
def _expand_layer(robots: int, work: Work, quota: int) -> int:
    shared, crew, own, scratch, table, slots, pool, words, terrain, slides, bounds = work
    layout = read_layout(shared, robots)
    locate_incoming(own, slots, layout.note_bits)  # The table may have grown since.
    while file_children(shared, own, pool, words):
        if own[STATES] >= quota or shared[PAUSE]:
            return PAUSED
        count = keep_new(own, table, slots, layout.note_bits, len(crew) == 1)
        own[STATES] += count
        _note_depths(layout, shared, own, bounds, count, own[TAKEN_CLASS])
        # Taking a chunk early hides its cache misses, but strays from the best order.
        if not count or slots > _SLOTS_IN_CACHE:
            take(crew, own, pool, shared[LAYER])
            if not count and not own[TAKEN]:
                return LAYER_DONE
            locate_incoming(own, slots, layout.note_bits)
        count = list_moves(layout, shared, own, scratch, terrain, slides, table, count)
        make_children(layout, shared, own, scratch, bounds, count)
    return POOL_FULL


@kernel(f"void({WORDS}, {WORDS}, uint16[::1], int64)")
def enlist(shared: Memory, own: Memory, scratch: Memory, cells: int) -> None:
    """Prepare one thread's memory."""
    for index in range(BATCH):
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
    f"int64({WORDS}, int64[:, ::1], int64, uint16[::1], {WORDS}, {WORDS}, "
    "Array(uint8, 1, 'C', readonly=True), uint16[:, ::1], uint8[::1], int64)"
)
def search(
    state: Memory,
    crew: Memory,
    thread: int,
    scratch: Memory,
    table: Memory,
    pool: Memory,
    terrain: Memory,
    slides: Memory,
    bounds: Memory,
    states: int,
) -> int:
    """Expand so many states, or up to a chunk more.

    A thread that is the whole crew goes on to the next layer by itself.
    """
    shared, own = unchecked(state), unchecked(crew[thread])
    stores = unchecked(table), len(table), unchecked(pool), len(pool)
    board = unchecked(terrain), slides, unchecked(bounds)
    work, quota = (shared, crew, own, unchecked(scratch), *stores, *board), own[STATES] + states
    while True:
        # A constant robot count unrolls the loops over robots.
        if shared[ROBOTS] == 4:
            outcome = _expand_layer(4, work, quota)
        elif shared[ROBOTS] == 5:
            outcome = _expand_layer(5, work, quota)
        else:
            outcome = _expand_layer(shared[ROBOTS], work, quota)
        if outcome != LAYER_DONE:
            shared[PAUSE] = 1  # The others stop too, so that no thread waits for a slower one.
            return outcome
        finished = shared[FOUND] or not own[IN_USE] or shared[LAYER] >= shared[LAST_LAYER]
        if finished or len(crew) > 1:
            return outcome
        shared[LAYER] += 1
