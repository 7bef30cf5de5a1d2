"""The shapes that pictures are made of, and their outlines. A cell is 100 units wide.

A shape is an SVG element in JsonML, `(tag, attributes, *children)`, so it is JSON as it stands.
Its class is its role, and it has one colour, so that a style sheet can recolour it with `color`.
There are no ids, styles or scripts, so any number of pictures can stand inline in one page.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any
from unicodedata import east_asian_width

from ricochet.errors import printable

Shape = tuple[Any, ...]
Point = tuple[float, float]  # x and y, where a cell is a row and a column.

CELL = 100
_OWN_COLOR = "currentColor"


def shape(tag: str, role: str, /, *children: Shape | str, **attributes: str | float) -> Shape:
    """`stroke_width` stands for "stroke-width". Empty attributes and children are left out."""
    named = {
        key.replace("_", "-"): value if isinstance(value, str) else number(value)
        for key, value in {"class": role, **attributes}.items()
        if value != ""
    }
    return (tag, named, *filter(None, children))


def group(role: str, shapes: Iterable[Shape], **attributes: str | float) -> Shape:
    return shape("g", role, *shapes, **attributes)


def placed(shapes: Iterable[Shape], at: Point, scale: float = 1, role: str = "") -> Shape:
    scaled = f" scale({scale:.5g})" * (scale != 1)
    return group(role, shapes, transform=f"translate({pair(at)}){scaled}")


def area(
    role: str, outline: Iterable[str], color: str, rounding: float = 0, **attributes: str | float
) -> Shape:
    """A filled outline, grown by `rounding`: a round join takes less markup than four arcs."""
    if rounding:
        return line(role, outline, color, 2 * rounding, fill=_OWN_COLOR, **attributes)
    return _path(role, outline, color=color, fill=_OWN_COLOR, **attributes)


def line(
    role: str, outline: Iterable[str], color: str, width: float, **attributes: str | float
) -> Shape:
    return _path(role, outline, color=color, stroke=_OWN_COLOR, stroke_width=width, **attributes)


def label(
    role: str, text: str, at: Point, size: float, color: str, anchor: str = "", weight: int = 700
) -> Shape:
    """A text whose capitals are centred on `at` from top to bottom."""
    return shape(
        "text",
        role,
        printable(text),
        x=at[0],
        y=at[1] + size * 0.355,
        color=color,
        fill=_OWN_COLOR,
        font_size=size,
        font_weight=weight,
        text_anchor=anchor,
    )


def text_width(text: str, size: float) -> float:
    """An estimate on the generous side, since the font is the viewer's."""
    return size * sum(1 if east_asian_width(char) in "WF" else 0.58 for char in printable(text))


def center(cell: tuple[float, float]) -> Point:
    return (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


def stamps(cells: Iterable[tuple[int, int]], outline: str) -> str:
    """A relative outline at the centre of each cell. One path a kind keeps large boards light."""
    half = CELL // 2
    return "".join([f"M{col * CELL + half} {row * CELL + half}{outline}" for row, col in cells])


def box(x: float, y: float, width: float, height: float) -> str:
    """Relative, like `disc`: from the origin at the start of a path, or from a stamp's centre."""
    return f"m{pair((x, y))}h{number(width)}v{number(height)}h{number(-width)}z"


def disc(radius: float, x: float = 0, y: float = 0) -> str:
    arc = f"a{pair((radius, radius))} 0 1 0 "
    return f"m{pair((x - radius, y))}{arc}{number(2 * radius)} 0{arc}{number(-2 * radius)} 0z"


def polyline(points: Iterable[Point]) -> str:
    return "M" + "L".join(map(pair, points))


def polygon(radii: Sequence[float], turn: float = 0) -> str:
    """Corners at even angles round the origin, the first one `turn` degrees from the top."""
    angles = (math.radians(turn + 360 * corner / len(radii)) for corner in range(len(radii)))
    corners = zip(radii, angles, strict=True)
    return polyline((reach * math.sin(at), -reach * math.cos(at)) for reach, at in corners) + "z"


def _path(role: str, outline: Iterable[str], **attributes: str | float) -> Shape:
    drawn = outline if isinstance(outline, str) else "".join(outline)
    return shape("path", role, d=drawn, **attributes) if drawn else ()
