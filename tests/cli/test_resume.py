from pathlib import Path

import pytest

from cli.running import answers, as_lines, pair, small_puzzles

BANK = (
    as_lines(small_puzzles(3)) + "{oops\n" + pair(expected=9) + "\n" + as_lines(small_puzzles(3, 2))
)
SOLVE = ("solve", "bank.jsonl", "--output", "out.jsonl")
OUT = Path("out.jsonl")


@pytest.fixture
def whole(ricochet):
    """The bytes of a finished run."""
    Path("bank.jsonl").write_text(BANK)
    assert ricochet(*SOLVE)[:2] == (2, "")
    return OUT.read_bytes()


def test_the_file_holds_the_result_lines_and_nothing_else(ricochet, whole):
    assert answers(whole.decode()) == answers(ricochet("solve", "bank.jsonl", "--json").out)
    assert sorted(path.name for path in Path().iterdir()) == ["bank.jsonl", "out.jsonl"]


def test_a_run_cut_anywhere_is_finished_with_the_same_verdict(ricochet, whole):
    for cut in [*range(0, len(whole), 61), len(whole)]:
        OUT.write_bytes(whole[:cut])
        code, _, err = ricochet(*SOLVE, "--resume")
        assert code == 2
        assert "expected 9 moves" in err
        assert answers(OUT.read_text()) == answers(whole.decode())
        assert OUT.read_bytes().startswith(whole[: whole.rfind(b"\n", 0, cut) + 1])


def test_resume_may_start_the_file(ricochet, whole):
    OUT.unlink()
    ricochet(*SOLVE, "--resume")
    assert answers(OUT.read_text()) == answers(whole.decode())


def test_jobs_threads_and_the_way_in_may_change(ricochet, whole):
    OUT.write_bytes(whole[:-20])
    ricochet("solve", "-o", OUT, "--resume", "--jobs", 2, "--threads", 1, stdin=BANK)
    assert answers(OUT.read_text()) == answers(whole.decode())


@pytest.mark.parametrize(
    ("bank", "flags"),
    [
        (as_lines(small_puzzles(8, seed=3)), []),
        (BANK.replace('"expected": 9', '"expected": 2'), []),
        (as_lines(small_puzzles(2)), []),
        (BANK, ["--must-turn"]),
        (BANK, ["--max-moves", 50]),
        (BANK, ["--time-limit", 50]),
        (BANK, ["--memory-limit", 50]),
        (BANK, ["--all"]),
    ],
    ids=range(8),
)
def test_other_input_or_options_are_refused_and_nothing_is_touched(ricochet, whole, bank, flags):
    Path("bank.jsonl").write_text(bank)
    OUT.write_bytes(whole[:-20])
    code, _, err = ricochet(*SOLVE, "--resume", *flags)
    assert code == 2
    assert "cannot resume out.jsonl: line" in err
    assert OUT.read_bytes() == whole[:-20]


def test_a_damaged_line_is_refused(ricochet, whole):
    OUT.write_bytes(whole.replace(b'"status"', b'"statue"', 1))
    assert "line 1 is damaged" in ricochet(*SOLVE, "--resume").err


def test_an_existing_file_is_replaced_only_when_asked(ricochet, whole):
    assert "--overwrite" in ricochet("solve", pair(), "-o", OUT).err
    assert "no such file" in ricochet("solve", "slip.jsonl", "-o", OUT, "--overwrite").err
    assert OUT.read_bytes() == whole
    assert ricochet("solve", pair(), "-o", OUT, "--overwrite") == (0, "", "")
    assert [line["name"] for line in answers(OUT.read_text())] == ["pair"]


def test_a_stored_file_stays_resumable(ricochet):
    """The fingerprint is a stored format: it must not change between versions."""
    stored = '{"name": "pair", "status": "solved", "moves": 2, "fingerprint": "5d3037e979358c48"}\n'
    OUT.write_text(stored)
    assert ricochet("solve", pair(), "-o", OUT, "--resume") == (0, "", "")
    assert OUT.read_text() == stored


def test_a_stored_error_in_other_words_stays_resumable(ricochet):
    stored = '{"name": null, "status": "error", "moves": null, "error": "x", "fingerprint": "0"}\n'
    OUT.write_text(stored)
    ricochet("solve", "-o", OUT, "--resume", "--lang", "ko", stdin='{"rows": 3}\n' + pair())
    assert [line["status"] for line in answers(OUT.read_text())] == ["error", "solved"]
