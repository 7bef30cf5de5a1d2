import pytest

from batch import tasks
from cli.running import as_lines, small_puzzles
from ricochet import PuzzleError, replay, solve
from ricochet.batch import solve_bank
from ricochet.batch.bank import answer_each


@pytest.mark.parametrize("jobs", [None, 2])
def test_a_bank_gives_what_solving_each_puzzle_gives(jobs):
    puzzles = small_puzzles(200)
    results = list(solve_bank(iter(puzzles), jobs=jobs, max_moves=3))
    assert results == [solve(puzzle, max_moves=3) for puzzle in puzzles]
    assert {result.status for result in results} == {"solved", "unsolvable", "limit"}
    assert all(replay(r.puzzle, r.route).solved for r in results if r.status == "solved")


@pytest.mark.parametrize("jobs", [None, 2])
def test_a_bad_line_of_a_file_spoils_only_itself(jobs, tmp_path):
    puzzles = small_puzzles(4)
    path = tmp_path / "bank.jsonl"
    path.write_text(as_lines(puzzles[:2]) + '{"rows": 3}\n' + as_lines(puzzles[2:]))
    results = list(solve_bank(path, jobs=jobs))
    error = results.pop(2)
    assert isinstance(error, PuzzleError)
    assert (error.source, error.line) == (str(path), 3)
    assert results == [solve(puzzle) for puzzle in puzzles]


def test_a_puzzle_that_kills_its_workers_is_named():
    puzzles = small_puzzles(5)
    results = list(answer_each(tasks.solve_or_die, puzzles, jobs=2, scheduler=None, options={}))
    assert [result.puzzle for result in results] == puzzles
    assert str(results.pop(2)) == "p2: each worker that took this puzzle died"
    assert results == [solve(puzzle) for puzzle in puzzles if puzzle.name != "p2"]


def test_a_search_that_fails_spoils_only_its_puzzle():
    def solve_or_fail(puzzle, **options):
        return 1 // 0 if puzzle.name == "p1" else solve(puzzle, **options)

    puzzles = small_puzzles(3)
    results = list(answer_each(solve_or_fail, puzzles, jobs=None, scheduler=None, options={}))
    assert "p1: the work failed with ZeroDivisionError" in str(results.pop(1))
    assert results == [solve(puzzles[0]), solve(puzzles[2])]
