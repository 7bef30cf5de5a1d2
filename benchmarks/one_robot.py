"""One robot: `ricochet.solution` beside a textbook search on Node, its memory and its growth.

python benchmarks/one_robot.py [speed] [memory] [growth]
"""

import json
import subprocess
import sys
import tempfile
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


def speed() -> None:
    script = Path(__file__).with_name("textbook.mjs")
    for side, count, target in ((2560, 1, 15), (100, 500, 5)):
        ours, theirs = [], []
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(["node", script], **pipes) as node:
            for _ in range(1 + ROUNDS):
                boards = [random_board(side) for _ in range(count)]
                started = perf_counter()
                answers = [ricochet.solution(board) for board in boards]
                ours.append(perf_counter() - started)
                print(json.dumps(boards), file=node.stdin, flush=True)
                reply = json.loads(node.stdout.readline())
                if reply["answers"] != answers:
                    sys.exit("the baseline's answers differ")
                theirs.append(reply["seconds"])
        mine, baseline = median(ours[1:]), median(theirs[1:])  # The first round warms up.
        print(
            f"{count} of {side} x {side}: {mine * 1e3:.1f} ms, baseline {baseline * 1e3:.0f} ms: "
            f"{baseline / mine:.1f}x (target: at least {target}x)"
        )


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
                f"{peak / 1e8:.2f} bytes a cell (target: at most 8)"
            )


def growth() -> None:
    for make in (random_board, spiral, corridors):
        for sides in ((320, 1012), (1012, 3200), (3200, 10_119)):
            boards = [make(side) for side in sides]
            rounds = [[timed(board) for board in boards] for _ in range(ROUNDS)]
            small, large = map(median, zip(*rounds, strict=True))
            print(
                f"{make.__name__}, side {sides[0]} to {sides[1]}: {small * 1e3:.2f} ms to "
                f"{large * 1e3:.2f} ms: {large / small:.1f}x (target: at most 15x)"
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, memory, growth)}
    for name in sys.argv[1:] or parts:
        parts[name]()
