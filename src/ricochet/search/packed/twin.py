"""The kernel's search under the rook bound, in plain Python.

Most deals end here sooner than a kernel could be loaded. It takes the states in the kernel's very
order, so a puzzle gets the same route whichever of the two answers.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

from ricochet.board import DIRECTIONS, STOP
from ricochet.moves import AXIS, BOTH_AXES, Move, Position, Route
from ricochet.puzzle import Puzzle
from ricochet.rules import CAUGHT, GOES_ON, IN_HOLE, step
from ricochet.search.budget import Budget
from ricochet.search.packed.entry import FAR, patience
from ricochet.search.packed.memory import CHUNK, CLASSES
from ricochet.search.state import State, states_of

_MOST_STATES = 4000


class UnfinishedError(Exception):
    """The search would need the chain bound, or more time than loading the kernel takes."""


class _Note(NamedTuple):
    """The move that led to a state."""

    parent: State
    origin: int
    heading: int
    steps: int
    end: int


def shortest_route(puzzle: Puzzle, start: Position, budget: Budget) -> Route | None:
    """Raises `UnfinishedError` where the kernel has to take over."""
    most = min(patience(len(puzzle.terrain)), _MOST_STATES)
    board = _Lines(puzzle)
    rook_moves = board.rook_moves_to(puzzle.goal.cell[0] * puzzle.cols + puzzle.goal.cell[1])
    waiting: dict[tuple[int, int], list[tuple[State, _Note | None]]] = defaultdict(list)
    notes: dict[State, _Note | None] = {}

    def file(children: list[tuple[State, _Note | None, int]]) -> None:
        for state, note, made in reversed(children):
            if (bound := rook_moves.get(state.cells[0])) is not None:
                waiting[made + bound, min(bound, CLASSES - 1)].append((state, note))

    file([(state, None, 0) for state in states_of(puzzle, start)])
    for layer in count():
        if not waiting:
            break
        budget.prove(layer)
        while waiting and min(waiting)[0] == layer:
            budget.check()
            if len(notes) >= most:
                raise UnfinishedError
            batch = []
            for state, note in _take(waiting):
                if state not in notes:
                    notes[state] = note
                    batch.append((state, layer - rook_moves[state.cells[0]] + 1))
            budget.states = len(notes)
            for state, made in reversed(batch):
                if made > layer and state.axes == board.axes_needed:
                    return _route(puzzle, start, notes, state)
            file([(*child, made) for at, made in batch for child in board.children(at, notes[at])])
    return None


def _take(
    waiting: dict[tuple[int, int], list[tuple[State, _Note | None]]],
) -> list[tuple[State, _Note | None]]:
    """From the first bucket, the last chunk that another follows, or else its only one."""
    bucket, size = min(waiting), CHUNK - 1
    entries = waiting[bucket]
    if len(entries) <= size:
        return waiting.pop(bucket)
    end = (len(entries) - 1) // size * size
    waiting[bucket] = entries[: end - size] + entries[end:]
    return entries[end - size : end]


def _route(
    puzzle: Puzzle, start: Position, notes: dict[State, _Note | None], state: State
) -> Route:
    slides = []
    while note := notes[state]:
        slides.append((4 * note.origin + note.heading) << 16 | note.end)
        state = note.parent
    return named_route(puzzle, start, slides)


def named_route(puzzle: Puzzle, start: Position, slides: list[int]) -> Route:
    """Put the robots' names back. Slides are `(4 * origin + heading) << 16 | end`, last first."""
    cols, route = puzzle.cols, []
    name_at = {cell: name for (name, _), cell in zip(puzzle.robots, start.cells, strict=True)}
    for slide in reversed(slides):
        origin, end = divmod(slide >> 18, cols), divmod(slide & 0xFFFF, cols)
        name = name_at[end] = name_at[origin]
        route.append(Move(name, DIRECTIONS[slide >> 16 & 3], end, origin))
    return tuple(route)


class _Lines:
    def __init__(self, puzzle: Puzzle) -> None:
        self.ground = puzzle.board.ground
        self.axes_needed = BOTH_AXES * puzzle.must_turn
        self.line = cache(self._line)
        rows, cols = puzzle.rows, puzzle.cols
        by_cols = [col * rows + row for row in range(rows) for col in range(cols)]
        # For each heading, a coordinate that grows by one with each step.
        self.along = [
            [place if heading & 1 else -place for place in places]
            for heading, places in enumerate([by_cols, by_cols, *[range(rows * cols)] * 2])
        ]

    def _line(self, cell: int, heading: int) -> tuple[list[int], bool]:
        """The cells on which a slide may be stopped, and whether a hole lies beyond them."""
        cells, event = [], GOES_ON
        while event == GOES_ON:
            event, _, cell, _ = step(self.ground, cell, heading, 0)
            if event <= CAUGHT:
                cells.append(cell)
        return cells, event == IN_HOLE

    def rook_moves_to(self, goal: int) -> dict[int, int]:
        moves, queue = {goal: 0}, [goal]
        for origin in queue:
            for heading in range(4):
                for cell in self.line(origin, heading)[0]:
                    if cell not in moves:
                        moves[cell] = min(moves[origin] + 1, FAR)
                        queue.append(cell)
        return moves

    def children(self, state: State, last: _Note | None) -> Iterator[tuple[State, _Note]]:
        cells, axes = state
        for seat, origin in enumerate(cells):
            for heading in range(4):
                line, falls = self.line(origin, heading)
                steps = len(line)
                for other in cells:
                    if other in line:
                        steps, falls = min(steps, line.index(other)), False
                if falls or not steps:
                    continue
                note = _Note(state, origin, heading, steps, line[steps - 1])
                if last and self._is_needless(note, last):
                    continue
                if seat:
                    helpers = sorted((*cells[1:seat], note.end, *cells[seat + 1 :]))
                    yield State((cells[0], *helpers), axes), note
                else:
                    turned = axes | AXIS[DIRECTIONS[heading]] & self.axes_needed
                    yield State((note.end, *cells[1:]), turned), note

    def _is_needless(self, move: _Note, last: _Note) -> bool:
        """Whether it only goes back, or commutes with the last move and should have come first."""
        if move.origin == last.end:
            can_help = self.ground.flags[last.origin] & STOP or move.parent.axes != last.parent.axes
            return move.heading == last.heading ^ 1 and not can_help
        finisher = move.parent.cells[0]
        if last.end != finisher and (move.origin == finisher or move.origin > last.origin):
            return False
        ours, theirs = self.along[move.heading], self.along[last.heading]
        return not (
            0 < ours[last.end] - ours[move.origin] <= move.steps + 1
            or 0 < ours[last.origin] - ours[move.origin] <= move.steps
            or theirs[move.origin] - theirs[last.origin] == last.steps + 1
            or 0 <= theirs[move.end] - theirs[last.origin] <= last.steps
        )
