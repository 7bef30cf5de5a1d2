"""The function that Programmers 169199 asks for."""

from __future__ import annotations

from collections.abc import Sequence

from ricochet.search.solver import solve


def solution(board: Sequence[str]) -> int:
    """The fewest moves that make the robot `R` stop on `G`, or -1."""
    from ricochet.formats.grid import from_rows

    return solve(from_rows(board)).moves
