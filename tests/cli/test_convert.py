import pytest

from boards import SAMPLE
from cli.running import BOARD, UNSOLVABLE, pair
from ricochet import parse, parse_all


@pytest.mark.parametrize("to", ["grid", "json", "line", "array"])
def test_several_puzzles_read_back(ricochet, to):
    code, out, _ = ricochet("convert", BOARD, BOARD, UNSOLVABLE, "--to", to)
    assert code == 0
    assert parse_all(out) == (parse(BOARD), parse(BOARD), parse(UNSOLVABLE))


def test_a_game_id_reads_back(ricochet):
    line = ricochet("convert", "7650+42+E2302B12+C9", "--to", "json").out
    assert ricochet("convert", "--to", "game-id", stdin=line).out == "7650+42+E2302B12+C9\n"


def test_a_refusal_spoils_only_its_puzzle(ricochet):
    code, out, err = ricochet("convert", pair(), "missing.txt", BOARD, "--to", "grid")
    assert (code, out.splitlines()) == (2, SAMPLE)
    assert [line.split(": ")[1] for line in err.splitlines()] == ["pair", "missing.txt"]


def test_must_turn_is_written_into_the_puzzle(ricochet):
    assert parse(ricochet("convert", BOARD, "--to", "line", "--must-turn").out).must_turn
