"""Kernels that tabulate a board's slides and the distances that the bound is made of.

A cell is `row * cols + col`. Tables with one value a direction hold it at `4 * cell + direction`.
Distances are bytes: they saturate at `FAR`, and `NEVER` means that there is no way at all.
"""

from __future__ import annotations

from ricochet.puzzle import BLOCK, HOLE, STOP, WALL_DOWN, WALL_RIGHT
from ricochet.search.intrinsics import (
    STRIP_BYTES,
    Memory,
    Vector,
    differ,
    load_strip,
    load_word,
    store,
    store_word,
    unchecked,
)
from ricochet.search.jit import inline, kernel, part

UP, DOWN, LEFT, RIGHT = range(4)
FAR, NEVER = 254, 255

# The rows of `slides`.
REACH = 0  # Steps that a robot alone would slide; into the hole, if it meets one.
FALL = 1  # Steps into that hole, or 0 if the slide is safe.
ALONG = 2  # A coordinate that grows by one with each step in the direction, modulo 2**16.
SLIDE_ROWS = 3

_TERRAIN = "Array(uint8, 1, 'C', readonly=True)"
_BOARD = f"{_TERRAIN}, int64, uint16[:, ::1]"
_TABLE = "uint8[:, ::1]"


@inline
def step_of(direction: int, cols: int) -> int:
    size = cols if direction <= DOWN else 1
    return size if direction & 1 else -size


@inline
def _farther(distance: int, moves: int) -> int:
    return max(distance, min(distance + moves, FAR))


@inline
def _enters(terrain: Memory, reach: Memory, cell: int, direction: int, cols: int) -> bool:
    """Whether a robot can come into `cell` while moving in `direction`."""
    if not reach[4 * cell + (direction ^ 1)]:
        return False
    return not terrain[cell - step_of(direction, cols)] & HOLE


@inline
def _can_be_stopped(terrain: Memory, reach: Memory, cell: int, direction: int, cols: int) -> bool:
    """Whether a robot in the next cell could end a slide here that would otherwise go on."""
    if terrain[cell] & STOP or not reach[4 * cell + direction]:
        return False
    stopper_fits = not terrain[cell + step_of(direction, cols)] & HOLE
    return stopper_fits and _enters(terrain, reach, cell, direction, cols)


@inline
def _extend(
    terrain: Memory, reach: Memory, fall: Memory, cell: int, ahead: int, direction: int, free: bool
) -> None:
    """A slide from `cell` is one step, and then the slide from the cell `ahead`."""
    steps, falls = 0, False
    if free and not terrain[cell] & (BLOCK | HOLE) and not terrain[ahead] & BLOCK:
        if terrain[ahead] & (STOP | HOLE):
            steps, falls = 1, terrain[ahead] & HOLE != 0
        else:
            steps, falls = reach[4 * ahead + direction] + 1, fall[4 * ahead + direction] != 0
    reach[4 * cell + direction] = steps
    fall[4 * cell + direction] = steps if falls else 0


@kernel(f"boolean({_BOARD})")
def measure_slides(terrain: Memory, cols: int, slides: Memory) -> bool:
    """Fill `slides`, and say whether the board has a hole."""
    cells = len(terrain)
    rows = cells // cols
    ground, along = unchecked(terrain), unchecked(slides[ALONG])
    reach, fall = unchecked(slides[REACH]), unchecked(slides[FALL])
    flags = 0
    for row in range(rows):
        for col in range(cols):
            cell = row * cols + col
            flags |= ground[cell]
            along[4 * cell + DOWN], along[4 * cell + UP] = col * rows + row, -(col * rows + row)
            along[4 * cell + RIGHT], along[4 * cell + LEFT] = cell, -cell
            is_open = row > 0 and not ground[cell - cols] & WALL_DOWN
            _extend(ground, reach, fall, cell, cell - cols, UP, is_open)
            is_open = col > 0 and not ground[cell - 1] & WALL_RIGHT
            _extend(ground, reach, fall, cell, cell - 1, LEFT, is_open)
            cell = cells - 1 - cell
            is_open = row > 0 and not ground[cell] & WALL_DOWN
            _extend(ground, reach, fall, cell, cell + cols, DOWN, is_open)
            is_open = col > 0 and not ground[cell] & WALL_RIGHT
            _extend(ground, reach, fall, cell, cell + 1, RIGHT, is_open)
    return flags & HOLE != 0


