import json
import string
from collections import deque
from itertools import islice
from random import Random
from typing import get_args
from xml.etree import ElementTree

import pytest

from boards import SAMPLE, UNSOLVABLE_SAMPLE, random_puzzle
from ricochet import Goal, LimitError, Puzzle, PuzzleError, replay, solve
from ricochet.cli import main
from ricochet.formats.grid import from_rows
from ricochet.learn import explain, trace_text
from ricochet.learn.messages import LANGS, MESSAGES
from ricochet.learn.report import Mistake, Verdict
from ricochet.learn.trace_picture import trace_svg
from ricochet.puzzle import DIRECTIONS
from ricochet.rules import slide
from ricochet.search import plain


@pytest.mark.parametrize("seed", range(60))
def test_the_trace_agrees_with_the_solver_under_every_rule(seed):
    rng = Random(seed)
    puzzle = random_puzzle(rng, rng.randint(1, 6), rng.randint(1, 6))
    trace = explain(puzzle)
    conclusion = trace.conclusion()
    assert conclusion.moves == solve(puzzle).moves
    assert conclusion.moves < 0 or replay(puzzle, conclusion.route).solved

    queue = deque([puzzle.robots[0].cell])
    for wave in trace.waves():
        assert wave.queue == tuple(queue)
        for tried in wave.slides:
            assert tried.direction != "up" or tried.start == queue.popleft()
            queue.extend([tried.end] * (tried.outcome == "new"))

    cells = {(row, col) for row in range(puzzle.rows) for col in range(puzzle.cols)}
    floor = cells - {*puzzle.blocks, *puzzle.holes, puzzle.goal.cell}
    ends = {slide(puzzle, cell, way).end for cell in floor for way in DIRECTIONS}
    reason = "never_arrives" if puzzle.goal.cell in ends else "cannot_stop"
    assert conclusion.reason == (reason if conclusion.moves < 0 else None)

    for lang in LANGS:
        assert all(trace_text.search_lines(trace, lang, None))
        assert f": {conclusion.moves}." in trace_text.answer_text(puzzle, conclusion, lang)
    assert ElementTree.fromstring(trace_svg(trace, conclusion, "ko", 9)).tag.endswith("svg")


def test_the_trace_is_lazy(monkeypatch):
    tried, try_move = [], plain.try_move
    monkeypatch.setattr(plain, "try_move", lambda *move: tried.append(move) or try_move(*move))
    trace = explain(from_rows(SAMPLE))
    assert not tried
    assert len(list(islice(trace.slides(), 3))) == len(tried) == 3


def test_refusals():
    with pytest.raises(PuzzleError, match="one robot"):
        explain(Puzzle.build(3, 3, robots={"a": (0, 0), "b": (1, 1)}, goal=Goal((2, 2))))
    with pytest.raises(LimitError):
        explain(from_rows(SAMPLE)).conclusion(max_moves=3)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (SAMPLE, "Route: down, left, up, left, down, right, up"),
        (UNSOLVABLE_SAMPLE, "can never stop on the goal"),
        (["R..", "...", ".G."], "could stop on the goal (sliding down), but it never gets there"),
    ],
)
def test_the_command_ends_with_the_answer(capsys, tmp_path, board, words):
    picture = tmp_path / "search.svg"
    assert main(["explain", json.dumps(board), "--lang", "en", "--svg", str(picture)]) == 0
    text = capsys.readouterr().out
    assert words in text and "cut" not in text
    assert "Wave 2" in picture.read_text("utf-8")


def test_a_trace_is_cut_only_if_slides_are_left(capsys):
    count = len(list(explain(from_rows(SAMPLE)).slides()))
    for slides, is_cut in [(4, True), (count - 1, True), (count, False)]:
        main(["explain", json.dumps(SAMPLE), "--lang", "en", "--slides", str(slides)])
        text = capsys.readouterr().out
        assert text.count("stopped by") + text.count("no move") == slides
        assert ("--all" in text) == is_cut and "Answer: 7" in text


@pytest.mark.parametrize(
    ("locale", "word"), [("ko_KR.UTF-8", "1단계"), ("kok_IN", "Wave 1"), ("C", "Wave 1")]
)
def test_the_locale_picks_the_language(capsys, monkeypatch, locale, word):
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", locale)
    main(["explain", json.dumps(SAMPLE)])
    assert word in capsys.readouterr().out


def test_both_languages_say_everything():
    assert {*get_args(Mistake), *get_args(Verdict)} <= MESSAGES.keys()
    for english, korean in MESSAGES.values():
        fields = [
            {part[1] for part in string.Formatter().parse(text)} for text in (english, korean)
        ]
        assert fields[0] - {None} == fields[1] - {None}
        assert any("가" <= char <= "힣" for char in korean)
