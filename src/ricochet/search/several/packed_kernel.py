"""The tuned A* kernel, for positions that fit one 64-bit word.

An entry holds, from its lowest bits up: a note of the move that led to it, the finisher's axes
(under must_turn only), the finisher's cell, and the helpers' cells in rising order. Without the
note it is a key. Entries wait in chunks, filed by layer (moves made plus bound) and by bound.
A chunk is expanded in three passes, each of which has few branches to mispredict.
"""

from __future__ import annotations

from typing import NamedTuple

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
    swap_if,
    unchecked,
)
from ricochet.search.jit import inline, kernel, part
from ricochet.search.several.bound_kernel import ALONG, FALL, NEVER, REACH, RIGHT, step_of
from ricochet.search.several.buckets import BUCKETS, CLASSES, bucket_of, first_bucket

# A note, from its lowest bits up: direction (2), robot (3), whether it gained an axis, steps.
GAINED_AXIS = 1 << 5
STEPS_SHIFT = 6

LINE = 8  # Slots of the hash table that share a cache line, and are compared at once.
AHEAD = 48  # Entries between the prefetch of a line and its use.
CHUNK = 128  # A chunk's first word links it to the next.

# The words of `shared`, which all threads see. First those that `begin` is given:
ROBOTS, CELL_BITS, NOTE_BITS, AXES, COLS, GOAL, HOLES, BOUND_STRIDE, BOUND_MASK = range(9)
EXHAUSTIVE, LAST_LAYER = 9, 10
SETTINGS = 11
LAYER, FOUND = 12, 13
LOCK, FREE, UNUSED, IN_USE = range(24, 28)
FULL = 40  # For each bucket, a stack of full chunks.
SHARED_WORDS = FULL + BUCKETS

# The words of `own`, one a thread.
STATES, PENDING = range(2)
BATCH = 8
PLACES = BATCH + CHUNK
TAILS = PLACES + CHUNK  # For each bucket, where this thread puts its next entry.
CHILDREN = TAILS + BUCKETS
DETAILS = CHILDREN + 32 * CHUNK + LINE
OWN_WORDS = DETAILS + 32 * CHUNK

# The 16-bit words of `scratch`, one a thread.
DIRECTION_OF_LANE, STRIDES, NOTES = 0, 32, 64
MOVE_LIST = NOTES + 32 * CHUNK
SCRATCH_WORDS = MOVE_LIST + 32 * CHUNK

# Why `search` returned.
PAUSED, LAYER_DONE, POOL_FULL, SOLVED, EXHAUSTED = range(5)

_WORDS = "int64[::1]"
_GOLDEN = -0x61C8864680B583EB


class Layout(NamedTuple):
    robots: int
    cell_bits: int
    note_bits: int
    cells_start: int
    axes: int  # The axes that the finisher needs: both, or none.


@inline
def _layout(shared: Memory, robots: int) -> Layout:
    start = shared[NOTE_BITS] + (shared[AXES] & 2)
    return Layout(robots, shared[CELL_BITS], shared[NOTE_BITS], start, shared[AXES])


@inline
def _shift(layout: Layout, robot: int) -> int:
    return layout.cells_start + robot * layout.cell_bits


@inline
def _cell(layout: Layout, entry: int, robot: int) -> int:
    return entry >> _shift(layout, robot) & (1 << layout.cell_bits) - 1


@inline
def _axis(direction: int) -> int:
    return 1 + (direction >> 1)


@inline
def _relocate(layout: Layout, entry: int, robot: int, rank: int, cell: int) -> int:
    """Take a robot's cell out of the entry, and put `cell` in at place `rank`."""
    below = (1 << _shift(layout, robot)) - 1
    rest = entry & below | entry >> layout.cell_bits & ~below
    place = _shift(layout, rank)
    below = (1 << place) - 1
    return rest & below | cell << place | (rest & ~below) << layout.cell_bits


@inline
def _bound(layout: Layout, entry: int, table: Memory, stride: int, mask: int) -> int:
    row = _cell(layout, entry, 0) * stride
    least = NEVER
    for helper in range(1, layout.robots):
        least = min(least, table[row + (_cell(layout, entry, helper) & mask)])
    return least


# ---- The hash table of expanded entries. A line fills from its first slot; 0 is empty.


@inline
def _home(key: int, slots: int) -> int:
    mixed = key * _GOLDEN >> 32 & 0xFFFFFFFF
    return (mixed * (slots >> 3) >> 32) * LINE


