"""Robots and goals. Each robot has a colour, a shape, a letter and a pattern of dashes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ricochet.draw import scene
from ricochet.draw.svg.markup import INK, PAPER, Point, disc, label, number, path, polygon
from ricochet.puzzle import Puzzle

# Corners, their reach beside a disc of like size, and the turn of the first. No corners: a disc.
_SHAPES = (
    *((0, 1.0, 0), (4, 1.2, 45), (4, 1.2, 0), (6, 1.07, 30)),
    *((5, 1.1, 0), (3, 1.4, 0), (3, 1.4, 180), (5, 1.1, 180)),
)
# Dashes and gaps, in widths of the line. Round caps add one width to each dash.
_DASHES = (
    *((), (2, 2), (0, 1.7), (3, 1.8, 0, 1.8), (5, 2)),
    *((3, 1.7, 0, 1.7, 0, 1.7), (0, 1.5, 0, 3), (0.8, 3)),
)


class Look(NamedTuple):
    color: str
    letter: str
    shape: int
    line_style: int

    def outline(self, at: Point, radius: float) -> str:
        corners, reach, turn = _SHAPES[self.shape]
        return polygon(at, [radius * reach] * corners, turn) if corners else disc(at, radius)

    def stroke(self, width: float) -> dict[str, str | float]:
        attributes: dict[str, str | float] = {"stroke": self.color, "stroke_width": width}
        if dashes := _DASHES[self.line_style]:
            attributes["stroke_dasharray"] = " ".join(number(d * width + 0.01) for d in dashes)
        return attributes


def looks_of(puzzle: Puzzle, legs: list[scene.Leg]) -> list[Look]:
    colors = [scene.COLORS[name][0] for name in scene.colors_of(puzzle)]
    traits = colors, scene.letters_of(puzzle), range(len(colors))
    return [Look(*look) for look in zip(*traits, scene.line_styles_of(puzzle, legs), strict=True)]


def robot(look: Look, at: Point, radius: float) -> Iterator[str]:
    body = look.outline(at, radius * 0.86)
    shadow = look.outline((at[0], at[1] + radius * 0.13), radius * 0.86)
    yield path(shadow, fill=INK, stroke=INK, stroke_width=radius * 0.6, opacity=0.2)
    yield path(body, stroke=PAPER, stroke_width=radius * 0.52)
    yield path(body, fill=look.color, stroke=look.color, stroke_width=radius * 0.28)
    yield label(look.letter, at, radius * 1.1, fill=PAPER, font_weight=700)


def goal(color: str, at: Point, radius: float) -> Iterator[str]:
    yield path(disc(at, radius), fill=PAPER, stroke=color, stroke_width=radius * 0.15)
    yield star(color, at, radius * 0.62)


def star(color: str, at: Point, radius: float) -> str:
    outline = polygon(at, [radius, radius * 0.46] * 5)
    return path(outline, fill=color, stroke=color, stroke_width=radius * 0.16)


def goal_color(puzzle: Puzzle, looks: list[Look], name: str | None) -> str:
    """A goal has the colour of its robot, who may be sitting this game out."""
    colors = {robot.name: look.color for robot, look in zip(puzzle.robots, looks, strict=True)}
    if name is None:
        return looks[0].color if len(looks) == 1 else INK
    return colors.get(name) or scene.COLORS.get(name.lower(), (INK,))[0]
