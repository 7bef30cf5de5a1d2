"""The search loop.

An expanded state is a record of `states`. A waiting one is only an entry: its parent's number and
the move from there. It becomes a record when its turn comes, unless the hash table has it by then.
"""

from __future__ import annotations

from typing import NamedTuple

from ricochet.objective import TIE_BITS
from ricochet.search.general.bound_kernel import NEVER
from ricochet.search.general.waiting import (
    EMPTY,
    IS_HEAP,
    LAST_LAYER,
    LAYER,
    USED,
    pop,
    push,
)
from ricochet.search.intrinsics import Memory, unchecked
from ricochet.search.jit import inline, kernel
from ricochet.search.tables import (
    ALONG,
    BYTES,
    END,
    GATE,
    LENGTH,
    NEXT,
    NONE,
    STRAIGHT,
    TABLE,
    may_rest,
    stride_of,
)

# The words of a record. Its key is two words that hold `4 * cell + axes` for each seat.
KEY, PRICE, ENTRY = 0, 2, 3
RECORD = 4

# An entry is `parent << 32 | move`, and a move is `end << end_shift | seat << 3 | BENT | heading`.
BENT = 4
START = 0  # The start's entry. Record 0 is no state, and holds the key that is being looked up.

# The words of `settings`; the search moves `STATES` and `FOUND` on.
ROBOTS, SEAT_BITS, END_SHIFT, FINISHERS, NEED, COLS, WIDTH, EXHAUSTIVE, STATES, FOUND = range(10)
# Then, for each seat: its group of like robots, its run of the tables, the axes that it needs and
# its bounds; and room for its cell and for the two bounds of a child.
SEATS = 10
GROUP_START, GROUP_END, OFFSET, AXES, ROOK_AT, CHAIN_AT, CELL, ROOK, CHAIN = range(9)
SEAT_WORDS = 9

_WORDS = "int64[::1]"


class Job(NamedTuple):
    robots: int
    settings: Memory
    flags: Memory
    table: Memory
    nodes: int  # The length of a row of `table`.
    rook: Memory
    chain: Memory


@inline
def _seat(seat: int, word: int) -> int:
    return SEATS + SEAT_WORDS * seat + word


@inline
def _get(states: Memory, state: int, seat: int, bits: int) -> int:
    word: int = states[RECORD * state + KEY + (seat * bits >> 6)]
    return word >> (seat * bits & 63) & (1 << bits) - 1


@inline
def _set(states: Memory, state: int, seat: int, bits: int, value: int) -> None:
    change = _get(states, state, seat, bits) ^ value
    states[RECORD * state + KEY + (seat * bits >> 6)] ^= change << (seat * bits & 63)


@inline
def _make_key(settings: Memory, states: Memory, state: int, entry: int) -> None:
    parent, move, bits = entry >> 32, entry & 0xFFFFFFFF, settings[SEAT_BITS]
    states[RECORD * state + KEY] = states[RECORD * parent + KEY]
    states[RECORD * state + KEY + 1] = states[RECORD * parent + KEY + 1]
    if entry == START:
        return
    seat = (move & (1 << settings[END_SHIFT]) - 1) >> 3
    gained = 1 + (move >> 1 & 1) & settings[_seat(seat, AXES)]
    value = move >> settings[END_SHIFT] << 2 | _get(states, state, seat, bits) & 3 | gained
    first, last = settings[_seat(seat, GROUP_START)], settings[_seat(seat, GROUP_END)] - 1
    while seat > first and _get(states, state, seat - 1, bits) > value:
        _set(states, state, seat, bits, _get(states, state, seat - 1, bits))
        seat -= 1
    while seat < last and _get(states, state, seat + 1, bits) < value:
        _set(states, state, seat, bits, _get(states, state, seat + 1, bits))
        seat += 1
    _set(states, state, seat, bits, value)


