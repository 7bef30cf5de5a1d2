"""`analyze`: what a designer wants to know about a level."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from ricochet.design.fixes import find_fixes
from ricochet.design.graph import BLOCKED, LOST, Graph
from ricochet.design.reports import Distances, LevelAnalysis, Placement, RobotsAnalysis
from ricochet.errors import PuzzleError
from ricochet.puzzle import DIRECTIONS, STOP, Cell, Puzzle
from ricochet.rules import slide
from ricochet.search.budget import SearchOptions
from ricochet.search.solver import budget_for, solve

MAX_CELLS = 10_000_000


def analyze(
    puzzle: Puzzle, *, fixes: bool = True, **options: Unpack[SearchOptions]
) -> LevelAnalysis | RobotsAnalysis:
    """Report on a one-robot level, or on the targets of a puzzle with several robots.

    `fixes=False` skips the search for edits that make an unsolvable level solvable.
    A level raises `LimitError` at a limit; with several robots each search has its own result.
    """
    if isinstance(puzzle, Puzzle) and len(puzzle.robots) > 1:
        return _analyze_targets(puzzle, options)
    return analyze_level(puzzle, fixes=fixes, **options)


def analyze_level(
    puzzle: Puzzle, *, fixes: bool, **options: Unpack[SearchOptions]
) -> LevelAnalysis:
    budget = budget_for(puzzle, options)
    if puzzle.rows * puzzle.cols > MAX_CELLS:
        size = f"{puzzle.rows} × {puzzle.cols}"
        raise PuzzleError(f"a {size} board is past the limit for analysis, {MAX_CELLS:,} cells")
    graph = Graph(puzzle, budget)
    par, routes = -1, 0
    positions: list[int] = []
    for wave in graph.waves():
        positions += wave.routes
        if par < 0:
            budget.prove(wave.moves)
        if graph.goal in wave.routes:
            par, routes = wave.moves, wave.routes[graph.goal]
    to_goal = graph.moves_to_goal(must_turn=puzzle.must_turn)
    from_start = to_goal[: graph.size]
    longest = max(from_start)
    stops = {position % graph.size for position in positions}
    found, complete = find_fixes(graph, stops) if fixes and par < 0 else ((), par >= 0)
    return LevelAnalysis(
        puzzle,
        par,
        shortest_routes=routes,
        stops=_cells(graph, stops),
        traps=_cells(graph, (position for position in positions if to_goal[position] == LOST)),
        idle_blocks=_idle_blocks(graph, positions),
        hardest_start=_placement(graph, from_start.index(longest), longest),
        hardest_goal=_hardest_goal(graph),
        moves_to_goal=Distances(from_start, puzzle.cols),
        fixes=found,
        all_fixes=complete,
    )


def _cells(graph: Graph, positions: Iterable[int]) -> tuple[Cell, ...]:
    return tuple(map(graph.cell, sorted({position % graph.size for position in positions})))


def _placement(graph: Graph, position: int, par: int) -> Placement | None:
    return Placement(graph.cell(position), par) if par > 0 else None


def _hardest_goal(graph: Graph) -> Placement | None:
    hardest = None
    for wave in graph.waves(past_goal=True):
        if winning := [p for p in wave.routes if p // graph.size == graph.winning_axes]:
            hardest = _placement(graph, min(winning), wave.moves)
    return hardest


def _idle_blocks(graph: Graph, positions: list[int]) -> tuple[Cell, ...]:
    """A block is touched if it ends a slide, or keeps one from starting."""
    touched = set()
    for cell in {position % graph.size for position in positions if position != graph.goal}:
        graph.spend(1)
        for direction, ends, step in zip(DIRECTIONS, graph.ends, graph.steps, strict=True):
            end = cell if ends[cell] == BLOCKED else ends[cell]
            runs_on = end == cell or (end >= 0 and not graph.terrain[end] & STOP)
            if runs_on and slide(graph.puzzle, graph.cell(end), direction).stopper == "block":
                touched.add(end + step)
    return tuple(cell for cell in graph.puzzle.blocks if graph.index(cell) not in touched)


def _analyze_targets(puzzle: Puzzle, options: SearchOptions) -> RobotsAnalysis:
    result = solve(puzzle, **options)
    playing = {None, *(name for name, _ in puzzle.robots)}
    targets = (
        solve(replace(puzzle, goal=target, expected=None, game_id=None), **options)
        if target != puzzle.goal
        else result
        for target in puzzle.targets
        if target.robot in playing
    )
    return RobotsAnalysis(result, tuple(targets))