@inline
def _find(table: Memory, slots: int, entry: int, key_mask: int, line: int) -> int:
    """The slot that holds this entry's key or, failing that, the empty slot where it belongs."""
    while True:
        stored = load(table, line)
        fits = (stored & key_mask == entry & key_mask) | (stored == 0)
        if fits:
            return line + lowest_bit(fits)  # type: ignore[no-any-return]
        line = line + LINE if line + LINE < slots else 0


@inline
def _claim(table: Memory, slot: int, entry: int, alone: bool) -> bool:
    if not alone:
        return swap_if(table, slot, 0, entry)  # type: ignore[no-any-return]
    if table[slot]:
        return False
    table[slot] = entry
    return True


@inline
def _insert(table: Memory, slots: int, entry: int, key_mask: int, slot: int, alone: bool) -> bool:
    """Store an entry unless its key is there. `slot` is where it belonged a moment ago."""
    while not _claim(table, slot, entry, alone):
        if (table[slot] ^ entry) & key_mask == 0:
            return False
        slot = slot + 1 if slot + 1 < slots else 0
    return True


@kernel(f"void({_WORDS}, {_WORDS}, int64, boolean)")
def rehash(old: Memory, new: Memory, note_bits: int, alone: bool) -> None:
    """Copy lines into a larger table. Homes keep their order, so memory is written in order."""
    source, table, slots = unchecked(old), unchecked(new), len(new)
    for first in range(0, len(old), LINE):
        for entry in range(first, first + count_bits(load(source, first) != 0)):
            line = slot = _home(source[entry] >> note_bits, slots)
            for offset in range(LINE - 1):
                slot += table[line + offset] != 0
            _insert(table, slots, source[entry], -1, slot, alone)


@kernel(f"int64({_WORDS}, {_WORDS}, int64, int64[::1])")
def trace(shared: Memory, table: Memory, entry: int, moves: Memory) -> int:
    """Follow the notes from a key back to the start, and count them: -1 if it was not reached.

    `moves` gets each move as `4 * cell + direction` with the cell where it ends, last move first.
    """
    layout = _layout(shared, shared[ROBOTS])
    key_mask, count = -1 << layout.note_bits, 0
    while True:
        home = _home(entry >> layout.note_bits, len(table))
        entry = table[_find(table, len(table), entry, key_mask, home)]
        steps, robot, direction = (entry & ~key_mask) >> STEPS_SHIFT, entry >> 2 & 7, entry & 3
        if not steps:
            return count if entry else -1
        end = _cell(layout, entry, robot)
        origin = end - steps * step_of(direction, shared[COLS])
        moves[count] = (4 * origin + direction) << 16 | end
        count += 1
        rank = 0
        for other in range(layout.robots if robot else 0):
            rank += other == 0 or (other != robot and _cell(layout, entry, other) < origin)
        if entry & GAINED_AXIS:
            entry ^= _axis(direction) << layout.note_bits
        entry = _relocate(layout, entry, robot, rank, origin)


# ---- The open list. Threads share full chunks under a lock, and keep unfinished ones.


@inline
def _lock(shared: Memory) -> None:
    while not swap_if(shared, LOCK, 0, 1):
        pass


@inline
def _unlock(shared: Memory) -> None:
    swap_if(shared, LOCK, 1, 0)


@part
def _open_chunk(shared: Memory, pool: Memory, words: int, bucket: int, tail: int) -> int:
    """File the full chunk that ends at `tail`, and give a place in a new one: 0 if none is left."""
    _lock(shared)
    chunk = shared[FREE]
    if chunk:
        shared[FREE] = pool[chunk]
    elif shared[UNUSED] < words:
        chunk = shared[UNUSED]
        shared[UNUSED] += CHUNK
    if chunk:
        shared[IN_USE] += 1
        if tail:
            pool[tail - CHUNK] = shared[FULL + bucket]
            shared[FULL + bucket] = tail - CHUNK
    _unlock(shared)
    for line in range(chunk, chunk + CHUNK, LINE):
        prefetch(pool, line)
    return chunk + 1 if chunk else 0


@part
def _take(shared: Memory, own: Memory, pool: Memory) -> tuple[int, int]:
    """Copy the layer's chunk nearest the goal into the batch. Give its size and its class."""
    bucket = first_bucket(shared[LAYER])
    _lock(shared)
    while not shared[FULL + bucket] | own[TAILS + bucket]:
        bucket += 1
        if bucket % CLASSES == 0:
            _unlock(shared)
            return 0, 0
    chunk, count = shared[FULL + bucket], CHUNK - 1
    if chunk:
        shared[FULL + bucket] = pool[chunk]
    else:
        last = own[TAILS + bucket] - 1
        chunk, count = last & -CHUNK, last & CHUNK - 1
        own[TAILS + bucket] = 0
    _unlock(shared)
    for index in range(0, count + 1, LINE):
        store(own, BATCH - 1 + index, load(pool, chunk + index))
    _lock(shared)
    pool[chunk] = shared[FREE]
    shared[FREE] = chunk
    shared[IN_USE] -= 1
    _unlock(shared)
    return count, bucket % CLASSES


