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
# Times the peer's speed, on one thread and on all cores. None means no slower than one thread.
TARGETS = {
    "records": (20, 30),
    "four-hard": (20, None),
    "five-hard": (30, 45),
    "four": (20, None),
    "five": (20, None),
}
ROUNDS = 5


def run_peer(command: str, path: Path) -> dict[str, tuple[int, float]]:
    lines = subprocess.check_output([*shlex.split(command), path], text=True).splitlines()
    return {name: (int(moves), float(seconds)) for name, moves, seconds in map(str.split, lines)}


def run_round(puzzles: list[ricochet.Puzzle], threads: int) -> tuple[list[float], int]:
    seconds, states = [], 0
    for puzzle in puzzles:
        started = perf_counter()
        result = ricochet.solve(puzzle, threads=threads)
        seconds.append(perf_counter() - started)
        states += result.states
        if result.moves != puzzle.expected or not ricochet.replay(puzzle, result.route).solved:
            sys.exit(f"{puzzle.name}: a wrong answer")
    return seconds, states


def measure(name: str, peer: str | None) -> None:
    path = PUZZLES / f"{name}.jsonl"
    puzzles = list(ricochet.load_all(path))
    peer_total = 0.0
    if peer:
        answers = run_peer(peer, path)
        puzzles = [puzzle for puzzle in puzzles if puzzle.name in answers]
        if any(answers[puzzle.name][0] != puzzle.expected for puzzle in puzzles):
            sys.exit(f"{name}: the peer's answers differ")
        times = [seconds for _, seconds in answers.values()]
        peer_total = sum(times)
        print(f"{name}, peer: {peer_total * 1e3:.1f} ms, median {median(times) * 1e3:.3f} ms")
    for threads, target in zip((1, machine.cores()), TARGETS[name], strict=True):
        rounds = [run_round(puzzles, threads) for _ in range(1 + ROUNDS)][1:]
        seconds, states = sorted(rounds, key=lambda done: sum(done[0]))[ROUNDS // 2]
        line = (
            f"{name}, {threads} thread(s): {sum(seconds) * 1e3:.1f} ms, "
            f"median {median(seconds) * 1e3:.3f} ms, {states:,} states"
        )
        goal = f"at least {target}x" if target else "no slower than one thread"
        print(f"{line}: {peer_total / sum(seconds):.0f}x (target: {goal})" if peer else line)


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
