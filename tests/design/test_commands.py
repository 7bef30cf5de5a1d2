"""`ricochet analyze` and `ricochet generate`, as a designer runs them."""

import json
from xml.etree import ElementTree

import pytest

from boards import SAMPLE, UNSOLVABLE_SAMPLE
from ricochet import parse_all, solve
from ricochet.cli import main
from ricochet.design import generator

LEVEL, UNSOLVABLE = json.dumps(SAMPLE), json.dumps(UNSOLVABLE_SAMPLE)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda words, *more: (main([*words.split(), *more]), *capsys.readouterr())


def test_analyze_draws_the_traps_and_lists_the_fixes(run):
    code, out, _ = run("analyze", UNSOLVABLE)
    assert code == 0
    assert out.splitlines()[:3] == ["unsolvable", "┏━━━━━━━━━━━━━━━┓", "┃ ×  ███  ×   R ┃"]
    assert "par 2   add a block at [2, 0]" in out


def test_a_bad_puzzle_or_a_limit_spoils_only_its_own_report(run):
    code, out, err = run("analyze --json --max-moves 5", LEVEL, '["R.", "G"]', UNSOLVABLE)
    lines = [json.loads(line) for line in out.splitlines()]
    assert [line["status"] for line in lines] == ["limit", "error", "unsolvable"]
    assert lines[2]["fixes"][0] == {"action": "add", "thing": "block", "cell": [2, 0], "moves": 2}
    assert (code, len(err.splitlines())) == (2, 1)
    assert run("analyze --max-moves 5", LEVEL)[0] == 3


def test_analyze_writes_a_heat_map_but_never_over_its_input(run, tmp_path):
    (tmp_path / "level.txt").write_text(LEVEL)
    assert run("analyze level.txt --svg heat.svg")[0] == 0
    assert "Par 7." in "".join(ElementTree.parse(tmp_path / "heat.svg").getroot().itertext())
    assert run("analyze level.txt --svg level.txt")[0] == 2
    assert (tmp_path / "level.txt").read_text() == LEVEL


def test_analyze_numbers_its_pictures_as_solve_does(run, tmp_path):
    code, _, err = run("analyze --svg heat.svg", LEVEL, UNSOLVABLE)
    assert (code, "{n}" in err) == (2, True)
    assert run("analyze --svg heat-{n}.svg", LEVEL, UNSOLVABLE)[0] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["heat-1.svg", "heat-2.svg"]
    assert "Unsolvable" in (tmp_path / "heat-2.svg").read_text(encoding="utf-8")


def test_a_limit_tells_only_what_is_known(run):
    line = {"name": None, "status": "limit", "moves": None, "limit": "moves", "lower_bound": 4}
    assert json.loads(run("analyze --json --max-moves 3", LEVEL)[1]) == line
    assert run("analyze --time-limit 0", LEVEL)[1] == "stopped at the time limit (--time-limit)\n"


def test_analyze_lists_the_targets_of_a_deal(run):
    code, out, _ = run("analyze 7DE8+42+E96D5EDB+D9")
    assert code == 0
    assert "Robots that take part: " in out
    assert out.partition("Targets:\n")[2].count(" par ") == 17


@pytest.mark.parametrize(
    "flags",
    ["", "--json", "--stops --holes 4%", "--walls", "--must-turn", "--robots 2", "--standard"],
)
def test_what_generate_prints_reads_back(run, flags):
    code, out, err = run(f"generate --moves 6 --count 3 --seed 1 {flags}")
    assert (code, err) == (0, "")
    assert [solve(puzzle).moves for puzzle in parse_all(out)] == [6, 6, 6]


def test_a_seed_that_was_drawn_is_told(run):
    _, out, err = run("generate --count 2")
    assert run(f"generate --count 2 --seed {err.split()[-1]}")[1] == out


def test_a_run_resumes_from_any_byte(run, tmp_path):
    command = "generate --rows 4 --moves 4-6 --count 12 --output bank.jsonl"
    bank = tmp_path / "bank.jsonl"
    assert run(f"{command} --seed 5")[:2] == (0, "")
    whole = bank.read_bytes()
    assert len(whole.splitlines()) == 12
    for cut in (0, 1, *range(400, len(whole), 97), len(whole) - 1, len(whole)):
        bank.write_bytes(whole[:cut])
        assert run(f"{command} --resume {'--seed 5' * (cut < 1000)}")[0] == 0
        assert bank.read_bytes() == whole


@pytest.mark.parametrize(
    "flags",
    ["", "--resume --seed 6", "--resume --unique", "--resume --count 2", "--resume --rows 9"],
)
def test_another_run_leaves_the_file_alone(run, tmp_path, flags):
    command = "generate --count 3 --seed 5 --output bank.jsonl"
    run(command)
    whole = (tmp_path / "bank.jsonl").read_bytes()
    assert run(f"{command} {flags}")[0] == 2
    assert (tmp_path / "bank.jsonl").read_bytes() == whole


def test_a_wish_that_is_not_met_exits_with_3_and_keeps_what_was_found(run, monkeypatch):
    monkeypatch.setattr(generator, "_WORK_A_PUZZLE", 10_000_000)
    code, out, err = run("generate --rows 4 --moves 5 --count 999 --seed 1 --json")
    assert code == 3
    assert f"with {len(out.splitlines())} of 999 found" in err


@pytest.mark.parametrize("flags", ["--moves 5+7", "--moves x", "--moves 9-5", "--density 15"])
def test_bad_flags_get_a_message(run, flags):
    code, out, err = run(f"generate {flags}")
    assert (code, out) == (2, "")
    assert flags.split()[0].lstrip("-") in err.splitlines()[-1]