# ---- The three passes over a batch.


@inline
def _keep_new(
    own: Memory, table: Memory, slots: int, count: int, note_bits: int, alone: bool
) -> int:
    """Drop the entries that were expanded before, and record the rest."""
    key_mask = -1 << note_bits
    for index in range(count):
        own[PLACES + index] = _home(own[BATCH + index] >> note_bits, slots)
    for index in range(min(count, AHEAD)):
        prefetch(table, own[PLACES + index])
    unseen = 0
    for index in range(count):
        prefetch(table, own[PLACES + min(index + AHEAD, count - 1)])
        entry = own[BATCH + index]
        slot = _find(table, slots, entry, key_mask, own[PLACES + index])
        own[BATCH + unseen], own[PLACES + unseen] = entry, slot
        unseen += (table[slot] ^ entry) & key_mask != 0
    kept = 0
    for index in range(unseen):
        entry = own[BATCH + kept] = own[BATCH + index]
        kept += _insert(table, slots, entry, key_mask, own[PLACES + index], alone)
    return kept


@inline
def _list_moves(
    layout: Layout,
    shared: Memory,
    own: Memory,
    scratch: Memory,
    terrain: Memory,
    slides: Memory,
    count: int,
) -> int:
    """List the moves worth making. Lane `4 * robot + direction` works on one move."""
    reach, fall, along = unchecked(slides[REACH]), unchecked(slides[FALL]), unchecked(slides[ALONG])
    cols, has_holes = shared[COLS], shared[HOLES]
    directions = load(scratch, DIRECTION_OF_LANE)
    listed = 0
    for index in range(count):
        entry = own[BATCH + index]
        here = steps = directions - directions
        for robot in range(layout.robots):
            cell = _cell(layout, entry, robot)
            here = blend(15 << 4 * robot, load_fours(along, 4 * cell), here)
            steps = blend(15 << 4 * robot, load_fours(reach, 4 * cell), steps)
        for robot in range(layout.robots):
            # The free cells up to that robot. It wraps to a huge number for a robot behind.
            steps = min(steps, load_fours(along, 4 * _cell(layout, entry, robot)) - (here + 1))
        moves = steps != 0
        if has_holes:
            for robot in range(layout.robots):
                falls = steps == load_fours(fall, 4 * _cell(layout, entry, robot))
                moves &= ~(falls & 15 << 4 * robot)

        cells = pick_of_fours(here, RIGHT)
        last_steps = (entry & (1 << layout.note_bits) - 1) >> STEPS_SHIFT
        if last_steps:
            mover, direction = entry >> 2 & 7, entry & 3
            end = _cell(layout, entry, mover)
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
            comes_first = (cells < origin) & ~15 if mover else -1
            goes_back = 1 << 4 * mover + (direction ^ 1)
            undo_can_help = terrain[origin] & STOP | entry & GAINED_AXIS
            moves &= ~(commute & comes_first | (0 if undo_can_help else goes_back))

        ends = cells + steps * load_fours(scratch, STRIDES + 4 * RIGHT)
        notes = steps * (1 << STEPS_SHIFT) + directions
        ranked = blend(ends > cells, notes, notes + 4)
        for helper in range(1, layout.robots):
            ranked = blend(ends > _cell(layout, entry, helper), ranked + 4, ranked)
        store(scratch, NOTES + 32 * index, blend(15, notes, ranked))

        place = MOVE_LIST + listed
        listed += count_bits(moves)
        while True:
            for offset in range(8):  # Writing spare words is cheaper than a branch for each.
                scratch[place + offset] = 32 * index + lowest_bit(moves)
                moves &= moves - 1
            if not moves:
                break
            place += 8
    return listed