@inline
def _slot(known: Memory, size: int, states: Memory, state: int) -> int:
    """The slot of the state with the same key, or the empty one where it belongs."""
    low, high = states[RECORD * state + KEY], states[RECORD * state + KEY + 1]
    mixed = (low ^ high * 0x2545F4914F6CDD1D) * -0x61C8864680B583EB
    slot: int = ((mixed ^ mixed >> 32) * -0x61C8864680B583EB >> 32 & 0x7FFFFFFF) * size >> 31
    while known[slot]:
        key = RECORD * known[slot] + KEY
        if (states[key] ^ low) | (states[key + 1] ^ high) == 0:
            break
        slot = slot + 1 if slot + 1 < size else 0
    return slot


@inline
def _bounds_of(job: Job, finisher: int) -> tuple[int, int]:
    """The rook bound and the better of the two, for the robots as their `CELL`s place them."""
    settings = job.settings
    cell = settings[_seat(finisher, CELL)]
    rook = job.rook[settings[_seat(finisher, ROOK_AT)] + cell] + 0
    if not settings[WIDTH]:
        return rook, rook
    row, chain = settings[_seat(finisher, CHAIN_AT)] + cell * settings[WIDTH], NEVER
    for helper in range(job.robots):
        if helper != finisher:
            chain = min(chain, job.chain[row + settings[_seat(helper, CELL)]])
    return rook, chain


@inline
def _insert(settings: Memory, word: int, count: int, value: int) -> None:
    """Keep one word of the first seats in rising order."""
    while count and settings[_seat(count - 1, word)] > value:
        settings[_seat(count, word)] = settings[_seat(count - 1, word)]
        count -= 1
    settings[_seat(count, word)] = value


@inline
def _bound(job: Job, settings: Memory) -> int:
    """Of the robots that are nearest their goals: all their rook moves, or the longest chain."""
    if settings[FINISHERS] == 1:
        return _bounds_of(job, 0)[1]
    for finisher in range(settings[FINISHERS]):
        rook, chain = _bounds_of(job, finisher)
        _insert(settings, ROOK, finisher, rook)
        _insert(settings, CHAIN, finisher, chain)
    total = 0
    for place in range(settings[NEED]):
        total += settings[_seat(place, ROOK)]
    return max(min(total, NEVER - 1), settings[_seat(settings[NEED] - 1, CHAIN)])  # type: ignore[no-any-return]


@inline
def _is_solved(job: Job, states: Memory, state: int) -> bool:
    settings, held = job.settings, 0
    for seat in range(settings[FINISHERS]):
        value = _get(states, state, seat, settings[SEAT_BITS])
        on_goal = job.rook[settings[_seat(seat, ROOK_AT)] + (value >> 2)] == 0
        held += on_goal and value & 3 == settings[_seat(seat, AXES)]
    return held >= settings[NEED]  # type: ignore[no-any-return]


@inline
def _slide(job: Job, seat: int, heading: int) -> tuple[int, int, int]:
    """Its end, or `NONE` if it is forbidden; the cells that it enters; and whether it is `BENT`."""
    settings, table, nodes = job.settings, job.table, job.nodes
    offset, cell = settings[_seat(seat, OFFSET)], settings[_seat(seat, CELL)]
    node = offset + 4 * cell + heading
    end, length = table[END * nodes + node], table[LENGTH * nodes + node]
    if job.robots == 1:
        return end, length, BENT  # For all that these tables know.
    entered = bent = 0
    while True:  # One straight leg, and the step after it.
        heading, here = node & 3, table[ALONG * nodes + node]
        steps = straight = table[STRAIGHT * nodes + node] + 0
        for other in range(job.robots):
            there = table[ALONG * nodes + 4 * settings[_seat(other, CELL)] + heading]
            steps = min(steps, there - here - 1 & 0xFFFFFFFF if other != seat else steps)
        entered += steps
        if entered >= length:
            return end, length, bent
        cell += steps * stride_of(heading, settings[COLS])
        node = offset + 4 * cell + heading
        gate, node = table[GATE * nodes + node], table[NEXT * nodes + node]
        is_barred = steps < straight
        for other in range(0 if is_barred else job.robots):
            there = settings[_seat(other, CELL)]
            is_barred |= other != seat and (there == gate or there == node - offset >> 2)
        if is_barred:
            return cell if may_rest(job.flags, cell) else NONE, entered, bent
        cell, entered, bent = node - offset >> 2, entered + 1, BENT
        if entered >= length:
            return end, length, bent