@kernel(f"void({_BOARD}, int64, boolean, uint8[::1], int32[:, ::1])")
def measure_to_goal(
    terrain: Memory,
    cols: int,
    slides: Memory,
    goal: int,
    stops_anywhere: bool,
    distance: Memory,
    spare: Memory,
) -> None:
    """The moves from each cell to the goal for a robot alone, or for one that stops at will."""
    ground, reach = unchecked(terrain), unchecked(slides[REACH])
    moves, waiting = unchecked(distance), unchecked(spare[0])
    swept = unchecked(spare[1])  # The directions in which a cell's line has been walked back.
    for cell in range(len(terrain)):
        moves[cell], swept[cell] = NEVER, 0
    moves[goal], waiting[0] = 0, goal
    head, tail = 0, 1
    while head < tail:
        end = waiting[head]
        head += 1
        further = _farther(moves[end], 1)
        for direction in range(4):
            stops_here = stops_anywhere or ground[end] & STOP or not reach[4 * end + direction]
            if stops_here and (ground[end] & STOP or not swept[end] & 1 << direction):
                cell = end
                for _ in range(reach[4 * end + (direction ^ 1)]):
                    cell -= step_of(direction, cols)
                    swept[cell] |= 1 << direction
                    is_new = (moves[cell] == NEVER) & (ground[cell] & HOLE == 0)
                    moves[cell] = further if is_new else moves[cell]
                    waiting[tail] = cell
                    tail += is_new


@inline
def _offer(table: Memory, index: int, distances: Vector, moves: int) -> bool:
    """Lower a strip of `table` to `distances` plus `moves`. Say whether it changed."""
    known = load_strip(table, index)
    least = min(known, max(distances, min(distances, FAR - moves) + moves))
    store(table, index, least)
    return differ(least, known)  # type: ignore[no-any-return]


@inline
def _pass_back(table: Memory, width: int, row: int, later_row: int) -> bool:
    """Lower a row to one more than another. Say whether it changed."""
    changed = False
    for offset in range(0, width, STRIP_BYTES):
        later = load_strip(table, later_row * width + offset)
        changed |= _offer(table, row * width + offset, later, 1)
    return changed


@part
def _arrive(
    terrain: Memory,
    cols: int,
    slides: Memory,
    table: Memory,
    rook: Memory,
    costs: Memory,
    changed: Memory,
) -> None:
    """For each way to slide into a cell, offer its cost plus the rook moves to get in line.

    The offer goes to the row of the cell ahead, where the robot that stops the slide stands.
    """
    cells, width = len(terrain), table.shape[1]
    ground, reach = unchecked(terrain), unchecked(slides[REACH])
    rows, rooks = unchecked(table), unchecked(rook)
    for direction in range(4):
        step = step_of(direction, cols)
        for first in range(cells):
            if not ground[first] & STOP and _enters(ground, reach, first, direction, cols):
                continue
            steps = reach[4 * first + direction] - (slides[FALL, 4 * first + direction] != 0)
            for offset in range(0, width, STRIP_BYTES):
                cell, in_line = first, load_strip(rooks, first * width + offset)
                for _ in range(steps):
                    cell += step
                    cost, row = costs[4 * cell + direction], cell + step
                    if cost != NEVER:
                        changed[row] |= _offer(rows, row * width + offset, in_line, cost)
                    in_line = min(in_line, load_strip(rooks, cell * width + offset))


