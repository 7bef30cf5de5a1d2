"""Several robots: `ricochet.solve` on the puzzle sets, beside any peer.

    python benchmarks/robots.py [SET ...] [--peer "COMMAND"]

A peer is a command that is given a set's file and prints `name moves seconds` for each puzzle,
having warmed itself up. Puzzles that it leaves out are left out of the comparison.
"""

import argparse
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

import ricochet
from ricochet.search import machine

PUZZLES = Path(__file__).with_name("puzzles")
# Times the speed of DriftingDroids, on one thread and on all cores. None means "no slower".
TARGETS = {
    "records": (20, 30),
    "four-hard": (20, None),
    "five-hard": (30, 45),
    "four": (20, None),
    "five": (20, None),
}
TURNS = 3
SECONDS_A_TURN = 2


def run_peer(command: str, path: Path) -> dict[str, tuple[int, float]]:
    lines = subprocess.check_output([*shlex.split(command), path], text=True).splitlines()
    return {name: (int(moves), float(seconds)) for name, moves, seconds in map(str.split, lines)}


def run_round(puzzles: list[ricochet.Puzzle], threads: int) -> list[float]:
    seconds = []
    for puzzle in puzzles:
        started = perf_counter()
        result = ricochet.solve(puzzle, threads=threads)
        seconds.append(perf_counter() - started)
        if result.moves != puzzle.expected or not ricochet.replay(puzzle, result.route).solved:
            sys.exit(f"{puzzle.name}: a wrong answer")
    return seconds


def measure(name: str, peer: str | None) -> None:
    """The peer and Ricochet take turns, so that a busy spell of the machine slows both."""
    path = PUZZLES / f"{name}.jsonl"
    puzzles = list(ricochet.load_all(path))
    peer_rounds = []
    rounds = {threads: [] for threads in (1, machine.cores())}
    for _ in range(TURNS):
        if peer:
            answers = run_peer(peer, path)
            puzzles = [puzzle for puzzle in puzzles if puzzle.name in answers]
            if any(answers[puzzle.name][0] != puzzle.expected for puzzle in puzzles):
                sys.exit(f"{name}: the peer's answers differ")
            peer_rounds.append([seconds for _, seconds in answers.values()])
        run_round(puzzles, 1)  # To warm up.
        end = perf_counter() + SECONDS_A_TURN
        while perf_counter() < end:
            for threads, done in rounds.items():
                done.append(run_round(puzzles, threads))

    if peer:
        theirs = median_round(peer_rounds)
        print(f"{name}, peer: {describe(theirs)}")
    for (threads, done), target in zip(rounds.items(), TARGETS[name], strict=False):
        ours = median_round(done)
        line = f"{name}, {threads} thread(s): {describe(ours)}"
        goal = f"at least {target}x DriftingDroids" if target else "no slower than one thread"
        print(f"{line}: {sum(theirs) / sum(ours):.1f}x (target: {goal})" if peer else line)


def median_round(rounds: list[list[float]]) -> list[float]:
    return sorted(rounds, key=sum)[len(rounds) // 2]


def describe(seconds: list[float]) -> str:
    return f"{sum(seconds) * 1e3:.1f} ms in all, median puzzle {median(seconds) * 1e3:.3f} ms"


def peak_memory() -> None:
    """Of a whole process that solves the 25-move record, as Linux reports it."""
    code = (
        "import sys, ricochet; ricochet.solve(ricochet.load_all(sys.argv[1])[-1]); "
        "print(open('/proc/self/status').read())"
    )
    status = subprocess.check_output(
        [sys.executable, "-c", code, PUZZLES / "records.jsonl"]
    ).split()
    peak = int(status[status.index(b"VmHWM:") + 1]) * 1024
    print(f"the 25-move record peaks at {peak / 1e6:.0f} MB (target: at most 400)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=", ".join(TARGETS))
    parser.add_argument("--peer", metavar="COMMAND")
    args = parser.parse_args()
    for set_name in args.sets or TARGETS:
        measure(set_name, args.peer)
    if sys.platform == "linux" and not args.sets:
        peak_memory()
