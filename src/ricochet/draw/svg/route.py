"""A route as arrows. A move's number stands where it stops or, if that is crowded, on its way."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ricochet.draw import scene
from ricochet.draw.svg.lanes import LANE_WIDTH, lanes_of
from ricochet.draw.svg.markup import CELL, PAPER, Point, center, label, pair, path, tag
from ricochet.draw.svg.pieces import Look
from ricochet.puzzle import Cell

_MAX_NUMBERS = 150
_MAX_NEIGHBOURS = 24  # Among more lines than this, a number finds no clear place anyway.
_NUMBER_STEPS = (1, 2, 5, 10, 20, 50)

Spot = tuple[Point, float]  # A centre and a radius that something covers.


@dataclass
class _Arrow:
    look: Look
    start: Point
    end: Point
    step: Point  # A unit vector.
    link: Point | None = None  # Where the robot comes from, if not from this arrow's lane.
    gap: float = 0  # Between its tip and its end, to leave room for a number or a piece.
    piece: Point | None = None  # The goal or the robot's start on which it ends.
    number_at: Point | None = None

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    def before_tip(self, distance: float) -> Point:
        return _ahead(self.end, self.step, -min(self.length, self.gap + distance))

    def distance(self, point: Point) -> float:
        ends = zip(point, self.start, self.end, strict=True)
        return math.hypot(*(max(0, min(a, b) - value, value - max(a, b)) for value, a, b in ends))


class RouteDrawing:
    """`lines` go under the goal and the robots, which stand on `pieces`; `numbers` go on top."""

    def __init__(
        self, legs: list[scene.Leg], looks: list[Look], pieces: list[Cell], growth: float
    ) -> None:
        lanes = lanes_of(legs)
        busy = max(lanes, default=0) > LANE_WIDTH / 2  # Three lanes or more need a finer pen.
        self._arrows = _arrows(legs, lanes, looks)
        self._width = (3 if busy else 4) * min(growth, 2)
        self._radius = (9 if busy else 10.5) * growth
        self._taken: list[Spot] = [(center(cell), 18.5 * growth) for cell in pieces]
        for arrow, (_, _, end) in zip(self._arrows, legs, strict=True):
            if end in pieces:
                arrow.gap, arrow.piece = min(19.5 * growth, arrow.length / 2), center(end)
        every = next(step for step in _NUMBER_STEPS if len(legs) <= step * _MAX_NUMBERS)
        self._sparse = every > 1
        numbered = [
            arrow
            for number, arrow in enumerate(self._arrows, 1)
            if number % every == 0 or number in (1, len(legs))
        ]
        numbered.sort(key=lambda arrow: arrow.length)  # Short arrows have least choice.
        crowded = [arrow for arrow in numbered if not self._number_at_stop(arrow)]
        self._taken += [(arrow.before_tip(5), 7) for arrow in numbered]
        for arrow in crowded:
            self._number_on_the_way(arrow)

    def lines(self) -> Iterator[str]:
        width = self._width
        for arrow in self._arrows:
            neck = arrow.before_tip(width * 2.4)
            if not self._sparse:  # A pale edge shows which line passes over which.
                inner = _ahead(arrow.start, arrow.step, min(2 * width, arrow.length / 4))
                edge = f"M{pair(inner)}L{pair(neck)}"
                yield path(edge, stroke=PAPER, stroke_width=width + 3.5, stroke_linecap="butt")
            corners = dict.fromkeys([arrow.link or arrow.start, arrow.start, neck])
            yield path("M" + "L".join(map(pair, corners)), **arrow.look.stroke(width))
        for look in dict.fromkeys(arrow.look for arrow in self._arrows):
            heads = (self._head(arrow) for arrow in self._arrows if arrow.look == look)
            yield path(heads, fill=look.color, stroke=look.color, stroke_width=width / 2)

    def numbers(self) -> Iterator[str]:
        for number, arrow in enumerate(self._arrows, 1):
            if (at := arrow.number_at) is not None:
                outline, digits = arrow.look.outline(at, self._radius), str(number)
                badge = path(outline, fill=arrow.look.color, stroke=PAPER, stroke_width=1.5)
                size = self._radius * (1.3, 1.12, 0.86, 0.66)[len(digits) - 1]
                yield tag("g", [badge, label(digits, at, size, fill=PAPER)], font_weight=700)

    def _head(self, arrow: _Arrow) -> str:
        tip, neck = arrow.before_tip(0), arrow.before_tip(self._width * 2.6)
        left, right = (_ahead(neck, arrow.step[::-1], side * self._width) for side in (-1.3, 1.3))
        return f"M{pair(tip)}L{pair(left)}L{pair(right)}z"

    def _number_at_stop(self, arrow: _Arrow) -> bool:
        too_short = arrow.length < 2 * self._radius + 8 and not self._sparse
        if too_short or _hidden(arrow.end, self._radius, self._taken) > 0:
            return False
        arrow.gap = self._radius + 2
        self._place(arrow, arrow.end)
        return True

    def _number_on_the_way(self, arrow: _Arrow) -> None:
        """On the rim of the piece where it ends, on it or beside it: wherever it hides least."""
        radius, aside = self._radius, arrow.step[::-1]
        near = [spot for spot in self._taken if arrow.distance(spot[0]) < 3 * radius + CELL]
        rim = []
        if arrow.piece is not None:
            corners = ((1, -1), (-1, -1), (1, 1), (-1, 1))
            rim = [_ahead(arrow.piece, corner, 1.6 * radius) for corner in corners]
        reach = 14 * radius + CELL
        close = (a for a in self._arrows if a is not arrow and a.distance(arrow.end) < reach)
        others = [] if self._sparse else list(islice(close, _MAX_NEIGHBOURS))

        def cost(at: Point) -> float:
            crossed = sum(max(0, radius + 2 - other.distance(at)) for other in others)
            if at in rim:
                return crossed + 3 * _hidden(at, radius, [s for s in near if s[0] != arrow.piece])
            detour = 6 * bool(rim) + arrow.distance(at) / 2 + math.dist(at, arrow.end) / 50
            return 3 * _hidden(at, radius, near) + crossed + detour

        places = (
            _ahead(arrow.before_tip(step * radius / 2), aside, side * (radius + self._width + 3))
            for step in range(1, 25)
            for side in (0, -1, 1)
        )
        self._place(arrow, min([*rim, *places], key=cost))

    def _place(self, arrow: _Arrow, at: Point) -> None:
        arrow.number_at = at
        self._taken.append((at, self._radius))


def _arrows(legs: list[scene.Leg], lanes: list[float], looks: list[Look]) -> list[_Arrow]:
    arrows = []
    latest: dict[int, _Arrow] = {}
    for (robot, start, end), lane in zip(legs, lanes, strict=True):
        down, right = scene.heading(start, end)
        first, last = (_ahead(center(cell), (abs(down), abs(right)), lane) for cell in (start, end))
        arrow = _Arrow(looks[robot], first, last, (right, down))
        before = latest.get(robot)
        if before is not None and bool(before.step[0]) != bool(right):  # Their lanes meet.
            corner = (before.end[0], first[1]) if right else (first[0], before.end[1])
            before.end = arrow.start = corner
        else:
            arrow.link = center(start) if before is None else before.end
        latest[robot] = arrow
        arrows.append(arrow)
    return arrows


def _hidden(at: Point, radius: float, spots: list[Spot]) -> float:
    return sum(max(0, radius + size - math.dist(at, spot)) for spot, size in spots)


def _ahead(point: Point, step: Point, distance: float) -> Point:
    return point[0] + step[0] * distance, point[1] + step[1] * distance
