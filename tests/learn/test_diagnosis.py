"""Mistakes get their names, and other bugs get none. These solutions run in this process."""

import contextlib
import io
from itertools import permutations

import pytest

from learn.learners import edited, mistakes, textbook
from ricochet.learn.hunt import Hunt
from ricochet.learn.robot.boards import answer, area
from ricochet.learn.running.runner import Run
from ricochet.learn.submission import Submission

STEP = "r, c = r + dr, c + dc"
WAYS = "((0, 1), (1, 0), (0, -1), (-1, 0))"
UNSEEN = " and (r, c) not in seen"
MARK_ON_POP = [
    ("                seen.add((r, c))\n", ""),
    ("        if board[row]", "        seen.add((row, col))\n        if board[row]"),
]
RECURSIVE = """
def solution(board):
    seen, arrivals = set(), []
    def visit(row, col, moves):
        if board[row][col] == "G":
            return arrivals.append(moves)
        seen.add((row, col))
        for dr, dc in ((1, 0), (0, -1), (-1, 0), (0, 1)):
            r, c = row, col
            while 0 <= r + dr < len(board) and 0 <= c + dc < len(board[0]):
                if board[r + dr][c + dc] == "D":
                    break
                r, c = r + dr, c + dc
            if (r, c) not in seen:
                visit(r, c, moves + 1)
    visit(*divmod("".join(board).index("R"), len(board[0])), 0)
    return min(arrivals, default=-1)
"""


class DirectRunner:
    def __init__(self, source):
        self.names = {}
        exec(source, self.names)

    def run(self, board, seconds):
        try:
            with contextlib.redirect_stdout(io.StringIO()) as output:
                got = self.names["solution"](list(board))
        except Exception:
            return Run("crash")
        return Run("answer", got, printed=int(output.getvalue() or 0))


def hunt(source):
    return Hunt(Submission(DirectRunner(source), 10, lambda: None), 0, lambda _: None).run([])


def python(*edits):
    return edited("py", *edits)


NEVER_TINY_OR_ENDLESS = ("small_infinity", "no_visited_set")
PUSH = "queue.append((r, c, moves + 1)) or seen.add((r, c))"
VARIANTS = [
    *(item for item in mistakes("py").items() if item[0] not in NEVER_TINY_OR_ENDLESS),
    *(
        ("depth_first", python(("popleft", "pop"), (WAYS, repr(order))))
        for order in list(permutations(eval(WAYS)))[1::9]
    ),
    ("depth_first", python(("popleft", "pop"), *MARK_ON_POP)),
    ("depth_first", python(("queue.append", "queue.appendleft"), ("{start}", "set()"))),
    ("depth_first", RECURSIVE),
    (
        "slid_over_visited",
        python(
            ('!= "D"', '!= "D" and (r + dr, c + dc) not in seen'),
            (STEP, f"{STEP}; seen.add((r, c))"),
            (UNSEEN, ""),
        ),
    ),
    (
        "slid_over_visited",
        python(
            ("r, c = row, col", "r, c, path = row, col, []"),
            (STEP, f"{STEP}; path.append((r, c))"),
            ("seen.add((r, c))", "seen.update(path)"),
        ),
    ),
    ("visited_is_block", python(('!= "D"', '!= "D" and (r + dr, c + dc) not in seen'))),
    ("stops_anywhere", python((STEP, f"{STEP}; (r, c) in seen or {PUSH}"))),
    ("start_is_block", python(('!= "D"', 'in ".G"'))),
    ("rows_and_cols_swapped", python(("start = (r, c)", "start = (c, r)"))),
    ("rows_and_cols_swapped", python(("len(board[0])", "len(board)"))),
    ("rows_and_cols_swapped", python(("board[r + dr][c + dc]", "board[c + dc][r + dr]"))),
    ("edge_off_by_one", python(("< rows and", "< rows - 1 and"), ("< cols and", "< cols - 1 and"))),
    ("edge_off_by_one", python(("dr < rows", "dr <= rows"))),
    ("edge_off_by_one", python(("0 <= c + dc", "c + dc"))),
    ("count_off_by_one", python(("return moves", "return moves - 1"))),
    ("wrong_value_for_no_route", python(("return -1", "return None"))),
    ("small_infinity", python(("return moves", "return moves if moves < 10 else -1"))),
]


@pytest.mark.parametrize(("mistake", "source"), VARIANTS, ids=[name for name, _ in VARIANTS])
def test_a_mistake_is_named_on_a_tiny_board(mistake, source):
    finding = hunt(source)
    assert finding.mistake == mistake
    assert finding.minimal and area(finding.board) <= 25
    assert DirectRunner(source).run(finding.board, 1).got != answer(finding.board)


def test_a_small_infinity_is_shown_on_a_route_of_about_its_length():
    finding = hunt(mistakes("py")["small_infinity"])
    assert finding.mistake == "small_infinity"
    assert 100 <= answer(finding.board) < 110 and area(finding.board) < 250


def test_a_large_infinity_is_shrunk_in_few_runs():
    source = python(("return moves", "return moves if moves < 2500 else -1"))
    submission = Submission(DirectRunner(source), 10, lambda: None)
    finding = Hunt(submission, 0, lambda _: None).run([])
    assert (finding.mistake, finding.minimal) == ("small_infinity", True)
    assert 2500 <= answer(finding.board) < 2510 and len(submission.seen) < 800


OTHER_BUGS = {
    "always -1": "def solution(board): return -1",
    "always 0": "def solution(board): return 0",
    "the samples by heart": "def solution(board): return 7 if len(board) == 5 else -1",
    "a missing direction": python((", (-1, 0))", ")")),
    "wrong at five": python(("return moves", "return moves + (moves == 5)")),
    "wrong when wide": python(("return moves", "return moves + (cols > 6)")),
    "wrong on one shape": python(("return moves", "return moves + ((rows, cols) == (3, 5))")),
    "a full queue": python(("while queue:", "while queue and len(seen) < 12:")),
    "a string": python(("return moves", "return str(moves)")),
    "two mistakes": python(("popleft", "pop"), ("return -1", "return 0")),
    "a debug print": python(("return moves", "return print(moves) or moves * 2")),
    "a crash on long routes": python(("return moves", "return [0, 1, 2][moves]")),
}


@pytest.mark.parametrize("name", OTHER_BUGS)
def test_another_bug_is_caught_and_not_named(name):
    finding = hunt(OTHER_BUGS[name])
    assert finding.minimal and finding.mistake is None


@pytest.mark.parametrize("source", [textbook("py"), python(*MARK_ON_POP)], ids=["push", "pop"])
def test_a_right_solution_passes_whenever_it_marks(source):
    assert hunt(source) is None
