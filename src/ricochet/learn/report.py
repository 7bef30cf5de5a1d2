"""The verdict on a solution."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ricochet.moves import Route
from ricochet.result import move_to_dict

Verdict = Literal[
    "pass", "wrong_answer", "crash", "time_limit", "memory_limit", "output_limit", "compile_error"
]
Mistake = Literal[
    "one_cell_steps",
    "stops_anywhere",
    "goal_in_passing",
    "slid_over_visited",
    "visited_is_block",
    "depth_first",
    "start_is_block",
    "rows_and_cols_swapped",
    "edge_off_by_one",
    "count_off_by_one",
    "zero_for_no_route",
    "wrong_value_for_no_route",
    "small_infinity",
    "no_visited_set",
    "prints_answer",
]


@dataclass(frozen=True)
class Report:
    """A pass, or a failure with a board that shows it. A compile error has no board.

    `got` is the solution's answer: the text of the value if it is no integer, and `None` if there
    was none. `minimal` says that no row, column or block of `board` can go. `tried` counts the
    boards of each group that were run, and `cut_short` says that a slow solution was spared some.
    """

    verdict: Verdict
    board: tuple[str, ...] | None = None
    expected: int | None = None
    got: int | str | None = None
    diagnosis: Mistake | None = None
    route: Route = field(default=(), repr=False)
    minimal: bool = False
    message: str | None = None
    line: int | None = None
    source_line: str | None = None
    tried: Mapping[str, int] = field(default_factory=dict, hash=False)
    given_passed: bool | None = None
    cut_short: bool = False
    skipped_top_level: bool = False

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    def to_dict(self) -> dict[str, Any]:
        """What `ricochet check --json` prints."""
        return vars(self) | {
            "board": self.board and list(self.board),
            "route": [move_to_dict(move) for move in self.route],
            "tried": dict(self.tried),
        }
