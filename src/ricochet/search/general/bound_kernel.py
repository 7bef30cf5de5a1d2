"""Kernels that work out the bounds' distances from the tables.

Distances are bytes: they saturate at `FAR`, and `NEVER` means that there is no way at all. A wide
table has a row for each cell, and a row holds one distance for each cell of a second robot.
"""

from __future__ import annotations

from ricochet.search.intrinsics import (
    STRIP_BYTES,
    Memory,
    Vector,
    differ,
    load_strip,
    store,
    unchecked,
)
from ricochet.search.jit import inline, kernel
from ricochet.search.tables import (
    BEFORE,
    BYTES,
    END,
    GATE,
    HEADS,
    LENGTH,
    NEXT,
    NONE,
    SIBLING,
    TABLE,
    may_rest,
)

FAR, NEVER = 254, 255

# The columns of `edges`: the moves of the token, from a cell to a later one.
EARLIER, LATER, COST = range(3)

_BOARD = f"{BYTES}, {TABLE}, int64, boolean"  # With a robot's offset, and whether cells cost.
_WIDE = "uint8[:, ::1]"


@inline
def _farther(distance: Vector, cost: int) -> Vector:
    return max(distance, min(distance, FAR - min(cost, FAR)) + min(cost, FAR))


@inline
def _push_steps_into(table: Memory, node: int, least: int, stack: Memory, size: int) -> int:
    """Of the slides that are at least so long."""
    before = table[BEFORE, node]
    while before != NONE:
        stack[size] = before
        size += table[LENGTH, before] >= least
        before = table[SIBLING, before]
    return size


@kernel(f"void({_BOARD}, uint8[::1], {TABLE})")
def measure_rook(
    flags: Memory, table: Memory, offset: int, by_cells: bool, distance: Memory, spare: Memory
) -> None:
    """Spread `distance` from its zeros, backwards, for a robot that may stop anywhere."""
    now, soon, seen = unchecked(spare[0]), unchecked(spare[1]), unchecked(spare[2])
    size = later = 0
    for cell in range(len(flags)):
        for node in range(4 * cell, 4 * cell + 4):
            seen[node] = False
            if distance[cell] == 0:
                size = _push_steps_into(table, offset + node, 1, now, size)
    cost = 1
    while size:
        size -= 1
        node = now[size]
        cell = node - offset >> 2
        if not seen[node - offset]:
            seen[node - offset] = True
            if distance[cell] == NEVER and may_rest(flags, cell):
                distance[cell] = min(cost, FAR)
                for arrival in range(node & ~3, (node & ~3) + 4):
                    later = _push_steps_into(table, arrival, 1, soon, later)
            if by_cells:
                later = _push_steps_into(table, node, 2, soon, later)
            else:
                size = _push_steps_into(table, node, 2, now, size)
        if not size:
            now, soon, size, later, cost = soon, now, later, 0, cost + 1


@inline
def _lower(rows: Memory, index: int, distances: Vector) -> bool:
    """Say whether the strip changed."""
    known = load_strip(rows, index)
    least = min(known, distances)
    store(rows, index, least)
    return differ(least, known)  # type: ignore[no-any-return]


@kernel(f"boolean({_BOARD}, {_WIDE}, {_WIDE}, uint8[::1], int64)")
def sweep(
    flags: Memory,
    table: Memory,
    offset: int,
    by_cells: bool,
    rook: Memory,
    stopped_by: Memory,
    afterwards: Memory,
    stride: int,
) -> bool:
    """Run down every slide, carrying the cost of getting in line and coming this far.

    With no `afterwards`, lower the `rook` distances by it, and say whether any changed. Otherwise
    offer it to the row of each cell from which another robot would end the slide, with the cost
    from there on: `afterwards[end]` or, given a `stride`, `afterwards[end * stride + that cell]`.
    """
    width, rooks, rows = rook.shape[1], unchecked(rook), unchecked(stopped_by)
    following, gates, changed = unchecked(table[NEXT]), unchecked(table[GATE]), False
    for index in range(offset, offset + 4 * len(flags)):
        head = table[HEADS, index]
        if head == NONE:
            break
        for strip in range(0, width, STRIP_BYTES):
            node, steps = head, table[LENGTH, head]
            cell = node - offset >> 2
            so_far = _farther(load_strip(rooks, cell * width + strip), 1)
            for taken in range(1, steps + 1):
                node = following[node]
                cell = node - offset >> 2
                if may_rest(flags, cell) and not len(afterwards):
                    changed |= _lower(rooks, cell * width + strip, so_far)
                elif may_rest(flags, cell) and taken < steps:
                    gate, landing = gates[node], following[node] - offset >> 2
                    for other in range(1 + (gate != landing)):
                        stopper = landing if other else gate
                        cost = afterwards[cell * stride + stopper if stride else cell]
                        if cost != NEVER:
                            _lower(rows, stopper * width + strip, _farther(so_far, cost))
                from_here = _farther(load_strip(rooks, cell * width + strip), 1)
                so_far = min(_farther(so_far, 1) if by_cells else so_far, from_here)
    return changed


