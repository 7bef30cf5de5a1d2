"""The board cell by cell: its terrain, and the overlays that lie on it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from ricochet.draw import scene
from ricochet.draw.svg.markup import (
    BLOCK_FILL,
    CELL,
    FAINT_INK,
    FLOOR,
    GRID,
    HEAT,
    INK,
    MARK,
    center,
    label,
    pair,
    path,
    polygon,
    square,
    tag,
    text_width,
)
from ricochet.puzzle import BLOCK, HOLE, Cell, Puzzle

_SAND, _GRIT = "#f6e3b8", "#9a6f1e"
_HOLE_RIM, _HOLE_DEPTH = "#8fb8de", "#0f2a52"
_HOLE_EDGE = (21, 17, 22, 18, 20, 16.5, 22, 17.5, 20, 17, 22, 18, 19, 16.5)  # Broken ice.


def floor(puzzle: Puzzle) -> Iterator[str]:
    width, height = puzzle.cols * CELL, puzzle.rows * CELL
    yield tag("rect", width=width, height=height, fill=FLOOR)
    across = (f"M0 {y}h{width}" for y in range(CELL, height, CELL))
    down = (f"M{x} 0v{height}" for x in range(CELL, width, CELL))
    yield path([*across, *down], stroke=GRID, stroke_width=1.2)


def heat_tiles(heat: Mapping[Cell, float]) -> Iterator[str]:
    low, high = scene.heat_range(heat)
    cells_of = defaultdict(list)
    for cell, value in heat.items():
        cells_of[scene.shade(value, low, high, len(HEAT))].append(cell)
    for shade, cells in sorted(cells_of.items()):
        yield _tiles(cells, HEAT[shade], inset=2)


def terrain(puzzle: Puzzle, heated: Mapping[Cell, float]) -> Iterator[str]:
    stops, blocks, holes = puzzle.stops, puzzle.blocks, [center(cell) for cell in puzzle.holes]
    yield _tiles((cell for cell in stops if cell not in heated), _SAND, inset=2)
    grit = (f"M{col * CELL + 9} {row * CELL + 9}h30v30h-30z" for row, col in stops)
    yield path(grit, stroke=_GRIT, stroke_width=3, stroke_dasharray="0.01 7.49")
    yield path((polygon(at, _HOLE_EDGE, 12) for at in holes), fill=_HOLE_RIM)
    depths = (polygon((x, y + 2), [reach * 0.8 for reach in _HOLE_EDGE], 12) for x, y in holes)
    yield path(depths, fill=_HOLE_DEPTH)
    yield _tiles(blocks, INK, inset=3)
    tops = (f"M{col * CELL + 8} {row * CELL + 8}h32v28h-32z" for row, col in blocks)
    yield path(tops, fill=BLOCK_FILL, stroke=BLOCK_FILL, stroke_width=10)


def walls(puzzle: Puzzle) -> Iterator[str]:
    lines = (
        f"M{(col + 1) * CELL} {(row + 1) * CELL}{'v' if side == 'right' else 'h'}-{CELL}"
        for row, col, side in puzzle.walls
    )
    yield path(lines, stroke=INK, stroke_width=6)
    width, height = puzzle.cols * CELL + 4, puzzle.rows * CELL + 4
    yield tag("rect", x=-2, y=-2, width=width, height=height, rx=5, stroke=INK, stroke_width=6)


def coordinates(puzzle: Puzzle, zoom: float) -> Iterator[str]:
    step = 1 if zoom < 1.4 else 5
    size, offset = 12 * zoom, -5 - 12 * zoom
    places = [(col, (center((0, col))[0], offset)) for col in range(0, puzzle.cols, step)]
    places += [(row, (offset - 2, center((row, 0))[1])) for row in range(0, puzzle.rows, step)]
    yield tag("g", (label(str(index), at, size) for index, at in places), fill=FAINT_INK)


def notes(
    puzzle: Puzzle, labels: Mapping[Cell, object], marks: set[Cell], crowded: set[Cell]
) -> Iterator[str]:
    """Crosses and labels. They move to a corner of a cell that holds something else."""
    crosses, texts = [], []
    for cell in sorted(marks):
        x, y = center(cell)
        arm = 9
        if cell in labels or cell in crowded:
            x, y, arm = x + 14, y - 14, 4
        crosses.append(f"M{pair((x - arm, y - arm))}l{2 * arm} {2 * arm}m0-{2 * arm}")
        crosses.append(f"l-{2 * arm} {2 * arm}")
    for cell, value in labels.items():
        text, (x, y) = scene.shorten(str(value), 8), center(cell)
        size = min(18, 38 / max(1, text_width(text, 1)))
        if cell not in crowded and puzzle.terrain[cell[0] * puzzle.cols + cell[1]] & (BLOCK | HOLE):
            texts.append(label(text, (x, y - 1), min(size, 14), fill=GRID, font_weight=400))
            continue
        if cell in crowded:
            x, y, size = x + 14, y + 15, min(size, 12)
            width = text_width(text, size) + 6
            box = {"x": x - width / 2, "y": y - 8, "width": width, "height": 16}
            texts.append(tag("rect", rx=8, fill=FLOOR, **box))
        texts.append(label(text, (x, y), size))
    yield path(crosses, stroke=MARK, stroke_width=3.5)
    yield tag("g", texts, fill=INK, font_weight=600)


def _tiles(cells: Iterable[Cell], color: str, inset: int) -> str:
    """Rounded squares. A stroke with round joins takes less markup than arcs."""
    squares = (square(cell, inset + 5) for cell in cells)
    return path(squares, fill=color, stroke=color, stroke_width=10)
