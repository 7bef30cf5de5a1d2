"""Solve a stream of puzzles, in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any, TypeVar, Unpack

from ricochet.batch.mapping import ordered_map
from ricochet.errors import PuzzleError, RicochetError
from ricochet.puzzle import Puzzle
from ricochet.result import Result
from ricochet.search.budget import SearchOptions
from ricochet.search.solver import solve

Answer = TypeVar("Answer")


def solve_bank(
    puzzles: Iterable[Puzzle | PuzzleError],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    **options: Unpack[SearchOptions],
) -> Generator[Result | RicochetError, None, None]:
    """Yield one answer a puzzle."""
    return ordered_map(solve, puzzles, jobs=jobs, scheduler=scheduler, options=options)
