"""Drives the tuned kernel: its memory, its threads and its limits."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ricochet.errors import LimitError
from ricochet.puzzle import Puzzle
from ricochet.rules import BOTH_AXES
from ricochet.search import machine
from ricochet.search.budget import Budget
from ricochet.search.several.alignment import aligned
from ricochet.search.several.bound import Board, Bound
from ricochet.search.several.packed import kernel, memory, table
from ricochet.search.several.packed.entry import STEPS_SHIFT
from ricochet.search.state import State

T = TypeVar("T")
Words = NDArray[np.int64]

_FIRST_SLOTS = 1 << 13
_FIRST_POOL = 1 << 16
_LOAD = 0.7  # Of the hash table, at which it grows.
_STATES_A_CALL = 1 << 17
_SLOTS_A_CALL = 1 << 21
_STATES_BEFORE_THREADS = 100_000  # A shorter search is over before threads pay for their start.
_MOST_THREADS = 64
# Small arrays grow eightfold, to reach the size at which NumPy asks for huge pages.
_SMALL_WORDS = 1 << 22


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
        self.board, self.bound, self.budget, self.exhaustive = board, bound, budget, exhaustive
        self.robots = len(puzzle.robots)
        self.note_bits, self.axis_bits, self.cell_bits = _field_bits(puzzle)
        self.states = 0
        self.shared = np.empty(memory.SHARED_WORDS, np.int64)
        self.shared[: memory.SETTINGS] = (
            *(self.robots, self.cell_bits, self.note_bits, BOTH_AXES * puzzle.must_turn),
            *(board.cols, board.has_holes, bound.stride, bound.mask, exhaustive),
            1 << 62 if budget.max_moves is None else min(budget.max_moves, 1 << 62),
        )
        self.table = aligned(np.empty(_FIRST_SLOTS + memory.LINE, np.int64))
        self.pool = np.empty(_FIRST_POOL, np.int64)
        self.crew = np.empty((1, memory.OWN_WORDS), np.int64)
        self.scratches = [self._enlist(0)]
        self.threads: ThreadPoolExecutor | None = None
        entries = np.array([self._pack(state) for state in starts], np.int64)
        kernel.begin(self.shared, self.crew[0], self.table, bound.table, entries)

    def run(self, most_states: float) -> bool:
        """Search until the answer is known, which gives True, or for about `most_states`."""
        try:
            while self.states < most_states:
                self.budget.check()
                if self._advance(int(min(most_states - self.states, _STATES_A_CALL)) + 1):
                    return True
            return False
        finally:
            if self.threads is not None:
                self.threads.shutdown()

    def slides(self) -> list[tuple[int, int, int]] | None:
        """The route as (origin, direction, end), or `None` if there is none."""
        found = self.shared.item(memory.FOUND)
        if not found:
            return None
        return [(move >> 18, move >> 16 & 3, move & 0xFFFF) for move in self._trace(found)[::-1]]

    def depth(self, state: State) -> int | None:
        count = table.trace(self.shared, self.table, self._pack(state), self._move_buffer())
        return None if count < 0 else count

    def solved_states(self) -> Iterator[State]:
        axes = (1 << self.axis_bits) - 1
        mask = (1 << self.axis_bits + self.cell_bits) - 1
        for first in range(0, len(self.table), _SLOTS_A_CALL):
            keys = self.table[first : first + _SLOTS_A_CALL] >> self.note_bits
            wanted = (keys & mask == self.board.goal << self.axis_bits | axes) & (keys != 0)
            for key in (keys[wanted] >> self.axis_bits).tolist():
                shifts = range(0, self.robots * self.cell_bits, self.cell_bits)
                yield State(tuple(key >> at & (1 << self.cell_bits) - 1 for at in shifts), axes)

    def _advance(self, states: int) -> bool:
        """One call of the kernel on each thread. Say whether the answer is known."""
        if self.states >= _STATES_BEFORE_THREADS and self.threads is None:
            self._hire()
        count = len(self.crew)
        room = int(len(self.table) * _LOAD) - self.states
        if room < max(len(self.table) // 32, 2 * memory.CHUNK * count):
            self._grow_table()
            return False
        share = min(states, room // count - memory.CHUNK)
        board = self.board.terrain, self.board.slides, self.bound.table

        def work(thread: int) -> int:
            own = self.crew, thread, self.scratches[thread]
            return kernel.search(self.shared, *own, self.table, self.pool, *board, share)

        self.shared[memory.PAUSE] = 0
        outcomes = self._in_parallel(work, range(count))
        states = sum(self.crew[:, memory.STATES].tolist())
        self.budget.states += states - self.states
        self.states = states
        layer_done = outcomes.count(kernel.LAYER_DONE) == count
        if self.shared[memory.FOUND] and (layer_done or not self.exhaustive):
            return True
        if layer_done and not self.crew[:, memory.IN_USE].sum():
            return True
        self.shared[memory.LAYER] += layer_done
        self.budget.prove(self.shared.item(memory.LAYER))
        if kernel.POOL_FULL in outcomes:
            self._grow_pool()
        return False

    def _hire(self) -> None:
        extra = min(self.budget.threads or machine.cores(), _MOST_THREADS) - 1
        if extra:
            self.crew = np.pad(self.crew, ((0, extra), (0, 0)))
            self.scratches += map(self._enlist, range(1, len(self.crew)))
            self.threads = ThreadPoolExecutor(extra, "ricochet-search")

    def _enlist(self, thread: int) -> NDArray[np.uint16]:
        scratch = np.empty(memory.SCRATCH_WORDS, np.uint16)
        kernel.enlist(self.shared, self.crew[thread], scratch, self.board.cells)
        return scratch

    def _in_parallel(self, work: Callable[[T], int | None], items: Sequence[T]) -> list[int | None]:
        if self.threads is None:
            return [work(item) for item in items]
        others = [self.threads.submit(work, item) for item in items[1:]]
        return [work(items[0]), *(other.result() for other in others)]

    def _grow_table(self) -> None:
        old = self.table
        self.table = aligned(np.zeros(self._larger(old) + memory.LINE, np.int64))
        count = 1 if len(old) < _SMALL_WORDS else len(self.crew)
        size = min(-(-len(old) // count // memory.LINE) * memory.LINE, _SLOTS_A_CALL)
        for first in range(0, len(old), size * count):
            self.budget.check()
            parts = [old[at : at + size] for at in range(first, first + size * count, size)]
            self._in_parallel(
                lambda part: table.rehash(part, self.table, self.note_bits, count == 1), parts
            )

    def _grow_pool(self) -> None:
        old = self.pool
        self.pool = np.empty(self._larger(old), np.int64)
        for first in range(0, len(old), _SLOTS_A_CALL):
            self.budget.check()
            part = old[first : first + _SLOTS_A_CALL]
            self.pool[first : first + len(part)] = part

    def _larger(self, old: Words) -> int:
        """The largest next size that the budget allows, with the old array still alive."""
        held = self.table.nbytes + self.pool.nbytes + self.bound.table.nbytes
        # The system has not yet felt the part of the pool that is unused.
        felt = held - self.pool.nbytes + 8 * self.shared.item(memory.UNUSED)
        for factor in (8, 2, 1.25) if len(old) < _SMALL_WORDS else (2, 1.25):
            words = int(len(old) * factor) // memory.CHUNK * memory.CHUNK
            if self.budget.affords(held + 8 * words, held=felt):
                return words
        raise LimitError("memory", self.budget.lower_bound)

    def _pack(self, state: State) -> int:
        key = 0
        for cell in reversed(state.cells):
            key = key << self.cell_bits | cell
        return (key << self.axis_bits | state.axes) << self.note_bits

    def _move_buffer(self) -> Words:
        return np.empty(self.shared.item(memory.LAYER) + 1, np.int64)

    def _trace(self, entry: int) -> list[int]:
        moves = self._move_buffer()
        count = table.trace(self.shared, self.table, entry, moves)
        return moves[:count].tolist()  # type: ignore[no-any-return]


def fits(puzzle: Puzzle) -> bool:
    """Whether a position and its note fit a signed word, and the note a 16-bit lane."""
    note_bits, axis_bits, cell_bits = _field_bits(puzzle)
    return note_bits <= 16 and note_bits + axis_bits + len(puzzle.robots) * cell_bits < 64


def _field_bits(puzzle: Puzzle) -> tuple[int, int, int]:
    note_bits = STEPS_SHIFT + (max(puzzle.rows, puzzle.cols) - 1).bit_length()
    return note_bits, 2 * puzzle.must_turn, (len(puzzle.terrain) - 1).bit_length()
