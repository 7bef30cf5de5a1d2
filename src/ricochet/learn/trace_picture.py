"""A trace as one SVG picture: a panel for each wave, then the distances and the route."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ricochet.draw import to_svg
from ricochet.draw.svg.markup import FAINT_INK, PAPER, center, pair, path, polygon, tag
from ricochet.learn.messages import Lang, message, route_text
from ricochet.learn.trace import Conclusion, Trace, TracedSlide, Wave
from ricochet.learn.trace_text import answer_text, first_waves, wave_heading
from ricochet.puzzle import STEPS, Cell, Puzzle

_MOST_PANELS = 200
_MOST_CELLS = 100_000  # Over all the waves' panels.
_LONGEST_SIDE = 100
_SHEET_WIDTH = 1300
_NEW = "#15803d"
_DEGREES = {"up": 0, "right": 90, "down": 180, "left": 270}


def trace_svg(trace: Trace, conclusion: Conclusion, lang: Lang, most_slides: int | None) -> str:
    puzzle, distances = trace.puzzle, conclusion.distances
    panels = list(_wave_panels(trace, lang, most_slides))
    answer = answer_text(puzzle, conclusion, lang)
    caption = message("distances", lang).rstrip(":") + ("" if conclusion.route else f"\n{answer}")
    panels.append(to_svg(puzzle, labels=distances, heat=distances, caption=caption))
    if conclusion.route:
        caption = f"{answer}\n{message('route', lang)}: {route_text(conclusion.route, lang)}"
        panels.append(to_svg(puzzle, conclusion.route, caption=caption))
    return _sheet(panels)


def _wave_panels(trace: Trace, lang: Lang, most_slides: int | None) -> Iterator[str]:
    puzzle = trace.puzzle
    if max(puzzle.rows, puzzle.cols) > _LONGEST_SIDE:
        return
    most_panels = min(_MOST_PANELS, _MOST_CELLS // (puzzle.rows * puzzle.cols))
    distances: dict[Cell, int] = {}
    for wave, is_cut in first_waves(trace, most_slides):
        fresh = [tried.end for tried in wave.slides if tried.outcome in ("new", "goal")]
        distances = dict.fromkeys(fresh, wave.moves) | distances
        caption = list(wave_heading(wave, lang))
        if wave.moves == 1:
            caption.append(message("legend", lang))
        if is_cut:
            caption.append(message("cut", lang, count=most_slides))
        elif wave.moves == most_panels:
            caption.append(message("last_panel", lang))
        yield _wave_panel(puzzle, wave, distances, "\n".join(caption))
        if wave.moves == most_panels:
            return


def _wave_panel(puzzle: Puzzle, wave: Wave, distances: dict[Cell, int], caption: str) -> str:
    rings = (
        tag("circle", cx=x, cy=y, r=19, stroke=_NEW, stroke_width=2)
        for x, y in map(center, wave.queue)
    )
    arrows = (_arrow(tried) for tried in wave.slides if tried.outcome != "no_move")
    board = to_svg(puzzle, labels=distances, caption=caption).rstrip().removesuffix("</svg>")
    return f"{board}{tag('g', [*rings, *arrows])}</svg>"


def _arrow(tried: TracedSlide) -> str:
    """Each arrow keeps to its right, so that one there and one back lie side by side."""
    down, right = STEPS[tried.direction]

    def point(cell: Cell, ahead: float) -> tuple[float, float]:
        x, y = center(cell)
        return x + right * ahead - down * 12, y + down * ahead + right * 12

    is_seen = tried.outcome == "seen"
    color, tip = FAINT_INK if is_seen else _NEW, point(tried.end, -14)
    line = f"M{pair(point(tried.start, 15))}L{pair(tip)}"
    dashes = "2 6" if is_seen else "none"
    head = polygon(tip, [7.5] * 3, _DEGREES[tried.direction])
    return path(line, stroke=color, stroke_width=3, stroke_dasharray=dashes) + path(
        head, fill=color
    )


def _sheet(panels: list[str]) -> str:
    sizes = [_size(panel) for panel in panels]
    pitch = max(width for width, _ in sizes)
    across = min(len(panels), max(1, _SHEET_WIDTH // pitch))
    parts, top = [], 0
    for first in range(0, len(panels), across):
        for column, panel in enumerate(panels[first : first + across]):
            parts.append(tag("g", panel, transform=f"translate({column * pitch} {top})"))
        top += max(height for _, height in sizes[first : first + across])
    size: dict[str, int] = {"width": across * pitch, "height": top}
    paper = tag("rect", "", fill=PAPER, **size)
    view = f"0 0 {across * pitch} {top}"
    return tag("svg", [paper, *parts], xmlns="http://www.w3.org/2000/svg", viewBox=view, **size)


def _size(panel: str) -> tuple[int, int]:
    width, height = re.findall(r' (?:width|height)="(\d+)"', panel[: panel.index(">")])
    return int(width), int(height)
