"""What a solution with one common mistake would answer, in each natural way to make it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, permutations, product
from typing import Literal, get_args

from ricochet.learn.report import Mistake
from ricochet.learn.robot.boards import Grid, Rows, answer, cells_of, painted

# `None` where the mistake reads outside the board, after which anything may happen.
Model = Callable[[Rows], int | None]
Ends = Callable[[Grid, int, int], Iterable[int]]
Order = tuple[int, ...]
Timing = Literal["push", "pop", "pop_and_skip"]
Arrival = Literal["first", "last", "least"]
Marks = Literal["all_slides", "new_slides", "ends"]
AtMark = Literal["pass", "stop", "drop"]

_ORDERS = list(permutations(range(4)))
_SIDES = ("top", "bottom", "left", "right")
_SIDE_SETS = [sides for count in range(1, 5) for sides in combinations(_SIDES, count)]
_BOTH = (True, False)


def models() -> Iterator[tuple[Mistake, Model]]:
    yield "one_cell_steps", partial(_breadth_first, _one_step)
    yield "stops_anywhere", partial(_breadth_first, _passed)
    yield "goal_in_passing", partial(_breadth_first, _caught_by_goal)
    yield "start_is_block", partial(_breadth_first, _stopped_by_start)
    for shift, no_route in [(1, -1), (-1, -1), (1, 0), (-1, -2)]:
        yield "count_off_by_one", partial(_shifted, shift, no_route)
    for letters, squares_only in product(("R", "G", "RG"), (False, True)):
        yield "rows_and_cols_swapped", partial(_swapped, letters, squares_only)
    for sides in _SIDE_SETS:
        yield "edge_off_by_one", partial(_widened, sides)
        for along in _BOTH:
            yield "edge_off_by_one", partial(_narrowed, sides, along)
    for order in _ORDERS:
        for early, start_seen in product(_BOTH, _BOTH):
            for mark in get_args(Timing):
                yield "depth_first", partial(_stacked, order, mark, early, start_seen)
        for result, start_seen in product(get_args(Arrival), _BOTH):
            yield "depth_first", partial(_recursive, order, result, start_seen)
        for marks, at_mark in product(get_args(Marks), get_args(AtMark)):
            mistake: Mistake = "visited_is_block" if marks == "ends" else "slid_over_visited"
            for early, start_seen in product(_BOTH, _BOTH):
                # A stop that was slid over leads nowhere new, so only the goal can be missed.
                if at_mark != "pass" or (marks != "ends" and not early):
                    yield mistake, partial(_marking, order, marks, at_mark, early, start_seen)


def capped(limit: int, instead: int | None, board: Rows) -> int | None:
    """A small infinity: routes from `limit` moves up get the answer `instead`."""
    return instead if answer(board) >= limit else answer(board)


def _passed(grid: Grid, here: int, step: int) -> list[int]:
    """The cells that a slide enters."""
    cells = []
    while grid.text[here + step] != "D":
        here += step
        cells.append(here)
    return cells


def _slide(grid: Grid, here: int, step: int) -> list[int]:
    return _passed(grid, here, step)[-1:]


def _one_step(grid: Grid, here: int, step: int) -> list[int]:
    return _passed(grid, here, step)[:1]


def _caught_by_goal(grid: Grid, here: int, step: int) -> list[int]:
    cells = _passed(grid, here, step)
    return [grid.goal] if grid.goal in cells else cells[-1:]


def _stopped_by_start(grid: Grid, here: int, step: int) -> list[int]:
    cells = _passed(grid, here, step)
    return [grid.start - step] if grid.start in cells else cells[-1:]


def _breadth_first(ends: Ends, board: Rows) -> int:
    return _search(ends, Grid.of(board))


def _search(ends: Ends, grid: Grid) -> int:
    distance, queue = {grid.start: 0}, [grid.start]
    for here, step in ((here, step) for here in queue for step in grid.steps):
        for end in ends(grid, here, step):
            if end not in distance:
                distance[end] = distance[here] + 1
                queue.append(end)
    return distance.get(grid.goal, -1)


def _shifted(shift: int, no_route: int, board: Rows) -> int:
    return no_route if answer(board) < 0 else answer(board) + shift


def _swapped(letters: str, squares_only: bool, board: Rows) -> int | None:
    """The start, the goal or both are noted as (col, row), and then used as (row, col).

    Reading `board[col][row]` comes to the same on a square board, and runs off any other.
    """
    if squares_only and len(board) != len(board[0]):
        return None
    grid, places = Grid.of(board), []
    for letter in "RG":
        row, col = cells_of(board, letter)[0]
        row, col = (col, row) if letter in letters else (row, col)
        if row >= len(board) or col >= len(board[0]):
            return None
        places.append(grid.place((row, col)))
    return _search(_slide, grid._replace(start=places[0], goal=places[1]))


def _widened(sides: tuple[str, ...], board: Rows) -> int:
    """As with `col <= cols`, where reading past the row gives no block and no error."""
    rows = ["." * ("left" in sides) + row + "." * ("right" in sides) for row in board]
    floor = ["." * len(rows[0])]
    return answer(tuple(floor * ("top" in sides) + rows + floor * ("bottom" in sides)))


def _narrowed(sides: tuple[str, ...], along: bool, board: Rows) -> int:
    """As with `0 < row`. If each direction has a check of its own, it can move `along` the edge."""
    grid, last_row, last_col = Grid.of(board), len(board) - 1, len(board[0]) - 1
    edges = {"top": (0, 0), "bottom": (0, last_row), "left": (1, 0), "right": (1, last_col)}
    walled = {}
    for heading, step in zip(_SIDES, grid.steps, strict=True):
        barred = [edges[side] for side in sides if side == heading or not along]
        cells = product(range(last_row + 1), range(last_col + 1))
        lost = [cell for cell in cells if any(cell[axis] == line for axis, line in barred)]
        walled[step] = Grid.of(painted(board, lost, "D"))
    return _search(lambda _, here, step: _slide(walled[step], here, step), grid)


def _ends_in_order(grid: Grid, order: Order, here: int) -> list[int]:
    return [end for way in order for end in _slide(grid, here, grid.steps[way])]


def _stacked(
    order: Order,
    mark: Timing,
    early: bool,
    start_seen: bool,
    board: Rows,
) -> int:
    """A stack in place of the queue. An `early` search tests for the goal as it pushes."""
    grid = Grid.of(board)
    seen = {grid.start} if start_seen and mark == "push" else set()
    stack = [(grid.start, 0)]
    while stack:
        here, moves = stack.pop()
        if here == grid.goal:
            return moves
        if mark == "pop_and_skip" and here in seen:
            continue
        if mark != "push":
            seen.add(here)
        for way in order:
            # Standing still is a move to a start that nobody marked.
            end = (_slide(grid, here, grid.steps[way]) or [here])[0]
            if early and end == grid.goal:
                return moves + 1
            if end not in seen:
                stack.append((end, moves + 1))
                if mark == "push":
                    seen.add(end)
    return -1


def _recursive(
    order: Order,
    result: Arrival,
    start_seen: bool,
    board: Rows,
) -> int:
    """Recursion that never unmarks a stop. `result` picks among its arrivals at the goal."""
    grid = Grid.of(board)
    seen = {grid.start} if start_seen else set()
    arrivals = []
    calls = [iter(_ends_in_order(grid, order, grid.start))]
    while calls:
        end = next(calls[-1], None)
        if end is None:
            calls.pop()
        elif end == grid.goal:
            arrivals.append(len(calls))
        elif end not in seen:
            seen.add(end)
            calls.append(iter(_ends_in_order(grid, order, end)))
    if not arrivals:
        return -1
    return {"first": arrivals[0], "last": arrivals[-1]}.get(result, min(arrivals))


def _marking(
    order: Order, marks: Marks, at_mark: AtMark, early: bool, start_seen: bool, board: Rows
) -> int:
    """A search that `marks` too much as visited, or whose slides heed the marks.

    An `early` search tests for the goal before it looks at the mark.
    """
    grid = Grid.of(board)
    seen = {grid.start} if start_seen else set()
    queue = deque([(grid.start, 0)])
    while queue:
        here, moves = queue.popleft()
        if here == grid.goal:
            return moves
        for way in order:
            cells = _passed(grid, here, grid.steps[way])
            free = next((n for n, cell in enumerate(cells) if cell in seen), len(cells))
            entered = cells if at_mark == "pass" else cells[:free]
            end = entered[-1] if entered else here
            dropped = at_mark == "drop" and free < len(cells)
            if not dropped and (end not in seen or (early and end == grid.goal)):
                queue.append((end, moves + 1))
                seen.update([end], entered if marks == "new_slides" else [])
            if marks == "all_slides":
                seen.update(entered)
    return -1
