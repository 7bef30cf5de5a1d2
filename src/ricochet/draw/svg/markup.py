"""SVG elements, and the measures and colours that all parts of a picture share.

Pictures use no ids, styles or scripts, so any number of them can stand inline in one page.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from html import escape
from unicodedata import east_asian_width

from ricochet.errors import printable
from ricochet.puzzle import Cell

Point = tuple[float, float]

CELL = 48
PAPER = "#ffffff"
FLOOR = "#f0f6fb"
GRID = "#d9e5f0"
INK = "#27334a"
FAINT_INK = "#8391a7"
BLOCK_FILL = "#46556f"
MARK = "#b3164f"
HEAT = (
    *("#fff7c2", "#f3f3b0", "#e0efa9", "#c8e9a9", "#ade1ae", "#91d8b7"),
    *("#79cdc2", "#6cc0cd", "#6cb1d6", "#78a1da", "#8a91d8", "#9d82d0"),
)


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def tag(name: str, content: str | Iterable[str] = "", /, **attributes: str | float) -> str:
    """An element. `content` and the attributes are markup: users' text goes through `safe`."""
    listed = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    inside = "".join(content)
    return f"<{name}{listed}>{inside}</{name}>" if inside else f"<{name}{listed}/>"


def path(pieces: Iterable[str], /, **attributes: str | float) -> str:
    outline = "".join(pieces)
    return tag("path", d=outline, **attributes) if outline else ""


def safe(text: str) -> str:
    return escape(printable(text))


def label(text: str, at: Point, size: float, **attributes: str | float) -> str:
    """A text whose capitals are centred on `at` from top to bottom."""
    return tag("text", safe(text), x=at[0], y=at[1] + size * 0.355, font_size=size, **attributes)


def text_width(text: str, size: float) -> float:
    """An estimate on the generous side, since the font is the viewer's."""
    return size * sum(1 if east_asian_width(char) in "WF" else 0.58 for char in printable(text))


def center(cell: Cell) -> Point:
    return (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL


def pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


def square(cell: Cell, inset: int) -> str:
    side = CELL - 2 * inset
    return f"M{cell[1] * CELL + inset} {cell[0] * CELL + inset}h{side}v{side}h-{side}z"


def disc(at: Point, radius: float) -> str:
    arc = f"a{pair((radius, radius))} 0 1 0 "
    return (
        f"M{pair((at[0] - radius, at[1]))}{arc}{number(2 * radius)} 0{arc}{number(-2 * radius)} 0"
    )


def polygon(at: Point, radii: Iterable[float], turn: float = 0) -> str:
    """Corners at even angles and the given distances, the first one `turn` degrees from the top."""
    reach = list(radii)
    angles = (math.radians(turn + 360 * corner / len(reach)) for corner in range(len(reach)))
    corners = (
        pair((at[0] + radius * math.sin(angle), at[1] - radius * math.cos(angle)))
        for radius, angle in zip(reach, angles, strict=True)
    )
    return f"M{'L'.join(corners)}z"