@kernel(f"boolean({_BOARD}, {_TABLE}, uint8[::1])")
def spread_rook_moves(
    terrain: Memory, cols: int, slides: Memory, rook: Memory, stale: Memory
) -> bool:
    """One pass toward the rook distances between all cells. Say whether another is needed.

    Cells of one stretch of a row or a column are one move apart. A cell lies in up to four, since
    a stop cell ends one and starts the next; `stale` marks those that have yet to see its row.
    """
    width, rows = rook.shape[1], unchecked(rook)
    ground, reach, news = unchecked(terrain), unchecked(slides[REACH]), unchecked(stale)
    again = False
    for direction in (DOWN, RIGHT):
        step, as_first, as_later = step_of(direction, cols), 1 << direction, 1 << direction - 1
        for first in range(len(terrain)):
            if not ground[first] & STOP and _enters(ground, reach, first, direction, cols):
                continue
            steps = reach[4 * first + direction] - (slides[FALL, 4 * first + direction] != 0)
            is_stale = 0
            for index in range(steps + 1):
                cell = first + index * step
                bit = as_later if index else as_first
                is_stale |= news[cell] & bit
                news[cell] &= ~bit
            for offset in range(0, width if is_stale else 0, STRIP_BYTES):
                nearest = load_strip(rows, first * width + offset)
                for index in range(1, steps + 1):
                    nearest = min(
                        nearest, load_strip(rows, (first + index * step) * width + offset)
                    )
                for index in range(steps + 1):
                    cell = first + index * step
                    changed = _offer(rows, cell * width + offset, nearest, 1)
                    news[cell] |= changed * ~(as_later if index else as_first)
                    again |= changed
    return again


@kernel(f"boolean({_BOARD}, {_TABLE}, boolean, uint8[::1])")
def spread_token(
    terrain: Memory, cols: int, slides: Memory, table: Memory, handovers: bool, changed: Memory
) -> bool:
    """Pass each changed row back to the cells from which the token gets there in one move."""
    cells, width = len(terrain), table.shape[1]
    ground, reach, rows = unchecked(terrain), unchecked(slides[REACH]), unchecked(table)
    again = False
    for turn in range(2 * cells):
        end = turn if turn < cells else 2 * cells - 1 - turn  # Down the board, and up again.
        if not changed[end]:
            continue
        changed[end] = 0
        again = True
        for direction in range(4):
            step = step_of(direction, cols)
            if ground[end] & STOP or not reach[4 * end + direction]:
                cell = end
                for _ in range(reach[4 * end + (direction ^ 1)]):
                    cell -= step
                    if not ground[cell] & HOLE:
                        changed[cell] |= _pass_back(rows, width, cell, end)
            elif handovers and _can_be_stopped(ground, reach, end, direction, cols):
                cell = end + step
                changed[cell] |= _pass_back(rows, width, cell, end)
    return again


@kernel(f"void({_BOARD}, {_TABLE}, {_TABLE}, uint8[::1], uint8[::1], uint8[::1])")
def hand_to_finisher(
    terrain: Memory,
    cols: int,
    slides: Memory,
    on_helper: Memory,
    rook: Memory,
    held: Memory,
    costs: Memory,
    changed: Memory,
) -> None:
    """Offer `on_helper` the moves in which that helper stops the finisher."""
    ground, reach = unchecked(terrain), unchecked(slides[REACH])
    for cell in range(len(terrain)):
        for direction in range(4):
            stoppable = _can_be_stopped(ground, reach, cell, direction, cols)
            costs[4 * cell + direction] = _farther(held[cell], 1) if stoppable else NEVER
    _arrive(terrain, cols, slides, on_helper, rook, unchecked(costs), unchecked(changed))


