"""A route as numbered arrows. Moves that share a row or a column run in lanes side by side."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ricochet.draw import scene
from ricochet.draw.svg.markup import CELL, PAPER, Point, center, label, pair, path, tag
from ricochet.draw.svg.pieces import Look
from ricochet.puzzle import Cell

_LANE_WIDTH = 13
_ALL_LANES_WIDTH = 32
_BEND = 7
_PIECE_RADIUS = 20
_MAX_NUMBERS = 150


@dataclass
class _Arrow:
    robot: int
    start: Point
    end: Point
    step: Point  # A unit vector.
    link: str = ""  # The outline from its end to the robot's next arrow.

    def at(self, distance: float) -> Point:
        return _ahead(self.start, self.step, distance)

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)


def draw_route(
    legs: list[scene.Leg], looks: list[Look], goal: Cell, pieces: Iterable[Cell], zoom: float
) -> tuple[list[str], list[str]]:
    """The arrows, which go under the robots, and their numbers, which go over them."""
    arrows = _arrows(legs, goal)
    width = 4 * min(zoom, 2)
    under = []
    for arrow in arrows:
        look = looks[arrow.robot]
        head = min(width * 2.9, arrow.length)
        neck = arrow.at(arrow.length - head)
        shaft = f"M{pair(arrow.start)}L{pair(neck)}"
        if len(arrows) <= _MAX_NUMBERS:  # A pale edge shows which line passes over which.
            under.append(path(shaft, stroke=PAPER, stroke_width=width + 4, stroke_linecap="butt"))
        under.append(path([shaft, arrow.link], **look.stroke(width)))
    for robot, look in enumerate(looks):
        heads = (_head(arrow, width) for arrow in arrows if arrow.robot == robot)
        under.append(path(heads, fill=look.color, stroke=look.color, stroke_width=width / 2))
    return under, list(_numbers(arrows, looks, [center(cell) for cell in pieces], zoom))


def lanes_of(legs: list[scene.Leg]) -> list[float]:
    """How far each move runs beside the middle of its row or column."""
    spans = defaultdict(list)
    for index, (_, start, end) in enumerate(legs):
        along = int(start[0] == end[0])
        low, high = sorted((start[along], end[along]))
        spans[along, start[1 - along]].append((low, high, index))
    offsets = [0.0] * len(legs)
    for line in spans.values():
        for group in _overlapping(sorted(line)):
            count = max(group.values()) + 1
            gap = min(_LANE_WIDTH, _ALL_LANES_WIDTH / max(1, count - 1))
            for index, lane in group.items():
                offsets[index] = (lane - (count - 1) / 2) * gap
    return offsets


def _overlapping(spans: list[tuple[int, int, int]]) -> Iterator[dict[int, int]]:
    """Each run of spans that touch, as the lane of each: the first that is free."""
    group: dict[int, int] = {}
    busy_until: list[int] = []
    for low, high, index in spans:
        if group and low > max(busy_until):
            yield group
            group, busy_until = {}, []
        lane = next((i for i, end in enumerate(busy_until) if end < low), len(busy_until))
        busy_until[lane : lane + 1] = [high]
        group[index] = lane
    yield group


def _arrows(legs: list[scene.Leg], goal: Cell) -> list[_Arrow]:
    arrows = []
    latest: dict[int, _Arrow] = {}
    for (robot, start, end), lane in zip(legs, lanes_of(legs), strict=True):
        down, right = scene.heading(start, end)
        aside = (abs(down), abs(right))
        ends = (_ahead(center(cell), aside, lane) for cell in (start, end))
        arrow = _Arrow(robot, next(ends), next(ends), (right, down))
        if robot in latest:
            _join(latest[robot], arrow)
        else:
            arrow.start = arrow.at(_PIECE_RADIUS - 6)
        latest[robot] = arrow
        arrows.append(arrow)
    if legs and legs[-1][2] == goal:
        arrows[-1].end = arrows[-1].at(max(4, arrows[-1].length - _PIECE_RADIUS))
    return arrows


def _join(before: _Arrow, after: _Arrow) -> None:
    """Bend one arrow into the next, where their lanes meet."""
    if before.step[0] * after.step[0] + before.step[1] * after.step[1] == 0:
        horizontal, vertical = (before, after) if before.step[0] else (after, before)
        corner = vertical.start[0], horizontal.start[1]
        before.end = _ahead(corner, before.step, -_BEND)
        after.start = _ahead(corner, after.step, _BEND)
        curve = f"Q{pair(corner)} "
    else:
        pulls = _ahead(before.end, before.step, 12), _ahead(after.start, after.step, -12)
        curve = f"C{pair(pulls[0])} {pair(pulls[1])} " if before.step != after.step else "L"
    before.link = f"L{pair(before.end)}{curve}{pair(after.start)}"


def _head(arrow: _Arrow, width: float) -> str:
    neck = _ahead(arrow.end, arrow.step, -width * 2.7)
    left, right = (_ahead(neck, arrow.step[::-1], side * width * 1.35) for side in (-1, 1))
    return f"M{pair(arrow.end)}L{pair(left)}L{pair(right)}z"


def _numbers(
    arrows: list[_Arrow], looks: list[Look], pieces: list[Point], zoom: float
) -> Iterator[str]:
    """A long route numbers only every so many moves. Short arrows choose their places first."""
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100) if len(arrows) <= n * _MAX_NUMBERS)
    numbered = [n for n in range(1, len(arrows) + 1) if n % every == 0 or n in (1, len(arrows))]
    radius = 9.5 * zoom
    taken = [(at, _PIECE_RADIUS) for at in pieces]
    if every == 1:
        taken += [(_ahead(arrow.end, arrow.step, -6), 7) for arrow in arrows]
    for number in sorted(numbered, key=lambda n: arrows[n - 1].length):
        arrow = arrows[number - 1]
        others = [other for other in arrows if other is not arrow] if every == 1 else []
        at = _clearest_place(arrow, radius, taken, others)
        taken.append((at, radius + 2))
        look, digits = looks[arrow.robot], str(number)
        badge = path(look.outline(at, radius), fill=look.color, stroke=PAPER, stroke_width=1.5)
        size = radius * min(1.3, 2.3 / len(digits) if len(digits) < 3 else 2.6 / len(digits))
        yield tag("g", [badge, label(digits, at, size, fill=PAPER)], font_weight=700)


def _clearest_place(
    arrow: _Arrow, radius: float, taken: list[tuple[Point, float]], others: list[_Arrow]
) -> Point:
    """The place on an arrow that hides least, and among equals the nearest to its middle."""
    reach = radius + CELL
    near = [(at, size) for at, size in taken if _distance(arrow, at) < reach]
    middle = (arrow.length - 8) / 2

    def cost(distance: float) -> float:
        at = arrow.at(distance)
        hidden = sum(max(0, radius + size - math.dist(at, spot)) for spot, size in near)
        crossed = sum(max(0, radius + 3 - _distance(other, at)) for other in others)
        return 3 * hidden + crossed + abs(distance - middle) / 100

    return arrow.at(min((middle + arrow.length * n / 25 for n in range(-11, 12)), key=cost))


def _distance(arrow: _Arrow, point: Point) -> float:
    (x, y), (x1, y1), (x2, y2) = point, arrow.start, arrow.end
    return math.hypot(
        max(0, min(x1, x2) - x, x - max(x1, x2)), max(0, min(y1, y2) - y, y - max(y1, y2))
    )


def _ahead(point: Point, step: Point, distance: float) -> Point:
    return point[0] + step[0] * distance, point[1] + step[1] * distance
