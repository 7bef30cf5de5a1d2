"""`generate`: take attempts in their order, keep the new puzzles, and know when to give up."""

from __future__ import annotations

import re
import secrets
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import astuple, replace
from functools import partial
from itertools import count as count_from
from time import monotonic
from typing import Unpack

from ricochet._version import __version__
from ricochet.batch import ordered_map
from ricochet.batch.journal import fingerprint
from ricochet.design.attempt import Attempt, attempt
from ricochet.design.layout import layout_key
from ricochet.design.level_search import KERNEL
from ricochet.design.specification import Specification, WishError, WishOptions, require_whole
from ricochet.errors import Limit
from ricochet.puzzle import Puzzle
from ricochet.search import engines, jit
from ricochet.search.budget import Budget, Flag, Progress, SearchOptions

MAX_SEED = 2**64 - 1
MAX_COUNT = 1_000_000_000
MAX_EFFORT = 1_000_000

# A run gives up after this much work without a new puzzle, times its effort.
_WORK_A_PUZZLE = 300_000_000
_LEAST_WORK_AN_ATTEMPT = 100_000
_NAME = re.compile(r"seed-(\d{1,20})-try-(\d{1,18})-([0-9a-f]{8})")


def generate(
    moves: int | tuple[int, int | None] | range,
    *,
    count: int = 1,
    seed: int | None = None,
    effort: int = 1,
    jobs: int | None = None,
    scheduler: str | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Flag | None = None,
    **wishes: Unpack[WishOptions],
) -> Generator[Puzzle, None, None]:
    """Yield `count` puzzles whose par, given as `expected`, is `moves` or within that range.

    A pair includes both its ends, and `(15, None)` means 15 or more. A seed gives the same
    puzzles within a version, for any `jobs`. If the wishes cannot be met with bounded work, which
    `effort` multiplies, or within `time_limit`, `WishError` follows the puzzles that were found.
    """
    run = Run(Specification.read(moves, wishes), count=count, seed=seed, effort=effort)
    options: SearchOptions = {"time_limit": time_limit, "memory_limit": memory_limit}
    options |= {"threads": threads, "progress": progress, "cancel": cancel}
    return run.puzzles(jobs, scheduler, options)


def warm_up() -> None:
    """Load or compile the generator's kernel, so that the first level does not wait for it."""
    jit.load(KERNEL)


class Run:
    """Each puzzle's name holds the seed, the attempt and a digest of the wishes, for resuming."""

    def __init__(self, wishes: Specification, *, count: int, seed: int | None, effort: int) -> None:
        self.wishes = wishes
        self.count = require_whole("count", count, 1, MAX_COUNT)
        self.found = 0
        self.seed = secrets.randbelow(10**9) if seed is None else seed
        require_whole("seed", self.seed, 0, MAX_SEED)
        self._seed_is_free = seed is None
        self._patience = require_whole("effort", effort, 1, MAX_EFFORT) * _WORK_A_PUZZLE
        self._digest = fingerprint(__version__, astuple(wishes))[:8]
        self._layouts: set[bytes] = set()
        self._next_attempt = 1
        self._closest = 0

    def restore(self, puzzle: Puzzle) -> bool:
        """Count in a puzzle from an earlier run. False if it cannot be this run's next one."""
        match = _NAME.fullmatch(puzzle.name or "")
        if match is None or match[3] != self._digest or int(match[2]) < self._next_attempt:
            return False
        if self._seed_is_free and not self.found:
            self.seed = int(match[1])
        self._layouts.add(layout_key(puzzle, with_pieces=self.wishes.standard))
        self._next_attempt = int(match[2]) + 1
        self.found += 1
        return int(match[1]) == self.seed and self.found <= self.count

    def puzzles(
        self, jobs: int | None, scheduler: str | None, options: SearchOptions
    ) -> Generator[Puzzle, None, None]:
        """Bad options are refused now. The work, and its clock, start at the first puzzle."""
        Budget(**options)
        stop = _Stop(options.get("time_limit"), options.get("cancel"))
        report = partial(self._report, options.get("progress"))
        attempts = ordered_map(
            partial(attempt, self.wishes, self.seed),
            count_from(self._next_attempt),
            jobs=jobs,
            scheduler=scheduler,
            options=options | {"time_limit": None, "cancel": stop, "progress": report},
        )
        return self._select(attempts, stop, report)

    def _select(
        self,
        attempts: Generator[Attempt, None, None],
        stop: _Stop,
        report: Callable[[Progress], None],
    ) -> Generator[Puzzle, None, None]:
        if self.found == self.count:
            return
        # Off the clock, and before several jobs would each compile it.
        jit.load(KERNEL if self.wishes.robots == 1 else engines.SEVERAL)
        stop.started = monotonic()
        wasted = 0
        with closing(attempts):
            for number, tried in enumerate(attempts, self._next_attempt):
                self._closest = max(self._closest, tried.par)
                if tried.limit is not None:
                    raise self._shortfall(tried.limit)
                if tried.puzzle is None or tried.layout in self._layouts:
                    wasted += max(tried.work, _LEAST_WORK_AN_ATTEMPT)
                    if wasted >= self._patience:
                        raise self._shortfall(None)
                    report(Progress(0, 0, stop.seconds))
                    continue
                self._layouts.add(tried.layout)
                self.found, self._closest, wasted = self.found + 1, 0, 0
                yield replace(tried.puzzle, name=f"seed-{self.seed}-try-{number}-{self._digest}")
                if self.found == self.count:
                    return
        raise self._shortfall(stop.cause)

    def _report(self, listener: Callable[[Progress], object] | None, progress: Progress) -> None:
        self._closest = max(self._closest, progress.lower_bound)
        if listener is not None:
            listener(progress._replace(lower_bound=self._closest))

    def _shortfall(self, limit: Limit | None) -> WishError:
        return WishError(self.found, self.count, self.wishes.least, self._closest or None, limit)


class _Stop:
    """A flag that the caller sets, or the clock."""

    def __init__(self, time_limit: float | None, cancel: Flag | None) -> None:
        self.started = monotonic()
        self._time_limit = time_limit
        self._cancel = cancel

    @property
    def seconds(self) -> float:
        return monotonic() - self.started

    @property
    def cause(self) -> Limit | None:
        if self._cancel is not None and self._cancel.is_set():
            return "cancelled"
        return "time" if self._time_limit is not None and self.seconds >= self._time_limit else None

    def is_set(self) -> bool:
        return self.cause is not None
