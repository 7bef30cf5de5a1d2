"""`hint` and `verify`."""

import json
from pathlib import Path

import pytest

from cli.running import BOARD, UNSOLVABLE, pair
from ricochet import Hint, LimitError


def test_each_grade_gives_away_one_thing_more(ricochet):
    first, second, third = (ricochet("hint", pair(), "--grade", n).out for n in (1, 2, 3))
    assert first == ricochet("hint", pair()).out
    assert first.startswith("2 moves to go.\n")
    assert "blue" not in first
    assert "Robots that take part: red, blue.\n" in second
    assert " up" not in second
    assert third.endswith("Next move: blue up to [0, 0].\n")


def test_the_json_is_graded_too(ricochet):
    first, second, third = (
        json.loads(ricochet("hint", pair(), "--json", "--grade", n).out) for n in (1, 2, 3)
    )
    assert first.keys() == {"name", "status", "moves", "states", "seconds"}
    assert second.keys() - first.keys() == {"robots"}
    assert third.keys() - second.keys() == {"next_move", "best_moves"}
    assert third["next_move"] == {"robot": "blue", "direction": "up", "to": [0, 0]}


@pytest.mark.parametrize(
    ("words", "code", "text"),
    [
        ([pair(), "--played", "blue up"], 0, "1 move to go."),
        ([pair(), "--played", "blue up, red left"], 0, "The puzzle is solved."),
        ([UNSOLVABLE], 0, "No route exists from here."),
        ([BOARD, "--max-moves", 3], 3, "stopped at the move limit"),
        ([pair(), "--played", "red up"], 2, "move 1 is illegal"),
        ([pair(), BOARD], 2, "several puzzles"),
    ],
)
def test_hints_from_any_position(ricochet, words, code, text):
    outcome = ricochet("hint", *words, "--grade", 3)
    assert outcome.code == code
    assert text in (outcome.err if code == 2 else outcome.out)


@pytest.mark.parametrize(
    ("words", "code", "text"),
    [
        (["blue", "up", "red", "left"], 0, "Solved in 2 moves, which is the minimum."),
        (["idle up, blue up, red left"], 0, "Solved in 3 moves, 1 more than the minimum of 2."),
        (["red left"], 1, "does not solve the puzzle.\nThe minimum is 2 moves."),
        (["blue up, blue up, red up"], 1, "Move 2 is illegal: 'blue' cannot move up from [0, 0]"),
        (["BU RL", "--must-turn"], 1, "under must_turn"),
        (["BU RL", "--max-moves", 0], 3, "Solved in 2 moves.\nThe search for the minimum stopped"),
        (["green up"], 2, "'green' is neither a robot"),
        (["route.txt"], 2, "route.txt: no such file"),
    ],
)
def test_verdicts_on_a_route(ricochet, words, code, text):
    outcome = ricochet("verify", pair(), *words)
    assert outcome.code == code
    assert text in (outcome.err if code == 2 else outcome.out)


def test_the_verdict_as_json_keeps_the_best_route_secret(ricochet):
    verdict = json.loads(ricochet("verify", pair(), "red left, red left", "--json").out)
    assert (verdict["solved"], verdict["moves"], verdict["extra_moves"]) == (False, 1, None)
    assert verdict["illegal"]["number"] == 2
    assert verdict["best"]["moves"] == 2
    assert "route" not in verdict["best"]


def test_a_route_may_come_from_a_file_or_from_solve(ricochet):
    Path("route.txt").write_text("blue up\r\nred left\r\n", encoding="utf-16")
    assert ricochet("verify", pair(), "route.txt").code == 0
    assert ricochet("verify", BOARD, "-", stdin=ricochet("solve", BOARD, "--json").out).code == 0
    assert "cannot both" in ricochet("verify", "-", "-", stdin=BOARD).err


def test_a_limit_on_the_best_moves_leaves_the_hint(ricochet, monkeypatch):
    def stop(_):
        raise LimitError("time", 2)

    monkeypatch.setattr(Hint, "best_moves", property(stop))
    code, out, _ = ricochet("hint", pair(), "--json", "--grade", 3)
    line = json.loads(out)
    assert (code, line["best_moves"], line["best_moves_limit"]) == (0, None, "time")
    assert line["next_move"]["robot"] == "blue"