@kernel(f"boolean({_BOARD}, {_TABLE}, uint8[::1], uint8[::1])")
def price_handovers(
    terrain: Memory, cols: int, slides: Memory, on_helper: Memory, held: Memory, costs: Memory
) -> bool:
    """Put in `costs` the moves in which the finisher stops a helper, and lower `held` by them.

    Say whether `held` changed.
    """
    ground, reach, fall = unchecked(terrain), unchecked(slides[REACH]), unchecked(slides[FALL])
    improved = False
    for cell in range(len(terrain)):
        for direction in range(4):
            costs[4 * cell + direction] = NEVER
            if _can_be_stopped(ground, reach, cell, direction, cols):
                finisher = cell + step_of(direction, cols)
                cost = costs[4 * cell + direction] = _farther(on_helper[cell, finisher], 1)
                improved |= cost < held[finisher]
                held[finisher] = min(held[finisher], cost)
    again = improved
    while again:
        again = False
        for cell in range(len(terrain)):
            for direction in range(4):
                if not fall[4 * cell + direction]:
                    end = cell + reach[4 * cell + direction] * step_of(direction, cols)
                    cost = _farther(held[end], 1)
                    again |= cost < held[cell]
                    held[cell] = min(held[cell], cost)
    return improved


@kernel(f"void({_BOARD}, {_TABLE}, {_TABLE}, uint8[::1], uint8[::1])")
def hand_to_helper(
    terrain: Memory,
    cols: int,
    slides: Memory,
    on_finisher: Memory,
    rook: Memory,
    costs: Memory,
    changed: Memory,
) -> None:
    """Offer `on_finisher` the moves that `price_handovers` has priced."""
    _arrive(terrain, cols, slides, on_finisher, rook, unchecked(costs), unchecked(changed))


@inline
def _swap_bytes(upper: int, lower: int, bits: int, mask: int) -> tuple[int, int]:
    swapped = (upper >> bits ^ lower) & mask
    return upper ^ swapped << bits, lower ^ swapped


@inline
def _transpose_four(a: int, b: int, c: int, d: int) -> tuple[int, int, int, int]:
    a, c = _swap_bytes(a, c, 16, 0x0000FFFF0000FFFF)
    b, d = _swap_bytes(b, d, 16, 0x0000FFFF0000FFFF)
    return _swap_bytes(a, b, 8, 0x00FF00FF00FF00FF) + _swap_bytes(c, d, 8, 0x00FF00FF00FF00FF)


@kernel(f"void({_TABLE}, {_TABLE}, {_TABLE}, uint8[::1])")
def combine(table: Memory, on_finisher: Memory, on_helper: Memory, solo: Memory) -> None:
    """Set `table[a, x]` to the least of `on_helper[x, a]`, `on_finisher[a, x]` and `solo[a]`."""
    width = table.shape[1]
    target, source, other = unchecked(table), unchecked(on_helper), unchecked(on_finisher)
    for x in range(0, width, 8):  # Transpose in tiles of eight words.
        for a in range(0, len(solo), 8):
            at = x * width + a
            w0, w4 = _swap_bytes(
                load_word(source, at), load_word(source, at + 4 * width), 32, 0xFFFFFFFF
            )
            w1, w5 = _swap_bytes(
                load_word(source, at + width), load_word(source, at + 5 * width), 32, 0xFFFFFFFF
            )
            w2, w6 = _swap_bytes(
                load_word(source, at + 2 * width), load_word(source, at + 6 * width), 32, 0xFFFFFFFF
            )
            w3, w7 = _swap_bytes(
                load_word(source, at + 3 * width), load_word(source, at + 7 * width), 32, 0xFFFFFFFF
            )
            words = _transpose_four(w0, w1, w2, w3) + _transpose_four(w4, w5, w6, w7)
            for row in range(8):
                store_word(target, (a + row) * width + x, words[row])
    for a in range(len(solo)):
        for at in range(a * width, (a + 1) * width, STRIP_BYTES):
            store(target, at, min(min(load_strip(target, at), load_strip(other, at)), solo[a]))
