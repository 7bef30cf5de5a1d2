"""What a generated puzzle should be like."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypedDict

from ricochet import tiles
from ricochet.errors import Limit, RicochetError, quote
from ricochet.puzzle import MAX_ROBOTS, check_size

DEFAULT_SIDE = 12
MAX_CELLS = 256 * 256
MAX_MOVES = 1_000_000
MAX_SHARE = 0.8
_SHARES = ("density", "walls", "stops", "holes")


class WishOptions(TypedDict, total=False):
    """The keyword arguments of `generate` that describe a puzzle."""

    rows: int | None  # Default: `cols`, or 12.
    cols: int | None
    robots: int | None  # Default: 1, or 4 on a standard board.
    density: float | None  # The share of cells that are blocks. Default: as few as do the job.
    walls: float  # Thin walls for each cell.
    stops: float  # The share of cells that are stop cells.
    holes: float
    must_turn: bool
    unique: bool  # Exactly one shortest route.
    no_traps: bool
    keep_blocks: bool  # Keep the blocks that change nothing.
    standard: bool  # A board-game board, laid from four of the 16 tiles.


class WishError(RicochetError):
    """`generate` made only `found` puzzles: it gave up, or reached a `limit`.

    `closest` is the highest par since the last puzzle that met the other wishes, if there was one.
    """

    def __init__(
        self, found: int, count: int, least: int, closest: int | None, limit: Limit | None
    ) -> None:
        super().__init__(found, count, least, closest, limit)
        self.found = found
        self.closest = closest
        self.limit: Limit | None = limit
        self._count = count
        self._least = least

    def __str__(self) -> str:
        endings = {None: "gave up", "cancelled": "was cancelled"}
        ending = endings.get(self.limit, f"reached its {self.limit} limit")
        text = f"the search {ending} with {self.found:,} of {self._count:,} found"
        if self.closest is not None and self.closest < self._least:
            return f"{text}; the closest had par {self.closest:,}, and the wish is {self._least:,}"
        if self.limit is not None:
            return text
        if self.closest is None:
            return f"{text}; no board of any par met the wishes"
        return f"{text}; every further puzzle repeated an earlier layout"


@dataclass(frozen=True)
class Specification:
    """A par from `least` to `most`, and the rest of `WishOptions` with the defaults filled in."""

    least: int
    most: int
    rows: int
    cols: int
    robots: int
    density: float | None = None
    walls: float = 0
    stops: float = 0
    holes: float = 0
    must_turn: bool = False
    unique: bool = False
    no_traps: bool = False
    keep_blocks: bool = False
    standard: bool = False

    @classmethod
    def read(
        cls, moves: int | tuple[int, int | None] | range, options: WishOptions
    ) -> Specification:
        if unknown := options.keys() - WishOptions.__annotations__.keys():
            raise TypeError(f"generate() got an unexpected keyword argument {min(unknown)!r}")
        standard = options.get("standard")
        sides = [
            options.get("rows"),
            options.get("cols"),
            tiles.SIDE if standard else DEFAULT_SIDE,
        ]
        side = next(side for side in sides if side is not None)
        defaults = {"rows": side, "cols": side, "robots": 4 if standard else 1}
        given = {key: value for key, value in options.items() if value is not None}
        return cls(*_par_range(moves), **defaults | given)  # type: ignore[arg-type]

    def __post_init__(self) -> None:
        require_whole("robots", self.robots, 1, MAX_ROBOTS)
        check_size(self.rows, self.cols, self.robots)
        for name in _SHARES:
            share = getattr(self, name) or 0
            if type(share) not in (int, float) or not 0 <= share <= MAX_SHARE:
                raise RicochetError(f"{name} is a share from 0 to {MAX_SHARE}, not {quote(share)}")
        if self.standard:
            self._check_standard()
        if self.no_traps and self.robots > 1:
            raise RicochetError("only a level with one robot can be made without traps")
        size = f"{self.rows} × {self.cols}"
        if self.cells > MAX_CELLS:
            raise RicochetError(
                f"a {size} board is past the limit for generating, {MAX_CELLS:,} cells (256 × 256)"
            )
        filled = sum(self.amount(share) for share in (self.density, self.stops, self.holes))
        inner_sides = 2 * self.cells - self.rows - self.cols
        if filled + self.robots + 1 > self.cells or self.amount(self.walls) > inner_sides:
            raise RicochetError(f"a {size} board has no room for all that is asked for")

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    @property
    def prunes(self) -> bool:
        """A density is a wish too, so it keeps its blocks."""
        return self.density is None and not self.keep_blocks and not self.standard

    def amount(self, share: float | None) -> int:
        return max(1, round(share * self.cells)) if share else 0

    def _check_standard(self) -> None:
        if (self.rows, self.cols) != (tiles.SIDE, tiles.SIDE):
            raise RicochetError(f"a standard board is 16 × 16, not {self.rows} × {self.cols}")
        if self.robots not in (4, 5):
            raise RicochetError(f"a standard deal has 4 or 5 robots, not {self.robots}")
        for name in _SHARES:
            if getattr(self, name):
                raise RicochetError(f"a standard board is laid from tiles, so it takes no {name}")


def require_whole(name: str, value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise RicochetError(
            f"{name} must be a whole number from {least} to {most:,}, not {quote(value)}"
        )
    return value


def _par_range(moves: object) -> tuple[int, int]:
    if isinstance(moves, range) and moves.step == 1:
        moves = (moves.start, moves.stop - 1)
    least, most = moves if isinstance(moves, tuple | list) and len(moves) == 2 else (moves, moves)
    least = require_whole("moves", least, 1, MAX_MOVES)
    most = MAX_MOVES if most is None else most
    return least, require_whole("the end of the range of moves", most, least, MAX_MOVES)
