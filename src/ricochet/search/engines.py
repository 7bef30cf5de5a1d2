"""Which engine takes a job. Loading a kernel costs half a second, which small jobs never pay."""

from __future__ import annotations

from ricochet.puzzle import Puzzle
from ricochet.search import jit

LONE, SEVERAL = "ricochet.search.lone.engine", "ricochet.search.several.engine"

_PLAIN_STEPS = 2_000_000  # Cells times the longer side: the worst case of sliding cell by cell.
_PLAIN_POSITIONS = 10_000
_PLAIN_SECONDS = 0.5

_spent_plainly = 0.0


def lone_kernel_pays(rows: int, cols: int) -> bool:
    """For a large board, and for small ones once they have cost as much as loading would."""
    is_large = rows * cols * max(rows, cols) > _PLAIN_STEPS
    return is_large or _spent_plainly > _PLAIN_SECONDS or jit.is_loaded(LONE)


def kernel_for(puzzle: Puzzle) -> str | None:
    """The module of the kernel to use, or `None` for the plain search."""
    if len(puzzle.robots) == 1:
        return LONE if lone_kernel_pays(puzzle.rows, puzzle.cols) else None
    # Here the engines may pick different routes, so nothing but the puzzle may decide.
    positions = (len(puzzle.terrain) * (4 if puzzle.must_turn else 1)) ** len(puzzle.robots)
    return SEVERAL if positions > _PLAIN_POSITIONS else None


def charge_plain(seconds: float) -> None:
    global _spent_plainly
    _spent_plainly += seconds


def warm_up() -> None:
    """Load the kernels now, compiling them if need be, so that no later search waits."""
    jit.load(LONE)
    jit.load(SEVERAL)
