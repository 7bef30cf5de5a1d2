"""The formats of competitions: PDDL, ASP and SWERC."""

import pytest

from formats.helpers import refusal, sample
from ricochet import Goal, RicochetWarning, parse, parse_all
from ricochet.formats import read_text


@pytest.mark.parametrize(
    ("format", "old", "new", "line", "cause"),
    [
        ("pddl", "(problem small)", "(domain small)", None, "this is a PDDL domain"),
        ("pddl", "cell-2-2 ", "", 4, "5 of a 2 × 3 board's cells"),
        ("pddl", "cell-2-1 east)", "cell-2-1 south)", 8, "cell-2-1 is not south of cell-1-1"),
        ("pddl", "(BLOCKED cell-2-1 west)", "", 9, "one way only"),
        ("pddl", "1 north", "1 up", 9, "'up' is not north"),
        ("pddl", "(free", "(blokced", 10, "unknown fact 'blokced'"),
        ("pddl", "(free", "(" * 100_000, 10, "nested more than 16 deep"),
        ("pddl", "(at robot-2 cell-3-2", "(at robot-2 cell-4-2", 12, "'cell-4-2' is not among"),
        ("pddl", "(at robot-2", "(at robot-1", 12, "two starts"),
        ("pddl", "(at robot-2", "(at (robot-2)", 12, "takes 2 plain arguments"),
        ("pddl", "(step-cost) 0", "(step-cost) 1", 14, "step-cost must be 0"),
        ("pddl", "(and", "(and (at robot-2 cell-1-1)", 15, "one robot on one cell"),
        ("pddl", "(:goal", "(:gaol", 2, "no :goal section"),
        ("asp", "dim(1..side).", "", None, "no dim fact"),
        ("asp", "1..side", "1;3", 3, "3 does not follow 1"),
        ("asp", "side=3", "side=999999999", None, "past the limit"),
        ("asp", "#const side=3.", "", 3, "needs a number, not 'side'"),
        ("asp", "east).", "east)", 4, "cannot read"),
        ("asp", "0,-1", "1,1", 4, "'1,1' is no direction"),
        ("asp", "red;blue", "red;blue;green", 5, "'green' has no start"),
        ("asp", "pos(blue", "pos(red", 6, "two starts"),
        ("asp", "pos(red,1,1)", "pos(red,1,1,2)", 6, "step 0"),
        ("asp", "red,3,2", "red,3,4", 7, "(3,4) is off the board"),
        ("asp", "red,3,2", "red,3", 7, "target takes 3 arguments"),
        ("asp", "target(red,3,2).", "", None, "no goal"),
        ("asp", "length(1).", "barrier(2,2,ea", 8, "no full stop"),
        ("swerc", "2 4 3", "2 3 4", 1, "states 4 rows, but 3 follow"),
        ("swerc", "2 4 3", "2 4 2", 4, "states 2 rows, but more follow"),
        ("swerc", "2 4 3", "2 5 3", 1, "states a width of 5"),
        ("swerc", "2 4 3", "3 4 3", 1, "no robot (3)"),
        ("swerc", "2 4 3", "1 4 3", 3, "robot '2' is past the header's count"),
        ("swerc", ".2..", ".2.", 3, "rows differ in length"),
        ("swerc", ".2..", ".2.X", 4, "a second goal"),
        ("swerc", "1..W", "1.,W", 2, "unknown letter ','"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_have_a_line_and_a_cause(format, old, new, line, cause):
    assert old in sample(format)
    error = refusal(sample(format).replace(old, new))
    assert cause in error.cause and error.line == line


@pytest.mark.parametrize("format", ["pddl", "swerc"])
def test_cases_are_chained_and_a_bad_one_spoils_only_itself(format):
    text = sample(format)
    first, bad, last = read_text(text + text[:-4] + "\n" + text)
    assert first == last == parse(text)
    assert bad.line > text.count("\n")


def test_swerc_input_may_be_pasted_with_its_answer():
    assert parse(f"Sample Input\n{sample('swerc')}Sample Output\n6\n") == parse(sample("swerc"))


def test_four_numbers_above_a_grid_are_no_swerc_header():
    assert parse("2 3 0 0\nR..\n..G") == parse("R..\n..G")


def test_asp_as_the_competition_writes_it():
    text = "barrier(1,1,east).\nbarrier(3,2,south).\ndim(1).\ndim(3).\ndim(2).\n%* no.\n*%"
    text += "position(red,1,1,0).initial_pos( blue ,2 , 3).target(red,3,2).#show move/3."
    assert parse(text) == parse(sample("asp"))


def test_asp_with_no_chosen_target_is_one_puzzle_a_target():
    choices = "available_target(red,sun,3,2). available_target(blue,sun,1,2)."
    goals = (Goal((1, 2), "red"), Goal((1, 0), "blue"))
    text = sample("asp").replace("target(red,3,2).", choices + "available_target(green,sun,2,2).")
    assert tuple(puzzle.goal for puzzle in parse_all(text)) == goals
    chosen = parse(sample("asp") + choices)
    assert (chosen.goal, chosen.targets) == (goals[0], goals)
    assert "at most 256 targets" in refusal(text + choices * 200).cause


@pytest.mark.parametrize("extra", ["barier(1,2,east).", "barrier 1,2,east.", "a(X) :- dim(X)."])
def test_asp_warns_of_what_it_ignores(extra):
    with pytest.warns(RicochetWarning, match="on line 9"):
        assert parse(sample("asp") + extra) == parse(sample("asp"))


def test_asp_as_incremental_programs_write_it():
    text = """#const dimension = 3.
    #base.
    position(red,1,1,0). position(blue,2,dimension,0).
    barrier(1,1,east). barrier(3,3,north).
    #volatile t.
    %:- not position(blue,1,2,t).
    :- not position(red, 3,2,t)."""
    assert parse(text) == parse(sample("asp"))
    assert len(parse_all(text.replace("%:-", ":- instance(2),"))) == 2
