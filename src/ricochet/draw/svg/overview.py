"""A board or a route too large to draw in detail, as a map whose size is bounded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from ricochet.draw import scene
from ricochet.draw.svg import pieces
from ricochet.draw.svg.markup import BLOCK_FILL, FLOOR, HEAT, INK, MARK, Point, path, tag
from ricochet.puzzle import BLOCK, HOLE, Cell, Puzzle

_SIDE = 800
_THINNEST = 48
_PATCH = 8  # The side of one patch of terrain or heat.
_DOT = 2  # Route lines snap to a grid this fine, so that a long route repeats itself.
_SAMPLES = 32  # Cells of a patch that are looked at.
_OBSTACLES = bytes(bool(byte & (BLOCK | HOLE)) for byte in range(256))


def size_of(puzzle: Puzzle) -> tuple[int, int]:
    """The map's width and height. A very thin board is stretched."""
    longest = max(puzzle.rows, puzzle.cols)
    width, height = (
        max(_THINNEST, side * _SIDE // longest // _PATCH * _PATCH)
        for side in (puzzle.cols, puzzle.rows)
    )
    return width, height


def draw_overview(
    puzzle: Puzzle,
    legs: list[scene.Leg],
    looks: list[pieces.Look],
    heat: Mapping[Cell, float],
    marks: Iterable[Cell],
) -> Iterator[str]:
    width, height = size_of(puzzle)

    def place(cell: Cell) -> Point:
        return (cell[1] + 0.5) * width / puzzle.cols, (cell[0] + 0.5) * height / puzzle.rows

    def snap(cell: Cell, grid: int) -> Cell:
        x, y = place(cell)
        return int(x // grid) * grid, int(y // grid) * grid

    yield tag("rect", width=width, height=height, fill=FLOOR)
    yield from _terrain(puzzle, width, height)
    low, high = scene.heat_range(heat)
    shades = {snap(cell, _PATCH): scene.shade(heat[cell], low, high, len(HEAT)) for cell in heat}
    for shade, color in enumerate(HEAT):
        patches = (corner for corner in shades if shades[corner] == shade)
        yield path((f"M{x} {y}h{_PATCH}v{_PATCH}h-{_PATCH}z" for x, y in patches), fill=color)
    marked = sorted({snap(cell, _PATCH) for cell in marks})
    yield path((f"M{x + 2} {y + 2}l4 4m0-4l-4 4" for x, y in marked), stroke=MARK)
    yield tag("rect", width=width, height=height, rx=2, stroke=INK, stroke_width=3)
    for robot, look in enumerate(looks):
        lines = {(snap(start, _DOT), snap(end, _DOT)) for who, start, end in legs if who == robot}
        stroke = look.stroke(2.4 if len(lines) < 1000 else 1)
        yield path(_merged(lines), transform="translate(1 1)", **stroke)
    color = pieces.goal_color(puzzle, looks, puzzle.goal.robot)
    yield from pieces.goal(color, place(puzzle.goal.cell), 12)
    for look, (_, cell) in zip(looks, puzzle.robots, strict=True):
        yield from pieces.robot(look, place(cell), 11)


def _terrain(puzzle: Puzzle, width: int, height: int) -> Iterator[str]:
    """Patches that are darker where more of their cells are blocks or holes."""
    across, down = min(puzzle.cols, width // _PATCH), min(puzzle.rows, height // _PATCH)
    runs = defaultdict(list)
    for y in range(down):
        top, bottom = y * puzzle.rows // down, (y + 1) * puzzle.rows // down
        levels = []
        for x in range(across):
            left, right = x * puzzle.cols // across, (x + 1) * puzzle.cols // across
            span = min(right - left, _SAMPLES)
            starts = (row * puzzle.cols + left for row in range(top, min(bottom, top + 4)))
            sample = b"".join(puzzle.terrain[start : start + span] for start in starts)
            levels.append(round(8 * sample.translate(_OBSTACLES).count(1) / len(sample)))
        x = 0
        for level, run in groupby(levels):
            length = len(list(run))
            runs[level].append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    patches = (path(runs[level], opacity=level / 12) for level in range(1, 9))
    scale = f"scale({width / across:.5f} {height / down:.5f})"
    yield tag("g", patches, fill=BLOCK_FILL, transform=scale)


def _merged(lines: set[tuple[Cell, Cell]]) -> Iterator[str]:
    """The lines as outlines, with those that overlap made one."""
    spans = defaultdict(list)
    for line in lines:
        (x1, y1), (x2, y2) = sorted(line)
        spans[("H", y1) if y1 == y2 else ("V", x1)].append((x1, x2) if y1 == y2 else (y1, y2))
    for (axis, fixed), found in sorted(spans.items()):
        joined: list[list[int]] = []
        for low, high in sorted(found):
            if joined and low <= joined[-1][1]:
                joined[-1][1] = max(joined[-1][1], high)
            else:
                joined.append([low, high])
        for low, high in joined:
            yield f"M{low} {fixed}H{high}" if axis == "H" else f"M{fixed} {low}V{high}"
