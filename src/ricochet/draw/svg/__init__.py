"""The board as an SVG picture."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ricochet.draw import scene
from ricochet.draw.svg import board, overview, pieces
from ricochet.draw.svg.footer import Footer
from ricochet.draw.svg.markup import CELL, PAPER, center, number, pair, safe, tag
from ricochet.draw.svg.route import RouteDrawing
from ricochet.puzzle import Cell, Puzzle
from ricochet.rules import RouteLike

_MAX_DETAILED_SIDE = 128
_MAX_DETAILED_MOVES = 5000
_NATURAL_SIDE = 1000  # A larger drawing is scaled down to this, and its lines and text grow.
_NARROWEST_FOOTER = 260
_FONTS = "Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif"


def to_svg(
    puzzle: Puzzle,
    route: RouteLike = (),
    *,
    labels: Mapping[Cell, object] | None = None,
    heat: Mapping[Cell, float] | None = None,
    marks: Iterable[Cell] = (),
    caption: str | None = None,
) -> str:
    """The board with the route's moves numbered on it, as a whole SVG document.

    A board over 128 cells a side, or a route over 5,000 moves, becomes a coarse map without
    numbers or labels.
    """
    legs = scene.legs_of(puzzle, route)
    looks = pieces.looks_of(puzzle, legs)
    heat, longest = heat or {}, max(puzzle.rows, puzzle.cols)
    summary = f"{puzzle.rows:,} × {puzzle.cols:,} board"
    summary += f", {len(legs):,} move{'s' * (len(legs) > 1)}" if legs else ""
    if longest <= _MAX_DETAILED_SIDE and len(legs) <= _MAX_DETAILED_MOVES:
        width, height = puzzle.cols * CELL, puzzle.rows * CELL
        zoom = max(1, longest * CELL / _NATURAL_SIDE)
        drawing = _detailed(puzzle, legs, looks, labels or {}, heat, marks, zoom)
    else:
        (width, height), zoom = overview.size_of(puzzle), 1
        drawing = overview.draw_overview(puzzle, legs, looks, heat, marks)
        caption = f"Overview of a {summary}\n{caption or ''}"

    footer_width = max(width / zoom, _NARROWEST_FOOTER)
    footer = Footer(footer_width)
    if len(looks) > 1:
        footer.add_robots(puzzle, looks, {robot for robot, _, _ in legs})
    if len(set(scene.heat_range(heat))) > 1:
        footer.add_heat_scale(heat)
    footer.add_caption(caption or "")
    below = f"translate({pair((0, height + 16 * zoom))}) scale({number(zoom)})"
    parts = [*drawing, tag("g", footer.parts, transform=below)]
    size = footer_width if footer.parts else width / zoom, height / zoom + footer.height
    return _document(f"{puzzle.name}: {summary}" if puzzle.name else summary, parts, size, zoom)


def _detailed(
    puzzle: Puzzle,
    legs: list[scene.Leg],
    looks: list[pieces.Look],
    labels: Mapping[Cell, object],
    heat: Mapping[Cell, float],
    marks: Iterable[Cell],
    zoom: float,
) -> Iterator[str]:
    goal = puzzle.goal
    occupied = {goal.cell, *(cell for _, cell in puzzle.robots)}
    growth = zoom**0.55  # Pieces and lines outgrow their cells, to stay visible on a large board.
    route = RouteDrawing(legs, looks, sorted(occupied), growth)
    yield from board.floor(puzzle)
    yield from board.heat_tiles(heat)
    yield from board.terrain(puzzle, heat)
    others = (
        pieces.star(pieces.goal_color(puzzle, looks, robot), center(cell), 11)
        for cell, robot in puzzle.targets
        if cell != goal.cell
    )
    yield tag("g", others, opacity=0.25 if legs else 0.75)
    yield from board.walls(puzzle)
    yield from board.coordinates(puzzle, zoom)
    yield from route.lines()
    color = pieces.goal_color(puzzle, looks, goal.robot)
    yield from pieces.goal(color, center(goal.cell), 17.5 * growth)
    for look, (_, cell) in zip(looks, puzzle.robots, strict=True):
        yield from pieces.robot(look, center(cell), (11 if cell == goal.cell else 15.5) * growth)
    yield from route.numbers()
    crowded = occupied | {end for _, _, end in legs} | {cell for cell, _ in puzzle.targets}
    on_board = {(r, c): text for (r, c), text in labels.items() if scene.has_cell(puzzle, (r, c))}
    yield from board.notes(puzzle, on_board, {(row, col) for row, col in marks}, crowded)


def _document(title: str, parts: list[str], size: tuple[float, float], zoom: float) -> str:
    """`size` is in pixels, without the margins. There are `zoom` units of drawing to a pixel."""
    width, height = size[0] + 60, size[1] + 60
    x, y = -36 * zoom, -34 * zoom
    paper = tag(
        "rect", x=x, y=y, width=width * zoom, height=height * zoom, rx=12 * zoom, fill=PAPER
    )
    lines = [tag("title", safe(title)), paper, *(part for part in parts if part)]
    document = tag(
        "svg",
        "\n" + "\n".join(lines) + "\n",
        xmlns="http://www.w3.org/2000/svg",
        width=round(width),
        height=round(height),
        viewBox=f"{pair((x, y))} {pair((width * zoom, height * zoom))}",
        role="img",
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
        font_family=_FONTS,
        text_anchor="middle",
    )
    return document + "\n"
