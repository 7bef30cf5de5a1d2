"""The board as lines of text.

The canvas has a slot for each cell, at odd coordinates, and slots between them for walls and lines.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ricochet.draw import scene
from ricochet.errors import printable
from ricochet.puzzle import BLOCK, HOLE, STOP, WALL_DOWN, WALL_RIGHT, Cell, Puzzle
from ricochet.rules import RouteLike

_MAX_ROWS = 32
_ROWS_OF_A_PART = 20
_MAX_ROOMY_ROWS = 20
_MAX_LABEL = 6

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_ARMS = {(-1, 0): _UP, (1, 0): _DOWN, (0, -1): _LEFT, (0, 1): _RIGHT}
_ARROWS = {(-1, 0): "▲", (1, 0): "▼", (0, -1): "◄", (0, 1): "►"}
# Each string is indexed by the sum of a slot's arms.
_WALLS = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"
_LINES = (
    " │││─╯╮┤─╰╭├─┴┬┼",
    " ║║║═╝╗╣═╚╔╠═╩╦╬",
    " ╎╎╎╌╯╮┤╌╰╭├╌┴┬┼",
    " :::~+++~+++~+++",
    " ┊┊┊┈╯╮┤┈╰╭├┈┴┬┼",
)
_DIM, _BOLD = "2", "1"
_HEAT = tuple(f"30;48;5;{code}" for code in (230, 229, 193, 157, 121, 116, 80, 74, 68))


def to_text(
    puzzle: Puzzle,
    route: RouteLike = (),
    *,
    color: bool = False,
    labels: Mapping[Cell, object] | None = None,
    heat: Mapping[Cell, float] | None = None,
    marks: Iterable[Cell] = (),
    caption: str | None = None,
    width: int = 80,
) -> str:
    """The board with the route drawn on it, without a final newline.

    Of a board with over 32 rows, or too wide for `width` characters, only a part is shown.
    `color` adds terminal colours, without which `heat` does not show.
    """
    legs, labels = scene.legs_of(puzzle, route), labels or {}
    canvas = _Canvas(puzzle, legs, labels, width)
    canvas.draw_terrain()
    canvas.draw_route(legs)
    canvas.draw_overlays(labels, heat or {}, marks)
    canvas.draw_pieces(labels)
    lines = [*canvas.lines(color), *canvas.legend(color), *canvas.note()]
    return "\n".join([*lines, *map(printable, (caption or "").splitlines())])


class _Canvas:
    def __init__(
        self, puzzle: Puzzle, legs: list[scene.Leg], labels: Mapping[Cell, object], width: int
    ) -> None:
        self.puzzle = puzzle
        self.width = width
        self.letters = scene.letters_of(puzzle)
        self.colors = [scene.COLORS[name][1] for name in scene.colors_of(puzzle)]
        styles = scene.line_styles_of(puzzle, legs)
        self.line_styles = [_LINES[style % len(_LINES)] for style in styles]
        self.movers = {robot for robot, _, _ in legs}
        self.slots: dict[Cell, tuple[str, str]] = {}  # A text and its terminal colour.
        self.arms: dict[Cell, int] = {}
        self.backgrounds: dict[Cell, str] = {}
        self.numbers: dict[Cell, int] = {}  # The last move that ends on each cell.

        label_width = min(_MAX_LABEL, max(map(len, map(str, labels.values())), default=1))
        roomy_width = max(3, label_width, len(str(len(legs))) + 1)
        fits = puzzle.cols * (roomy_width + 1) < width
        self.roomy = fits and puzzle.rows <= _MAX_ROOMY_ROWS
        self.cell_width = roomy_width if self.roomy else max(1, label_width)
        cols = max(1, (width - 1) // (self.cell_width + 1))
        whole = puzzle.rows <= _MAX_ROWS and puzzle.cols <= cols
        start = legs[0][1] if legs else puzzle.robots[0].cell
        visited = [start, *(end for _, _, end in legs)] if legs else [start, puzzle.goal.cell]
        rows = _MAX_ROWS if whole else _ROWS_OF_A_PART
        self.rows = _window([row for row, _ in visited], rows, puzzle.rows)
        self.cols = _window([col for _, col in visited], cols, puzzle.cols)
        self.ys = range(2 * self.rows.start, 2 * self.rows.stop + 1)
        self.xs = range(2 * self.cols.start, 2 * self.cols.stop + 1)
        self.spaced = self.roomy or any(self._terrain(cell) & WALL_DOWN for cell in self._cells())

    def draw_terrain(self) -> None:
        for cell in self._cells():
            kind = self._terrain(cell)
            if kind & (BLOCK | STOP):
                self.slots[_slot(cell)] = (("█" if kind & BLOCK else "░") * self.cell_width, "")
            else:
                self.slots[_slot(cell)] = ("○", _BOLD) if kind & HOLE else ("·", _DIM)
        for y in self.ys:
            for x in self.xs[1 - y % 2 :: 2]:
                if self._is_wall(y, x):
                    self.slots[y, x] = ("┃" if y % 2 else "━" * self.cell_width, "")
        for y in self.ys[::2]:
            for x in self.xs[::2]:
                arms = sum(arm for (dy, dx), arm in _ARMS.items() if self._is_wall(y + dy, x + dx))
                self.slots[y, x] = (_WALLS[arms], "")

    def draw_route(self, legs: list[scene.Leg]) -> None:
        for robot, start, end in dict.fromkeys(legs):
            self._draw_line(robot, _slot(start), _slot(end))
        for number, (robot, start, end) in enumerate(legs, 1):
            if end[0] not in self.rows or end[1] not in self.cols:
                continue
            (y, x), (dy, dx) = _slot(end), scene.heading(start, end)
            arrow, color = _ARROWS[dy, dx], self.colors[robot]
            letter = self.letters[robot].lower() if len(self.letters) > 1 else ""
            if self.roomy:
                crossed = self.slots[y - dy, x - dx][0] == _ARROWS[-dy, -dx]
                self.slots[y - dy, x - dx] = (("↕" if dy else "↔") if crossed else arrow, color)
                self.numbers[end] = number
            self._write(end, f"{letter}{number}" if self.roomy else letter or arrow, color)

    def draw_overlays(
        self, labels: Mapping[Cell, object], heat: Mapping[Cell, float], marks: Iterable[Cell]
    ) -> None:
        low, high = scene.heat_range(heat)
        marked = {(row, col) for row, col in marks if row in self.rows and col in self.cols}
        for cell in self._cells():
            label = printable(str(labels.get(cell, "")))
            if cell in marked:
                self._write(cell, "×" + label if len(label) < self.cell_width else "×", "1;95")
            elif label:
                self._write(cell, scene.shorten(label, self.cell_width), "")
            if cell in heat:
                shade = scene.shade(heat[cell], low, high, len(_HEAT))
                self.backgrounds[_slot(cell)] = _HEAT[shade]

    def draw_pieces(self, labels: Mapping[Cell, object]) -> None:
        goal, finisher = self.puzzle.goal.cell, scene.goal_robot(self.puzzle)
        sign = "G" if len(self.letters) == 1 else "★"
        label = printable(str(labels.get(goal, self.numbers.get(goal, ""))))
        text = sign + label if len(label) < self.cell_width else sign
        self._write(goal, text, _BOLD if finisher is None else f"1;{self.colors[finisher]}")
        for robot, (_, cell) in enumerate(self.puzzle.robots):
            on_goal = sign if cell == goal and self.roomy else ""
            self._write(cell, self.letters[robot] + on_goal, f"1;7;{self.colors[robot]}")

    def lines(self, color: bool) -> Iterator[str]:
        for y in self.ys:
            if y % 2 or self.spaced or y in (0, 2 * self.puzzle.rows):
                yield "".join(self._render((y, x), color) for x in self.xs).rstrip()

    def legend(self, color: bool) -> Iterator[str]:
        if len(self.letters) == 1:
            return
        line, used = "", 0
        for robot, (name, _) in enumerate(self.puzzle.robots):
            sample = self.line_styles[robot][_LEFT] * 2 + "►" if robot in self.movers else ""
            star = " ★" if name == self.puzzle.goal.robot else ""
            entry = f"{self.letters[robot]}{sample} {printable(scene.shorten(name, 20))}{star}"
            if line and used + len(entry) > self.width:
                yield line.rstrip()
                line, used = "", 0
            line += _paint(entry, self.colors[robot] if color else "") + "   "
            used += len(entry) + 3
        yield line.rstrip()

    def note(self) -> Iterator[str]:
        rows, cols = self.puzzle.rows, self.puzzle.cols
        if (len(self.rows), len(self.cols)) != (rows, cols):
            part = f"rows {self.rows[0]}-{self.rows[-1]}, columns {self.cols[0]}-{self.cols[-1]}"
            yield f"Showing {part} of {rows} × {cols}."

    def _cells(self) -> Iterator[Cell]:
        return ((row, col) for row in self.rows for col in self.cols)

    def _terrain(self, cell: Cell) -> int:
        return self.puzzle.terrain[cell[0] * self.puzzle.cols + cell[1]]

    def _is_wall(self, y: int, x: int) -> bool:
        """Whether a wall or the border stands in this slot between two cells."""
        if y not in self.ys or x not in self.xs:
            return False
        if y in (0, 2 * self.puzzle.rows) or x in (0, 2 * self.puzzle.cols):
            return True
        owner = (y - 1) // 2, (x - 1) // 2
        return bool(self._terrain(owner) & (WALL_RIGHT if y % 2 else WALL_DOWN))

    def _draw_line(self, robot: int, start: Cell, end: Cell) -> None:
        (top, left), (bottom, right) = sorted((start, end))
        back, forth = (_LEFT, _RIGHT) if top == bottom else (_UP, _DOWN)
        for y in range(max(top, self.ys.start), min(bottom + 1, self.ys.stop)):
            for x in range(max(left, self.xs.start), min(right + 1, self.xs.stop)):
                arms = back * ((y, x) != (top, left)) + forth * ((y, x) != (bottom, right))
                self.arms[y, x] = arms = arms | self.arms.get((y, x), 0)
                style = self.line_styles[robot]
                text = style[arms]
                if x % 2:
                    text = _pad(text, self.cell_width, arms, style[_LEFT])
                self.slots[y, x] = (text, self.colors[robot])

    def _write(self, cell: Cell, text: str, color: str) -> None:
        """Put a text on a cell. A stop cell still shows around it."""
        if cell[0] in self.rows and cell[1] in self.cols:
            filler = "░" if self._terrain(cell) & STOP else " "
            self.slots[_slot(cell)] = (_pad(text, self.cell_width, _LEFT | _RIGHT, filler), color)

    def _render(self, slot: Cell, color: bool) -> str:
        text, code = self.slots.get(slot, ("", ""))
        text = _pad(text, self.cell_width if slot[1] % 2 else 1, 0, " ")
        if slot in self.backgrounds and not code.startswith("1;7"):
            code = self.backgrounds[slot]
        return _paint(text, code if color else "")


def _slot(cell: Cell) -> Cell:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def _window(visited: list[int], size: int, total: int) -> range:
    """At most `size` rows or columns, centred on as many of the first `visited` as fit."""
    low = high = visited[0]
    for place in visited:
        if max(high, place) - min(low, place) >= size:
            break
        low, high = min(low, place), max(high, place)
    first = max(0, min((low + high + 1 - size) // 2, total - size))
    return range(first, min(first + size, total))


def _pad(text: str, width: int, arms: int, filler: str) -> str:
    """Centre a text, with `filler` on the sides that have an arm."""
    spare = width - len(text)
    left, right = (filler if arms & arm else " " for arm in (_LEFT, _RIGHT))
    return left * (spare // 2) + text + right * (spare - spare // 2)


def _paint(text: str, code: str) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if code else text
