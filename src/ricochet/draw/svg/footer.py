"""What stands under the board: the robots' names, the heat scale and the caption."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ricochet.draw import scene
from ricochet.draw.svg import pieces
from ricochet.draw.svg.markup import HEAT, INK, label, pair, path, tag, text_width
from ricochet.puzzle import Cell, Puzzle

_LINE = 26
_SIZE = 15
_MAX_CAPTION = 2000


class Footer:
    """Lays things out like words, from left to right and then down."""

    def __init__(self, width: float) -> None:
        self.parts: list[str] = []
        self._width = width
        self._x = 0.0
        self._lines = 0

    @property
    def height(self) -> float:
        return self._lines * _LINE

    def add_robots(self, puzzle: Puzzle, looks: list[pieces.Look], movers: set[int]) -> None:
        self._new_line()
        for robot, look in enumerate(looks):
            name = scene.shorten(puzzle.robots[robot].name, 16)
            line = 44 if robot in movers else 0
            x, y = self._take(46 + line + text_width(name, _SIZE))
            if line:
                self.parts.append(path(f"M{pair((x + 10, y))}h{line + 8}", **look.stroke(3.5)))
            self.parts += pieces.robot(look, (x + 10, y), 9.5)
            self._write(name, x + 27 + line, y)

    def add_heat_scale(self, heat: Mapping[Cell, float]) -> None:
        self._new_line()
        low, high = (f"{value:g}" for value in scene.heat_range(heat))
        self._write(low, *self._take(text_width(low, _SIZE) + 8))
        for color in HEAT:
            x, y = self._take(12)
            self.parts.append(tag("rect", x=x, y=y - 6, width=12.4, height=12, fill=color))
        x, y = self._take(text_width(high, _SIZE) + 8)
        self._write(high, x + 8, y)

    def add_caption(self, caption: str) -> None:
        for paragraph in scene.shorten(caption, _MAX_CAPTION).splitlines():
            for line in _wrap(paragraph, self._width):
                self._new_line()
                self._write(line, *self._take(0))

    def _new_line(self) -> None:
        self._x = 0
        self._lines += 1

    def _take(self, width: float) -> tuple[float, float]:
        if self._x and self._x + width > self._width:
            self._new_line()
        self._x += width
        return self._x - width, (self._lines - 0.5) * _LINE

    def _write(self, text: str, x: float, y: float) -> None:
        self.parts.append(label(text, (x, y), _SIZE, fill=INK, text_anchor="start"))


def _wrap(text: str, width: float) -> Iterator[str]:
    line = ""
    for char in text:
        line += char
        if text_width(line, _SIZE) > width:
            head, space, tail = line.rpartition(" ")
            yield head if space else line[:-1]
            line = tail if space else char
    yield line
