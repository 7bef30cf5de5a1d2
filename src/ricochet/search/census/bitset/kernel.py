"""Takes the census of a few blocks one par further.

A block is every placement of the three helpers on three given lines, which are all rows or all
columns. No helper's move along those lines leaves the block, so a block is worked on in the cache,
and threads never meet. Rows and columns take turns, one par each.

A placement has two sets of the finisher's cells, in one cache line. `WON` holds those counted so
far. `NEXT` adds those one move from `WON`, but for the helpers' moves along the next turn's lines.
"""

from __future__ import annotations

from typing import NamedTuple

from ricochet.search.census.bitset.layout import (
    ALONE,
    BACK,
    ENTRY,
    EVERY_CELL,
    FLOOR,
    FORTH,
    NEXT,
    OPEN,
    PLACES,
    SAMPLES,
    SIDE,
    SPOT_SETS,
    STRIDES,
    WON,
)
from ricochet.search.intrinsics import (
    Memory,
    Vector,
    count_ones,
    int64,
    load_half,
    lowest_bit,
    prefetch,
    shift_lanes,
    store,
    unchecked,
)
from ricochet.search.jit import inline, kernel, part

_FIRST, _SECOND, _THIRD = STRIDES
_AHEAD = 32  # Placements between asking for a cache line and reading it.


class Block(NamedTuple):
    first: int  # The spot at which each helper's line starts.
    second: int
    third: int


@inline
def _spots(block: Block, place: int) -> tuple[int, int, int]:
    return block.first + (place & 15), block.second + (place >> 4 & 15), block.third + (place >> 8)


@inline
def _cached_at(place: int) -> int:
    return (place & 15) * _FIRST + (place >> 4 & 15) * _SECOND + (place >> 8) * _THIRD


@inline
def _find_entries(block: Block, numbers: Memory, skipped: int, entries: Memory) -> None:
    """Where each placement of the block is kept: at 0 if it is none, else by its rank."""
    for line in range(0, PLACES, SIDE):
        _, second, third = _spots(block, line)
        lower, upper = min(numbers[second], numbers[third]), max(numbers[second], numbers[third])
        for along in range(SIDE):
            number = numbers[block.first + along]
            low, middle, high = (
                min(number, lower),
                max(lower, min(number, upper)),
                max(number, upper),
            )
            rank = high * (high - 1) * (high - 2) // 6 + middle * (middle - 1) // 2 + low
            is_placement = (low >= 0) & (low < middle) & (middle < high)
            entries[line + along] = rank + 1 - skipped if is_placement else 0


@inline
def _slide_one_way(
    tables: Memory,
    source: Memory,
    target: Memory,
    at: int,
    stride: int,
    spot: int,
    halts: int,
    way: int,
) -> None:
    """Against the helper's direction, carry what its slide leads to.

    That is what the slide from the next cell leads to, unless the finisher stands on that cell.
    """
    carried = load_half(source, at)
    for step in range(SIDE):
        along = step if way == BACK else SIDE - 1 - step
        stoppers = load_half(
            tables, EVERY_CELL if halts >> along & 1 else (spot + along) * SPOT_SETS + way
        )
        here = at + along * stride
        carried = load_half(source, here) & stoppers | carried & ~stoppers
        store(target, here, load_half(target, here) | carried)


@part
def _slide_helper(
    tables: Memory,
    source: Memory,
    target: Memory,
    lines: tuple[int, int, int],
    strides: tuple[int, int, int],
) -> None:
    """Add to `target` what one move of the helper on the first of `lines` takes into `source`."""
    for outer in range(SIDE):
        for inner in range(SIDE):
            at = inner * strides[1] + outer * strides[2]
            others = (lines[1] == lines[0]) << inner | (lines[2] == lines[0]) << outer
            if others:
                _slide_one_way(tables, source, target, at, strides[0], lines[0], others << 1, BACK)
                _slide_one_way(tables, source, target, at, strides[0], lines[0], others >> 1, FORTH)
            else:
                _slide_one_way(tables, source, target, at, strides[0], lines[0], 0, BACK)
                _slide_one_way(tables, source, target, at, strides[0], lines[0], 0, FORTH)


@inline
def _slide_helpers(block: Block, tables: Memory, source: Memory, target: Memory) -> None:
    first, second, third = block
    _slide_helper(tables, source, target, (first, second, third), (_FIRST, _SECOND, _THIRD))
    _slide_helper(tables, source, target, (second, first, third), (_SECOND, _FIRST, _THIRD))
    _slide_helper(tables, source, target, (third, first, second), (_THIRD, _FIRST, _SECOND))


