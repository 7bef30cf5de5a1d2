"""A trace, told as a tutorial would tell it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from unicodedata import east_asian_width

from ricochet.draw import to_text
from ricochet.learn.messages import Lang, message, route_text
from ricochet.learn.trace import Conclusion, Trace, TracedSlide, Wave
from ricochet.puzzle import DIRECTIONS, Cell, Puzzle

_QUEUE_CELLS = 8


def first_waves(trace: Trace, most_slides: int | None) -> Iterator[tuple[Wave, bool]]:
    """The waves as far as `most_slides` reaches, each with whether the trace is cut after it."""
    waves, left = trace.waves(), most_slides
    for wave in waves:
        if left is not None and len(wave.slides) >= left:
            is_cut = len(wave.slides) > left or any(islice(waves, 1))
            yield wave._replace(slides=wave.slides[:left]), is_cut
            return
        left = left and left - len(wave.slides)
        yield wave, False


def search_lines(
    trace: Trace, lang: Lang, most_slides: int | None, *, color: bool = False, width: int = 80
) -> Iterator[str]:
    puzzle = trace.puzzle
    yield message("intro", lang, start=list(puzzle.robots[0].cell), goal=list(puzzle.goal.cell))
    if puzzle.must_turn:
        yield message("must_turn", lang)
    yield "\n" + to_text(puzzle, color=color, width=width)
    for wave, is_cut in first_waves(trace, most_slides):
        yield "\n" + "   ".join(wave_heading(wave, lang))
        for number, tried in enumerate(wave.slides):
            if number % len(DIRECTIONS) == 0:
                yield "  " + message("from", lang, cell=list(tried.start))
            yield f"    {_padded(message(tried.direction, lang), 7)}{slide_text(tried, lang)}"
        if is_cut:
            yield "\n" + message("cut", lang, count=most_slides)


def conclusion_lines(
    puzzle: Puzzle, conclusion: Conclusion, lang: Lang, *, color: bool = False, width: int = 80
) -> Iterator[str]:
    distances = conclusion.distances
    yield "\n" + message("distances", lang)
    yield to_text(puzzle, labels=distances, heat=distances, color=color, width=width)
    yield "\n" + answer_text(puzzle, conclusion, lang)
    if conclusion.route:
        yield f"{message('route', lang)}: {route_text(conclusion.route, lang)}"
        yield to_text(puzzle, conclusion.route, color=color, width=width)


def wave_heading(wave: Wave, lang: Lang) -> tuple[str, str]:
    return message("wave", lang, moves=wave.moves), _queue_text(wave.queue, lang)


def slide_text(tried: TracedSlide, lang: Lang) -> str:
    if tried.stopper == "hole":
        return message("hole", lang, end=list(tried.end))
    stopper = message(f"stopper_{tried.stopper}", lang)
    if tried.outcome == "no_move":
        return message("blocked", lang, stopper=stopper)
    slid = message("slide", lang, end=list(tried.end), stopper=stopper)
    return f"{slid}: {message(tried.outcome, lang)}"


def answer_text(puzzle: Puzzle, conclusion: Conclusion, lang: Lang) -> str:
    if conclusion.reason is None:
        key = "solved" if conclusion.moves else "already_there"
        return message(key, lang, moves=conclusion.moves)
    if puzzle.goal.cell in conclusion.distances:
        return message("never_turns", lang)
    ways = "/".join(message(direction, lang) for direction in conclusion.approaches)
    return message(conclusion.reason, lang, ways=ways)


def _queue_text(queue: tuple[Cell, ...], lang: Lang) -> str:
    cells = [str(list(cell)) for cell in queue[:_QUEUE_CELLS]]
    if len(queue) > _QUEUE_CELLS:
        cells.append(message("more_cells", lang, count=len(queue) - _QUEUE_CELLS))
    return message("queue", lang, cells=" ".join(cells))


def _padded(text: str, columns: int) -> str:
    return text + " " * (columns - sum(1 + (east_asian_width(char) == "W") for char in text))
