"""Text and pictures show the whole rule set, keep users' text as text, and stay small."""

import math
import random
import re
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import pytest

from boards import SAMPLE, random_puzzle
from ricochet import Goal, IllegalMoveError, Move, Puzzle, parse, replay, solve, to_svg, to_text
from ricochet.draw import scene
from ricochet.draw.svg.lanes import lanes_of
from ricochet.rules import legal_moves, start_position

FIRST = parse("\n".join(SAMPLE))
SVG = "{http://www.w3.org/2000/svg}"


def wander(rng, puzzle, length):
    position, route = start_position(puzzle), []
    while len(route) < length and (choices := list(legal_moves(puzzle, position))):
        move, position = rng.choice(choices)
        route.append(move)
    return route


def played_puzzles(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        puzzle = random_puzzle(rng, rng.randint(3, 9), rng.randint(3, 9), rng.randint(1, 8))
        yield puzzle, wander(rng, puzzle, rng.randint(0, 25))


def move_numbers(svg):
    """Each number's place, from the groups that hold a shape and a text."""
    groups = (group for group in ElementTree.fromstring(svg) if group.get("font-weight") == "700")
    texts = (text for group in groups for text in group.findall(SVG + "text"))
    return {int(text.text): (float(text.get("x")), float(text.get("y"))) for text in texts}


def staircase(side, moves):
    """A board of stop cells, and a route down its diagonal and back."""
    puzzle = Puzzle(side, side, b"\2" * side**2, FIRST.robots, Goal((side - 1, side - 1)))
    there_and_back = ["down", "right"] * (side - 7) + ["left", "up"] * (side - 7)
    route = (there_and_back * (moves // len(there_and_back) + 1))[:moves]
    return puzzle, replay(puzzle, route).route


def test_the_first_example_as_text():
    assert to_text(FIRST, solve(FIRST).route).splitlines()[:7] == [
        "┏━━━━━━━━━━━━━━━━━━━━━━━━━━━┓",
        "┃ 4 ◄──── 3  ███  ·   ·   R ┃",
        "┃ │       ▲               ▼ ┃",
        "┃ │  ███  2 ◄G7 ───────── 1 ┃",
        "┃ ▼           ▲             ┃",
        "┃ 5 ────────► 6  ███  ·  ███┃",
        "┃                           ┃",
    ]


def test_text_shows_every_kind_of_cell_in_its_place():
    for puzzle, _ in played_puzzles(1, 100):
        lines = to_text(puzzle).splitlines()
        pieces = {puzzle.goal.cell, *(cell for _, cell in puzzle.robots)}
        cells = [(row, col) for row in range(puzzle.rows) for col in range(puzzle.cols)]

        def showing(sign, down=0, right=0, lines=lines, cells=cells):
            return {(r, c) for r, c in cells if lines[2 * r + 1 + down][4 * c + 2 + right] == sign}

        assert showing("█") == set(puzzle.blocks)
        assert showing("○") == set(puzzle.holes)
        assert showing("░") == set(puzzle.stops) - pieces
        walls = {(r, c, "right") for r, c in showing("┃", right=2) if c < puzzle.cols - 1}
        walls |= {(r, c, "down") for r, c in showing("━", down=1) if r < puzzle.rows - 1}
        assert walls == set(puzzle.walls)


@pytest.mark.parametrize("width", [24, 80])
def test_colour_changes_no_character_and_the_board_stays_square(width):
    for puzzle, route in played_puzzles(2, 100):
        overlays = {"labels": {(0, 0): 7}, "heat": {(0, 1): 1, (1, 1): 3}, "marks": [(2, 2)]}
        plain = to_text(puzzle, route, width=width, **overlays)
        colored = to_text(puzzle, route, width=width, color=True, **overlays)
        assert "\x1b" in colored
        assert re.sub(r"\x1b\[[\d;]*m", "", colored) == plain
        assert len({len(line) for line in plain.splitlines() if line[0] in "┏┃┣┗"}) == 1
        assert max(map(len, plain.splitlines())) <= width


def test_robots_differ_by_more_than_colour():
    names = ["red", "Red", "rose", "빨강", "1", "r", "ß", "blue"]
    robots = {name: (row, 0) for row, name in enumerate(names)}
    puzzle = Puzzle.build(8, 8, robots=robots, goal=Goal((0, 3)))
    route = [(name, "right") for name in names]
    rows = to_text(puzzle, route).splitlines()[1:16:2]
    assert len({row[2] for row in rows}) == len({row[-4] for row in rows}) == 8
    assert len({row[6] for row in rows}) == 5
    assert len(set(scene.colors_of(puzzle))) == 8
    lines = ElementTree.fromstring(to_svg(puzzle, route)).findall(SVG + "path")
    assert len({line.get("stroke-dasharray") for line in lines}) == 8


def test_every_move_is_numbered_in_the_picture():
    for puzzle, route in played_puzzles(3, 40):
        assert sorted(move_numbers(to_svg(puzzle, route))) == list(range(1, len(route) + 1))


def test_reversed_moves_keep_their_numbers_apart():
    places = move_numbers(to_svg(FIRST, "down left right left right up")).values()
    assert min(math.dist(*pair) for pair in combinations(places, 2)) >= 17


def test_moves_that_overlap_never_share_a_lane():
    for puzzle, route in played_puzzles(4, 100):
        legs = scene.legs_of(puzzle, route[:8])
        used = []
        for (_, *ends), lane in zip(legs, lanes_of(legs), strict=True):
            (top, left), (bottom, right) = sorted(ends)
            used += [("across", top, col, lane) for col in range(left, right)]
            used += [("down", row, left, lane) for row in range(top, bottom)]
        assert len(used) == len(set(used))


def test_a_route_may_be_text_and_an_impossible_one_is_refused():
    assert to_svg(FIRST, "down left") == to_svg(FIRST, solve(FIRST).route[:2])
    for draw in (to_text, to_svg):
        with pytest.raises(IllegalMoveError):
            draw(FIRST, [Move("red", "down", (3, 3))])


def test_names_stay_text():
    name = '</title><script x="1">&\x1b[2J\x00\ud800\uffff\u202e'
    puzzle = Puzzle.build(3, 3, robots={name: (0, 0), "b": (1, 1)}, goal=Goal((2, 2)), name=name)
    overlays = {"caption": name, "labels": {(0, 1): name, (0, 2): "\n<"}}
    root = ElementTree.fromstring(to_svg(puzzle, **overlays).encode())
    assert {e.tag.removeprefix(SVG) for e in root.iter()} == {
        "svg",
        "title",
        "rect",
        "path",
        "g",
        "text",
    }
    assert root[0].text.startswith('</title><script x="1">&\\x1b')
    assert to_text(puzzle, **overlays).replace("\n", "").isprintable()


@pytest.mark.parametrize(("side", "moves"), [(100, 3000), (30, 30_000), (3000, 30_000)])
def test_a_large_board_or_a_long_route_floods_nothing(side, moves):
    puzzle, route = staircase(side, moves)
    text, svg = to_text(puzzle, route), to_svg(puzzle, route)
    assert len(text) < 3000
    assert ("Showing rows 0-" in text) == (side > 32)
    assert len(svg) < 1_000_000
    assert f"{moves:,} moves" in ElementTree.fromstring(svg)[0].text


@pytest.mark.parametrize("shape", [(1, 1), (1, 100_000), (100_000, 1), (129, 2), (2, 128)])
def test_thin_boards_draw(shape):
    puzzle = Puzzle.build(*shape, robots={"red": (0, 0)}, goal=Goal((shape[0] - 1, shape[1] - 1)))
    overlays = {"heat": {(0, 0): 1}, "marks": [(0, 0)]}
    route = replay(puzzle, ["down"] * (shape[0] > 1) + ["right"] * (shape[1] > 1)).route
    assert "R" in to_text(puzzle, route, **overlays).splitlines()[1]
    assert int(ElementTree.fromstring(to_svg(puzzle, route, **overlays)).get("height")) < 1300


def test_text_loads_nothing_of_the_pictures():
    code = "import sys; from ricochet import to_text; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "ricochet.draw.text" in loaded
    assert not {"ricochet.draw.svg", "html", "numpy"} & set(loaded)
