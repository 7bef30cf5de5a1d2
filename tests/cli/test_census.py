import json
from pathlib import Path
from xml.etree import ElementTree

from cli.running import as_lines, endless, json_lines, pair, small_puzzles
from ricochet import census, parse
from ricochet.draw.census import bars, histogram


def test_text_shows_a_histogram_and_a_start_that_solve_confirms(ricochet):
    code, out, _ = ricochet("census", "R..\n.D.\n..G")
    lines = out.splitlines()
    assert code == 0
    assert lines[:2] == ["8 positions, 0 unsolvable", "The 3 hardest need 2 moves."]
    assert [line.split()[:2] for line in lines[4:7]] == [["0", "1"], ["1", "4"], ["2", "3"]]
    assert ricochet("solve", "--quiet", lines[-1])[:2] == (0, "2\n")


def test_the_picture_keeps_a_name_as_text(ricochet):
    assert ricochet("census", pair(name="<b>&"), "--svg", "census.svg").code == 0
    texts = [node.text for node in ElementTree.parse("census.svg").iter() if node.text]
    assert {"<b>&", "The hardest start", "55"} <= {*texts}


def test_a_refusal_names_the_memory(ricochet):
    code, out, _ = ricochet("census", endless(), "--svg", "census.svg")
    assert code == 3
    assert "This census would need" in out
    assert "unsolvable" not in out


def test_a_bank_resumes(ricochet):
    puzzles = small_puzzles(4)
    Path("bank.jsonl").write_text(as_lines(puzzles))
    words = "census", "bank.jsonl", "--output", "out.jsonl", "--resume"
    assert ricochet(*words).code == 0
    first = Path("out.jsonl").read_text().splitlines(keepends=True)
    Path("out.jsonl").write_text("".join(first[:2]) + first[2][:30])
    assert ricochet(*words).code == 0
    lines = json_lines(Path("out.jsonl").read_text())
    assert lines[:2] == json_lines("".join(first[:2]))
    assert [tuple(line["counts"]) for line in lines] == [census(each).counts for each in puzzles]
    assert parse(json.dumps(lines[0]["hardest"][0])) == census(puzzles[0]).hardest[0]
    assert ricochet("solve", *words[1:]).code == 2  # Its lines answer another question.


def test_every_target_is_a_bank(ricochet):
    code, out, _ = ricochet(
        "census", "7650+42+E2302B12+C9", "--target=all", "--json", "--memory-limit=1"
    )
    assert code == 3
    assert (
        sorted(line["positions"] for line in json_lines(out)) == [164_059_875] + [656_239_500] * 16
    )


def test_many_pars_share_bars():
    shared = bars([1] * 101)
    assert (shared[0], shared[-1], len(shared)) == (("0–2", 3), ("99–100", 2), 34)
    assert max(map(len, histogram([1, 10**9, 0], 50))) < 50
