import pytest

import ricochet
from boards import benchmark_set
from ricochet import Goal, Puzzle

# The states that one thread expands. A refactoring keeps these numbers. A change to the search
# updates them, and its commit says why.
SIGNATURE = {"records": 2_697_157, "four-hard": 544_658, "five-hard": 1_195_306}


@pytest.mark.parametrize("name", ["four", "five", "must-turn", *SIGNATURE])
@pytest.mark.parametrize("threads", [1, 3])
def test_the_benchmark_sets(name, threads):
    results = [ricochet.solve(puzzle, threads=threads) for puzzle in benchmark_set(name)]
    for result in results:
        assert result.moves == result.puzzle.expected, result.puzzle.name
        assert ricochet.replay(result.puzzle, result.route).solved
    if threads == 1 and name in SIGNATURE:
        assert sum(result.states for result in results) == SIGNATURE[name]


def test_eight_robots_on_the_largest_board():
    robots = {f"robot {n}": (10 * n + 5, 50) for n in range(8)}
    puzzle = Puzzle.build(100, 100, robots=robots, goal=Goal((2, 99), "robot 2"))
    result = ricochet.solve(puzzle)
    assert result.moves == 4
    assert ricochet.replay(puzzle, result.route).solved


def test_hints_lead_to_the_goal_and_remember_the_turn():
    for puzzle in benchmark_set("must-turn"):
        played = []
        for remaining in range(puzzle.expected, 0, -1):
            hint = ricochet.hint(puzzle, played)
            assert hint.result.moves == remaining
            assert hint.next_move.robot in hint.robots
            played.append(hint.next_move)
        assert ricochet.hint(puzzle, played).next_move is None
        assert ricochet.verify(puzzle, played).extra_moves == 0


def test_verify_names_the_first_illegal_move_and_the_excess():
    puzzle = ricochet.parse("R..\n...\n..G")
    assert ricochet.verify(puzzle, "right left down right").extra_moves == 2
    assert ricochet.verify(puzzle, "right").extra_moves is None
    assert ricochet.verify(puzzle, "right down", max_moves=1).extra_moves == 0
    assert ricochet.verify(puzzle, "right left down right", max_moves=1).extra_moves is None
    wrong = ricochet.verify(puzzle, "right down down up")
    assert (wrong.illegal.number, len(wrong.route), wrong.solved) == (3, 2, False)