@inline
def _expand(job: Job, queue: Memory, slots: Memory, state: int, price: int) -> None:
    settings = job.settings
    for seat in range(job.robots):
        origin = settings[_seat(seat, CELL)]
        for heading in range(4):
            end, cells, bent = _slide(job, seat, heading)
            if end == NONE or end == origin:
                continue
            settings[_seat(seat, CELL)] = end
            bound = _bound(job, settings)
            settings[_seat(seat, CELL)] = origin
            if bound != NEVER:
                entry = state << 32 | end << settings[END_SHIFT] | seat << 3 | bent | heading
                added = (cells + bound << TIE_BITS) + 1 if queue[IS_HEAP] else 1 + bound
                push(queue, slots, entry, price + added, bound)


@inline
def _seat_robots(job: Job, states: Memory, state: int) -> None:
    for seat in range(job.robots):
        job.settings[_seat(seat, CELL)] = _get(states, state, seat, job.settings[SEAT_BITS]) >> 2


@kernel(
    f"boolean({_WORDS}, {_WORDS}, {_WORDS}, {_WORDS}, int32[::1], "
    f"{BYTES}, {TABLE}, uint8[:, ::1], uint8[::1], int64)"
)
def search(
    setting_words: Memory,
    queue_words: Memory,
    slot_words: Memory,
    records: Memory,
    hash_table: Memory,
    flags: Memory,
    table: Memory,
    rook: Memory,
    chain: Memory,
    quota: int,
) -> bool:
    """Take `quota` entries, or fewer if memory runs low. Say whether the search has ended."""
    settings, queue, slots = unchecked(setting_words), unchecked(queue_words), unchecked(slot_words)
    states, known = unchecked(records), unchecked(hash_table)
    board = unchecked(flags), unchecked(table), table.shape[1]
    bounds = unchecked(rook), unchecked(chain)
    job = Job(settings[ROBOTS], settings, *board, *bounds)
    unit = TIE_BITS * queue[IS_HEAP]
    if not queue[USED] and settings[FINISHERS] >= settings[NEED]:
        _seat_robots(job, states, 0)
        bound = _bound(job, settings)
        if bound != NEVER:
            push(queue, slots, START, bound << unit, bound)
    for _ in range(quota):
        state = settings[STATES]
        if RECORD * state == len(records) or 2 * (queue[USED] + 4 * job.robots) >= len(slot_words):
            break
        entry = pop(queue, slots)
        if entry == EMPTY:
            return True
        _make_key(settings, states, state, entry)
        slot = _slot(known, len(hash_table), states, state)
        if known[slot]:
            continue
        known[slot], settings[STATES] = state, state + 1
        _seat_robots(job, states, state)
        bound = _bound(job, settings)
        price = queue[LAYER] - (bound << unit)
        states[RECORD * state + PRICE], states[RECORD * state + ENTRY] = price, entry
        if bound == 0 and _is_solved(job, states, state):
            # Each solved state keeps the one found before it, in place of its price.
            states[RECORD * state + PRICE] = -1 - settings[FOUND]
            settings[FOUND], queue[LAST_LAYER] = state, price
            if not settings[EXHAUSTIVE]:
                return True
        else:
            _expand(job, queue, slots, state, price)
    return False


@kernel(f"void(int32[::1], {_WORDS}, int64, int64)")
def rehash(known: Memory, states: Memory, first: int, end: int) -> None:
    for state in range(first, end):
        known[_slot(known, len(known), states, state)] = state


@kernel(f"int64(int32[::1], {_WORDS})")
def find(known: Memory, states: Memory) -> int:
    """The state with the key of record 0, or 0."""
    return known[_slot(known, len(known), states, 0)]  # type: ignore[no-any-return]
