"""The JSON API. Each endpoint is a thin call of the library."""

from __future__ import annotations

import sys
from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from starlette.concurrency import run_in_threadpool

from ricochet import design, draw, formats, learn, rules, tiles
from ricochet.design.analysis import analyze_level
from ricochet.design.level_search import KERNEL
from ricochet.errors import LimitError, PuzzleError
from ricochet.formats.encoding import decode
from ricochet.puzzle import DIRECTIONS
from ricochet.search import coach
from ricochet.search.budget import SearchOptions
from ricochet.search.engines import kernel_for
from ricochet.search.routes import shortest_routes
from ricochet.web import boards, models
from ricochet.web.limits import MAX_LISTED_MOVES
from ricochet.web.searches import Searches, Stream

router = APIRouter(prefix="/api", responses={"4XX": {"model": models.Refusal}})
_BYTES = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}


async def _searches(request: Request) -> Searches:
    searches: Searches = request.app.state.searches
    return searches


Running = Annotated[Searches, Depends(_searches)]


def _streams(result: type) -> dict[str, Any]:
    """How a search's reply is documented."""
    return {"response_class": Stream, "responses": {200: {"model": models.Event[result]}}}  # type: ignore[valid-type]


@router.get("/start")
async def start(request: Request) -> models.Start:
    """The view and the puzzles that the server was started with."""
    opening: models.Start = request.app.state.start
    return opening


@router.post("/read", openapi_extra={"requestBody": _BYTES})
async def read(request: Request) -> models.Reading:
    """Read the body as the command would read a file: any format, any encoding."""
    body = await request.body()
    return await run_in_threadpool(lambda: boards.read(decode(body)))


@router.post("/export")
def export(request: models.ExportRequest) -> models.Export:
    """Write a puzzle in a format that can hold it, or draw it."""
    puzzle = boards.puzzle_from(request.puzzle)
    if request.to == "svg":
        return models.Export(text=draw.to_svg(puzzle, _route(request.route)))
    return models.Export(text=formats.convert(puzzle, request.to))


@router.get("/tiles")
@cache
def list_tiles() -> list[models.Tile]:
    """The board game's 16 tiles."""
    return [
        models.Tile(digit=digit, label=label, board=boards.describe(boards.lay(digit * 4)))
        for digit, label in zip(tiles.DIGITS, tiles.LABELS, strict=True)
    ]


@router.post("/lay")
def lay(request: models.LayRequest) -> models.Board:
    """Make a board of four tiles."""
    previous = None if request.previous is None else boards.puzzle_from(request.previous)
    return boards.describe(boards.lay(request.tiles, previous))


@router.post("/play")
def play(request: models.PositionRequest) -> models.Position:
    """Replay moves, and say where each next move would end."""
    puzzle = boards.puzzle_from(request.puzzle)
    route, position, solved = rules.replay(puzzle, _route(request.played))
    slides = []
    for robot, (name, _) in enumerate(puzzle.robots):
        for direction in DIRECTIONS:
            (to, stopper), after = rules.try_move(puzzle, position, robot, direction)
            allowed = after is not None
            slides.append(
                models.Slide(
                    robot=name, direction=direction, to=to, stopper=stopper, allowed=allowed
                )
            )
    return models.Position(route=_moves(route), solved=solved, slides=slides)


@router.post("/solve", **_streams(models.Answer))
def solve(request: models.PositionRequest, searches: Running) -> Stream:
    """Find a shortest route from the position after `played`."""
    puzzle = boards.puzzle_from(request.puzzle)
    played = rules.replay(puzzle, _route(request.played)).route

    def work(options: SearchOptions) -> models.Answer:
        hint = coach.hint(puzzle, played, **options)
        return models.Answer(**hint.result.to_dict(), robots=list(hint.robots))

    return Stream(searches, work, kernel_for(puzzle))


@router.post("/routes", **_streams(models.Routes))
def routes(request: models.RoutesRequest, searches: Running) -> Stream:
    """List the first `count` shortest routes, or as many as the limits allow."""
    puzzle = boards.puzzle_from(request.puzzle)

    def work(options: SearchOptions) -> models.Routes:
        found: list[list[models.Move]] = []
        try:
            for route in shortest_routes(puzzle, **options):
                if len(found) == request.count or len(found) * len(route) > MAX_LISTED_MOVES:
                    return models.Routes(routes=found, more=True)
                found.append(_moves(route))
        except LimitError:
            return models.Routes(routes=found, more=True)
        return models.Routes(routes=found, more=False)

    return Stream(searches, work, kernel_for(puzzle))


@router.post("/analyze", **_streams(models.Analysis))
def analyze(request: models.PuzzleRequest, searches: Running) -> Stream:
    """Find a one-robot level's stops and traps."""
    puzzle = boards.puzzle_from(request.puzzle)
    if len(puzzle.robots) > 1:
        raise PuzzleError(f"traps are for one robot, and this puzzle has {len(puzzle.robots)}")

    def work(options: SearchOptions) -> models.Analysis:
        level = analyze_level(puzzle, fixes=False, **options)
        return models.Analysis(
            par=level.par,
            shortest_routes=min(level.shortest_routes, sys.float_info.max),
            stops=list(level.stops),
            traps=list(level.traps),
        )

    return Stream(searches, work, None)


@router.post("/explain", **_streams(models.Trace))
def explain(request: models.PuzzleRequest, searches: Running) -> Stream:
    """Trace the breadth-first search of a one-robot puzzle, slide by slide."""
    trace = learn.explain(boards.puzzle_from(request.puzzle))

    def work(options: SearchOptions) -> models.Trace:
        conclusion = trace.conclusion(**options)
        return models.Trace(
            slides=[models.TracedSlide(**slide._asdict()) for slide in trace.slides()],
            moves=conclusion.moves,
            route=_moves(conclusion.route),
            reason=conclusion.reason,
            approaches=list(conclusion.approaches),
        )

    return Stream(searches, work, None)


@router.post("/generate", **_streams(models.Board))
def generate(request: models.GenerateRequest, searches: Running) -> Stream:
    """Make one level, or one deal of the board game, whose par is in a range."""
    wishes = request.model_dump(exclude_none=True)

    def work(options: SearchOptions) -> models.Board:
        wishes.update(options)
        puzzle = next(design.generate(**wishes))
        return boards.describe(replace(puzzle, name=None))

    return Stream(searches, work, KERNEL)


def _route(steps: list[models.Step]) -> rules.RouteLike:
    return [(step.robot, step.direction, step.to) for step in steps]


def _moves(route: rules.Route) -> list[models.Move]:
    return [models.Move(**move._asdict()) for move in route]
