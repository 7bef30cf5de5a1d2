"""`analyze` against twins that use nothing but the rules and the plain search."""

import json
import random
import threading
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from boards import SAMPLE, UNSOLVABLE_SAMPLE, random_puzzle
from design.twins import plain_par, plain_positions, plain_routes, plain_traps
from ricochet import Goal, LimitError, Puzzle, PuzzleError, Robot, parse
from ricochet.design import analysis, analyze, fixes
from ricochet.puzzle import BLOCK, DIRECTIONS, HOLE, STEPS, STOP, WALL_DOWN, WALL_RIGHT
from ricochet.rules import is_solved, slide


def plain_touched(puzzle, positions):
    for position in positions:
        for direction in () if is_solved(puzzle, position) else DIRECTIONS:
            (row, col), stopper = slide(puzzle, position.cells[0], direction)
            if stopper == "block":
                yield row + STEPS[direction][0], col + STEPS[direction][1]


def plain_fixes(puzzle):
    things = {BLOCK: "block", STOP: "stop", HOLE: "hole", WALL_RIGHT: "wall", WALL_DOWN: "wall"}
    for index, byte in enumerate(puzzle.terrain):
        for flag, thing in things.items():
            terrain = puzzle.terrain[:index] + bytes([byte ^ flag]) + puzzle.terrain[index + 1 :]
            try:
                par = plain_par(replace(puzzle, terrain=terrain))
            except PuzzleError:
                continue
            if par >= 0:
                side = {WALL_RIGHT: "right", WALL_DOWN: "down"}.get(flag)
                yield (
                    "remove" if byte & flag else "add",
                    thing,
                    divmod(index, puzzle.cols),
                    side,
                    par,
                )


def hardest(pars):
    cell = max(pars, key=pars.get)
    return (cell, pars[cell]) if pars[cell] > 0 else None


def levels(seed, count):
    rng = random.Random(seed)
    return [random_puzzle(rng, rng.randint(1, 7), rng.randint(1, 7)) for _ in range(count)]


def test_what_the_player_meets_matches_the_rules():
    for puzzle in levels(1, 600):
        report, positions = analyze(puzzle, fixes=False), plain_positions(puzzle)
        assert report.par == plain_par(puzzle)
        assert report.shortest_routes == plain_routes(puzzle, report.par)
        assert list(report.stops) == sorted({position.cells[0] for position in positions})
        assert list(report.traps) == sorted(plain_traps(puzzle))
        assert set(report.idle_blocks) == set(puzzle.blocks) - set(plain_touched(puzzle, positions))


def test_hardest_start_and_goal_match_a_search_for_each_cell():
    for puzzle in levels(2, 200):
        cells = [
            divmod(i, puzzle.cols) for i, b in enumerate(puzzle.terrain) if b & (BLOCK | HOLE) == 0
        ]
        starts = {cell: plain_par(replace(puzzle, robots=(Robot("red", cell),))) for cell in cells}
        goals = {cell: plain_par(replace(puzzle, goal=Goal(cell))) for cell in cells}
        report = analyze(puzzle, fixes=False)
        assert report.moves_to_goal == {cell: par for cell, par in starts.items() if par >= 0}
        assert (report.hardest_start, report.hardest_goal) == (hardest(starts), hardest(goals))


def test_fixes_match_trying_every_edit():
    kinds = set()
    for puzzle in levels(3, 400):
        report = analyze(puzzle)
        assert report.all_fixes
        assert set(report.fixes) == set(plain_fixes(puzzle) if report.par < 0 else ())
        kinds |= {fix[:2] for fix in report.fixes}
    assert len(kinds) == 6


def test_a_capped_search_for_fixes_says_so(monkeypatch):
    puzzle = parse("\n".join(UNSOLVABLE_SAMPLE))
    everything = analyze(puzzle).fixes
    monkeypatch.setattr(fixes, "_STEPS", 0)
    report = analyze(puzzle)
    assert not report.all_fixes
    assert set() < set(report.fixes) < set(everything)
    assert not analyze(puzzle, fixes=False).all_fixes


def stop_cells(side):
    cells = [(row, col) for row in range(side) for col in range(side)]
    return Puzzle.build(side, side, robots={"red": cells[0]}, goal=Goal(cells[-1]), stops=cells)


def test_routes_are_counted_exactly_past_64_bits():
    assert analyze(stop_cells(41)).shortest_routes == 107507208733336176461620  # 80 choose 40.


def test_reports_turn_into_json_and_pictures():
    for puzzle in [*levels(4, 40), random_puzzle(random.Random(1), 4, 4, robots=2)]:
        report = analyze(puzzle)
        assert json.loads(json.dumps(report.to_dict())) == report.to_dict()
        assert report.to_dict()["moves"] == report.par
        assert ElementTree.fromstring(report._repr_svg_()).tag.endswith("svg")


def test_several_robots_get_the_par_of_each_target_in_play():
    targets = (Goal((0, 2), "red"), Goal((2, 2)), Goal((1, 1), "silver"), Goal((1, 3), "blue"))
    robots = {"red": (0, 0), "green": (3, 0), "blue": (0, 3)}
    puzzle = Puzzle.build(4, 4, robots=robots, goal=targets[0], targets=targets)
    report = analyze(puzzle)
    assert (report.par, report.robots) == (1, ("red",))
    assert [(result.puzzle.goal, result.moves) for result in report.targets] == [
        (goal, plain_par(replace(puzzle, goal=goal))) for goal in targets if goal.robot != "silver"
    ]
    assert analyze(puzzle, max_moves=1).to_dict()["targets"][1]["status"] == "limit"


def test_a_limit_is_never_reported_as_unsolvable(monkeypatch):
    puzzle, cancel = parse("\n".join(SAMPLE)), threading.Event()
    cancel.set()
    for limit, options in {
        "moves": {"max_moves": 6},
        "time": {"time_limit": 0},
        "memory": {"memory_limit": 100},
        "cancelled": {"cancel": cancel},
    }.items():
        with pytest.raises(LimitError) as caught:
            analyze(puzzle, **options)
        assert caught.value.limit == limit
    assert analyze(puzzle, max_moves=7).par == 7
    monkeypatch.setattr(analysis, "MAX_CELLS", 34)
    with pytest.raises(PuzzleError, match="limit for analysis"):
        analyze(puzzle)
