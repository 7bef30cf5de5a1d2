"""The hash table of expanded entries. A line fills from its first slot, and 0 is empty."""

from __future__ import annotations

from ricochet.search.intrinsics import (
    Memory,
    count_bits,
    load,
    lowest_bit,
    swap_if,
    unchecked,
)
from ricochet.search.jit import inline, kernel
from ricochet.search.several.bound_kernel import step_of
from ricochet.search.several.packed.entry import (
    GAINED_AXIS,
    STEPS_SHIFT,
    axis_of,
    cell_of,
    read_layout,
    relocate,
)
from ricochet.search.several.packed.memory import (
    BATCH,
    COLS,
    INCOMING,
    LINE,
    PLACES,
    ROBOTS,
    TAKEN,
    WORDS,
)

_GOLDEN = -0x61C8864680B583EB  # 2**64 over the golden ratio.


@inline
def home_of(key: int, slots: int) -> int:
    mixed = key * _GOLDEN >> 32 & 0xFFFFFFFF
    return (mixed * (slots >> 3) >> 32) * LINE


@inline
def find(table: Memory, slots: int, entry: int, key_mask: int, line: int) -> int:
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


@inline
def locate_incoming(own: Memory, slots: int, note_bits: int) -> None:
    for index in range(own[TAKEN]):
        own[PLACES + index] = home_of(own[INCOMING + index] >> note_bits, slots)


@inline
def keep_new(own: Memory, table: Memory, slots: int, note_bits: int, alone: bool) -> int:
    """Record the incoming entries that were not expanded before, and make them the batch."""
    key_mask = -1 << note_bits
    unseen = 0
    for index in range(own[TAKEN]):
        entry = own[INCOMING + index]
        slot = find(table, slots, entry, key_mask, own[PLACES + index])
        own[BATCH + unseen], own[PLACES + unseen] = entry, slot
        unseen += (table[slot] ^ entry) & key_mask != 0
    own[TAKEN] = kept = 0
    for index in range(unseen):
        entry = own[BATCH + kept] = own[BATCH + index]
        kept += _insert(table, slots, entry, key_mask, own[PLACES + index], alone)
    return kept


@kernel(f"void({WORDS}, {WORDS}, int64, boolean)")
def rehash(old: Memory, new: Memory, note_bits: int, alone: bool) -> None:
    """Copy lines into a larger table. Homes keep their order, so memory is written in order."""
    source, table, slots = unchecked(old), unchecked(new), len(new)
    for first in range(0, len(old), LINE):
        for entry in range(first, first + count_bits(load(source, first) != 0)):
            line = slot = home_of(source[entry] >> note_bits, slots)
            for offset in range(LINE - 1):
                slot += table[line + offset] != 0
            _insert(table, slots, source[entry], -1, slot, alone)


@kernel(f"int64({WORDS}, {WORDS}, int64, int64[::1])")
def trace(shared: Memory, table: Memory, entry: int, moves: Memory) -> int:
    """Follow the notes from a key back to the start, and count them: -1 if it was not reached.

    `moves` gets each move as `(4 * origin + direction) << 16 | end`, last move first.
    """
    layout = read_layout(shared, shared[ROBOTS])
    key_mask, count = -1 << layout.note_bits, 0
    while True:
        home = home_of(entry >> layout.note_bits, len(table))
        entry = table[find(table, len(table), entry, key_mask, home)]
        steps, robot, direction = (entry & ~key_mask) >> STEPS_SHIFT, entry >> 2 & 7, entry & 3
        if not steps:
            return count if entry else -1
        end = cell_of(layout, entry, robot)
        origin = end - steps * step_of(direction, shared[COLS])
        moves[count] = (4 * origin + direction) << 16 | end
        count += 1
        rank = 0
        for other in range(layout.robots if robot else 0):
            rank += other == 0 or (other != robot and cell_of(layout, entry, other) < origin)
        if entry & GAINED_AXIS:
            entry ^= axis_of(direction) << layout.note_bits
        entry = relocate(layout, entry, robot, rank, origin)