@inline
def _add_edge(edges: Memory, count: int, earlier: int, later: int, cost: int) -> int:
    edges[count, EARLIER], edges[count, LATER], edges[count, COST] = earlier, later, cost
    return count + 1


@kernel(f"int64({_BOARD}, {TABLE}, int64)")
def list_slides(
    flags: Memory, table: Memory, offset: int, by_cells: bool, edges: Memory, count: int
) -> int:
    """Add the slides that a robot makes alone to the `count` edges so far."""
    for node in range(offset, offset + 4 * len(flags)):
        cell, end = node - offset >> 2, table[END, node]
        if end != NONE and end != cell and may_rest(flags, cell):
            count = _add_edge(edges, count, cell, end, table[LENGTH, node] if by_cells else 1)
    return count


@kernel(f"int64({_BOARD}, {TABLE}, int64)")
def list_handovers(
    flags: Memory, table: Memory, offset: int, by_cells: bool, edges: Memory, count: int
) -> int:
    """Add an edge from a robot's cell to each cell on which it can stop another."""
    for node in range(offset, offset + 4 * len(flags)):
        cell, before = node - offset >> 2, table[BEFORE, node]
        while before != NONE and table[LENGTH, before] < 2:
            before = table[SIBLING, before]
        if before != NONE and may_rest(flags, cell):
            gate, landing = table[GATE, node], table[NEXT, node] - offset >> 2
            if may_rest(flags, gate):
                count = _add_edge(edges, count, gate, cell, 1)
            if gate != landing and may_rest(flags, landing):
                count = _add_edge(edges, count, landing, cell, 1)
    return count


@kernel(f"boolean({TABLE}, {_WIDE}, uint8[::1])")
def spread_token(edges: Memory, table: Memory, fresh: Memory) -> bool:
    """Pass rows back along the edges, there and back. Say whether another round is needed.

    `fresh` counts down the rounds in which a changed row has yet to be passed on.
    """
    width, rows, again = table.shape[1], unchecked(table), False
    for turn in range(2 * len(edges)):
        edge = turn if turn < len(edges) else 2 * len(edges) - 1 - turn
        earlier, later, cost = edges[edge, EARLIER], edges[edge, LATER], edges[edge, COST]
        if fresh[later]:
            changed = False
            for strip in range(0, width, STRIP_BYTES):
                offer = _farther(load_strip(rows, later * width + strip), cost)
                changed |= _lower(rows, earlier * width + strip, offer)
            fresh[earlier] |= 2 * changed
            again |= changed
    for cell in range(len(fresh)):
        fresh[cell] >>= 1
    return again


@kernel(f"boolean({TABLE}, {TABLE}, {_WIDE}, uint8[::1])")
def lower_held(slides: Memory, handovers: Memory, on_helper: Memory, held: Memory) -> bool:
    """By the helpers that the finisher can stop, and by its slides. Say whether it changed."""
    changed = False
    for edge in range(len(handovers)):
        finisher, helper = handovers[edge, EARLIER], handovers[edge, LATER]
        cost = _farther(on_helper[helper, finisher] + 0, 1)
        changed |= cost < held[finisher]
        held[finisher] = min(held[finisher], cost)
    again = True
    while again:
        again = False
        for edge in range(len(slides)):
            cell, cost = slides[edge, EARLIER], slides[edge, COST]
            cost = _farther(held[slides[edge, LATER]] + 0, cost)
            again |= cost < held[cell]
            held[cell] = min(held[cell], cost)
    return changed


@kernel(f"void({_WIDE}, {_WIDE})")
def merge_transposed(table: Memory, other: Memory) -> None:
    width, target, source = table.shape[1], unchecked(table), unchecked(other)
    for first in range(0, len(table), 64):
        for row in range(len(table)):
            for col in range(first, min(first + 64, len(table))):
                at = row * width + col
                target[at] = min(target[at], source[col * width + row])