@inline
def _back(cells: Vector, down: int, right: int) -> Vector:
    """The cells from which this stride leads into `cells`. A lane is a row, and a bit a column."""
    return shift_lanes(cells, -down) >> max(right, 0) << max(-right, 0)


@inline
def _slide_finisher(won: Vector, free: Vector, opens: Vector, down: int, right: int) -> Vector:
    """The cells from which one slide ends in `won`: a Kogge-Stone fill, back from its ends."""
    passable = opens & free & _back(free, down, right)
    starts = passable & _back(won & ~passable, down, right)
    starts = starts | passable & _back(starts, down, right)
    passable = passable & _back(passable, down, right)
    starts = starts | passable & _back(starts, 2 * down, 2 * right)
    passable = passable & _back(passable, 2 * down, 2 * right)
    starts = starts | passable & _back(starts, 4 * down, 4 * right)
    passable = passable & _back(passable, 4 * down, 4 * right)
    return starts | passable & _back(starts, 8 * down, 8 * right)


@inline
def _sample(fresh: Memory, place: int, samples: Memory, taken: int) -> int:
    for row in range(SIDE):
        cols = int64(fresh[row])
        while cols and taken < SAMPLES:
            samples[taken] = place << 8 | row << 4 | lowest_bit(cols)
            taken += 1
            cols &= cols - 1
    return taken


@kernel(
    "void(uint16[:, ::1], uint16[::1], int32[::1], int64, int64[:, ::1], "
    "uint16[:, ::1], int32[::1], int64[:, ::1], int32[:, ::1])"
)
def advance(
    layers: Memory,
    spot_sets: Memory,
    numbers: Memory,
    skipped: int,
    blocks: Memory,
    cache: Memory,
    found_entries: Memory,
    counts: Memory,
    samples: Memory,
) -> None:
    """For each block, count by layer the positions of the next par, and sample those of layer 0.

    Under must_turn there is a layer for each set of axes that the finisher has moved along.
    """
    tables, entries = unchecked(spot_sets), unchecked(found_entries)
    before, after, spare = unchecked(cache[0]), unchecked(cache[1]), unchecked(cache[2])
    last = len(layers) - 1
    for index in range(len(blocks)):
        block = Block(blocks[index, 0], blocks[index, 1], blocks[index, 2])
        _find_entries(block, unchecked(numbers), skipped, entries)
        for layer in range(last, -1, -1):
            kept = unchecked(layers[layer])
            turned_v = unchecked(layers[(layer | 1) & last])
            turned_h = unchecked(layers[(layer | 2) & last])
            for place in range(PLACES):
                prefetch(kept, entries[place + _AHEAD] * ENTRY)
                entry = entries[place] * ENTRY
                store(before, _cached_at(place), load_half(kept, entry + WON))
                store(after, _cached_at(place), load_half(kept, entry + NEXT))
            _slide_helpers(block, tables, before, after)
            _slide_helpers(block, tables, after, before)
            count = 0
            for place in range(PLACES):
                first, second, third = _spots(block, place)
                entry = entries[place] * ENTRY
                if not (entry and first < second < third):
                    continue
                free = load_half(tables, FLOOR) & ~(
                    load_half(tables, first * SPOT_SETS + ALONE)
                    | load_half(tables, second * SPOT_SETS + ALONE)
                    | load_half(tables, third * SPOT_SETS + ALONE)
                )
                won = load_half(after, _cached_at(place)) & free
                fresh = won & ~load_half(kept, entry + WON)
                if count < SAMPLES and count_ones(fresh):
                    store(spare, 0, fresh)
                    _sample(spare, place, unchecked(samples[index]), count)
                count += count_ones(fresh)
                store(kept, entry + WON, won)
                vertical, horizontal = (
                    load_half(turned_v, entry + WON),
                    load_half(turned_h, entry + WON),
                )
                store(
                    kept,
                    entry + NEXT,
                    won
                    | load_half(before, _cached_at(place))
                    | _slide_finisher(vertical, free, load_half(tables, OPEN), -1, 0)
                    | _slide_finisher(vertical, free, load_half(tables, OPEN + SIDE), 1, 0)
                    | _slide_finisher(horizontal, free, load_half(tables, OPEN + 2 * SIDE), 0, -1)
                    | _slide_finisher(horizontal, free, load_half(tables, OPEN + 3 * SIDE), 0, 1),
                )
            counts[index, layer] = count
