"""A puzzle, a route and overlays as terminal text or as an SVG picture.

Both functions take the same overlays:

- `labels`: a short text for some cells, such as their distances;
- `heat`: a number for some cells, shown as a colour from the lowest to the highest;
- `marks`: cells to cross out, such as traps;
- `caption`: a text under the board.
"""

from typing import TYPE_CHECKING

from ricochet.draw.text import to_text

if TYPE_CHECKING:
    from ricochet.draw.svg import to_svg

__all__ = ["to_svg", "to_text"]


def __getattr__(name: str) -> object:
    if name != "to_svg":
        raise AttributeError(f"module 'ricochet.draw' has no attribute {name!r}")
    from ricochet.draw.svg import to_svg  # Late, to keep the command's start quick.

    return to_svg
