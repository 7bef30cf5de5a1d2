"""Anneal a one-robot level toward a par, then remove the blocks that it does not need.

One breadth-first search from the start prices every possible goal at once, so only the terrain
and the start are annealed. The board has a rim of `EDGE` cells. A position is `4 * cell + axes`.
All arithmetic is in whole numbers, so that a seed gives the same level on every machine.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ricochet.puzzle import BLOCK, HOLE, STOP, WALL_DOWN, WALL_RIGHT
from ricochet.rules import HORIZONTAL, VERTICAL
from ricochet.search.jit import inline, kernel, part

Array = np.ndarray[Any, Any]

EDGE = 32 | BLOCK
_KINDS = BLOCK | STOP | HOLE

# The registers: first the wishes, then all that a call must know of the one before.
WIDTH, TARGET, WINNING_AXES, UNIQUE, NO_TRAPS, FREE_DENSITY, PATIENCE = range(7)
RANDOM, WORK, IDLE_STEPS, START, SCORE, TOP_SCORE, BEST_PAR, BEST_START, BEST_GOAL = range(7, 16)
CURSOR, UNPRUNED, REGISTERS = range(16, 19)

# The search's tables. `_NUMBER` is indexed by position, and gives its place in the queue from 1.
# The others are indexed by that place. `_LINK` heads four rows: one for each direction.
_NUMBER, _QUEUE, _DEPTH, _ROUTES, _FIRST_INTO, _SAFE, _STACK, _LINK = range(8)
TABLES = _LINK + 4

NO_SCORE = -(1 << 30)
_TOLERANCE = 12  # The chance in 100 of accepting each move that an edit loses.


@inline
def _below(registers: Array, bound: int) -> int:
    """Marsaglia's multiply-with-carry generator, whose state never overflows 63 bits."""
    state = (registers[RANDOM] & 0xFFFFFFFF) * 2083801278 + (registers[RANDOM] >> 32)
    registers[RANDOM] = state
    return int((state & 0xFFFFFFFF) * bound >> 32)


@inline
def _step(direction: int, width: int) -> int:
    return (width if direction < 2 else 1) * (1 if direction & 1 else -1)


@inline
def _slide(board: Array, start: int, direction: int, width: int) -> int:
    """Where a slide ends: where it starts, if it is not allowed."""
    step, wall = _step(direction, width), WALL_DOWN if direction < 2 else WALL_RIGHT
    cell = start
    while True:
        there = board[cell + step]
        if there & BLOCK or (board[cell] if direction & 1 else there) & wall:
            return cell
        cell += step
        if there & (STOP | HOLE):
            return start if there & HOLE else cell


@part
def _explore(board: Array, registers: Array, tables: Array, goal: int, max_depth: int) -> int:
    """Fill the tables from the start, not going on from `goal`. Gives the positions found."""
    width, winning_axes = registers[WIDTH], registers[WINNING_AXES]
    start = 4 * registers[START]
    tables[_NUMBER, start] = 1
    tables[_QUEUE, 1], tables[_DEPTH, 1], tables[_ROUTES, 1] = start, 0, 1
    tables[_FIRST_INTO, 1] = 0
    found, source = 1, 0
    while source < found and tables[_DEPTH, source + 1] < max_depth:
        source += 1
        position, depth = tables[_QUEUE, source], tables[_DEPTH, source] + 1
        if position == goal:
            continue
        for direction in range(4):
            end = _slide(board, position >> 2, direction, width)
            if end == position >> 2:
                continue
            after = 4 * end + (
                winning_axes & (position | (VERTICAL if direction < 2 else HORIZONTAL))
            )
            number = tables[_NUMBER, after]
            if number == 0:
                found += 1
                number = tables[_NUMBER, after] = found
                tables[_QUEUE, number], tables[_DEPTH, number] = after, depth
                tables[_ROUTES, number] = tables[_FIRST_INTO, number] = 0
            if tables[_DEPTH, number] == depth:
                tables[_ROUTES, number] = min(2, tables[_ROUTES, number] + tables[_ROUTES, source])
            tables[_LINK + direction, source] = tables[_FIRST_INTO, number]
            tables[_FIRST_INTO, number] = 4 * source + direction
    for number in range(1, found + 1):
        tables[_NUMBER, tables[_QUEUE, number]] = 0
    registers[WORK] += found
    return found


@part
def _count_traps(tables: Array, found: int, goal_number: int) -> int:
    """The positions found that cannot reach the goal, by following each one's incoming slides."""
    for number in range(1, found + 1):
        tables[_SAFE, number] = number == goal_number
    tables[_STACK, 0] = goal_number
    safe, done = 1, 0
    while done < safe:
        link = tables[_FIRST_INTO, tables[_STACK, done]]
        done += 1
        while link:
            source = link >> 2
            if not tables[_SAFE, source]:
                tables[_SAFE, source] = 1
                tables[_STACK, safe] = source
                safe += 1
            link = tables[_LINK + (link & 3), source]
    return found - safe


