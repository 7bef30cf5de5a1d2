"""Drives the search kernel: its memory, its threads and its limits."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from struct import pack_into
from typing import TYPE_CHECKING, TypeVar

from ricochet.errors import LimitError
from ricochet.search import machine
from ricochet.search.budget import Budget
from ricochet.search.packed import chores, entry, kernel, memory
from ricochet.search.packed.entry import Layout
from ricochet.search.packed.memory import CHUNK, LINE, OWN_WORDS
from ricochet.search.packed.pages import allocate
from ricochet.search.state import State

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

T = TypeVar("T")

_FIRST_SLOTS = 1 << 14
_FIRST_POOL = 1 << 17
_LOAD = 0.7  # Of the hash table, at which it grows.
_STATES_A_CALL = 1 << 18
_WORDS_A_CALL = 1 << 21
_STATES_BEFORE_THREADS = 10_000  # A shorter search is over before threads pay for their start.
_MOST_THREADS = 64
_SMALL_WORDS = 1 << 18


class Search:
    """One search at a time. Its first arrays serve the next, which an easy one never outgrows."""

    def __init__(self) -> None:
        self.shared = allocate(memory.SHARED_WORDS, "q")
        self.scratches = [allocate(memory.SCRATCH_WORDS, "H")]
        self._first = [allocate(words, "q") for words in (OWN_WORDS, _FIRST_SLOTS, _FIRST_POOL)]
        self._threads: ThreadPoolExecutor | None = None
        self.release()

    def release(self) -> None:
        """Give back all that the last search grew."""
        self.crew, self.table, self.pool = self._first
        del self.scratches[1:]

    def prepare(
        self,
        layout: Layout,
        board: tuple[int, int, bool],
        slides: memoryview,
        starts: Sequence[State],
        budget: Budget,
        exhaustive: bool,
    ) -> None:
        """`board` is its rows, its columns and whether it has holes."""
        self.layout, self.slides, self.budget, self.exhaustive = layout, slides, budget, exhaustive
        self.ranks = _ranks(layout)
        last_layer = 1 << 62 if budget.max_moves is None else min(budget.max_moves, 1 << 62)
        words = *layout, *board, 0, 0, exhaustive, last_layer, len(starts), *map(self._pack, starts)
        pack_into(f"{len(words)}q", self.shared, 0, *words)

    def begin(self, bounds: memoryview, width: int, held: int) -> None:
        """Start under a bound with rows of `width`, whose tables take `held` bytes."""
        self.release()
        self.bounds, self.held, self.states = bounds, held, 0
        self.shared[memory.BOUND_STRIDE], self.shared[memory.BOUND_MASK] = width, -(width > 1)
        chores.begin(self.shared, self.crew, self.scratches[0], self.table, self.ranks, bounds)

    def run(self, most_states: int = 1 << 62) -> bool:
        """Search until the answer is known, which gives True, or for about `most_states`."""
        try:
            while self.states < most_states:
                self.budget.check()
                if self._advance(min(most_states - self.states, _STATES_A_CALL)):
                    return True
            return False
        finally:
            if self._threads is not None:
                self._threads.shutdown()
                self._threads = None

    def moves(self) -> list[int] | None:
        """The route, as `chores.trace` gives it, or `None` if there is none."""
        found = self.shared[memory.FOUND]
        return self._trace(found) if found else None

    def depth(self, state: State) -> int | None:
        moves = self._trace(self._pack(state))
        return None if moves is None else len(moves)

    def states_on(self, goal: int) -> Iterator[State]:
        """Those whose finisher is on the goal, with all the axes that it needs."""
        import numpy as np  # Late, since one route does without.

        layout, axis_bits = self.layout, self.layout.axes & 2
        mask = (1 << axis_bits + layout.cell_bits) - 1 << layout.note_bits
        wanted = (goal << axis_bits | layout.axes) << layout.note_bits
        for first in range(0, len(self.table), _WORDS_A_CALL):
            entries = np.asarray(self.table[first : first + _WORDS_A_CALL])
            for word in entries[(entries & mask == wanted) & (entries != 0)].tolist():
                cells = entry.unpack(layout, word, self.ranks)
                seats = range(layout.robots)
                yield State(tuple(entry.cell_of(layout, cells, at) for at in seats), layout.axes)

    def _advance(self, states: int) -> bool:
        """One call of the kernel on each thread. Say whether the answer is known."""
        if self.states >= _STATES_BEFORE_THREADS and self._threads is None:
            self._hire()
        shared, count = self.shared, len(self.scratches)
        room = int(len(self.table) * _LOAD) - self.states
        if room < len(self.table) // 32 + 2 * CHUNK * count:
            self._grow_table()
            return False
        stores = self.table, self.pool, self.slides, self.ranks, self.bounds
        share = min(states, room // count - CHUNK)

        def work(thread: int) -> int:
            return kernel.search(shared, self.crew, thread, self.scratches[thread], *stores, share)

        shared[memory.PAUSE] = 0
        outcomes = self._in_parallel(work, range(count))
        states = sum(self.crew[memory.STATES :: OWN_WORDS])
        self.budget.states += states - self.states
        self.states = states
        layer_done = outcomes.count(kernel.LAYER_DONE) == count
        if shared[memory.FOUND] and (layer_done or not self.exhaustive):
            return True
        if layer_done and not sum(self.crew[memory.IN_USE :: OWN_WORDS]):
            return True
        shared[memory.LAYER] += layer_done
        self.budget.prove(shared[memory.LAYER])
        if kernel.POOL_FULL in outcomes:
            self._grow_pool()
        return False

    def _hire(self) -> None:
        count = min(self.budget.threads or machine.cores(), _MOST_THREADS)
        if count == 1:
            return
        from concurrent.futures import ThreadPoolExecutor

        if len(self.scratches) == 1:
            crew = allocate(count * OWN_WORDS, "q")
            crew[:OWN_WORDS], self.crew = self.crew, crew
            for _ in range(1, count):
                self.scratches.append(allocate(memory.SCRATCH_WORDS, "H"))
                self.scratches[-1][: memory.NOTES] = self.scratches[0][: memory.NOTES]
        self._threads = ThreadPoolExecutor(count - 1, "ricochet-search")

    def _in_parallel(self, work: Callable[[T], int | None], items: Sequence[T]) -> list[int | None]:
        if self._threads is None:
            return [work(item) for item in items]
        others = [self._threads.submit(work, item) for item in items[1:]]
        return [work(items[0]), *(other.result() for other in others)]

    def _grow_table(self) -> None:
        old, note_bits = self.table, self.layout.note_bits
        self.table = self._larger(old, 16 if len(old) < _SMALL_WORDS else 4)
        count = 1 if len(old) < _SMALL_WORDS else len(self.scratches)
        size = min(-(-len(old) // count // LINE) * LINE, _WORDS_A_CALL)
        for first in range(0, len(old), size * count):
            self.budget.check()
            parts = [old[at : at + size] for at in range(first, first + size * count, size)]
            self._in_parallel(
                lambda part: chores.rehash(part, self.table, note_bits, count == 1), parts
            )

    def _grow_pool(self) -> None:
        old = self.pool
        self.pool = self._larger(old, 256 if len(old) < _SMALL_WORDS else 2)
        for first in range(0, len(old), _WORDS_A_CALL):
            self.budget.check()
            part = old[first : first + _WORDS_A_CALL]
            self.pool[first : first + len(part)] = part

    def _larger(self, old: memoryview, factor: float) -> memoryview:
        """The largest next array that the budget allows, with the old one still alive."""
        held = self.table.nbytes + self.pool.nbytes + self.held
        # The system has not yet felt the part of the pool that is unused.
        felt = held - self.pool.nbytes + 8 * self.shared[memory.UNUSED]
        while factor > 1:
            words = int(len(old) * factor) // CHUNK * CHUNK
            # A leap saves copying, but must leave the other array room to grow.
            if self.budget.affords(held + 8 * words * (4 if factor > 2 else 1), held=felt):
                return allocate(words, "q")
            factor = factor / 2 if factor > 2 else factor - 0.75
        raise LimitError("memory", self.budget.lower_bound)

    def _pack(self, state: State) -> int:
        layout, cells = self.layout, 0
        for cell in reversed(state.cells):
            cells = cells << layout.cell_bits | cell
        word = entry.pack(layout, cells, self.ranks) | state.axes << layout.note_bits
        return word - (word >> 63 << 64)

    def _trace(self, word: int) -> list[int] | None:
        moves = array("q", bytes(8 * self.shared[memory.LAYER] + 8))
        count = chores.trace(self.shared, self.table, self.ranks, word, moves)
        return None if count < 0 else moves[:count].tolist()


@cache
def _ranks(layout: Layout) -> array[int]:
    return array("q", entry.binomials(layout))