@inline
def _make_children(
    layout: Layout, shared: Memory, own: Memory, scratch: Memory, bounds: Memory, count: int
) -> None:
    """Turn listed moves into entries and buckets, in short loops that pipeline or vectorise."""
    cols, stride, mask = shared[COLS], shared[BOUND_STRIDE], shared[BOUND_MASK]
    for index in range(count):
        move = scratch[MOVE_LIST + index]
        own[CHILDREN + index] = own[BATCH + (move >> 5)]
        own[DETAILS + index] = scratch[NOTES + move] << 16 | move
    for index in range(count):
        parent, robot, note = (
            own[CHILDREN + index],
            own[DETAILS + index] >> 2 & 7,
            own[DETAILS + index] >> 16,
        )
        end = _cell(layout, parent, robot) + (note >> STEPS_SHIFT) * step_of(note & 3, cols)
        child = _relocate(layout, parent, robot, note >> 2 & 7, end) & -1 << layout.note_bits | note
        gained = (_axis(note & 3) & layout.axes) << layout.note_bits & ~child
        own[CHILDREN + index] = (
            child | gained | GAINED_AXIS if (robot == 0) & (gained != 0) else child
        )
    for index in range(count):
        bound = _bound(layout, own[CHILDREN + index], bounds, stride, mask)
        made = own[PLACES + (scratch[MOVE_LIST + index] >> 5)]
        own[DETAILS + index] = bucket_of(made, bound) if bound != NEVER else -1
    own[PENDING] = count


@part
def _file_children(shared: Memory, own: Memory, pool: Memory, words: int) -> bool:
    """Say whether all were filed. If the pool runs out, the rest stay pending."""
    for index in range(own[PENDING] - 1, -1, -1):
        bucket = own[DETAILS + index]
        if bucket < 0:
            continue
        tail = own[TAILS + bucket]
        if tail & CHUNK - 1 == 0:
            tail = _open_chunk(shared, pool, words, bucket, tail)
            if not tail:
                own[PENDING] = index + 1
                return False
        pool[tail] = own[CHILDREN + index]
        own[TAILS + bucket] = tail + 1
    own[PENDING] = 0
    return True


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
    layout = _layout(shared, robots)
    while _file_children(shared, own, unchecked(pool), len(pool)):
        if own[STATES] >= quota or (shared[FOUND] and not shared[EXHAUSTIVE]):
            return PAUSED
        count, bound = _take(shared, own, unchecked(pool))
        if not count:
            return LAYER_DONE
        count = _keep_new(own, unchecked(table), len(table), count, layout.note_bits, alone)
        own[STATES] += count
        for index in range(count):
            own[PLACES + index] = shared[LAYER] - bound + 1
        if bound == 0 or bound == CLASSES - 1:
            for index in range(count):
                entry = own[BATCH + index]
                exact = _bound(layout, entry, bounds, shared[BOUND_STRIDE], shared[BOUND_MASK])
                own[PLACES + index] = shared[LAYER] - exact + 1
                if exact == 0 and entry >> layout.note_bits & layout.axes == layout.axes:
                    shared[FOUND] = entry
        count = _list_moves(layout, shared, own, scratch, terrain, slides, count)
        _make_children(layout, shared, own, scratch, bounds, count)
    return POOL_FULL


@kernel(f"void({_WORDS}, {_WORDS}, uint16[::1], int64)")
def enlist(shared: Memory, own: Memory, scratch: Memory, cells: int) -> None:
    """Prepare one thread's memory."""
    for index in range(CHILDREN):
        own[index] = 0
    for lane in range(32):
        scratch[DIRECTION_OF_LANE + lane] = lane & 3
    cols = shared[COLS]
    for seen_along in range(4):
        for direction in range(4):
            # What a step in `direction` adds to the `ALONG` coordinate of `seen_along`.
            across = cols if seen_along & 2 else cells // cols
            size = 1 if _axis(seen_along) == _axis(direction) else across
            sign = 1 if seen_along & 1 == direction & 1 else -1
            scratch[STRIDES + 4 * seen_along + direction] = sign * size


@kernel(f"void({_WORDS}, {_WORDS}, {_WORDS}, uint8[::1], {_WORDS})")
def begin(shared: Memory, own: Memory, table: Memory, bounds: Memory, starts: Memory) -> None:
    """Clear the search, and file its first entries."""
    for index in range(SETTINGS, SHARED_WORDS):
        shared[index] = 0
    for index in range(len(table)):
        table[index] = 0
    shared[UNUSED] = CHUNK  # Chunk 0 stands for none.
    layout = _layout(shared, shared[ROBOTS])
    for index, entry in enumerate(starts):
        bound = _bound(layout, entry, bounds, shared[BOUND_STRIDE], shared[BOUND_MASK])
        own[CHILDREN + index] = entry
        own[DETAILS + index] = bucket_of(0, bound) if bound != NEVER else -1
    own[PENDING] = len(starts)


@kernel(
    f"int64({_WORDS}, {_WORDS}, uint16[::1], {_WORDS}, {_WORDS}, "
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


@kernel(f"int64({_WORDS})")
def misalignment(words: Memory) -> int:
    """How many words to skip to reach the start of a cache line."""
    return -(int(words.ctypes.data) >> 3) & LINE - 1
