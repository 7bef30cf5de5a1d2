"""Every kernel against the plain search."""

import itertools
import random

import pytest

import ricochet
from boards import random_puzzle
from ricochet import Goal, Puzzle, replay
from ricochet.puzzle import MAX_CELLS
from ricochet.rules import is_solved, legal_moves, start_position
from ricochet.search import engines, jit, plain
from ricochet.search.budget import Budget

pytestmark = pytest.mark.kernel


def plain_route(puzzle, start=None, budget=None):
    return plain.shortest_route(puzzle, start or start_position(puzzle), budget or Budget())


def wander(rng, puzzle, moves):
    """A few random legal moves."""
    position, route = start_position(puzzle), []
    for _ in range(moves):
        if choices := list(legal_moves(puzzle, position)):
            move, position = rng.choice(choices)
            route.append(move)
    return route, position


def every_shortest_route(puzzle):
    """By brute force: all routes, kept while they reach each position as early as can be."""
    wave, seen = [((), start_position(puzzle))], {start_position(puzzle)}
    while wave and not any(is_solved(puzzle, position) for _, position in wave):
        wave = [
            ((*route, move), after)
            for route, position in wave
            for move, after in legal_moves(puzzle, position)
            if after not in seen
        ]
        seen.update(position for _, position in wave)
    return sorted(route for route, position in wave if is_solved(puzzle, position))


@pytest.mark.parametrize("seed", range(4))
def test_one_robot_gets_the_very_route_of_the_plain_search(seed):
    lone, rng = jit.load(engines.LONE), random.Random(seed)
    sides = [1, 2, 3, 5, 8, 13, 31, 64, 65, 140]
    for _ in range(200):
        rows = rng.choice(sides)
        puzzle = random_puzzle(rng, rows, rng.choice([s for s in sides if s * rows < 4500]))
        _, start = wander(rng, puzzle, rng.choice([0, 0, 1, 2]))
        if not is_solved(puzzle, start):
            plainly, quickly = Budget(), Budget()
            route = plain_route(puzzle, start, plainly)
            assert lone.shortest_route(puzzle, start, quickly) == route
            assert quickly.states == plainly.states


@pytest.mark.parametrize("kernel", [False, True])
def test_one_robot_lists_every_shortest_route(kernel, monkeypatch):
    monkeypatch.setattr(engines, "lone_kernel_pays", lambda rows, cols: kernel)
    rng = random.Random(3)
    for _ in range(400):
        puzzle = random_puzzle(rng, rng.randint(1, 8), rng.randint(1, 8))
        assert sorted(ricochet.shortest_routes(puzzle)) == every_shortest_route(puzzle)


def test_the_plain_search_lists_routes_that_swap_helpers():
    rng = random.Random(4)
    for _ in range(150):
        puzzle = random_puzzle(rng, 3, 4, 3)
        if not puzzle.must_turn:
            assert sorted(ricochet.shortest_routes(puzzle)) == every_shortest_route(puzzle)


def test_strings_go_straight_to_the_kernel_with_the_same_answer():
    lone, rng = jit.load(engines.LONE), random.Random(5)
    for rows, cols in [(3, 3), (1, 70), (70, 1), (64, 64), (100, 100), (3, 100), (130, 1100)] * 3:
        density = rng.choice([0.01, 0.15, 0.3])
        cells = ["D" if rng.random() < density else "." for _ in range(rows * cols)]
        start, goal = rng.sample(range(rows * cols), 2)
        cells[start], cells[goal] = "R", "G"
        board = ["".join(cells[top : top + cols]) for top in range(0, rows * cols, cols)]
        route = plain_route(ricochet.parse("\n".join(board)))
        assert lone.count_moves(board) == (-1 if route is None else len(route))


def test_the_longest_thin_board_keeps_its_marks_in_their_plane():
    engine = jit.load("ricochet.search.lone.engine")
    search = engine.LoneSearch(2, MAX_CELLS // 2, Budget())
    search.place_blocks()
    search.run(start=(0, 0), goal=(1, 1))
    seen = search.planes[engine.layout.SEEN]
    assert search.moves is None
    assert sum(word.bit_count() for word in seen[seen != 0].view("u8").tolist()) == 4  # Corners.


def test_routes_come_lazily():
    cells = list(itertools.product(range(40), repeat=2))
    puzzle = Puzzle.build(40, 40, robots={"red": (0, 0)}, goal=Goal((39, 39)), stops=cells)
    routes = list(itertools.islice(ricochet.shortest_routes(puzzle), 50))
    assert len(set(routes)) == 50
    assert all(len(route) == 78 and replay(puzzle, route).solved for route in routes)
