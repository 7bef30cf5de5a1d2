"""What `analyze` finds, as values that turn into JSON and pictures."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ricochet import draw
from ricochet.design.fixes import Fix
from ricochet.design.graph import LOST
from ricochet.puzzle import Cell, Puzzle
from ricochet.result import Result
from ricochet.search.coach import Hint


class Placement(NamedTuple):
    """Another cell for the robot or for the goal, and the par with it there."""

    cell: Cell
    par: int


class Distances(Mapping[Cell, int]):
    """A view of one number a cell, without the cells that have none."""

    def __init__(self, values: Sequence[int], cols: int) -> None:
        self._values = values
        self._cols = cols

    def __getitem__(self, cell: Cell) -> int:
        index = cell[0] * self._cols + cell[1]
        on_board = 0 <= cell[1] < self._cols and 0 <= index < len(self._values)
        if not on_board or self._values[index] == LOST:
            raise KeyError(cell)
        return self._values[index]

    def __iter__(self) -> Iterator[Cell]:
        return (divmod(i, self._cols) for i, value in enumerate(self._values) if value != LOST)

    def __len__(self) -> int:
        return len(self._values) - self._values.count(LOST)


@dataclass(frozen=True)
class LevelAnalysis:
    """A one-robot level. `par` is -1 if it is unsolvable, and then every stop is a trap.

    `moves_to_goal` is the par from each cell as the start. `all_fixes` is false if the search for
    fixes was skipped or reached its cap.
    """

    puzzle: Puzzle
    par: int
    shortest_routes: int
    stops: tuple[Cell, ...] = field(repr=False)
    traps: tuple[Cell, ...] = field(repr=False)
    idle_blocks: tuple[Cell, ...] = field(repr=False)
    hardest_start: Placement | None
    hardest_goal: Placement | None
    moves_to_goal: Mapping[Cell, int] = field(repr=False, compare=False)
    fixes: tuple[Fix, ...] = field(repr=False)
    all_fixes: bool = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        line: dict[str, Any] = {
            "name": self.puzzle.name,
            "status": "unsolvable" if self.par < 0 else "solved",
            "moves": self.par,
            "shortest_routes": self.shortest_routes,
            "stops": [list(cell) for cell in self.stops],
            "traps": [list(cell) for cell in self.traps],
            "idle_blocks": [list(cell) for cell in self.idle_blocks],
            "hardest_start": self.hardest_start and _with_par(self.hardest_start),
            "hardest_goal": self.hardest_goal and _with_par(self.hardest_goal),
        }
        if self.par < 0:
            line |= {"fixes": [_with_par(fix) for fix in self.fixes], "all_fixes": self.all_fixes}
        return line

    def to_svg(self) -> str:
        """A heat map of the moves to the goal, with the player's stops numbered."""
        heat, traps = self.moves_to_goal, set(self.traps)
        labels: dict[Cell, object] = {
            cell: heat[cell] for cell in self.stops if heat.get(cell) and cell not in traps
        }
        labels |= dict.fromkeys(self.idle_blocks, "idle")
        caption = (
            f"{'Unsolvable' if self.par < 0 else f'Par {self.par}'}. Colour shows the moves to the "
            "goal. The player can stop on numbers and crosses; a cross is a trap."
        )
        return draw.to_svg(self.puzzle, labels=labels, heat=heat, marks=traps, caption=caption)

    _repr_svg_ = to_svg


@dataclass(frozen=True)
class RobotsAnalysis:
    """A puzzle with several robots. `targets` answers each target whose robot is on the board."""

    result: Result
    targets: tuple[Result, ...] = field(repr=False)

    @property
    def puzzle(self) -> Puzzle:
        return self.result.puzzle

    @property
    def par(self) -> int | None:
        """-1 if no route exists, `None` if the search reached a limit."""
        return self.result.moves

    @property
    def robots(self) -> tuple[str, ...]:
        """The robots that move in the shortest route of `result`."""
        return Hint(self.result).robots

    def to_dict(self) -> dict[str, Any]:
        targets = [
            {"cell": list(result.puzzle.goal.cell), "robot": result.puzzle.goal.robot}
            | outcome_keys(result)
            for result in self.targets
        ]
        head = {"name": self.puzzle.name} | outcome_keys(self.result)
        return head | {"robots": list(self.robots), "targets": targets}

    def to_svg(self) -> str:
        """The board with each target's par on it."""
        pars = {r.puzzle.goal.cell: r.moves for r in (*self.targets, self.result)}
        heat = {cell: par for cell, par in pars.items() if par is not None and par >= 0}
        labels = {cell: heat.get(cell, "?" if par is None else "–") for cell, par in pars.items()}
        return draw.to_svg(self.puzzle, labels=labels, heat=heat, caption="The par of each target.")

    _repr_svg_ = to_svg


def _with_par(value: Placement | Fix) -> dict[str, Any]:
    """JSON calls a par `moves`, as result lines do."""
    fields = {key: item for key, item in value._asdict().items() if item is not None}
    return {"moves": fields.pop("par")} | fields | {"cell": list(value.cell)}


def outcome_keys(result: Result) -> dict[str, Any]:
    wanted = ("status", "moves", "limit", "lower_bound")
    return {key: value for key, value in result.to_dict().items() if key in wanted}
