"""Drives the wide kernel: its memory and its limits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ricochet.errors import LimitError
from ricochet.puzzle import Puzzle
from ricochet.rules import BOTH_AXES
from ricochet.search.budget import Budget
from ricochet.search.several.bound import Board, Bound
from ricochet.search.several.wide import kernel
from ricochet.search.several.wide.kernel import AXES, CELLS, MADE, MOVE, PARENT
from ricochet.search.state import State

_POSITIONS_A_CALL = 1 << 10
_ROWS_A_CALL = 1 << 19
_MOST_ROWS = 1 << 30  # Rows are numbered in 32 bits, and the table has two slots for each.


class Search:
    def __init__(
        self,
        puzzle: Puzzle,
        board: Board,
        bound: Bound,
        starts: Sequence[State],
        budget: Budget,
        exhaustive: bool,
    ) -> None:
        self.board, self.bound, self.budget = board, bound, budget
        self.first_row = len(starts) + 1
        self.state = np.zeros(kernel.STATE_WORDS, np.int64)
        settings = board.cols, BOTH_AXES * puzzle.must_turn, bound.stride, bound.mask, exhaustive
        self.state[: kernel.NODES + 1] = (*settings, self.first_row)
        self.nodes = np.empty((2 * _POSITIONS_A_CALL, CELLS + len(puzzle.robots)), np.int32)
        self.waiting = np.empty((64 * _POSITIONS_A_CALL, 3), np.int32)
        self.table = np.zeros(2 * len(self.nodes), np.int32)
        for row, start in enumerate(starts, 1):
            self.nodes[row] = (0, kernel.NO_MOVE, 0, start.axes, *start.cells)
        kernel.begin(self.state, self.nodes, self.waiting, bound.table)

    def run(self, most_states: float) -> bool:
        """Search until the answer is known, which gives True, or for about `most_states`."""
        state = self.state
        while (rows := state.item(kernel.NODES)) - self.first_row < most_states:
            self.budget.check()
            self._make_room(rows)
            memory = state, self.nodes, self.waiting, self.table
            layer_done = kernel.search(
                *memory, self.board.slides, self.bound.table, _POSITIONS_A_CALL
            )
            self.budget.states += state.item(kernel.NODES) - rows
            if layer_done and (state[kernel.FOUND] or not state[kernel.WAITING]):
                return True
            state[kernel.LAYER] += layer_done
            self.budget.prove(state.item(kernel.LAYER))
        return False

    def slides(self) -> list[tuple[int, int, int]] | None:
        """The route as (origin, direction, end), or `None` if there is none."""
        row, slides = self.state.item(kernel.FOUND), []
        if not row:
            return None
        while (move := self.nodes.item(row, MOVE)) != kernel.NO_MOVE:
            row = self.nodes.item(row, PARENT)
            slides.append((self.nodes.item(row, CELLS + (move >> 2 & 7)), move & 3, move >> 5))
        return slides[::-1]

    def depth(self, state: State) -> int | None:
        self.nodes[0, AXES:] = (state.axes, *state.cells)  # Row 0 is no node.
        row = kernel.find(self.table, self.nodes, 0)
        return self.nodes.item(row, MADE) if row else None

    def solved_states(self) -> Iterator[State]:
        nodes = self.nodes[self.first_row : self.state[kernel.NODES]]
        turned = nodes[:, AXES] == self.state[kernel.NEEDED_AXES]
        for axes, *cells in nodes[turned & (nodes[:, CELLS] == self.board.goal), AXES:].tolist():
            yield State(tuple(cells), axes)

    def _make_room(self, rows: int) -> None:
        """For all that one call can add."""
        if self.state[kernel.WAITING] + 32 * _POSITIONS_A_CALL >= len(self.waiting):
            self.waiting = self._doubled(self.waiting)
        if rows + _POSITIONS_A_CALL >= len(self.nodes):
            self.nodes = self._doubled(self.nodes)
            self.table = np.zeros(2 * len(self.nodes), np.int32)
            for first in range(self.first_row, rows, _ROWS_A_CALL):
                self.budget.check()
                kernel.rehash(self.table, self.nodes, first, min(first + _ROWS_A_CALL, rows))

    def _doubled(self, old: NDArray[np.int32]) -> NDArray[np.int32]:
        held = sum(part.nbytes for part in (self.nodes, self.waiting, self.table, self.bound.table))
        # The system has not yet felt the rows that are unused.
        unused = self.nodes[self.state[kernel.NODES] :], self.waiting[self.state[kernel.UNUSED] :]
        felt = held - sum(part.nbytes for part in unused)
        self.budget.require_memory(held + 2 * (old.nbytes + self.table.nbytes), held=felt)
        if 2 * len(old) > _MOST_ROWS:
            raise LimitError("memory", self.budget.lower_bound)
        new = np.empty((2 * len(old), old.shape[1]), np.int32)
        for first in range(0, len(old), _ROWS_A_CALL):
            self.budget.check()
            part = old[first : first + _ROWS_A_CALL]
            new[first : first + len(part)] = part
        return new
