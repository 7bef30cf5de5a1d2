"""The bodies of the API's requests and replies. Their JSON Schema is at /api/openapi.json."""

from __future__ import annotations

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from ricochet.errors import Limit
from ricochet.learn.trace import Outcome, Reason
from ricochet.puzzle import MAX_ROBOTS, Cell, Direction
from ricochet.result import Status
from ricochet.rules import Stopper
from ricochet.web.limits import MAX_MOVES, MAX_ROUTES, MAX_SIDE

View = Literal["play", "edit", "table", "learn"]
PuzzleSource = Annotated[
    dict[str, Any] | str, Field(description="A format-1 object, or any text of one puzzle.")
]
Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]
T = TypeVar("T")


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Step(Request):
    """A move. If it says where it ends, that is checked."""

    robot: str
    direction: Direction
    to: Cell | None = None


Steps = Annotated[list[Step], Field(max_length=MAX_MOVES)]


class PuzzleRequest(Request):
    puzzle: PuzzleSource


class PositionRequest(PuzzleRequest):
    played: Steps = []


class RoutesRequest(PuzzleRequest):
    count: int = Field(20, ge=1, le=MAX_ROUTES)


class ExportRequest(PuzzleRequest):
    to: Literal["grid", "json", "line", "array", "game-id", "svg"]
    route: Steps = Field([], description="Drawn on an SVG.")


class LayRequest(Request):
    tiles: str = Field(description="Four tile digits, clockwise from the top left.")
    previous: PuzzleSource | None = Field(None, description="Gives the robots and the rules.")


class GenerateRequest(Request):
    """What is left out takes the default of `ricochet generate`."""

    moves: tuple[int, int] = Field(description="The least and the greatest par.")
    rows: Side | None = None
    cols: Side | None = None
    robots: int | None = Field(None, ge=1, le=MAX_ROBOTS)
    standard: bool | None = None
    seed: int | None = None


class Refusal(BaseModel):
    error: str


class Table(BaseModel):
    """A board's standard tiles, and the symbol on each of its `targets`."""

    tiles: str
    symbols: list[str | None]


class Board(BaseModel):
    puzzle: dict[str, Any] = Field(description="A format-1 object that always has `targets`.")
    line: str
    table: Table | None


class Reading(BaseModel):
    board: Board = Field(description="The first puzzle.")
    lines: list[str] = Field(description="Every puzzle, in its one-line form.")
    warnings: list[str]


class Start(BaseModel):
    view: View
    lines: list[str]


class Tile(BaseModel):
    digit: str
    label: str
    board: Board = Field(description="Four of this tile.")


class Move(BaseModel):
    robot: str
    direction: Direction
    to: Cell


class Slide(Move):
    stopper: Stopper
    allowed: bool


class Position(BaseModel):
    route: list[Move]
    solved: bool
    slides: list[Slide] = Field(description="Each robot in each direction, from here.")


class Export(BaseModel):
    text: str


class Answer(BaseModel):
    """The result line for the position after `played`, and the robots that its route moves."""

    name: str | None
    status: Status
    moves: int | None
    route: list[Move] = Field([], description="Only if solved.")
    robots: list[str]
    limit: Limit | None = Field(None, description="Only at a limit, like `lower_bound`.")
    lower_bound: int | None = None
    states: int
    seconds: float


class Routes(BaseModel):
    routes: list[list[Move]]
    more: bool = Field(description="Whether there may be others.")


class Analysis(BaseModel):
    par: int
    shortest_routes: float = Field(description="Rounded past 2^53, and at most 1e308.")
    stops: list[Cell]
    traps: list[Cell]


class TracedSlide(BaseModel):
    moves: int
    start: Cell
    direction: Direction
    end: Cell
    stopper: Stopper
    outcome: Outcome


class Trace(BaseModel):
    slides: list[TracedSlide]
    moves: int
    route: list[Move]
    reason: Reason | None
    approaches: list[Direction]


class Progress(BaseModel):
    lower_bound: int
    states: int
    compiling: bool


class Event(BaseModel, Generic[T]):
    """One line of a search's reply. It has one key, and `progress` is never the last."""

    progress: Progress | None = None
    result: T | None = None
    error: str | None = None
