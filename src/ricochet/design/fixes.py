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
    promise: dict[tuple[int, int], int] = {}
    for cell, flag in set(_edits_in_the_way(graph, stops)):
        with_goal = [to_goal[end] for end in _new_ends(graph, cell, flag) if to_goal[end] != LOST]
        if with_goal:
            promise[cell, flag] = min(with_goal)
    allowed = graph.work + _STEPS + _STEPS_A_CELL * graph.size
    untried = sorted(promise, key=lambda edit: (promise[edit], edit), reverse=True)
    found = []
    while untried and graph.work < allowed:
        cell, flag = untried.pop()
        with graph.edited(cell, flag):
            par = next((wave.moves for wave in graph.waves() if graph.goal in wave.routes), None)
        if par is not None:
            thing, side = _THINGS[flag]
            there = graph.terrain[cell] & flag
            found.append(Fix("remove" if there else "add", thing, graph.cell(cell), side, par))
    order = [thing for thing, _ in _THINGS.values()]
    found.sort(key=lambda fix: (order.index(fix.thing), -fix.par, fix.cell, fix.side))
    return tuple(found), not untried


def _edits_in_the_way(graph: Graph, stops: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Each cell and flag whose flipping changes a slide from one of the stops."""
    terrain, pieces = graph.terrain, (graph.start, graph.goal % graph.size)
    passed = set()
    for stop in stops:
        for direction, step in enumerate(graph.steps):
            cell, wall = stop, WALL_DOWN if direction < 2 else WALL_RIGHT
            while (cell, direction) not in passed and _has_next(graph, cell, direction):
                passed.add((cell, direction))
                owner, cell = min(cell, cell + step), cell + step
                kind = terrain[cell] & (BLOCK | STOP | HOLE)
                yield owner, wall
                if terrain[owner] & wall:
                    break
                if kind & (BLOCK | HOLE):
                    yield cell, kind
                if kind:
                    break
                yield cell, STOP
                if cell not in pieces:
                    yield cell, BLOCK


def _new_ends(graph: Graph, cell: int, flag: int) -> Iterator[int]:
    """Every cell, and a few more, where a slide that the edit changes may end."""
    removed = graph.terrain[cell] & flag
    yield cell
    for direction, step in enumerate(graph.steps):
        if _has_next(graph, cell, direction):
            yield cell + step
            for source in (cell, cell + step) if removed else ():
                if graph.ends[direction][source] > BLOCKED:
                    yield graph.ends[direction][source]


def _has_next(graph: Graph, cell: int, direction: int) -> bool:
    row, col = graph.cell(cell)
    return (row > 0, row < graph.puzzle.rows - 1, col > 0, col < graph.puzzle.cols - 1)[direction]
