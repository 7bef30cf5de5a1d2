"""One robot: `ricochet.solution` beside a textbook search on Node, its memory and its growth.

python benchmarks/one_robot.py [speed] [memory] [growth] [--release PATH]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np

import ricochet
from ricochet.search.budget import Budget
from ricochet.search.lone import engine, kernel

Board = list[str]
ROUNDS = 9
DOT, D, R, G = b".DRG"
CORRIDOR_TILE = (".....", ".D..D", "....D", "..D..", "D....", "D..D.")
# Answers as `textbook.mjs` does, so that every side is timed alike, in a process of its own.
SOLVER = """
import json, sys, time, ricochet
for line in sys.stdin:
    boards = json.loads(line)
    started = time.perf_counter()
    answers = [ricochet.solution(board) for board in boards]
    print(json.dumps({"answers": answers, "seconds": time.perf_counter() - started}), flush=True)
"""
rng = np.random.default_rng(1)


def with_farthest_goal(blocks: np.ndarray, start: tuple[int, int]) -> Board:
    """The board whose goal is the last stop that a full search reaches."""
    rows, cols = blocks.shape
    blocks[start] = False
    search = engine.LoneSearch(rows, cols, Budget())
    search.read_terrain(blocks.tobytes())
    search.run(start, goal=(rows, 0))
    last = int(search.queue[search.budget.states - 1]) >> kernel.FLAG_BITS
    cells = np.where(blocks, np.uint8(D), np.uint8(DOT))
    cells[start], cells[divmod(last, 1 << search.col_bits)] = R, G
    return [row.tobytes().decode() for row in cells]


def random_board(side: int) -> Board:
    while True:
        blocks = rng.integers(0, 100, (side, side), np.uint8) < 15
        board = with_farthest_goal(blocks, tuple(rng.integers(0, side, 2).tolist()))
        if any("R" in row for row in board):  # Else the start was shut in.
            return board


def spiral(side: int) -> Board:
    blocks = np.zeros((side, side), bool)
    for ring in range(1, side // 2 - 1, 2):
        far = side - 1 - ring
        blocks[ring, ring - 1 : far + 1] = blocks[ring:far, far] = True
        blocks[far, ring : far + 1] = blocks[ring + 2 : far, ring] = True
    return with_farthest_goal(blocks, (0, 0))


def corridors(side: int) -> Board:
    """Rows that are open from side to side, with stops all along them."""
    row, col = np.indices((side, side), np.int32)
    tile = np.array([[cell == "D" for cell in line] for line in CORRIDOR_TILE])
    return with_farthest_goal(tile[row % tile.shape[0], col % tile.shape[1]], (0, 0))


def timed(board: Board) -> float:
    started = perf_counter()
    ricochet.solution(board)
    return perf_counter() - started


def speed(release: Path | None) -> None:
    python = [sys.executable, "-c", SOLVER]
    sides = {"baseline": (["node", Path(__file__).with_name("textbook.mjs")], {})}
    sides["ours"] = python, {}
    if release:
        sides["release"] = python, {"PYTHONPATH": str(release / "src")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    for side, count in ((2560, 1), (100, 500)):
        seconds = {name: [] for name in sides}
        with ExitStack() as stack:
            solvers = {
                name: stack.enter_context(subprocess.Popen(command, env=os.environ | env, **pipes))
                for name, (command, env) in sides.items()
            }
            for turn in range(1 + ROUNDS):
                boards, answers = json.dumps([random_board(side) for _ in range(count)]), set()
                # The order changes, since a side is still tidying up while the next one runs.
                for name, solver in list(solvers.items())[:: (-1) ** turn]:
                    print(boards, file=solver.stdin, flush=True)
                    reply = json.loads(solver.stdout.readline())
                    seconds[name].append(reply["seconds"])
                    answers.add(tuple(reply["answers"]))
                if len(answers) > 1:
                    sys.exit("the answers differ")
        medians = {name: median(times[1:]) for name, times in seconds.items()}  # One to warm up.
        ours = medians.pop("ours")
        others = (
            f"{name} {time * 1e3:.1f} ms ({time / ours:.2f}x)" for name, time in medians.items()
        )
        print(f"{count} of {side} x {side}: {ours * 1e3:.1f} ms;", ", ".join(others))


def memory() -> None:
    """The peak of a whole process, which reports it itself."""
    jobs = {
        "solution": "ricochet.solution([line.rstrip() for line in open(sys.argv[1])])",
        "load and solve": "ricochet.solve(ricochet.load(sys.argv[1]))",
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.txt")
        path.write_text("\n".join(random_board(10_000)))
        for name, job in jobs.items():
            code = f"import sys, ricochet; {job}; print(open('/proc/self/status').read())"
            started = perf_counter()
            status = subprocess.check_output([sys.executable, "-c", code, path]).split()
            peak = int(status[status.index(b"VmHWM:") + 1]) * 1024
            print(
                f"10000 x 10000, {name}: {perf_counter() - started:.2f} s, "
                f"{peak / 1e8:.2f} bytes a cell"
            )


def growth() -> None:
    for make in (random_board, spiral, corridors):
        for sides in ((320, 1012), (1012, 3200), (3200, 10_119)):
            boards = [make(side) for side in sides]
            rounds = [[timed(board) for board in boards] for _ in range(ROUNDS)]
            small, large = map(median, zip(*rounds, strict=True))
            print(
                f"{make.__name__}, side {sides[0]} to {sides[1]}: {small * 1e3:.2f} ms to "
                f"{large * 1e3:.2f} ms: {large / small:.1f}x"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="speed, memory or growth (default: all)")
    parser.add_argument("--release", type=Path, help="a checkout to compare speed with")
    args = parser.parse_args()
    parts = {"speed": lambda: speed(args.release), "memory": memory, "growth": growth}
    for name in args.parts or parts:
        parts[name]()
