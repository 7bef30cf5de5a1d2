"""A* for positions too wide for one word: the same bound and order, without the tuning.

An expanded position is a row of `nodes`. A waiting one is only its parent and its move, in a
linked list for its bucket, and becomes a row when its turn comes.
"""

from __future__ import annotations

from ricochet.search.intrinsics import Memory
from ricochet.search.jit import inline, kernel, part
from ricochet.search.several.bound_kernel import ALONG, FALL, NEVER, REACH, step_of
from ricochet.search.several.buckets import BUCKETS, CLASSES, bucket_of, first_bucket

# The columns of `nodes`. The key is the finisher's axes and the cells, the finisher's first.
PARENT, MOVE, MADE, AXES, CELLS = range(5)
# The columns of `waiting`, after `PARENT` and `MOVE`. Row 0 stands for none.
NEXT = 2
# The words of `state`.
COLS, NEEDED_AXES, BOUND_STRIDE, BOUND_MASK, EXHAUSTIVE, NODES, LAYER, FOUND, FREE = range(9)
UNUSED, WAITING, HEADS = range(9, 12)
STATE_WORDS = HEADS + BUCKETS
NO_MOVE = -1

_ROWS = "int32[:, ::1]"
_BOARD = "uint16[:, ::1], uint8[::1]"


@part
def _slot(table: Memory, nodes: Memory, row: int) -> int:
    """The slot of the node with the same key as `row`, or the empty slot where it belongs."""
    mixed = 0
    for column in range(AXES, nodes.shape[1]):
        mixed = (mixed ^ mixed >> 29 ^ nodes[row, column]) * -0x61C8864680B583EB
    slot = (mixed >> 32 & 0x7FFFFFFF) * len(table) >> 31
    while table[slot]:
        differs = 0
        for column in range(AXES, nodes.shape[1]):
            differs |= nodes[table[slot], column] ^ nodes[row, column]
        if not differs:
            break
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


@inline
def _bound(state: Memory, bounds: Memory, nodes: Memory, row: int, robot: int, cell: int) -> int:
    """The bound of a node, were `robot` on `cell`."""
    finisher = nodes[row, CELLS] if robot else cell
    least = NEVER
    for helper in range(1, nodes.shape[1] - CELLS):
        place = cell if helper == robot else nodes[row, CELLS + helper]
        least = min(least, bounds[finisher * state[BOUND_STRIDE] + (place & state[BOUND_MASK])])
    return least


@part
def _push(state: Memory, waiting: Memory, parent: int, move: int, made: int, bound: int) -> None:
    if bound == NEVER:
        return
    entry, head = state[FREE], HEADS + bucket_of(made, bound)
    if entry:
        state[FREE] = waiting[entry, NEXT]
    else:
        state[UNUSED] += 1
        entry = state[UNUSED]
    waiting[entry, PARENT], waiting[entry, MOVE], waiting[entry, NEXT] = parent, move, state[head]
    state[head] = entry
    state[WAITING] += 1


@inline
def _pop(state: Memory, waiting: Memory) -> int:
    first = HEADS + first_bucket(state[LAYER])
    for head in range(first, first + CLASSES):
        entry: int = state[head]
        if entry:
            state[head], waiting[entry, NEXT] = waiting[entry, NEXT], state[FREE]
            state[FREE] = entry
            state[WAITING] -= 1
            return entry
    return 0


@inline
def _make_node(state: Memory, nodes: Memory, row: int, parent: int, move: int) -> None:
    """A move is `32 * end + 4 * robot + direction`."""
    for column in range(nodes.shape[1]):
        nodes[row, column] = nodes[parent, column]
    nodes[row, PARENT], nodes[row, MOVE] = parent, move
    if move == NO_MOVE:
        return
    nodes[row, MADE] += 1
    column, end = CELLS + (move >> 2 & 7), move >> 5
    if column == CELLS:
        nodes[row, AXES] |= state[NEEDED_AXES] & 1 + (move >> 1 & 1)
    else:
        while column > CELLS + 1 and nodes[row, column - 1] > end:
            nodes[row, column] = nodes[row, column - 1]
            column -= 1
        while column + 1 < nodes.shape[1] and nodes[row, column + 1] < end:
            nodes[row, column] = nodes[row, column + 1]
            column += 1
    nodes[row, column] = end


@inline
def _expand(
    state: Memory, nodes: Memory, waiting: Memory, slides: Memory, bounds: Memory, row: int
) -> None:
    robots = nodes.shape[1] - CELLS
    for move in range(4 * robots):
        robot, direction = move >> 2, move & 3
        cell = nodes[row, CELLS + robot]
        steps, here = slides[REACH, 4 * cell + direction] + 0, slides[ALONG, 4 * cell + direction]
        for other in range(robots):
            there = slides[ALONG, 4 * nodes[row, CELLS + other] + direction]
            steps = min(steps, (there - 1) - here & 0xFFFF)
        if steps and steps != slides[FALL, 4 * cell + direction]:
            end = cell + steps * step_of(direction, state[COLS])
            bound = _bound(state, bounds, nodes, row, robot, end)
            _push(state, waiting, row, 32 * end + move, nodes[row, MADE] + 1, bound)


@kernel(f"void(int64[::1], {_ROWS}, {_ROWS}, uint8[::1])")
def begin(state: Memory, nodes: Memory, waiting: Memory, bounds: Memory) -> None:
    """File the starts, which are the rows that `nodes` holds so far."""
    for row in range(1, state[NODES]):
        _push(
            state, waiting, row, NO_MOVE, 0, _bound(state, bounds, nodes, row, 0, nodes[row, CELLS])
        )


@kernel(f"boolean(int64[::1], {_ROWS}, {_ROWS}, int32[::1], {_BOARD}, int64)")
def search(
    state: Memory,
    nodes: Memory,
    waiting: Memory,
    table: Memory,
    slides: Memory,
    bounds: Memory,
    quota: int,
) -> bool:
    """Look at up to `quota` waiting positions. Say whether the layer is done."""
    for _ in range(quota):
        entry, row = _pop(state, waiting), state[NODES]
        if not entry:
            return True
        _make_node(state, nodes, row, waiting[entry, PARENT], waiting[entry, MOVE])
        slot = _slot(table, nodes, row)
        if table[slot]:
            continue
        table[slot] = row
        state[NODES] += 1
        if nodes[row, MADE] == state[LAYER] and nodes[row, AXES] == state[NEEDED_AXES]:
            state[FOUND] = row  # Its bound is 0, so the finisher is on the goal.
            if not state[EXHAUSTIVE]:
                return True
        _expand(state, nodes, waiting, slides, bounds, row)
    return False


@kernel(f"void(int32[::1], {_ROWS}, int64, int64)")
def rehash(table: Memory, nodes: Memory, first: int, end: int) -> None:
    for row in range(first, end):
        table[_slot(table, nodes, row)] = row


@kernel(f"int64(int32[::1], {_ROWS}, int64)")
def find(table: Memory, nodes: Memory, row: int) -> int:
    return table[_slot(table, nodes, row)]  # type: ignore[no-any-return]