@part
def _flaws(board: Array, registers: Array, tables: Array, goal: int, par: int) -> int:
    """How far the level with this goal is from the wishes at this par. 0 if it meets them."""
    found = _explore(
        board, registers, tables, goal, tables.shape[1] if registers[NO_TRAPS] else par
    )
    for number in range(1, found + 1):
        if tables[_QUEUE, number] == goal:
            if tables[_DEPTH, number] != par or (registers[UNIQUE] and tables[_ROUTES, number] > 1):
                break
            return _count_traps(tables, found, number) if registers[NO_TRAPS] else 0
    return found


@part
def _deepest_goal(registers: Array, tables: Array, found: int) -> int:
    """The place in the queue of the last position that may be the goal. 1 if none may."""
    for number in range(found, 1, -1):
        position = tables[_QUEUE, number]
        wins = position & 3 == registers[WINNING_AXES] and position >> 2 != registers[START]
        if wins and not (registers[UNIQUE] and tables[_ROUTES, number] > 1):
            return number
    return 1


@part
def _edit(board: Array, registers: Array, first: int, second: int) -> bool:
    """Move the start, flip a block, or let two cells swap something. False if nothing changed."""
    choice, start = _below(registers, 16), registers[START]
    differences = board[first] ^ board[second]
    if choice == 0:
        registers[START] = first
        return bool(first != start and not board[first] & (BLOCK | HOLE))
    if choice < 11 and registers[FREE_DENSITY]:
        board[first] ^= BLOCK
        return bool(first != start and not board[first] & (STOP | HOLE))
    swapped = differences & _KINDS
    if differences & (WALL_RIGHT | WALL_DOWN) and (choice & 1 or not swapped):
        swapped = WALL_RIGHT if differences & WALL_RIGHT else WALL_DOWN
        step = 1 if swapped == WALL_RIGHT else registers[WIDTH]
        if board[first + step] == EDGE or board[second + step] == EDGE:
            return False
    board[first] ^= swapped
    board[second] ^= swapped
    return bool(swapped and not board[start] & (BLOCK | HOLE))


@part
def _judge(board: Array, best: Array, registers: Array, tables: Array) -> bool:
    """Score the board as it is, and say whether the annealing goes on from it."""
    lowest = registers[SCORE]
    while _below(registers, 100) < _TOLERANCE:
        lowest -= 1
    found = _explore(board, registers, tables, -1, registers[TARGET])
    number = _deepest_goal(registers, tables, found)
    goal, par = tables[_QUEUE, number], tables[_DEPTH, number]
    if par < lowest:
        return False
    traps = _flaws(board, registers, tables, goal, par) if registers[NO_TRAPS] and par else 0
    score = par - (2 + traps // 2 if traps else 0)
    if score < lowest:
        return False
    registers[SCORE] = score
    if score > registers[TOP_SCORE]:
        registers[TOP_SCORE], registers[IDLE_STEPS] = score, 0
    if par > registers[BEST_PAR] and not traps:
        registers[BEST_PAR], registers[BEST_GOAL] = par, goal
        registers[BEST_START] = registers[START]
        for cell in range(len(board)):
            best[cell] = board[cell]
    return True


@kernel("boolean(uint8[::1], uint8[::1], int64[::1], int32[:, ::1], int64)")
def anneal(board: Array, best: Array, registers: Array, tables: Array, until: int) -> bool:
    """Work until `WORK` reaches `until`. True once the target is met or the search is stuck."""
    if registers[SCORE] == NO_SCORE:
        _judge(board, best, registers, tables)
    while registers[BEST_PAR] < registers[TARGET] and registers[IDLE_STEPS] < registers[PATIENCE]:
        if registers[WORK] >= until:
            return False
        registers[WORK] += 1
        registers[IDLE_STEPS] += 1
        first = _below(registers, len(board))
        if board[first] == EDGE:
            continue
        second = first + _step(_below(registers, 4), registers[WIDTH])
        if _below(registers, 2):
            second = _below(registers, len(board))
        if board[second] == EDGE:
            continue
        before = board[first], board[second], registers[START]
        if not (_edit(board, registers, first, second) and _judge(board, best, registers, tables)):
            board[first], board[second], registers[START] = before
    return True


@kernel("boolean(uint8[::1], int64[::1], int32[:, ::1], int64)")
def prune(best: Array, registers: Array, tables: Array, until: int) -> bool:
    """Work like `anneal`. True after a whole round of the board in which no block could go."""
    registers[START] = registers[BEST_START]
    while registers[UNPRUNED] < len(best):
        if registers[WORK] >= until:
            return False
        cell = registers[CURSOR] = (registers[CURSOR] + 1) % len(best)
        registers[UNPRUNED] += 1
        if best[cell] & BLOCK and best[cell] != EDGE:
            best[cell] ^= BLOCK
            if _flaws(best, registers, tables, registers[BEST_GOAL], registers[BEST_PAR]):
                best[cell] ^= BLOCK
            else:
                registers[UNPRUNED] = 0
    return True
