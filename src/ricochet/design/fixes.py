"""The single edits that make an unsolvable level solvable.

A route that an edit opens has a first slide that the edit changed, which starts where the player
can stop today, and a last one, which ends where the goal can be reached from today. Only edits
that pass both tests are tried, each by a search of the edited level.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ricochet.design.graph import BLOCKED, LOST, Graph
from ricochet.puzzle import BLOCK, HOLE, STOP, WALL_DOWN, WALL_RIGHT, Cell

Thing = Literal["block", "stop", "hole", "wall"]

# A new hole only takes moves away, and a robot can always go on from a stop cell. So holes are
# only removed, and stop cells only added.
_THINGS: dict[int, tuple[Thing, Literal["right", "down"] | None]] = {
    BLOCK: ("block", None),
    STOP: ("stop", None),
    HOLE: ("hole", None),
    WALL_RIGHT: ("wall", "right"),
    WALL_DOWN: ("wall", "down"),
}
# Trying every edit can take the square of the cells, so the searches share this many steps.
_STEPS = 3_000_000
_STEPS_A_CELL = 4


class Fix(NamedTuple):
    """An edit, and the par after it. A wall lies on the `side` of its cell."""

    action: Literal["add", "remove"]
    thing: Thing
    cell: Cell
    side: Literal["right", "down"] | None
    par: int


def find_fixes(graph: Graph, stops: Iterable[int]) -> tuple[tuple[Fix, ...], bool]:
    """The fixes, blocks first and then the hardest first, and whether they are all there are."""
    to_goal = graph.moves_to_goal(must_turn=False)
    untried = []
    for cell, flags in enumerate(_edits_in_the_way(graph, stops)):
        if not flags:
            continue
        graph.spend(1)
        present = graph.terrain[cell] & flags
        left = [to_goal[end] for end in _new_ends(graph, cell, present) if to_goal[end] != LOST]
        if left:
            untried += [(min(left), cell, flag) for flag in _THINGS if flags & flag]
    untried.sort(reverse=True)  # Those nearest to the goal are tried first.
    allowed = graph.work + _STEPS + _STEPS_A_CELL * graph.size
    found = []
    while untried and graph.work < allowed:
        _, cell, flag = untried.pop()
        with graph.edited(cell, flag):
            par = next((wave.moves for wave in graph.waves() if graph.goal in wave.routes), None)
        if par is not None:
            thing, side = _THINGS[flag]
            there = graph.terrain[cell] & flag
            found.append(Fix("remove" if there else "add", thing, graph.cell(cell), side, par))
    order = [thing for thing, _ in _THINGS.values()]
    found.sort(key=lambda fix: (order.index(fix.thing), -fix.par, fix.cell, fix.side))
    return tuple(found), not untried


def _edits_in_the_way(graph: Graph, stops: Iterable[int]) -> bytearray:
    """For each cell, the flags whose flipping changes a slide from one of the stops."""
    terrain, pieces = graph.terrain, (graph.start, graph.goal % graph.size)
    edits, passed = bytearray(graph.size), bytearray(graph.size)
    for stop in stops:
        graph.spend(1)
        for direction, step in enumerate(graph.steps):
            cell, wall = stop, WALL_DOWN if direction < 2 else WALL_RIGHT
            while not passed[cell] & 1 << direction and _has_next(graph, cell, direction):
                passed[cell] |= 1 << direction
                owner, cell = min(cell, cell + step), cell + step
                edits[owner] |= wall
                if terrain[owner] & wall:
                    break
                if terrain[cell] & (BLOCK | STOP | HOLE):
                    edits[cell] |= terrain[cell] & (BLOCK | HOLE)
                    break
                edits[cell] |= STOP if cell in pieces else STOP | BLOCK
    return edits


def _new_ends(graph: Graph, cell: int, removing: int) -> Iterator[int]:
    """Every cell, and a few more, where a slide may end that an edit of this cell changes."""
    yield cell
    for direction, step in enumerate(graph.steps):
        if _has_next(graph, cell, direction):
            yield cell + step
            for source in (cell, cell + step) if removing else ():
                if graph.ends[direction][source] > BLOCKED:
                    yield graph.ends[direction][source]


def _has_next(graph: Graph, cell: int, direction: int) -> bool:
    if direction < 2:
        return 0 <= cell + graph.steps[direction] < graph.size
    return (cell + (direction == 3)) % graph.puzzle.cols != 0
